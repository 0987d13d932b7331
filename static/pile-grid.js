// The sheet on screen: its boxes as values, its rows, and the totals as they run.
import { breaksRun } from "./counter.js";

const LEAST_ROWS = 4;
export const form = document.getElementById("paper");
export const words = form.dataset;
const body = document.getElementById("hands");
const blankRow = body.lastElementChild.cloneNode(true);
// What the page came with, and the same with no table or totals for the next sheet.
export const arrived = read();
const pristine = words.table ? arrived.replace(/(^|&)(table|total_\d)=[^&]*/g, "") : arrived;
// What the server last said: how the rows are read, and what each row's pips score.
let checked = { running: false, counted: {} };

export const all = (selector, within = form) => [...within.querySelectorAll(selector)];
export const rows = () => [...body.children];
export const pointsOf = (row) => all(".points input", row);
export const totals = () => all(".totals input");
export const isUsed = (row) => all("input, select", row).some((box) => box.value);
export const figure = (box) => (/^\d+$/.test(box.value.trim()) ? Number(box.value) : 0);
export const sideNames = () => all(".side").map((side) => side.dataset.name);

// "total_1", or "points_2.5" for one in the fifth row.
export function boxAt(address) {
  const [name, row] = address.split(".");
  return all(`[name="${name}"]`)[row ? row - 1 : 0];
}

export function setBox(box, value) {
  if (box.type === "checkbox") box.checked = Boolean(value);
  else box.value = value;
}

export function read() {
  const values = new URLSearchParams(new FormData(form));
  for (const name of ["csrfmiddlewaretoken", "key"]) values.delete(name);
  return values.toString();
}

// Whether there is more on it than a day.
export const isBegun = () => all(".seat-name, [name=table], .totals input").some((box) => box.value) || rows().some(isUsed);
export const isAsItCame = () => words.reopened && read() === asShown;
let asShown = "";

export function write(text = pristine) {
  const values = new URLSearchParams(text);
  body.textContent = "";
  values.getAll("points_1").forEach(() => addRow());
  const seen = {};
  for (const box of all("input, select")) {
    if (["csrfmiddlewaretoken", "key"].includes(box.name)) continue;
    seen[box.name] = (seen[box.name] || 0) + 1;
    setBox(box, values.getAll(box.name)[seen[box.name] - 1] || "");
  }
  for (const row of rows()) row.querySelector(".pips").hidden = !all(".pips input, .pips select", row).some((box) => box.value);
  setChecked({});
  form.dispatchEvent(new Event("pile:written"));
  draw();
  if (text === pristine) asShown = read();
}

export function addRow(before = null) {
  return body.insertBefore(blankRow.cloneNode(true), before);
}

export function setChecked({ running = false, counted = {} }) {
  checked = { running, counted };
}

function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

// There is always an empty row to go on in, and a few to look like paper.
function fitRows() {
  const least = Math.max(LEAST_ROWS, rows().map(isUsed).lastIndexOf(true) + 2);
  while (rows().length < least) addRow();
  while (rows().length > least && !body.lastElementChild.contains(document.activeElement)) body.lastElementChild.remove();
}

function drawNames() {
  for (const side of all(".side")) {
    const boxes = all(".seat-name", side);
    if (boxes.length) side.dataset.name = boxes.map((box) => box.value.trim()).filter(Boolean).join(" / ") || side.dataset.unnamed;
    for (const box of boxes) nameSeat(box.dataset.seat, box.value.trim() || box.getAttribute("aria-label"));
    // A narrow box cuts a name where two may read alike.
    if (boxes.length) setText(side.querySelector("small"), boxes.some((box) => box.scrollWidth > box.clientWidth) ? side.dataset.name : "");
  }
  totals().forEach((box, side) => box.setAttribute("aria-label", `${words.total} · ${sideNames()[side]}`));
}

export function nameSeat(seat, name) {
  for (const within of [body, blankRow]) all(`[data-of-seat="${seat}"]`, within).forEach((label) => setText(label, (label.dataset.before || "") + name));
}

function drawPips(row, counted) {
  const [ending, opener, closer] = all("select", row);
  for (const box of all(".pips input", row)) box.closest("label").classList.toggle("is-out", box.name === `pips_${ending.value}`);
  opener.closest("label").hidden = !opener.value && !opener.hasAttribute("aria-invalid");
  closer.closest("label").hidden = !closer.value && !closer.hasAttribute("aria-invalid") && !(ending.value === "0" && words.closerCounts);
  setText(row.querySelector(".reason"), counted ? counted.told : "");
  row.querySelector(".with-pips").setAttribute("aria-expanded", !row.querySelector(".pips").hidden);
}

// As scoring/engine/paper.py reads it: a win from behind, a 0 under that side alone, or running totals gone back to 0.
function endsRun(sums, points, boxes, running) {
  const breaks = (at) => breaksRun({ in_a_row: words.inARow }, sums, at + 1);
  if (points.some(Boolean)) return breaks(points.indexOf(Math.max(...points)));
  const zeros = boxes.map((box, at) => (box.value.trim() === "0" ? at : -1)).filter((at) => at >= 0);
  if (boxes.some(figure) || !zeros.length) return false;
  return running ? sums.some((_, at) => breaks(at)) : zeros.length === 1 && breaks(zeros[0]);
}

export function draw() {
  fitRows();
  drawNames();
  const [names, way] = [sideNames(), form.elements.way.value];
  const running = way ? way === "running" : checked.running;
  const sums = names.map(() => 0);
  rows().forEach((row, index) => {
    const counted = row.querySelector("select").value ? checked.counted[index + 1] : null;
    setText(row.querySelector(".number"), index + 1);
    drawPips(row, counted);
    const boxes = pointsOf(row);
    const paid = counted ? counted.points : boxes.map((box, side) => figure(box) && figure(box) - (running ? sums[side] : 0));
    const isBroken = endsRun(sums, paid, boxes, running);
    const mark = row.querySelector(".run-broken");
    mark.hidden = !isBroken;
    setText(mark, isBroken ? words.runBroken : "");
    boxes.forEach((box, side) => {
      const points = isBroken ? 0 : paid[side];
      sums[side] = isBroken ? 0 : sums[side] + points;
      box.placeholder = (counted && points && (running ? sums[side] : points)) || "";
      box.setAttribute("aria-label", `${words.hand} ${index + 1} · ${names[side]}`);
      setText(box.nextElementSibling, !points ? "" : running ? `${points > 0 ? "+" : ""}${points}` : `→${sums[side]}`);
    });
  });
  all(".sums b").forEach((sum, side) => setText(sum, sums[side]));
  document.getElementById("read-as-running").hidden = !running;
}

export function goTo(box) {
  const fold = box.closest("details");
  if (fold) fold.open = true;
  const pips = box.closest(".pips");
  if (pips) pips.hidden = box.closest("label").hidden = false;
  box.focus();
  if (box.select) box.select();
}

// Where a sheet begins: its table, or its first name.
export const firstBox = () => form.querySelector("[name=table], .seat-name") || pointsOf(rows()[0])[0];
