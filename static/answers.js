// Shows a form's answer where the person is looking.
import { patch, patchBars } from "./patch.js";
import { markSaved, markUnsaved, readUnsaved, write } from "./typed.js";

const main = document.getElementById("main");
const alerts = document.getElementById("alerts");
const messages = () => document.getElementById("messages");

// Lines that come or go above `anchor` do not move it on the screen.
function keepingPlace(anchor, change) {
  const top = () => anchor.getBoundingClientRect().top;
  const before = top();
  change();
  if (anchor.isConnected && anchor.offsetParent) scrollBy(0, top() - before);
}

export function warn(text) {
  keepingPlace(main, () => {
    alerts.textContent = "";
    if (text) alerts.append(Object.assign(document.createElement("p"), { className: "notice bad", textContent: text }));
  });
}

export function bringIntoView(element) {
  if (!element) return;
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  element.scrollIntoView({ block: element.offsetHeight < innerHeight ? "center" : "start" });
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

// A fault comes before a question, and the form's own before those of the page.
function toLookAt(form) {
  const places = form.isConnected ? [form, main] : [main];
  const found = ["[aria-invalid=true]", "[data-answer]", "[role=alert]"].flatMap((kind) => places.map((place) => place.querySelector(kind)));
  return found.find((element) => element && element.type !== "hidden");
}

// `isOpen` says that nothing was done, and that the page holds the form with what was typed.
export function showAnswer({ form, button, url, page, isOpen }) {
  const refusal = page.querySelector("#messages .bad");
  const typed = readUnsaved(refusal ? null : form);
  if (isOpen) markUnsaved(form);
  else if (!refusal) markSaved(form, { emptied: true });
  // The server sends no password back, and does not know which folds were opened.
  const stays = (attribute, element) => (attribute === "open" && element.open) || (isOpen && attribute === "value" && element.type === "password");
  // A page that keeps itself up to date names the parts that may change.
  const parts = main.querySelector("[data-live]") ? [messages(), ...main.querySelectorAll("[data-live]")] : [main];
  const hadFocus = main.contains(document.activeElement);
  keepingPlace(messages().contains(button) ? messages().nextElementSibling : button, () => {
    // The same words again are another message, which a screen reader must say.
    messages().textContent = "";
    for (const part of parts) patch(part, page.getElementById(part.id), stays);
    write(typed);
  });
  document.title = page.title;
  patchBars(page);
  htmx.process(main);
  document.dispatchEvent(new Event("live:changed"));
  messages().classList.add("floats");
  if (hadFocus && !main.contains(document.activeElement)) messages().focus({ preventScroll: true });
  const named = document.getElementById(url.hash.slice(1));
  bringIntoView(isOpen ? toLookAt(form) || named : main.querySelector("[data-answer]"));
}

// A message floats until the person goes on, and then waits at the top of the page. So too on a
// page that has just come, which may open far down, at the box that has the focus.
if (messages()) messages().classList.add("floats");
for (const name of ["click", "input"]) {
  document.addEventListener(name, ({ target }) => {
    if (messages() && !target.closest("#messages button")) messages().classList.remove("floats");
  });
}
