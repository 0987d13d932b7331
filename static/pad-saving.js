// Saving new hands from the pad, and showing what the server answers or another phone has saved.
import { Outbox, describe, rows } from "./outbox.js";
import { $, $$, ask, entry, fill, fit, mode, valuesOf, words } from "./pad-page.js";
import { aim, amounts, begin, dropDraft, empty, field, readDraft, typed, writeDraft } from "./pad-typing.js";

// After this long with no answer a hand shows as unsent, and the next can be typed.
const QUICK_MS = 2500;

let saving = false;
let sending = false;
// The hand of the outbox that the form still shows, and the one that the server has refused.
let inForm = null;
let refused = null;
const outbox = () => new Outbox(words().game);
const isRefused = (id) => refused !== null && refused.id === id;

export const hasWaiting = () => outbox().hands.length > 0;

export function setUp() {
  $("#pad").classList.add("is-scripted");
  begin();
  drawOutbox();
}

function complain(form, message) {
  $$(".trouble").forEach((each) => each.remove());
  const notice = document.createElement("p");
  notice.className = "notice bad trouble";
  notice.setAttribute("role", "alert");
  notice.textContent = message;
  ($("#verdict") || form.closest(".next-step") || form).before(notice);
  fit();
}

// For an answer that is not the pad.
function refusal({ response, page }) {
  if (response.status === 404) return words().gone;
  const notice = [409, 429].includes(response.status) && $("main .notice", page);
  return (notice && notice.textContent) || words().refused;
}

function focusAnswer(preventScroll) {
  const answer = $(".trouble") || $("#outcome") || $("#verdict");
  if (answer) answer.focus({ preventScroll });
}

function show(page) {
  const wasIn = entry() && mode();
  const wasAt = field && field.name;
  fill($("main"), ...$("main", page).childNodes);
  document.title = page.title;
  if (wasIn && entry() && entry().dataset.fresh) entry().elements.mode.value = wasIn;
  setUp();
  if (typed && amounts().includes(entry().elements[wasAt])) {
    aim(amounts().find((input) => input.matches("[aria-invalid]")) || entry().elements[wasAt]);
  }
}

// Answers whether the pad has dealt with the form. All but a whole new hand are for forms.js.
export function takeOver(form, submitter) {
  const label = form === entry() && $("#outbox") && describe(form, words());
  if (saving) return true;
  if (label) queue(form, submitter, label);
  else if (form.matches("[data-leaves]") && hasWaiting()) complain(form, words().leftBehind);
  else return false;
  return true;
}

// Answers whether it was a page of the pad.
export function showAnswer({ page, isOpen }) {
  if (!$("#pad", page)) return false;
  // The form that comes is blank, and a refused hand may now be taken.
  if (!isOpen) [inForm, refused] = [null, null];
  show(page);
  if (!isOpen) {
    send();
    scrollTo(0, 0);
  }
  focusAnswer(!isOpen);
  return true;
}

// A new hand is kept on the phone before it is sent, and until the server has taken it.

function drawOutbox() {
  const waiting = outbox().hands.filter((hand) => hand.id !== inForm || isRefused(hand.id));
  if ($("#outbox")) fill($("#outbox"), ...rows(waiting, words(), isRefused));
  if ($(".sheet-blank")) $(".sheet-blank").hidden = waiting.length > 0;
  fit();
}

function queue(form, submitter, label) {
  const fields = Object.fromEntries(valuesOf(form));
  if (submitter && submitter.name) fields[submitter.name] = submitter.value;
  const { id } = inForm ? outbox().replace(inForm, fields, label) : outbox().add(fields, label);
  [inForm, refused, saving] = [id, null, true];
  dropDraft();
  $("#pad").setAttribute("aria-busy", "true");
  const release = () => saving && inForm === id && makeRoom();
  setTimeout(release, outbox().hands.length > 1 ? 0 : QUICK_MS);
  send().then(release);
}

function makeRoom() {
  empty();
  fill($("#verdict"), words().waiting);
  $("#pad").removeAttribute("aria-busy");
  [inForm, saving] = [null, false];
  drawOutbox();
}

export async function send() {
  if (sending || refused || !$("#outbox")) return;
  sending = true;
  while (outbox().hands.length && (await sendFirst()));
  sending = false;
}

// Whether the next may follow.
async function sendFirst() {
  const [hand] = outbox().hands;
  const csrfmiddlewaretoken = $("#pad [name=csrfmiddlewaretoken]").value;
  const body = new URLSearchParams({ ...hand.fields, csrfmiddlewaretoken });
  const answer = await ask(words().url, { method: "POST", body }).catch(() => null);
  if (!answer || answer.response.status >= 500) return false;
  const typingAnother = typed && entry() && inForm !== hand.id;
  if (!$("#pad", answer.page)) {
    if (saving) makeRoom();
    // It is not the connection that holds this one back.
    if (entry() && !typed) fill($("#verdict"));
    complain($("#outbox"), refusal(answer));
    return false;
  }
  const taken = answer.response.redirected;
  if (taken) outbox().remove(hand.id);
  else if (typingAnother) return false;
  const draft = typingAnother && !saving && readDraft();
  refused = taken ? null : { id: hand.id, clashed: answer.response.status === 409 };
  [inForm, saving] = [refused && refused.id, false];
  show(answer.page);
  if (draft && entry()) {
    // It follows our hand, not whatever another phone has saved since.
    entry().elements.revision.value = Number(hand.fields.revision) + 1;
    writeDraft(draft);
  } else {
    if (taken) scrollTo(0, 0);
    focusAnswer(answer.response.ok);
  }
  return taken;
}

export function discard(id) {
  const wasRefused = isRefused(id);
  outbox().discard(id, wasRefused && refused.clashed);
  if (!wasRefused) return drawOutbox();
  dropDraft();
  location.replace(words().url);
}

// While something is typed the sheet stays put, so that saving meets the other phone's change.
export async function follow() {
  await send();
  const busy = () => typed || saving || outbox().hands.length || document.hidden || $("#tray:not([hidden]), #pad details[open]");
  const { poll, stamp, url } = words();
  if (!poll || busy()) return;
  const latest = await ask(poll);
  if (!latest.response.ok || latest.response.redirected || latest.text === stamp) return;
  const { page } = await ask(url);
  if (!busy() && words().stamp === stamp && $("#pad", page)) show(page);
}
