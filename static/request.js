// Asking the server over a hall's Wi-Fi, where an answer may never come.
const PATIENCE_MS = 15000;

export async function request(url, options = {}) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch(url, { cache: "no-store", ...options, signal: patience.signal });
    return { response, text: await response.text() };
  } finally {
    clearTimeout(timer);
  }
}

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");
