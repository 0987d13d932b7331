// Asking the server over a hall's Wi-Fi, where an answer may never come.
const PATIENCE_MS = 15000;

// `options` are those of fetch, with a `controller` for a caller that may give up first.
export async function request(url, { controller = new AbortController(), ...options } = {}, patience = PATIENCE_MS) {
  const timer = setTimeout(() => controller.abort(), patience);
  try {
    const response = await fetch(url, { cache: "no-store", ...options, signal: controller.signal });
    return { response, text: await response.text() };
  } finally {
    clearTimeout(timer);
  }
}

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");
