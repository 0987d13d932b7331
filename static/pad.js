// The score pad's comforts. The server alone knows the rules, and every form works without this.
import "./too-old.js";
import { entry, fit } from "./pad-page.js";
import { discard, follow, hasWaiting, send, setUp, showAnswer, takeOver } from "./pad-saving.js";
import { closeTray, keyInTray, openTray, tapSeat, tapTile, tray } from "./pad-tray.js";
import { aim, aimAtFirstBlank, changed, field, press, restoreDraft, typed } from "./pad-typing.js";
import { submitterOf } from "./submitter.js";

const POLL_MS = 5000;

function stayAwake() {
  // Browsers refuse on plain HTTP and on a low battery; the pad works all the same.
  if (!document.hidden && "wakeLock" in navigator) navigator.wakeLock.request("screen").catch(() => {});
}

function onClick(event) {
  const button = event.target.closest("#pad button");
  if (!button) return;
  if (button.dataset.discard) discard(button.dataset.discard);
  else if (button.dataset.key) press(button.dataset.key);
  else if (button.id === "open-tray") openTray();
  else if (button.id === "close-tray") closeTray();
  else if (button.matches(".tile-key")) tapTile(button);
  else if (button.matches(".tray-seat")) tapSeat(button);
}

// The whole row opens its hand. A link stretched over it by CSS would cover the page in Safari.
function onRowClick({ target }) {
  const link = target.closest(".is-editable td") && target.closest("tr").querySelector("a");
  if (link) link.click();
}

function onInput({ target }) {
  if (!entry() || !entry().contains(target)) return;
  target.classList.remove("is-saved");
  if (target.name === "mode" || target.name === "ending") aimAtFirstBlank();
  if (target.name === "mode") fit();
  if (target.name !== "reason" && (target.name !== "mode" || typed)) changed();
}

function onKey(event) {
  if (!entry() || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!tray().hidden) return keyInTray(event);
  if (event.key === "Enter" && event.target.matches(".amount[data-seat]") && event.target.value) {
    const blank = aimAtFirstBlank();
    if (!blank) return;
    event.preventDefault();
    blank.focus();
  } else if (/^\d$/.test(event.key) && !event.target.matches("input:not([type=radio]), select")) {
    field.focus();
  }
}

document.addEventListener("click", onClick);
document.addEventListener("click", onRowClick);
document.addEventListener("input", onInput);
document.addEventListener("keydown", onKey);
document.addEventListener("focusin", ({ target }) => target.matches("#entry .amount") && aim(target));
document.addEventListener("visibilitychange", stayAwake);
document.addEventListener("submit", (event) => takeOver(event.target, submitterOf(event.target)) && event.preventDefault());
document.addEventListener("form:answer", (event) => showAnswer(event.detail) && event.preventDefault());
addEventListener("resize", fit);
addEventListener("online", send);
setInterval(() => follow().catch(() => {}), POLL_MS);
setUp();
if (entry() && entry().dataset.fresh) restoreDraft(hasWaiting());
stayAwake();
send();
