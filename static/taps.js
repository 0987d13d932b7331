// The second half of a double tap does nothing. It may land on whatever the first has brought under
// the finger: a fresh form, a question, or the next row's button.
const AFTER_TAP_MS = 800;
// Nobody reads an answer and acts on it sooner than this.
const AFTER_ANSWER_MS = 400;
const FINGER_PX = 24;
let last = null;

const isSending = (element) => element.type === "submit" && element.form && element.form.getAttribute("method") === "post";

function onClick(event) {
  // A key or a script pressed it.
  if (!event.detail) return;
  const { clientX: x, clientY: y, target } = event;
  if (last && performance.now() < last.until && Math.hypot(x - last.x, y - last.y) < FINGER_PX) {
    event.preventDefault();
    return event.stopImmediatePropagation();
  }
  const pressed = target.closest("button, summary");
  const holdsForm = pressed && pressed.matches("summary") && pressed.parentNode.querySelector("[name=form_key]");
  last = holdsForm || (pressed && isSending(pressed)) ? { x, y, until: performance.now() + AFTER_TAP_MS } : null;
  if (holdsForm && !pressed.parentNode.open) requestAnimationFrame(() => pressed.parentNode.scrollIntoView({ block: "nearest" }));
}

addEventListener("click", onClick, true);
for (const name of ["input", "wheel", "touchmove"]) addEventListener(name, () => (last = null), { passive: true });
document.addEventListener("form:sent", () => last && (last.until = Math.max(last.until, performance.now() + AFTER_ANSWER_MS)));
