// Puts the score pad on the phone, and offers to install it. Browsers allow both only over HTTPS or on localhost.
async function keepThePad() {
  const workers = navigator.serviceWorker;
  const registration = await workers.register(document.querySelector("link[rel=manifest]").dataset.worker);
  const { active } = await workers.ready;
  document.querySelectorAll("#pad-is-kept").forEach((note) => (note.hidden = false));
  active.postMessage({ language: document.documentElement.lang });
  // An installed app may stay open for weeks, and browsers look for an upgrade only when a page loads.
  const update = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", update);
  window.addEventListener("online", update);
}

// After the page's own files. It fails in a private window or with no signal, and the page works without it.
if ("serviceWorker" in navigator) window.addEventListener("load", () => keepThePad().catch(() => {}));

// The front page was opened with a signal, which has since gone.
window.addEventListener("submit", (event) => {
  const pad = event.target.dataset.withNoSignal;
  if (!pad || navigator.onLine || !("serviceWorker" in navigator) || !navigator.serviceWorker.controller) return;
  event.preventDefault();
  event.stopPropagation();
  location.assign(pad);
}, true);

let invitation = null;

function offer(event) {
  invitation = event;
  const place = document.querySelector("#install");
  if (place) place.hidden = !event;
}

window.addEventListener("beforeinstallprompt", (event) => {
  // The browser's own banner would cover the keypad.
  event.preventDefault();
  offer(event);
});
window.addEventListener("appinstalled", () => offer(null));
document.addEventListener("click", ({ target }) => {
  if (!invitation || !target.closest("#install button")) return;
  invitation.prompt();
  offer(null);
});

// Safari has no such event: its own menu installs.
const byHand = document.querySelector("#install-by-hand");
if (byHand) byHand.hidden = !(navigator.standalone === false && "serviceWorker" in navigator);
