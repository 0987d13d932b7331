// Sends sheets one at a time, in the order typed. One that is not saved stays in the tray, and
// in the tab's storage, until someone deals with it.
import { refresh, refusal } from "./desk-live.js";
import { parse, request } from "./request.js";
import { submitterOf } from "./submitter.js";

const RETRY = 3000;
const entry = document.getElementById("entry");
const tray = document.getElementById("tray");
const status = document.getElementById("entry-status");
// The tray may lie below the edge of a small screen.
const held = document.getElementById("entry-held");
const words = entry.dataset;
const STORE = `doblenueve:sheets:${words.poll}`;

// Each has the `values` to send and a `title`. A `held` one waits for a person: it has the
// server's `html`, or else a `cause`.
const sheets = JSON.parse(sessionStorage.getItem(STORE)) || [];
const cards = new Map();
// Saved, but perhaps later than the desk was last read.
let landed = [];
let lastSaved = "";
let sending = false;
let timer = null;

const waiting = () => sheets.filter((sheet) => !sheet.held);

// The sheet for this game that the desk does not show yet.
export function onItsWay(place) {
  return [...landed, ...waiting()].find((sheet) => sheet.values.place === place);
}

export function enqueue(sheet) {
  sheets.push(sheet);
  changed();
  send();
}

function changed() {
  sessionStorage.setItem(STORE, JSON.stringify(sheets));
  const [next, ...behind] = waiting();
  const more = behind.length ? ` (+${behind.length})` : "";
  status.textContent = next ? `${words.saving} ${next.title}${more}` : lastSaved;
  tray.hidden = held.hidden = !cards.size;
  held.querySelector(".num").textContent = `(${cards.size})`;
}

function leave(card) {
  if (card.contains(document.activeElement)) document.dispatchEvent(new Event("desk:back"));
}

function setCard(sheet, card) {
  const old = cards.get(sheet);
  if (old) leave(old);
  if (card) {
    cards.set(sheet, card);
    if (old) old.replaceWith(card);
    else tray.append(card);
  } else {
    cards.delete(sheet);
    if (old) old.remove();
  }
}

function display(sheet) {
  if (sheet.html) return setCard(sheet, document.adoptNode(parse(sheet.html).querySelector("form")));
  // A card that says the same is left alone, since the focus may be in it.
  if (cards.has(sheet) && cards.get(sheet).querySelector("[role=alert]").textContent === sheet.cause) return;
  const card = document.getElementById("unsent").content.firstElementChild.cloneNode(true);
  card.querySelector("h3").textContent = sheet.title;
  card.querySelector("[role=alert]").textContent = sheet.cause;
  card.querySelector("[data-login]").hidden = sheet.cause !== words.loggedOut;
  setCard(sheet, card);
}

function forget(sheet) {
  if (sheets.includes(sheet)) sheets.splice(sheets.indexOf(sheet), 1);
  setCard(sheet, null);
}

// A refused sheet that has been typed again: the same game, and one of its totals.
function forgetMistyped({ values }) {
  for (const [sheet, card] of cards) {
    const same = (name) => values[name] && sheet.values[name] === values[name];
    if (sheet.held && sheet.html && card.matches(".bad") && same("place") && (same("first") || same("second"))) forget(sheet);
  }
}

// Answers why the server was not reached, or nothing if it was.
async function deliver(sheet) {
  const body = new URLSearchParams({ ...sheet.values, csrfmiddlewaretoken: entry.elements.csrfmiddlewaretoken.value });
  const earlier = sheets.slice(0, sheets.indexOf(sheet));
  if (earlier.some((each) => each.held && each.values.place === sheet.values.place)) body.set("follows_unsaved", "on");
  const { response, text } = await request(entry.action, { method: "POST", body, headers: { Accept: "application/json" } });
  if (response.redirected) return words.loggedOut;
  const ours = response.headers.get("Content-Type") === "application/json";
  // The disk is full: the sheet is kept and sent again, under the true reason.
  if (response.status === 507) return refusal(text) || words.unsent;
  if (!ours && (response.ok || response.status > 500)) return words.unsent;
  if (response.status === 403 && !sheet.renewed) {
    sheet.renewed = true;
    await refresh(true);
    return words.unsent;
  }
  const answer = ours ? JSON.parse(text) : {};
  if (answer.saved) {
    lastSaved = answer.saved;
    landed.push({ ...sheet, savedAt: performance.now() });
    forget(sheet);
    forgetMistyped(sheet);
  } else if (sheets.includes(sheet)) {
    lastSaved = "";
    Object.assign(sheet, { held: true, html: answer.card, cause: ours ? "" : `${words.failed} ${refusal(text)}` });
    display(sheet);
  }
  return "";
}

async function send() {
  if (sending) return;
  clearTimeout(timer);
  sending = true;
  let cause = "";
  while (!cause && waiting().length) {
    cause = await deliver(waiting()[0]).catch(() => words.unsent);
    changed();
  }
  sending = false;
  if (!cause) return refresh();
  for (const sheet of waiting()) display(Object.assign(sheet, { html: "", cause }));
  changed();
  timer = setTimeout(send, RETRY);
}

const sheetOf = (element) => [...cards].find(([, card]) => card.contains(element))[0];

tray.addEventListener("submit", (event) => {
  event.preventDefault();
  const [card, sheet] = [event.target, sheetOf(event.target)];
  if (sheet.html) {
    if (!card.reportValidity()) return;
    sheet.values = Object.fromEntries(new FormData(card));
    const [button, heading] = [submitterOf(card), card.querySelector("h3")];
    if (button && button.name) sheet.values[button.name] = button.value;
    sheet.title = `${heading ? heading.textContent : sheet.values.table}: ${sheet.values.first}–${sheet.values.second}`;
  }
  leave(card);
  card.toggleAttribute("inert", Boolean(sheet.html));
  sheet.held = sheet.renewed = false;
  changed();
  send();
});

tray.addEventListener("click", (event) => {
  if (!event.target.closest("[data-discard]")) return;
  event.preventDefault();
  forget(sheetOf(event.target));
  changed();
});

document.addEventListener("desk:current", (event) => {
  landed = landed.filter((sheet) => sheet.savedAt > event.detail);
});
addEventListener("online", send);
addEventListener("beforeunload", (event) => {
  if (waiting().every((sheet) => sheet.cause === words.loggedOut)) return;
  event.preventDefault();
  event.returnValue = true; // what Chromium before 119 goes by
});

// A sheet sent before this script had loaded comes back in the page itself.
for (const card of tray.querySelectorAll("form")) {
  sheets.push({ values: {}, title: "", held: true, html: card.outerHTML });
  card.remove();
}
sheets.filter((sheet) => sheet.held).forEach(display);
changed();
if (waiting().length) send();
