// Finds an entrant as their number or name is typed. It takes the focus only when asked to.
import { patch } from "./patch.js";
import { parse, request } from "./request.js";

const PAUSE_MS = 150;
const form = document.getElementById("finder");
const box = form.elements.q;
const found = document.getElementById("found");
let timer = 0;
let controller = new AbortController();

async function look() {
  clearTimeout(timer);
  controller.abort();
  const mine = (controller = new AbortController());
  if (!box.value.trim()) return void (found.textContent = "");
  try {
    const { text } = await request(`${form.action}?${new URLSearchParams({ q: box.value, part: 1 })}`, { controller });
    const answer = parse(text).getElementById("found");
    if (!answer) throw new Error("Logged out, or refused");
    if (mine === controller) patch(found, answer);
  } catch {
    if (mine !== controller) return;
    found.textContent = "";
    found.append(Object.assign(document.createElement("p"), { className: "notice warn", textContent: form.dataset.failed }));
  }
}

function enter(event) {
  event.preventDefault();
  box.focus({ preventScroll: true });
  box.select();
  form.scrollIntoView();
}

box.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(look, PAUSE_MS);
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  look();
});

form.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  box.value = "";
  look();
  document.dispatchEvent(new Event("desk:back"));
});

// Not from a sheet's points, where a slash is a slip that must not send the next figures here.
document.addEventListener("keydown", (event) => {
  const isFree = !event.target.closest("input, select, textarea") || (event.target.matches("#entry [name=table]") && !event.target.value);
  if (event.key === "/" && isFree && !event.ctrlKey && !event.metaKey) enter(event);
});
document.addEventListener("click", (event) => event.target.closest("#to-finder") && enter(event));
document.addEventListener("live:changed", look);
// Going back brings the text, and an answer that may be old.
addEventListener("pageshow", look);
