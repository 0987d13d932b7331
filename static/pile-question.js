// Shows why a sheet was not saved. She may still be typing with her eyes on the next paper, so no
// key answers until she has paused.
import { all, boxAt, draw, form } from "./pile-grid.js";

const PAUSE_MS = 500;
export const question = document.getElementById("question");
let deafUntil = 0;

const choices = () => all("button, a", question);
export const markedBox = () => form.querySelector("[data-look-first]");

export function clearQuestion() {
  question.textContent = "";
  form.classList.remove("is-asking");
  for (const box of all("[aria-invalid]")) ["aria-invalid", "data-look-first"].forEach((name) => box.removeAttribute(name));
}

// From the server's HTML, or the plain words of a refusal.
export function ask({ question: html, refusal }) {
  clearQuestion();
  if (html) question.innerHTML = html;
  else question.append(Object.assign(document.createElement("p"), { className: "notice bad", textContent: refusal }));
  const boxes = (question.firstElementChild.dataset.boxes || "").split(" ").filter(Boolean).map(boxAt).filter(Boolean);
  for (const box of boxes) box.setAttribute("aria-invalid", "true");
  if (boxes.length) boxes[0].setAttribute("data-look-first", "");
  form.classList.add("is-asking");
  draw();
  deafUntil = performance.now() + PAUSE_MS;
  question.focus({ preventScroll: true });
  question.scrollIntoView({ block: "nearest" });
}

question.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || ["Tab", "Shift"].includes(event.key) || /^F\d/.test(event.key)) return;
  event.preventDefault();
  event.stopPropagation();
  const [all, at] = [choices(), choices().indexOf(event.target)];
  const step = { "-": 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
  const isHeard = performance.now() >= deafUntil && !event.repeat;
  if (isHeard && step && all.length) all[(Math.max(at, step < 0 ? 0 : -1) + step + all.length) % all.length].focus();
  else if (isHeard && event.key === "Enter" && at >= 0) all[at].click();
  else if (isHeard && ["Enter", "Escape"].includes(event.key)) form.dispatchEvent(new Event("pile:back"));
  else if (!step) {
    deafUntil = performance.now() + PAUSE_MS;
    question.focus({ preventScroll: true });
  }
});
