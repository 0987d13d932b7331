// Keeps a public page up to date. The server holds each request until there is news; where it
// will not, or too many windows are open, the page asks every few seconds.
import { mayHold, stopHolding } from "./holding.js";
import { patch, patchBars } from "./patch.js";
import { parse, request } from "./request.js";

const EVERY = Number(document.body.dataset.pollEvery || 4000);
const HOLD_SECONDS = 25;
const PATIENCE = 10000;
const WHILE_GONE = 15000;
// From one request to the next, however fast the news comes: an old phone must also scroll.
const AT_MOST_EVERY = 500;
const alerts = document.getElementById("alerts");
const main = document.querySelector("main");
const build = (page) => page.querySelector("link[rel=stylesheet]").getAttribute("href");
let shown = main.innerHTML;
let etag = null;
let failures = 0;
let timer = null;
let asking = null;

// Rows move when a result comes in, so a fold with no id is known by its words.
function nameFolds(root) {
  const seen = new Map();
  for (const fold of root.querySelectorAll("details:not([id])")) {
    const words = encodeURIComponent(fold.querySelector("summary").textContent);
    seen.set(words, (seen.get(words) || 0) + 1);
    fold.id = `fold-${words}-${seen.get(words)}`;
  }
}

function show(response, text) {
  if (response.redirected) return location.reload();
  // Deleted, or made private: the server's page says so, until this one is back.
  if (!response.ok && response.status !== 404) throw new Error(response.statusText);
  const page = parse(text);
  const sameFrame = build(page) === build(document) && page.documentElement.lang === document.documentElement.lang;
  if (!sameFrame) return location.reload();
  etag = response.headers.get("ETag");
  document.title = page.title;
  patchBars(page);
  const fresh = page.querySelector("main");
  if (fresh.innerHTML === shown) return;
  shown = fresh.innerHTML;
  [main, fresh].forEach(nameFolds);
  patch(main, fresh);
  document.dispatchEvent(new Event("live:changed"));
}

// Uneven waits keep a hall of phones from asking all at once.
const about = (milliseconds) => milliseconds * (0.75 + Math.random() / 2);

// Answers how long to wait before the next request.
async function refresh(controller) {
  const started = Date.now();
  const longest = HOLD_SECONDS * 1000 + PATIENCE;
  // After a failure the answer must be quick, to take the warning away.
  const isQuick = !etag || failures > 0;
  const holds = !isQuick && mayHold(longest);
  const headers = { "X-Refresh": "1" };
  if (etag) headers["If-None-Match"] = etag;
  if (holds) headers.Prefer = `wait=${HOLD_SECONDS}`;
  const options = { headers, cache: etag ? "no-store" : "no-cache", controller };
  const { response, text } = await request(location.href, options, holds ? longest : PATIENCE);
  if (response.status !== 304) show(response, text);
  if (!etag) return about(WHILE_GONE);
  if (!isQuick && !response.headers.has("Preference-Applied")) return about(EVERY);
  return Math.min(AT_MOST_EVERY, started + AT_MOST_EVERY - Date.now());
}

function stop() {
  clearTimeout(timer);
  if (asking) asking.abort();
  asking = null;
  stopHolding();
}

// A request from before a sleep, or from another network, may never be answered: start afresh.
async function poll() {
  stop();
  if (document.hidden) return;
  const mine = (asking = new AbortController());
  const next = await refresh(mine).catch(() => null);
  if (asking !== mine) return;
  failures = next === null ? failures + 1 : 0;
  if (!failures) alerts.textContent = "";
  // One lost request is ordinary on a hall's Wi-Fi; a long silence is not.
  if ((failures > 1 || mine.signal.aborted) && !alerts.firstElementChild) {
    alerts.append(Object.assign(document.createElement("p"), { className: "notice warn", textContent: alerts.dataset.offline }));
  }
  timer = setTimeout(poll, next === null ? about(failures === 1 ? 1000 : 4000) : next);
}

// A laptop that wakes with the page on show says nothing, but its clock has jumped.
let lastBeat = Date.now();
setInterval(() => {
  if (Date.now() - lastBeat > 10000) poll();
  lastBeat = Date.now();
}, 2000);

document.addEventListener("visibilitychange", poll);
addEventListener("online", poll);
addEventListener("pageshow", (event) => event.persisted && poll());
addEventListener("pagehide", stop);
poll();
