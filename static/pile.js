// The keys of the secretary's sheet. Each does the same whatever the score, so that she can keep her
// eyes on the paper; and from the first hand on they are all on the number pad.
import "./too-old.js";
import "./pile-checking.js";
import { addRow, all, boxAt, draw, figure, firstBox, form, goTo, isUsed, pointsOf, rows, totals, words } from "./pile-grid.js";
import { isBlock, paste } from "./pile-paste.js";
import { clearQuestion } from "./pile-question.js";
import { isSaving, keepDraft, openHeld, samePlayers, save, start } from "./pile-sheets.js";
import "./pile-table.js";

// What was typed while the last sheet was being saved.
let typedAhead = [];

const rowOf = (box) => box.closest(".hand");
const firstHand = () => pointsOf(rows()[0])[0];
const toTotals = () => goTo(totals()[0]);
const toNextRow = (row) => goTo(pointsOf(row.nextElementSibling || addRow())[0]);
const isShown = (box) => box.offsetParent && !box.closest(".is-out");
// The boxes in the order of typing.
const path = () => all("[name=day], [name=table], .seat-name, .hand input, .hand select, .totals input").filter(isShown);
const beside = (box, step) => path()[path().indexOf(box) + step];
const toNext = (box) => goTo(beside(box, 1) || box);

function enterInHand(box) {
  const [row, boxes] = [rowOf(box), pointsOf(rowOf(box))];
  if (!figure(box) && !/[^\s0]/.test(box.value) && box !== boxes[boxes.length - 1]) return toNext(box);
  return rows().slice(rows().indexOf(row)).some(isUsed) ? toNextRow(row) : toTotals();
}

function toOtherSide(box) {
  const boxes = pointsOf(rowOf(box));
  const other = boxes[boxes.indexOf(box) + 1];
  if (other && !box.value) return goTo(other);
  if (other) [other.value, box.value] = [box.value, other.value];
  toNextRow(rowOf(box));
}

// Closing them erases them, or they would count unseen.
function togglePips(row) {
  const pips = row.querySelector(".pips");
  if (pips.hidden) return goTo(pips.querySelector("select"));
  if (all("input", pips).some((box) => box.value) && !confirm(words.erasePips)) return;
  for (const box of all("input, select", pips)) box.value = "";
  pips.hidden = true;
  goTo(pointsOf(row)[0]);
}

function chooseSeat(select, key) {
  if (![...select.options].some((option) => option.value === key)) return;
  select.value = key;
  endingChosen(select);
}

function endingChosen(select) {
  const out = select.name === "ending" && rowOf(select).querySelector(`[name="pips_${select.value}"]`);
  if (out) out.value = "";
  draw();
}

function stepDay(days) {
  const box = boxAt("day");
  if (box.value) box.stepUp(days);
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

function vertically(box, step) {
  const lines = [all(".side").map((side) => all(".seat-name", side).pop() || firstBox()), ...rows().map(pointsOf), totals()];
  const at = lines.map((line) => line.includes(box)).lastIndexOf(true);
  if (lines[at + step]) goTo(lines[at + step][lines[at].indexOf(box)]);
}

const each = (keys, act) => Object.fromEntries(keys.map((key) => [key, act]));
const FULL_STOP = each([".", ",", "="], toTotals);
const SEPARATOR = each(["-", " "], toNext);
const ARROWS = { ArrowUp: (box) => vertically(box, -1), ArrowDown: (box) => vertically(box, 1) };
// By the first selector that fits the box.
const KEYS = {
  "[name=day]": { Enter: () => goTo(firstBox()), "-": () => stepDay(-1), "+": () => stepDay(1) },
  "[name=hour]": { Enter: () => goTo(firstBox()) },
  "[name=table]": { Enter: (box) => box.value && goTo(firstHand()), ...SEPARATOR, "*": openHeld },
  ".seat-name": { Enter: (box) => box.value && toNext(box), "+": samePlayers, "*": openHeld },
  ".points input": {
    ...FULL_STOP,
    ...SEPARATOR,
    ...ARROWS,
    Enter: enterInHand,
    "+": toOtherSide,
    "*": (box) => togglePips(rowOf(box)),
    "/": (box) => goTo(pointsOf(addRow(rowOf(box)))[0]),
  },
  ".pips select": { ...each(["0", "1", "2", "3", "4"], chooseSeat), Enter: toNext, "*": (box) => togglePips(rowOf(box)) },
  ".pips input": { ...FULL_STOP, ...SEPARATOR, Enter: toNext, "*": (box) => togglePips(rowOf(box)) },
  ".totals input": { ...SEPARATOR, ...ARROWS, Enter: (box) => (beside(box, 1) ? toNext(box) : save()) },
  "[name=note], [name=timed]": { Enter: save },
};

// Answers whether the key has a job in this box.
function press(box, key) {
  const keys = KEYS[Object.keys(KEYS).find((selector) => box.matches(selector))] || {};
  // She has gone straight on to the names.
  if (box.name === "day" && /^\p{L}$/u.test(key)) goTo(firstBox());
  const goesBack = key === "Backspace" && box.matches("input[type=text]") && !box.value && beside(box, -1);
  if (goesBack) goesBack.focus();
  else if (keys[key]) keys[key](box, key);
  else return false;
  if ("+/".includes(key)) clearQuestion();
  changed();
  return true;
}

function changed() {
  draw();
  keepDraft();
}

function replay(key) {
  const box = document.activeElement;
  const isFree = box.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
  if (!isFree || box.type !== "text" || (key.length > 1 && key !== "Backspace")) return;
  if (key === "Backspace") box.value = box.value.slice(0, -1);
  else box.setRangeText(key, box.selectionStart, box.selectionEnd, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

const isShortcut = (event) => (event.ctrlKey || event.metaKey) && !event.altKey;

function holdKey(event) {
  if (!isSaving() || isShortcut(event) || /^F\d/.test(event.key)) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) typedAhead.push(event.key);
}

addEventListener("keydown", holdKey, true);
form.addEventListener("pile:asked", () => (typedAhead = []));
form.addEventListener("pile:ready", () => typedAhead.splice(0).forEach(replay));

form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && isShortcut(event)) save();
  else if (isShortcut(event)) return;
  // Held down, Enter would run through the totals and save.
  else if (!(event.key === "Enter" && event.repeat) && !press(event.target, event.key)) return;
  event.preventDefault();
});
// A phone's keyboard does not say which key it was.
form.addEventListener("beforeinput", (event) => {
  if (isSaving() || (event.inputType === "insertText" && event.cancelable && press(event.target, event.data))) event.preventDefault();
});
form.addEventListener("input", ({ target }) => {
  if (target.matches("select")) endingChosen(target);
  // Its answers were for the sheet as it was.
  clearQuestion();
  changed();
});
form.addEventListener("name:taken", (event) => {
  event.preventDefault();
  toNext(event.target);
});
form.addEventListener("click", ({ target }) => {
  if (!target.closest(".with-pips")) return;
  togglePips(rowOf(target));
  changed();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  save();
});
form.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain");
  if (!isBlock(text) || event.target.name === "note") return;
  event.preventDefault();
  const left = paste(text, event.target);
  document.getElementById("saved").textContent = !left ? words.notPasted : left.length ? `${words.leftOut} ${left.join(" · ")}` : "";
  changed();
  if (left) goTo(all(".seat-name").find((box) => !box.value) || totals()[0]);
});

// The day in words, since a date's figures are in another order in each browser.
function sayDay() {
  const day = boxAt("day");
  const how = { weekday: "long", day: "numeric", month: "long", timeZone: "UTC" };
  if (day) document.getElementById("weekday").textContent = day.valueAsDate ? day.valueAsDate.toLocaleDateString(document.documentElement.lang, how) : "";
}
for (const name of ["input", "pile:written"]) form.addEventListener(name, sayDay);

for (const hint of all("[data-scripted]", document)) hint.hidden = false;
form.classList.add("is-scripted");
start();
