// Which sheet is in the grid, and its way from draft to saved. The others are listed beside it.
import { warn } from "./answers.js";
import { all, arrived, boxAt, draw, firstBox, form, goTo, isAsItCame, isBegun, pointsOf, read, rows, setBox, sideNames, words, write } from "./pile-grid.js";
import { ask, clearQuestion, markedBox, question } from "./pile-question.js";
import { send } from "./pile-sending.js";
import { browser, forget, isAtRisk, keep, kept, keptAs, newId, tab } from "./pile-store.js";

// After this long with no answer she goes on, and the sheet waits in the list.
const PATIENCE_MS = 1500;
// These stay from one sheet to the next, unless she has been away for hours.
const LASTING = ["day", "day_agreed"];
const SAME_PILE_MS = 6 * 3600 * 1000;
const status = document.getElementById("saved");
const list = document.getElementById("unsaved");
const here = words.reopened ? location.pathname + location.search : words.next;
let id = newId();
let patience = null;
let isCut = false;
let pile = browser.get("pile");
if (pile && Math.abs(Date.now() - pile.since) > SAME_PILE_MS) pile = null;

export const isSaving = () => form.hasAttribute("aria-busy");
const seats = () => all(".seat-name");
const lasting = () => LASTING.map(boxAt).filter(Boolean);
const others = () => kept().filter((sheet) => sheet.id !== id);

function asSheet(state) {
  const score = all(".sums b").map((sum, side) => boxAt(`total_${side + 1}`).value || sum.textContent).join("–");
  return { id, state, url: here, reopened: words.reopened, since: Date.now(), values: read(), title: `${sideNames().join(" – ")} · ${score}` };
}

export function keepDraft() {
  if (isSaving()) return;
  if (isBegun() && !isAsItCame()) keep(asSheet("draft"));
  else forget(id);
  if (words.reopened) return;
  tab.set("sheet", id);
  pile = { values: lasting().map((box) => box.value), since: Date.now() };
  browser.set("pile", pile);
}

function drawList() {
  const sheets = others();
  list.hidden = !sheets.length;
  const items = list.querySelector("ul");
  items.textContent = "";
  for (const sheet of sheets) {
    const item = document.getElementById(`sheet-${sheet.state}`).content.firstElementChild.cloneNode(true);
    item.querySelector("[data-title]").textContent = sheet.title;
    item.dataset.id = sheet.id;
    items.append(item);
  }
  const held = sheets.filter((sheet) => sheet.state === "held").length;
  const call = document.getElementById("held");
  call.hidden = !held;
  call.querySelector(".num").textContent = `(${held})`;
}

function begin() {
  id = newId();
  clearQuestion();
  write();
  if (pile && !words.reopened) lasting().forEach((box, at) => setBox(box, pile.values[at] || box.value));
  form.dispatchEvent(new Event("pile:written"));
  form.querySelector(".more").open = false;
  document.getElementById("same").hidden = !seats().length || !tab.get("players") || Boolean(words.reopened);
  drawList();
}

function goOn(said) {
  clearTimeout(patience);
  status.textContent = said;
  if (seats().length) tab.set("players", seats().map((box) => box.value));
  form.removeAttribute("aria-busy");
  begin();
  goTo(firstBox());
  status.scrollIntoView({ block: "nearest" });
  form.dispatchEvent(new Event("pile:ready"));
}

export function save() {
  if (isSaving()) return;
  if (!isBegun()) return goTo(firstBox());
  keepDraft();
  const sheet = { ...asSheet("waiting"), key: newId() };
  keep(sheet);
  clearQuestion();
  form.setAttribute("aria-busy", "true");
  // A correction has no next sheet to go on to.
  if (!words.reopened) patience = setTimeout(goOn, isCut ? 0 : PATIENCE_MS, `${words.kept} ${sheet.title}`);
  send();
}

function takeUp(sheet) {
  id = sheet.id;
  clearQuestion();
  write(sheet.values);
  keepDraft();
  drawList();
  if (sheet.state === "held") return ask(sheet.answer);
  const blank = [...all(".seat-name, [name=table]"), ...pointsOf(rows()[0])].find((box) => !box.value);
  const last = rows().filter((row) => pointsOf(row).some((box) => box.value)).pop();
  goTo(last ? pointsOf(last.nextElementSibling)[0] : blank || firstBox());
}

// One for other rules, or for a saved game, has a page of its own.
function open(sheet) {
  if (sheet.url === here) return takeUp(sheet);
  tab.set("opening", sheet.id);
  location.assign(sheet.url);
}

export function openHeld() {
  const sheet = others().find((each) => each.state === "held");
  if (sheet) open(sheet);
}

export function samePlayers() {
  const names = tab.get("players");
  if (!names || names.length !== seats().length) return;
  seats().forEach((box, at) => setBox(box, names[at]));
  draw();
  keepDraft();
  goTo(pointsOf(rows()[0])[0]);
}

function discard() {
  forget(id);
  if (words.reopened) return location.assign(words.next);
  status.textContent = "";
  begin();
  goTo(firstBox());
}

form.addEventListener("pile:answered", ({ detail: { id: answered, answer } }) => {
  if (answered !== id) {
    status.textContent = answer.saved || "";
    return drawList();
  }
  if (answer.to) return location.assign(answer.to);
  if (answer.saved) return goOn(answer.saved);
  clearTimeout(patience);
  status.textContent = "";
  form.removeAttribute("aria-busy");
  form.dispatchEvent(new Event("pile:asked"));
  ask(answer);
});

form.addEventListener("pile:connection", ({ detail: cause }) => {
  isCut = Boolean(cause);
  if (document.getElementById("alerts").textContent.trim() !== cause) warn(cause);
});

form.addEventListener("pile:back", () => goTo(markedBox() || pointsOf(rows()[0])[0]));

question.addEventListener("click", (event) => {
  const choice = event.target.closest("button, a");
  if (!choice) return;
  event.preventDefault();
  if (choice.matches("[data-discard]")) return discard();
  if (!choice.value) return form.dispatchEvent(new Event("pile:back"));
  for (const [address, value] of Object.entries(JSON.parse(choice.value))) setBox(boxAt(address), value);
  write(read());
  keepDraft();
  if (!choice.dataset.to) return save();
  clearQuestion();
  goTo(boxAt(choice.dataset.to));
});

list.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const sheet = button && keptAs(button.closest("li").dataset.id);
  if (!sheet || isSaving()) return;
  if (!button.matches("[data-discard]")) return open(sheet);
  if (confirm(`${words.discard}\n${sheet.title}`)) forget(sheet.id);
  drawList();
});

document.getElementById("held").addEventListener("click", openHeld);
document.getElementById("same").addEventListener("click", samePlayers);
document.getElementById("discard").addEventListener("click", () => (!isBegun() || isAsItCame() || confirm(words.discard)) && discard());
// Another tab may have sent this one's sheet.
addEventListener("storage", () => {
  drawList();
  if (isSaving() && !keptAs(id)) words.reopened ? location.assign(words.next) : goOn("");
});
addEventListener("beforeunload", (event) => {
  if (!isAtRisk()) return;
  event.preventDefault();
  event.returnValue = true; // what Chromium before 119 goes by
});

// Its own draft comes along to other rules; a closed tab's is taken up where it was begun.
export function start() {
  const unsent = kept().filter((sheet) => sheet.state !== "waiting" && sheet.reopened === words.reopened);
  const [opening, own] = ["opening", "sheet"].map((name) => unsent.find((sheet) => sheet.id === tab.get(name)));
  const isFirst = !tab.get("sheet");
  const left = unsent.filter((sheet) => sheet.url === here && (isFirst || words.reopened)).pop();
  const sheet = opening || (!words.table && (own || left));
  tab.set("opening", null);
  begin();
  if (words.table) {
    // A reload must not begin that table again.
    history.replaceState(null, "", here);
    write(arrived);
    keepDraft();
  }
  if (sheet) takeUp(sheet);
  else goTo((isFirst && !words.reopened && boxAt("day")) || (words.reopened || words.table ? pointsOf(rows()[0])[0] : firstBox()));
  send();
}
