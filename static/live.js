// Keeps a public page up to date. While nothing changes, each poll is an empty 304.
import { patch } from "./patch.js";
import { parse, request } from "./request.js";

const EVERY = Number(document.body.dataset.pollEvery ?? 4000);
const SOON = 3000;
const alerts = document.getElementById("alerts");
const main = document.querySelector("main");
const build = (page) => page.querySelector("link[rel=stylesheet]").getAttribute("href");
let shown = main.innerHTML;
let etag = null;
let failures = 0;
let timer = null;
let asking = false;
let soon = false;

// Rows move when a result comes in, so a fold with no id is known by its words.
function nameFolds(root) {
  const seen = new Map();
  for (const fold of root.querySelectorAll("details:not([id])")) {
    const words = encodeURIComponent(fold.querySelector("summary").textContent);
    seen.set(words, (seen.get(words) ?? 0) + 1);
    fold.id = `fold-${words}-${seen.get(words)}`;
  }
}

async function refresh() {
  const headers = { "X-Refresh": "1", ...(etag && { "If-None-Match": etag }) };
  const { response, text } = await request(location.href, { headers, cache: etag ? "no-store" : "no-cache" });
  // There is news, but the server is busy with other phones.
  soon = response.status === 204;
  if (soon || response.status === 304) return;
  // Deleted, or made private: let the server say so.
  if (response.redirected || response.status === 404) return location.reload();
  if (!response.ok) throw new Error(response.statusText);
  const page = parse(text);
  const sameFrame = build(page) === build(document) && page.documentElement.lang === document.documentElement.lang;
  if (!sameFrame) return location.reload();
  etag = response.headers.get("ETag");
  document.title = page.title;
  const fresh = page.querySelector("main");
  if (fresh.innerHTML === shown) return;
  shown = fresh.innerHTML;
  [main, fresh].forEach(nameFolds);
  patch(main, fresh);
  document.dispatchEvent(new Event("live:changed"));
}

async function poll() {
  clearTimeout(timer);
  if (asking || document.hidden) return;
  asking = true;
  try {
    await refresh();
    failures = 0;
    alerts.textContent = "";
  } catch {
    // One lost poll is ordinary on a hall's Wi-Fi.
    if (++failures === 2) {
      alerts.append(Object.assign(document.createElement("p"), { className: "notice warn", textContent: alerts.dataset.offline }));
    }
  }
  asking = false;
  wait();
}

// Uneven waits keep a hall of phones from asking all at once.
function wait() {
  timer = setTimeout(poll, (soon ? SOON : EVERY) * (0.75 + Math.random() / 2));
}

document.addEventListener("visibilitychange", poll);
addEventListener("online", poll);
addEventListener("pageshow", (event) => event.persisted && poll());
wait();
