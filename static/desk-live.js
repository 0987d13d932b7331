// Keeps the desk up to date around the sheet being typed. While nothing changes, a poll is a 204.
import { patch } from "./patch.js";
import { parse, request } from "./request.js";

const EVERY = 3000;
const entry = document.getElementById("entry");
const alerts = document.getElementById("alerts");
const stateOf = (page) => JSON.parse(page.getElementById("desk-state").textContent);
let timer = null;
let asking = false;
let askAgain = false;
let failures = 0;
let whole = false;

export let state = stateOf(document);
// The round in play is followed into the next one; any other stays put.
const pinned = state.follows ? "" : state.round;
history.replaceState(null, "", entry.dataset.desk + (pinned && `?round=${pinned}`));

function show(page) {
  state = stateOf(page);
  for (const part of document.querySelectorAll("[data-live]")) patch(part, page.getElementById(part.id));
  const fresh = page.getElementById("entry");
  entry.elements.csrfmiddlewaretoken.value = fresh.elements.csrfmiddlewaretoken.value;
  document.getElementById("entry-save").className = page.getElementById("entry-save").className;
  // Never hidden again: someone may be typing in it.
  if (!fresh.hidden) entry.hidden = false;
  document.dispatchEvent(new Event("live:changed"));
}

async function ask() {
  const started = performance.now();
  const query = new URLSearchParams({ since: whole ? "" : state.stamp, round: pinned });
  const { response, text } = await request(`${entry.dataset.poll}?${query}`);
  if (!response.ok || response.redirected) {
    const cause = response.redirected ? entry.dataset.loggedOut : refusal(text);
    throw Object.assign(new Error(response.statusText), { words: cause });
  }
  if (response.status !== 204) {
    whole = false;
    show(parse(text));
  }
  document.dispatchEvent(new CustomEvent("desk:current", { detail: started }));
}

// The words of the server's error page, if that is what answered.
export function refusal(html) {
  const notice = parse(html).querySelector("main .notice");
  return notice ? notice.textContent : "";
}

// `everything` also renews the form's token, which a login in another tab replaces.
export async function refresh(everything = false) {
  clearTimeout(timer);
  if (everything) whole = true;
  askAgain = asking;
  if (asking || document.hidden) return;
  asking = true;
  try {
    await ask();
    if (failures > 1) alerts.textContent = "";
    failures = 0;
  } catch (error) {
    // One lost poll is ordinary on a hall's Wi-Fi.
    if (++failures === 2) {
      const textContent = error.words || entry.dataset.offline;
      alerts.textContent = "";
      alerts.append(Object.assign(document.createElement("p"), { className: "notice warn", textContent }));
    }
  }
  asking = false;
  timer = setTimeout(refresh, askAgain ? 0 : EVERY);
}

document.addEventListener("visibilitychange", () => refresh());
addEventListener("online", () => refresh());
timer = setTimeout(refresh, EVERY);
