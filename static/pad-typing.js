// The hand being typed: the keypad, its draft, and the server's verdict before it is saved.
import { $, $$, ask, entry, fill, fit, mode, valuesOf, words } from "./pad-page.js";

const PREVIEW_MS = 120;

// Where the keypad types, and whether the form holds anything unsaved.
export let field = null;
export let typed = false;
let previewTimer = 0;
let previews = 0;

export const amounts = () => $$(`.panel-${mode()} .amount`, entry());

export function aim(input) {
  field = input;
  $$(".amount").forEach((each) => each.classList.toggle("is-aimed", each === input));
  if (input.matches(".is-saved:focus")) input.select();
}

export function aimAtFirstBlank() {
  const out = entry().elements.ending.value;
  const blank = amounts().find((input) => !input.value && input.dataset.seat !== out);
  aim(blank || (amounts().includes(field) ? field : amounts()[0]));
  return blank;
}

export function press(key) {
  if (field.matches(".is-saved") && /\d/.test(key)) field.value = "";
  field.classList.remove("is-saved");
  field.value = key === "erase" ? field.value.slice(0, -1) : field.value + key;
  field.scrollLeft = field.scrollWidth;
  changed();
}

export function changed() {
  typed = true;
  keepDraft();
  // It speaks of what was typed before.
  $$(".trouble", entry()).forEach((each) => each.remove());
  fit();
  dropPreview();
  $("#verdict").classList.add("is-waiting");
  previewTimer = setTimeout(preview, PREVIEW_MS);
}

function dropPreview() {
  clearTimeout(previewTimer);
  previews += 1;
}

async function preview() {
  const mine = previews;
  const query = valuesOf(entry());
  query.delete("reason");
  const answer = await ask(`${entry().dataset.preview}?${query}`).catch(() => null);
  if (mine !== previews) return;
  const verdict = answer && answer.response.ok && $(".verdict", answer.page);
  fill($("#verdict"), verdict || words().noPreview);
  $("#verdict").classList.remove("is-waiting");
  const question = verdict && $(`#ask-${verdict.dataset.ask}`);
  if (question && !$("#asks").contains(question)) $("#asks").append(question);
  fit();
}

// Takes up the form that the server has just drawn.
export function begin() {
  dropPreview();
  typed = Boolean(entry() && !entry().dataset.fresh);
  if (!entry()) return;
  for (const input of $$(".amount")) {
    input.inputMode = "none";
    // In a correction the first digit replaces the number, as if it were selected.
    input.classList.toggle("is-saved", Boolean(entry().dataset.saved && input.value));
  }
  aimAtFirstBlank();
}

export function empty() {
  const wasIn = mode();
  for (const input of draftFields()) input[isChoice(input) ? "checked" : "value"] = "";
  entry().elements.mode.value = wasIn;
  $$(".trouble").forEach((each) => each.remove());
  dropPreview();
  $("#verdict").classList.remove("is-waiting");
  typed = false;
  entry().dataset.fresh = "yes";
  aimAtFirstBlank();
}

// A draft outlives a reload or a new login, but never the revision that it was typed against.

const draftName = () => `pad:${entry().getAttribute("action")}`;
const draftFields = () => $$("input:not([type=hidden]), select", entry());
const isChoice = (input) => input.type === "radio";

function storage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null; // private mode, or no room
  }
}

export function readDraft() {
  const values = draftFields().map((input) => (isChoice(input) ? input.checked : input.value));
  return { revision: entry().elements.revision.value, values, mends: !entry().dataset.fresh };
}

const keepDraft = () => storage((store) => store.setItem(draftName(), JSON.stringify(readDraft())));
export const dropDraft = () => entry() && storage((store) => store.removeItem(draftName()));

// One that mends a waiting hand is left out: that hand comes back by itself, and would count twice.
export function restoreDraft(handsWait) {
  const draft = storage((store) => JSON.parse(store.getItem(draftName())));
  if (!draft) return;
  if (draft.mends && handsWait) dropDraft();
  else if (draft.revision === entry().elements.revision.value) writeDraft(draft);
}

export function writeDraft(draft) {
  const inputs = draftFields();
  if (draft.values.length !== inputs.length) return;
  inputs.forEach((input, i) => (input[isChoice(input) ? "checked" : "value"] = draft.values[i]));
  aimAtFirstBlank();
  changed();
}
