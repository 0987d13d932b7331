// Typing sheets at the desk. Every sheet takes the same keys whatever is wrong with it, so that
// someone whose eyes are on the paper never types into the wrong box.
import "./too-old.js";
import { state } from "./desk-live.js";
import { enqueue, onItsWay } from "./desk-queue.js";

const entry = document.getElementById("entry");
const tray = document.getElementById("tray");
const caption = document.getElementById("entry-game");
const other = document.getElementById("entry-other");
const toHands = document.getElementById("entry-hands");
const { table, first, second, timed } = entry.elements;
const boxes = [table, first, second];
const names = [...entry.querySelectorAll("[data-name]")];
const nameless = names.map((name) => name.textContent);
const DRAFT = `doblenueve:sheet:${entry.dataset.poll}`;
const SEPARATOR = /[\s\-–]/;
const LEADING = /^[\s\-–]+/;
const CLOCK = /[t*]/gi;

// The game whose names are on screen. Only the secretary changes it, never a refresh.
let shown = null;
let lastBox = table;

const slots = () => (/^\d+$/.test(table.value) && state.tables[Number(table.value)]) || [];
const isShown = (slot) => Boolean(shown) && slot.place === shown.place;

function choose(slot) {
  shown = slot ? { ...slot, round: state.round } : null;
  describe();
}

function lookUp() {
  choose(slots().find((slot) => !slot.finished && !onItsWay(slot.place)) || slots().slice(-1)[0]);
}

function chooseAnother() {
  const all = slots();
  const at = all.findIndex(isShown);
  if (all.length) choose(all[(at > 0 ? at : all.length) - 1]);
}

function describe() {
  const words = entry.dataset;
  let text = table.value && words.noTable;
  let entered = "";
  if (shown) {
    const now = slots().find(isShown) || shown;
    const sent = onItsWay(shown.place);
    entered = sent ? `${sent.values.first}–${sent.values.second}` : now.finished && now.score;
    text = shown.label;
    if (entered) text += ` · ${words.already}: ${entered}`;
    else if (now.score) text += ` · ${words.soFar}: ${now.score}`;
  }
  if (caption.textContent !== text) caption.textContent = text;
  caption.classList.toggle("attention", !shown || Boolean(entered));
  names.forEach((name, side) => { name.textContent = shown ? shown.names[side] : nameless[side]; });
  entry.classList.toggle("found", Boolean(shown));
  other.hidden = slots().every(isShown);
}

function goTo(box) {
  box.focus();
  box.select();
}

function clear() {
  for (const box of boxes) box.value = "";
  timed.checked = false;
  choose(null);
  table.focus();
}

function commit() {
  if (boxes.every((box) => !box.value)) return table.focus();
  const values = { table: table.value, first: first.value, second: second.value, round: (shown || state).round || "" };
  if (shown) Object.assign(values, { place: shown.place, revision: shown.revision });
  if (timed.checked) values.timed = "on";
  const score = `${first.value}–${second.value}`;
  const title = shown ? `${shown.label}: ${shown.names[0]} ${score} ${shown.names[1]}` : `${table.value}: ${score}`;
  clear();
  enqueue({ values, title });
}

// Separators are read from the text and not from the keys, which a phone does not report.
function tidy(box) {
  if (box.value.match(CLOCK)) {
    box.value = box.value.replace(CLOCK, "");
    timed.checked = true;
  }
  const next = boxes[boxes.indexOf(box) + 1];
  const [head, ...rest] = box.value.replace(LEADING, "").split(SEPARATOR);
  // In the last box a separator stays, so that "14 3" is refused and not read as 143.
  const kept = next ? head : box.value.replace(LEADING, "");
  if (box.value !== kept) box.value = kept;
  if (box === table) lookUp();
  if (!next || !rest.length) return;
  goTo(next);
  if (rest.some(Boolean)) {
    next.value = rest.join(" ");
    tidy(next);
  }
}

function advance(at) {
  if (at === 2) commit();
  else if (at === 1 || table.value) goTo(boxes[at + 1]);
}

function enterCard(card) {
  if (!card) return;
  const choices = ["[data-login]:not([hidden])", "[data-first]", "[aria-invalid=true]", "[name=void_later]", "input:not([type=hidden])"];
  const control = choices.map((choice) => card.querySelector(choice)).find(Boolean);
  if (control) control.focus();
  if (control && control.select) control.select();
}

const openCards = () => [...tray.querySelectorAll("form:not([inert])")];

for (const box of boxes) {
  box.addEventListener("input", () => tidy(box));
  box.addEventListener("focus", () => { lastBox = box; });
}

entry.addEventListener("keydown", (event) => {
  const at = boxes.indexOf(event.target);
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape") clear();
  else if (event.key === "+") toHands.click();
  else if (event.key === "ArrowUp") chooseAnother();
  else if (event.key === "ArrowDown") enterCard(openCards()[0]);
  else if (event.key === "Backspace" && at > 0 && !event.target.value) boxes[at - 1].focus();
  else if (event.key !== "Enter" || at < 0) return;
  else if (!event.repeat) advance(at);
  event.preventDefault();
});

entry.addEventListener("submit", (event) => {
  event.preventDefault();
  commit();
});

other.addEventListener("click", () => {
  chooseAnother();
  lastBox.focus();
});

// What was typed goes along, and must not wait here as a draft.
toHands.addEventListener("click", () => {
  const typed = table.value && { table: table.value, total_1: first.value, total_2: second.value };
  toHands.search = new URLSearchParams({ round: state.round || "", ...typed });
  if (typed) clear();
});

document.getElementById("entry-held").addEventListener("click", () => enterCard(openCards()[0]));

tray.addEventListener("keydown", (event) => {
  const cards = openCards();
  const at = cards.indexOf(event.target.closest("form"));
  if (event.key === "Escape" || (event.key === "ArrowUp" && at < 1)) lastBox.focus();
  else if (event.key === "ArrowUp") enterCard(cards[at - 1]);
  else if (event.key === "ArrowDown") enterCard(cards[at + 1]);
  else return;
  event.preventDefault();
});

// After a click on the page, a figure still starts a sheet.
document.addEventListener("keydown", (event) => {
  const typing = event.target.closest("input, select, textarea, #tray");
  if (!typing && /^\d$/.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) lastBox.focus();
});

document.addEventListener("desk:back", () => lastBox.focus());
document.addEventListener("desk:current", describe);

addEventListener("pagehide", () => {
  sessionStorage.setItem(DRAFT, JSON.stringify({ typed: boxes.map((box) => box.value), timed: timed.checked, shown }));
});

const draft = JSON.parse(sessionStorage.getItem(DRAFT));
if (draft && draft.typed.some(Boolean) && !table.value) {
  boxes.forEach((box, at) => { box.value = draft.typed[at]; });
  timed.checked = draft.timed;
  shown = draft.shown;
  describe();
  boxes.filter((box) => box.value).pop().focus();
} else {
  lookUp();
}
for (const hint of document.querySelectorAll(".keys")) hint.hidden = false;
