// Draws the whole pad from its game. Only what differs is changed, so the focus and a tap under way outlast it.
import { isStored, isUnsent, allHeld, load } from "./outbox.js";
import { card, sheet } from "./pad-card.js";
import { isMending } from "./pad-draft.js";
import { ending, endingKeys } from "./pad-ending.js";
import { dock } from "./pad-keys.js";
import { $, button, el, given, words } from "./pad-page.js";
import { front, setupForm } from "./pad-quick.js";
import { areCurrent, areOf } from "./pad-served.js";
import { patch } from "./patch.js";

// Buttons that have just come under the finger wait this long, for the second half of a double tap.
const SETTLING_MS = 400;
let last = {};

const fill = (selector, parts) => patch($(selector), el("div", null, parts));

function notices(game, held, obstacle) {
  const before = held.begin && held.begin.after && load(held.begin.after);
  const notice = (sentence, ...keys) => el("div.notice.warn.obstacle", { role: "alert" }, el("p", null, sentence), keys);
  if (game.isRevoked) return [notice(words.revoked)];
  if (before && before.waiting.some((change) => change.refusal)) return [notice(words.earlierGame, button("quiet", ["open", before.key], null, words.look))];
  if (!obstacle) return [isUnsent(held) && !isStored(held.key) && notice(words.notStored)];
  const url = held.url || held.begin.follows;
  const logIn = obstacle.why === "login" && url && el("a.button.quiet", { href: `${url}score/` }, words.logIn);
  return [notice(obstacle.sentence || words.obstacles[obstacle.why], logIn || (isUnsent(held) && button("quiet.danger", ["discardGame"], null, words.discard)))];
}

function menu(game, held, pad) {
  const isServed = areOf(held) && pad.isConnected;
  const item = (does, label) => el("li", null, button("quiet", does, null, label));
  return [
    el("div.menu-head", null, el("h1", { tabindex: -1 }, game.labels.join(" – ")), button("", ["menu", false], null, words.close)),
    !pad.isConnected && el("p.notice.warn", null, words.menuOffline),
    el(
      "ul.list",
      null,
      game.quick && item(["show", "setup"], game.sheet.hands.length || game.finished ? words.rename : words.setUp),
      given.presets && !isServed && item(["open", null], words.heldGames),
      game.isRevoked && el("li", null, el("a", { href: given.home }, words.frontPage)),
    ),
  ];
}

function screenOf(game, pad) {
  if (!game) return "front";
  if (pad.isMenuOpen) return "menu";
  if (pad.panel === "setup") return "setup";
  return game.finished && !game.refused && !game.isRevoked && !isMending(pad.draft) && pad.panel !== "sheet" ? "ending" : "table";
}

function settle(part) {
  part.classList.add("is-settling");
  setTimeout(() => part.classList.remove("is-settling"), SETTLING_MS);
}

// The hand that is being corrected, or else the last.
function showHand(now) {
  const [scroller, edited] = [$("#pad-sheet"), $("#pad-sheet .is-edited")];
  if (edited) edited.scrollIntoView({ block: "nearest" });
  else scroller.scrollTop = now.hands ? scroller.scrollHeight : 0;
}

function drawGame(game, held, pad) {
  const [docked, parts] = dock(game, pad);
  fill("#pad-notices", notices(game, held, pad.obstacle));
  fill("#pad-card", card(game));
  fill("#pad-sheet", sheet(game, pad.draft.number, docked !== "keys" || pad.draft.ending));
  fill("#pad-dock", parts);
  fill("#ending-result", game.finished ? ending(game, pad.hint) : []);
  fill("#menu-own", menu(game, held, pad));
  fill("#screen-setup", pad.panel === "setup" ? setupForm(game, pad.setup, pad.hint) : []);
  $("#screen-table").classList.toggle("is-counting", Boolean(pad.draft.ending));
  $("#screen-ending").classList.toggle("is-pollona", Boolean(game.pollona));
  $("#served-notice").hidden = !areOf(held) || game.sheet.hands.length > 0;
  $("#served-next").hidden = !areCurrent(held) || game.provisional;
  fill("#ending-keys", game.finished ? endingKeys(game, $("#served-next:not([hidden]) a.primary")) : []);
  $("#screen-ending").classList.toggle("has-report", Boolean($("#served-next:not([hidden]) .card")));
  $("#served-more").hidden = !areOf(held) || !pad.isConnected || game.isRevoked;
  document.title = `${game.sides.join(" – ")} · Doble Nueve`;
  return { key: held.key, docked, hands: game.sheet.hands.length, edited: pad.draft.number };
}

export function draw(game, held, pad) {
  const [app, screen, games] = [$("#pad-app"), screenOf(game, pad), allHeld()];
  app.className = `pad pad-app sides-${game ? game.sides.length : 2}`;
  app.dataset.waiting = games.reduce((total, each) => total + each.waiting.length + Number(Boolean(each.begin && each.begin.after)), 0);
  for (const each of app.querySelectorAll(".pad-screen")) each.hidden = each.id !== `screen-${screen}`;
  if (!game) fill("#front-own", front(games, pad.hint));
  const now = { screen, ...(game && drawGame(game, held, pad)), room: $("#pad-sheet").clientHeight };
  const differs = (...names) => names.some((name) => now[name] !== last[name]);
  if (screen === "table" && differs("screen", "hands", "edited", "room")) showHand(now);
  if (last.screen && differs("screen", "docked")) {
    const part = $(`#screen-${screen}`);
    const isUnasked = screen === "ending" || (screen === "table" && (differs("key") || /^(trouble|doubt)/.test(now.docked)));
    if (isUnasked) settle(screen === "table" ? $("#pad-dock") : part);
    (screen === "table" ? $("#panel-title") || $("#pad-dock") : $("h1", part)).focus({ preventScroll: true });
  }
  last = now;
  return screen;
}
