// Sends each form that holds a key through htmx, one at a time, and shows its answer in place.
// A page's own script may take over a form's `submit`, or the showing of a `form:answer`.
import "./too-old.js";
import "./taps.js";
import { bringIntoView, showAnswer, warn } from "./answers.js";
import { parse } from "./request.js";
import { submitterOf } from "./submitter.js";
import { keepDraft, markSaved } from "./typed.js";

// How long a button stays busy for a page that is on its way.
const LEAVING_MS = 8000;
const main = document.getElementById("main");
const words = document.getElementById("alerts").dataset;
const busy = new Set();
let queue = Promise.resolve();
let current = null;

const announce = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail, cancelable: true }));

function setBusy(button, isBusy) {
  busy[isBusy ? "add" : "delete"](button);
  for (const name of ["aria-busy", "aria-disabled"]) {
    if (isBusy) button.setAttribute(name, "true");
    else button.removeAttribute(name);
  }
}

function sendingOf(form) {
  const pressed = submitterOf(form);
  const values = new FormData(form);
  if (pressed && pressed.name) values.append(pressed.name, pressed.value);
  const action = (pressed && pressed.getAttribute("formaction")) || form.getAttribute("action") || "";
  const button = pressed || form.querySelector("button") || form;
  return { form, button, values, url: new URL(action, location.href) };
}

async function send(sending) {
  const { form, button, values, url } = (current = sending);
  main.setAttribute("hx-encoding", form.getAttribute("enctype") || "");
  announce("form:sending", sending);
  await htmx.ajax("post", url.pathname + url.search, { source: main, target: main, values }).catch(() => warn(words.offline));
  announce("form:sent", sending);
  if (sending.leaves) setTimeout(setBusy, LEAVING_MS, button, false);
  else setBusy(button, false);
  // An answer draws the other buttons anew, though they may still be waiting their turn.
  busy.forEach((each) => setBusy(each, true));
}

// A refusal that is a page of its own needs that page's scripts. It did nothing, so it is asked again.
function sendPlainly({ form, button, url }) {
  const pressed = Object.assign(document.createElement("input"), { type: "hidden", name: button.name, value: button.value });
  const before = form.getAttribute("action") || "";
  form.append(pressed);
  form.setAttribute("action", url.href);
  markSaved(form);
  HTMLFormElement.prototype.submit.call(form);
  form.setAttribute("action", before);
  pressed.remove();
}

function answer(xhr) {
  const page = parse(xhr.response);
  if (!page.getElementById("main")) return warn(words.failed);
  const sent = { ...current, page, isOpen: Boolean(xhr.getResponseHeader("Form-Open")) };
  warn("");
  if (!announce("form:answer", sent)) return;
  if (new URL(xhr.responseURL).pathname === location.pathname) showAnswer(sent);
  else sendPlainly(current);
}

// On the window, so that a page's own script hears it first.
addEventListener("submit", (event) => {
  if (event.defaultPrevented || !event.target.querySelector("[name=form_key]")) return;
  const sending = sendingOf(event.target);
  if (busy.has(sending.button)) return event.preventDefault();
  setBusy(sending.button, true);
  if (event.target.matches("[data-plain]") || !window.htmx || !window.Idiomorph) {
    setTimeout(setBusy, LEAVING_MS, sending.button, false);
    return markSaved(sending.form);
  }
  event.preventDefault();
  queue = queue.then(() => send(sending));
});

main.addEventListener("htmx:configRequest", ({ target, detail }) => {
  // Long work and large files take as long as they take.
  if (target === main && current.form.querySelector(".working, [type=file]")) detail.timeout = 0;
});
// For parts of a page that refresh themselves, too.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const [{ xhr }, isSent] = [event.detail, event.target === main];
  if (xhr.getResponseHeader("HX-Redirect")) {
    if (xhr.getResponseHeader("Login-Needed")) keepDraft();
    else if (isSent) markSaved(current.form);
    if (isSent) current.leaves = true;
  } else if (xhr.getResponseHeader("HX-Retarget") === "#alerts") {
    event.preventDefault();
    warn(parse(xhr.response).body.textContent.trim());
  } else if (isSent) {
    event.preventDefault();
    answer(xhr);
  }
});

// The Back button may bring the page back just as it was left.
addEventListener("pageshow", () => busy.forEach((button) => setBusy(button, false)));
bringIntoView(main.querySelector("[aria-invalid=true], form .notice.bad"));
