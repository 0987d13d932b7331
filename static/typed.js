// What has been typed and not saved. It outlives another form's answer and an expired login, and
// leaving it behind asks first.
const DRAFT = "doblenueve:draft";
const question = document.getElementById("alerts").dataset.unsaved;
// The forms that came back refused, whose boxes now start from what was typed.
const refused = new WeakSet();
// Those that are on their way to another page.
let saved = new WeakSet();
let mayLeave = false;

const isChoice = (field) => field.type === "checkbox" || field.type === "radio";

function valueOf(field) {
  if (field.multiple && field.options) return [...field.selectedOptions].map((option) => option.value);
  return isChoice(field) ? field.checked : field.value;
}

function isChanged(field) {
  if (isChoice(field)) return field.checked !== field.defaultChecked;
  if (!field.options) return field.value !== field.defaultValue;
  const options = [...field.options];
  const first = !field.multiple && !options.some((option) => option.defaultSelected) && options[0];
  return options.some((option) => option.selected !== (option.defaultSelected || option === first));
}

// By a name that is the same in another copy of the page.
function fields() {
  const named = new Map();
  for (const field of document.querySelectorAll("main input[name], main select[name], main textarea[name]")) {
    const { form } = field;
    if (!form || !form.querySelector("[name=form_key]") || form.matches("[data-login]")) continue;
    if (["hidden", "password"].includes(field.type)) continue;
    let name = JSON.stringify([form.getAttribute("action"), field.name, field.id, isChoice(field) && field.value]);
    while (named.has(name)) name += "+";
    named.set(name, field);
  }
  return [...named];
}

const unsaved = () => fields().filter(([, field]) => !saved.has(field.form) && (isChanged(field) || refused.has(field.form)));

// In all the forms but `except`.
export function readUnsaved(except) {
  const kept = unsaved().filter(([, field]) => field.form !== except && field.type !== "file");
  return kept.map(([name, field]) => [name, valueOf(field)]);
}

export function write(typed) {
  const values = new Map(typed);
  for (const [name, field] of fields()) {
    const value = values.get(name);
    if (!values.has(name) || String(valueOf(field)) === String(value)) continue;
    if (Array.isArray(value)) for (const option of field.options) option.selected = value.includes(option.value);
    else field[isChoice(field) ? "checked" : "value"] = value;
    if (field.closest("details")) field.closest("details").open = true;
  }
}

export function markUnsaved(form) {
  if (unsaved().some(([, field]) => field.form === form)) refused.add(form);
}

export function markSaved(form, { emptied } = {}) {
  refused.delete(form);
  if (emptied) return HTMLFormElement.prototype.reset.call(form);
  saved.add(form);
  // Else the Back button would put what was typed into a fresh form, as if it had not been saved.
  if (!form.matches("[data-login]")) form.setAttribute("autocomplete", "off");
}

// For the page that comes after the login.
export function keepDraft() {
  mayLeave = true;
  withDrafts((drafts) => drafts.setItem(DRAFT, JSON.stringify({ path: location.pathname, typed: readUnsaved() })));
}

function withDrafts(use) {
  try {
    use(sessionStorage);
  } catch {
    // Private mode, or no room.
  }
}

function takeUpDraft(drafts) {
  const draft = JSON.parse(drafts.getItem(DRAFT));
  if (!draft || document.querySelector("form[data-login]")) return;
  drafts.removeItem(DRAFT);
  if (draft.path === location.pathname) write(draft.typed);
}

const staysHere = (link) => link.target || link.hasAttribute("download") || (link.hash && link.href.split("#")[0] === location.href.split("#")[0]);

// An iPhone never asks before unloading, so links ask by themselves.
addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || staysHere(link) || !unsaved().length) return;
  mayLeave = confirm(question);
  if (!mayLeave) event.preventDefault();
});
addEventListener("beforeunload", (event) => {
  if (mayLeave || !unsaved().length) return;
  event.preventDefault();
  event.returnValue = true; // what Chromium before 119 goes by
});
document.addEventListener("input", () => ([mayLeave, saved] = [false, new WeakSet()]));
withDrafts(takeUpDraft);
