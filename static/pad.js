// The score pad: what each tap does. It takes the place of the plain form, which serves where this cannot run.
import "./too-old.js";
import { stayAwake } from "./awake.js";
import { declines } from "./counter.js";
import { allHeld, amendLast, drop, enqueue, forgetOldGames, hold, holdNew, load, sendAgain, update } from "./outbox.js";
import { blankDraft, blankSeats, boxOf, chooseEnding, claim, draftOf, entryFrom, isTyped, keepDraft, keptDraft, pickHalf, pointsIn, press, valueOf } from "./pad-draft.js";
import { share } from "./pad-ending.js";
import { fieldsOf, isSameHand, markOf, numberNow } from "./pad-fields.js";
import { gameOf, newQuickGame, nextGame, withLabels } from "./pad-game.js";
import { $, given, words } from "./pad-page.js";
import { changesIn, readSetup, setupOf, usualRules } from "./pad-quick.js";
import { draw } from "./pad-screen.js";
import { Sender } from "./pad-sending.js";
import { reasonFor, renewParts, takeParts } from "./pad-served.js";
import { troubleAfter, verdictOn } from "./pad-verdict.js";

const POLL_MS = 5000;
const REASON_MS = 250;
const DOUBLE_TAP_MS = 400;
const sender = new Sender(given.addresses, refresh);
// All that is on screen besides the game. `panel` is what shows in place of the keypad.
const pad = { key: null, draft: blankDraft(), panel: "", hint: "", reason: "", isMenuOpen: false };
let [held, game, screen, reasonTimer, lastTap] = [null, null, "", 0, {}];

// Tiles stay on until tapped off: the same keys would score 76 for the 7-6.
const nextDraft = (draft = blankDraft()) => ({ ...draft, withTiles: pad.draft.withTiles });
const draftMark = () => `${held.key}:${held.base + held.waiting.length}`;
const entryTyped = (winner) => entryFrom(game.rules, pad.draft, winner);
// A refused hand that is being mended comes straight after those that are agreed.
const verdictOf = (entry) => verdictOn(game, pad.draft.mends ? held.state.sheet : game.sheet, entry, pad.draft.number);

// It writes nothing: another tab may be half way through saving.
function readGame() {
  held = pad.key && load(pad.key);
  if (!held || !held.state) return ([pad.key, held, game] = [null, null, null]);
  const { why } = sender.obstacles.get(held.key) || {};
  game = gameOf(held, why === "gone" && held.state.atTable);
  const { draft } = pad;
  if (draft.number) draft.number = numberNow(game.sheet, draft);
  if ((draft.was && !draft.number) || (draft.mends && !game.refused)) pad.draft = nextDraft();
  if (!game.finished && pad.panel === "sheet") pad.panel = "";
}

function refresh() {
  readGame();
  const obstacle = held && sender.obstacles.get(held.key);
  // Another was refused, and nothing has been written in it: back to the game before, which says why.
  if (obstacle && obstacle.why === "other" && held.begin && held.begin.after && !held.waiting.length) {
    const { key, begin } = held;
    sender.discardGame(key);
    open(begin.after);
    pad.notice = obstacle;
    return refresh();
  }
  const isCounted = game && pad.draft.ending && !blankSeats(game.rules, pad.draft).length;
  screen = draw(game, held, { ...pad, obstacle: obstacle || pad.notice, isConnected: sender.isConnected, verdict: isCounted && verdictOf(entryTyped()) });
  if (!held) return;
  keepDraft(draftMark(), pad.draft);
  const address = held.url || `${given.game ? location.pathname : given.addresses.app}#${held.key}`;
  if (address !== location.pathname + location.hash) history.replaceState(null, "", address);
  const needsParts = pad.isMenuOpen || game.finished || !game.sheet.hands.length;
  if (needsParts && sender.isConnected && !obstacle && !game.provisional && held.state.stamp) renewParts(held).then((isNew) => isNew && refresh());
}

function open(key) {
  Object.assign(pad, { key, draft: nextDraft(), panel: "", isMenuOpen: false, notice: null });
  if (!key) history.replaceState(null, "", given.addresses.app);
  readGame();
}

function send() {
  return sender.sendAll().then(() => pad.key && !document.hidden && sender.follow(pad.key));
}

function record(change, options) {
  // A table's game takes nothing after the change that ends it, since that reports its result.
  const isReportWaiting = game.atTable && game.finished && held.waiting.length > 0 && !game.refused;
  if (isReportWaiting) amendLast(pad.key, { fields: {}, ...change }, game.sheet.hands.length);
  else enqueue(pad.key, { fields: {}, ...change }, options);
  Object.assign(pad, { draft: nextDraft(), panel: "" });
  sender.sendAll();
}

const isAgreed = (number) => number <= held.state.sheet.hands.length;

function saveHand(entry, more = {}) {
  const { number, was, alike, mends } = pad.draft;
  const fields = { ...fieldsOf(game.rules, entry), ...more };
  $("#pad-news").textContent = verdictOf(entry).sentence;
  if (mends) sendAgain(pad.key, { entry, fields });
  else if (!number) record({ kind: "add", entry, fields });
  else if (!isSameHand(game.rules, entry, was)) record({ kind: "change", entry, fields, number, was, alike }, { mayGoAhead: isAgreed(number) });
  Object.assign(pad, { draft: nextDraft(), panel: "" });
  sender.sendAll();
}

function correct(entry, more) {
  Object.assign(pad, { draft: nextDraft({ ...draftOf(entry), ...more }), panel: "" });
  if (pad.draft.ending) chooseEnding(game.rules, pad.draft, pad.draft.ending);
}

// By the name in a button's `data-does`.
const ACTIONS = {
  key: (key) => press(pad.draft, key),
  half: (half) => pickHalf(pad.draft, half),
  aim: (seat) => Object.assign(pad.draft, { aim: seat, half: null }),
  tiles: () => Object.assign(pad.draft, { withTiles: !pad.draft.withTiles, half: null }),
  claim: (kind, name, side) => claim(game.rules, pad.draft, kind, name, side),
  role: (role, seat) => (pad.draft[role] = pad.draft[role] === seat ? null : seat),
  answer: (role, seat) => ([pad.draft[role], pad.panel] = [seat, ""]),
  ending(ending) {
    chooseEnding(game.rules, pad.draft, ending);
    pad.panel = "";
  },
  score(winner) {
    const box = boxOf(pad.draft);
    if (!pad.draft.ending && winner && pointsIn(game.rules, pad.draft) === null) return (pad.hint = words.typeFirst);
    if (!pad.draft.ending && !winner && valueOf(box) && !box.isSaved) return (pad.hint = words.voidHasNoPoints);
    const entry = entryTyped(winner);
    const { refused, sentence, doubt } = verdictOf(entry);
    if (refused) return (pad.hint = sentence);
    if (doubt) Object.assign(pad, { panel: "doubt", doubt: { sentence: doubt, entry } });
    else saveHand(entry);
  },
  offerAsWritten() {
    const entry = verdictOf(entryTyped()).asWritten;
    const { refused, sentence } = verdictOf(entry);
    if (refused) pad.hint = sentence;
    else Object.assign(pad, { panel: "doubt", doubt: { sentence: `${words.signedSo} ${sentence}`, entry } });
  },
  agree: () => saveHand(pad.doubt.entry, { sure: "yes" }),
  correct(number) {
    correct(game.sheet.hands[number - 1].entry, markOf(game.sheet, number));
  },
  cancel: () => Object.assign(pad, { draft: nextDraft(), panel: game.finished ? "sheet" : "" }),
  remove() {
    const { number, was, alike } = pad.draft;
    pad.hint = troubleAfter(game.sheet, number, null);
    if (!pad.hint) record({ kind: "delete", number, was, alike }, { mayGoAhead: isAgreed(number) });
  },
  undo() {
    const { sheet, change } = game.undo;
    // One that has never left the phone is simply taken back.
    if (change && !change.tried && change.id === held.waiting.slice(-1)[0].id) update(pad.key, (now) => drop(now, change));
    else record({ kind: "undo", sheet, undoes: change && change.id });
  },
  opens: (seat) => record({ kind: "opener", fields: { seat } }),

  sendAgain(answer) {
    sendAgain(pad.key, { fields: { ...game.refused.fields, ...answer, ...($("#reason") && { reason: $("#reason").value }) } });
    sender.sendAll();
  },
  mend: () => correct(game.refused.entry, { mends: true }),
  discard() {
    update(pad.key, (now) => drop(now, game.refused));
    sender.sendAll();
  },
  discardGame() {
    if (!confirm(words.discardGame)) return;
    sender.discardGame(pad.key);
    location.assign(given.home);
  },

  show: (panel) => Object.assign(pad, { panel, isMenuOpen: false, setup: panel === "setup" && setupOf(game) }),
  menu: (isMenuOpen) => (pad.isMenuOpen = isMenuOpen),
  table: (table) => (pad.setup = { ...readSetup(pad.setup), table }),
  setUp() {
    pad.setup = readSetup(pad.setup);
    const { fault, changes } = changesIn(game, pad.setup);
    if (fault) return (pad.hint = fault);
    const { draft } = pad;
    changes.forEach((change) => record(change));
    Object.assign(pad, { panel: "" }, changes.every(({ kind }) => kind === "names") && { draft });
  },
  async share() {
    if (!(await share(game))) return;
    $("#pad-news").textContent = pad.hint = words.pictureSaved;
    refresh();
  },
  open,
  start() {
    const blank = allHeld().find(({ begin, waiting }) => begin && !begin.after && !waiting.length);
    open((blank || holdNew(newQuickGame(usualRules()))).key);
  },
  again() {
    const begun = allHeld().find(({ begin }) => begin && begin.after === held.key);
    open((begun || holdNew(nextGame(game), held)).key);
    send();
  },
};

// The counter gives the points at once; the server adds why, if it can be reached.
function askReason() {
  clearTimeout(reasonTimer);
  if (!game || !pad.draft.ending || blankSeats(game.rules, pad.draft).length || held.waiting.length || !held.url) return;
  const mine = (reasonTimer = setTimeout(async () => {
    const reason = await reasonFor(held, pad.draft.number, fieldsOf(game.rules, entryTyped()));
    if (mine !== reasonTimer) return;
    pad.reason = withLabels(game, reason);
    refresh();
  }, REASON_MS));
}

function act([name, ...values]) {
  readGame();
  // While a hand is being typed the revision stays, so that saving it meets the other phone's change.
  if (held && !held.waiting.length && !isTyped(pad.draft) && held.base !== held.state.revision) held = update(held.key, (now) => (now.base = now.state.revision));
  Object.assign(pad, { hint: "", reason: "", notice: null });
  reasonTimer = clearTimeout(reasonTimer);
  $("#messages").textContent = "";
  ACTIONS[name](...values);
  refresh();
  askReason();
}

function onClick({ target }) {
  const pressed = target.closest("#pad-app [data-does]");
  if (!pressed || pressed.disabled) return;
  const { does } = pressed.dataset;
  // Most keys mean it when tapped twice, or do nothing the second time. These would change the sheet again.
  const isSlip = pressed.matches("[data-once]") && does === lastTap.does && performance.now() < lastTap.until;
  lastTap = { does, until: performance.now() + DOUBLE_TAP_MS };
  if (!isSlip) act(JSON.parse(does));
}

function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || !game) return;
  if (key === "Escape") return act(pad.isMenuOpen ? ["menu", false] : pad.panel ? ["show", ""] : ["cancel"]);
  if (key === "Enter" && screen === "setup" && target.matches("input")) return act(["setUp"]);
  if (screen !== "table" || target.matches("input")) return;
  const name = key === "Backspace" ? "erase" : key;
  const onKeypad = /^(\d|\+|erase)$/.test(name) && $(`[data-key="${name}"], [data-half="${name}"]`);
  const pressed = onKeypad || (key === "Enter" && !target.matches("button, a") && $("#save"));
  if (!pressed) return;
  event.preventDefault();
  $("#pad-dock").focus();
  pressed.click();
}

// A form that the server drew, such as the answer to a reported result, comes back as the whole page.
function onAnswer(event) {
  const { page } = event.detail;
  const state = takeParts(page);
  if (!state) return;
  event.preventDefault();
  $("#messages").replaceWith($("#messages", page));
  pad.key = hold(state).key;
  refresh();
}

// Another tab has written. When it has sent all of a club's game it stores none of it, so this one must ask.
function onStorage({ key, newValue }) {
  if (!key || !key.startsWith("doblenueve:")) return;
  refresh();
  if (newValue === null) send();
}

// A game begun on the phone is named after the #. With no connection, the blank pad is shown at any game's address.
function keyAsked() {
  const [own, named] = [given.game && hold(given.game), load(location.hash.slice(1))];
  const isAtAddress = ({ url }) => url && location.pathname.startsWith(url);
  const found = [named, own, ...allHeld().filter(isAtAddress)].find((each) => each && each.state);
  if (!found && location.pathname !== given.addresses.app) pad.hint = location.pathname === given.home ? words.noFrontPage : words.notHeld;
  return found ? found.key : null;
}

function takeOver() {
  const plain = $("#pad");
  plain.before($("#pad-given").content.cloneNode(true));
  takeParts(document, (slot, part) => slot.append(...part.childNodes));
  $("#pad-app").prepend($("#messages"));
  plain.remove();
  document.body.classList.add("has-pad-app");
  pad.key = keyAsked();
  forgetOldGames(pad.key);
  held = pad.key && load(pad.key);
  if (held) pad.draft = keptDraft(draftMark());
  refresh();
  document.addEventListener("click", onClick);
  document.addEventListener("keydown", onKey);
  document.addEventListener("change", ({ target }) => target.id === "preset" && act(["table", pad.setup.table]));
  document.addEventListener("form:answer", onAnswer);
  document.addEventListener("visibilitychange", send);
  addEventListener("storage", onStorage);
  addEventListener("resize", refresh);
  addEventListener("online", send);
  const poll = () => send().then(() => setTimeout(poll, POLL_MS));
  poll();
  stayAwake();
}

if (window.Idiomorph && !(given.game && declines(given.game.sheet.rules))) takeOver();
