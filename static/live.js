// Keeps a public page up to date. While nothing changes, each poll is an empty 304.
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

// Rows move when a result comes in, so an element is known by its id, or else by its words.
function named(selector) {
  const seen = new Map();
  return new Map([...main.querySelectorAll(selector)].map((element) => {
    const words = element.matches(".scroll") ? "" : (element.querySelector("summary") || element).textContent;
    const name = element.id || `${element.tagName} ${element.getAttribute("href")} ${words}`;
    seen.set(name, (seen.get(name) || 0) + 1);
    return [`${name} ${seen.get(name)}`, element];
  }));
}

// Returns a function that gives the new elements the state of the old ones.
function remember(selector, read, write) {
  const states = new Map([...named(selector)].map(([name, element]) => [name, read(element)]));
  return () => named(selector).forEach((element, name) => {
    if (states.has(name)) write(element, states.get(name));
  });
}

function swap(html) {
  const [left, top] = [scrollX, scrollY];
  const restorers = [
    remember("details", (e) => e.open, (e, open) => { e.open = open; }),
    remember(".scroll", (e) => e.scrollLeft, (e, offset) => { e.scrollLeft = offset; }),
    remember("input:not([type=hidden]), select", (e) => e.value, (e, value) => { e.value = value; }),
    remember("a, summary, button, input, select, [tabindex]", (e) => e === document.activeElement,
      (e, focused) => focused && e.focus({ preventScroll: true })),
  ];
  main.innerHTML = shown = html;
  restorers.forEach((restore) => restore());
  scrollTo(left, top);
  document.dispatchEvent(new Event("live:changed"));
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
  const html = page.querySelector("main").innerHTML;
  if (html !== shown) swap(html);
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
