// Completes a player's name in any box with list="roster": by any part of it, the nickname or the
// licence, whatever the accents. Enter takes the one that fits, and asks if several do.
import "./too-old.js";

const SHOWN = 6;
const BOX = "input[list=roster], input[data-names]";
const list = Object.assign(document.createElement("ul"), { id: "completions", className: "completions", hidden: true });
list.setAttribute("role", "listbox");
let box = null;
let offered = [];
let at = -1;

// Ñ is not N: it finds a name that has the other, but never picks it unasked.
const fold = (text) => text.normalize("NFKD").toLowerCase().replace(/n\u0303/g, "ñ").replace(/\p{M}/gu, "").replace(/\s+/g, " ").trim();
const loose = (text) => text.replace(/ñ/g, "n");
const wordsOf = (text) => text.split(/[\s().,-]+/).filter(Boolean);
const isNumber = (text) => /^\d+$/.test(text);

// The smaller the better. From ASKED on, it is only offered.
const ASKED = 5;
function rank(typed, { value, dataset }) {
  const [name, nickname, licence] = [value, dataset.nickname || "", dataset.licence || ""].map(fold);
  const [all, parts] = [`${name} ${nickname} ${licence}`, wordsOf(typed)];
  const figures = licence.replace(/\D/g, "");
  if ([name, name.replace(/ \([^()]*\)$/, "")].includes(typed)) return 0;
  if (licence && licence.replace(/ /g, "") === typed.replace(/ /g, "")) return 1;
  if (typed === nickname || (isNumber(typed) && figures && Number(figures) === Number(typed))) return 2;
  if (!parts.length || !parts.every((part) => loose(all).includes(loose(part)))) return Infinity;
  if (isNumber(typed) || !parts.every((part) => all.includes(part))) return ASKED;
  return parts.every((part) => wordsOf(all).some((word) => word.startsWith(part))) ? 3 : 4;
}

function find() {
  const roster = document.getElementById("roster");
  const typed = fold(box.value);
  const others = [...box.form.querySelectorAll(BOX)].filter((each) => each !== box);
  const seated = new Set(others.map((each) => each.value));
  const ranked = [...(roster && typed ? roster.options : [])].map((option) => ({ option, rank: rank(typed, option) }));
  // Someone who has a seat already is meant only if named in full.
  return ranked.filter((each) => each.rank < (seated.has(each.option.value) ? 3 : Infinity)).sort((a, b) => a.rank - b.rank);
}

function item(name, detail, index) {
  const row = Object.assign(document.createElement("li"), { id: `completion-${index}`, textContent: name });
  row.setAttribute("role", "option");
  if (detail) row.append(" ", Object.assign(document.createElement("small"), { textContent: detail }));
  return row;
}

function offer() {
  const found = find();
  const [first, second] = found;
  if (!first || (!second && first.option.value === box.value)) return close();
  const rows = found.slice(0, SHOWN).map(({ option }) => {
    const { nickname, club, licence } = option.dataset;
    const marks = [nickname, club, licence].filter((mark) => mark && !option.value.includes(`(${mark})`));
    return [option.value, option.value, marks.join(" · ")];
  });
  if (first.rank > 2) rows.push([box.value, box.value, document.getElementById("alerts").dataset.someoneNew]);
  offered = rows.map(([value]) => value);
  list.textContent = "";
  list.append(...rows.map(([, name, detail], index) => item(name, detail, index)));
  list.setAttribute("aria-label", box.getAttribute("aria-label") || (box.labels[0] || box).textContent);
  box.closest("main").append(list);
  setOpen(true);
  const { left, bottom, width } = box.getBoundingClientRect();
  list.style.minWidth = `${width}px`;
  list.style.left = `${Math.max(0, Math.min(left, document.documentElement.clientWidth - list.offsetWidth))}px`;
  list.style.top = `${bottom + scrollY}px`;
  point(first.rank < ASKED && (!second || second.rank > first.rank) ? 0 : -1);
}

function point(index) {
  at = index;
  [...list.children].forEach((row, each) => row.setAttribute("aria-selected", each === at));
  if (at < 0) box.removeAttribute("aria-activedescendant");
  else box.setAttribute("aria-activedescendant", `completion-${at}`);
}

function setOpen(isOpen) {
  list.hidden = !isOpen;
  box.setAttribute("aria-expanded", isOpen);
}

function close() {
  if (!box) return;
  point(-1);
  setOpen(false);
}

// A page that has its own way on from a name cancels `name:taken`.
function take(index) {
  const taken = box;
  taken.value = offered[index];
  taken.dispatchEvent(new Event("input", { bubbles: true }));
  close();
  if (!taken.dispatchEvent(new Event("name:taken", { bubbles: true, cancelable: true }))) return;
  const boxes = [...taken.form.querySelectorAll(BOX)];
  const next = boxes.slice(boxes.indexOf(taken) + 1).find((each) => !each.value);
  if (next) next.focus();
}

function onKey(event) {
  if (event.target !== box || list.hidden || event.ctrlKey || event.altKey || event.metaKey) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) point((Math.max(at, step < 0 ? 0 : -1) + step + offered.length) % offered.length);
  else if (event.key === "Escape") close();
  else if (event.key === "Enter" && at < 0) point(0);
  else if (event.key === "Enter" || (event.key === "Tab" && !event.shiftKey && at >= 0)) take(at);
  else return;
  event.preventDefault();
  event.stopPropagation();
}

// The browser's own list would lie over this one.
function adopt(input) {
  if (box !== input) close();
  box = input;
  if (!box.hasAttribute("list")) return;
  box.removeAttribute("list");
  const marks = { "data-names": "", role: "combobox", "aria-autocomplete": "list", "aria-controls": list.id, "aria-expanded": false };
  for (const [name, value] of Object.entries(marks)) box.setAttribute(name, value);
}

document.addEventListener("focusin", ({ target }) => target.matches(BOX) && adopt(target));
document.addEventListener("input", ({ target }) => {
  if (!target.matches(BOX) || target !== document.activeElement) return;
  adopt(target);
  offer();
});
document.addEventListener("focusout", ({ target }) => target === box && close());
document.addEventListener("keydown", onKey, true);
// The box keeps the focus, and a phone its keyboard.
list.addEventListener("mousedown", (event) => event.preventDefault());
list.addEventListener("click", ({ target }) => target.closest("li") && take([...list.children].indexOf(target.closest("li"))));
