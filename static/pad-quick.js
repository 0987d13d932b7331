// Quick games: choosing their players, rules and names, and the list of those that this phone holds.
import { sidesOf, upTo } from "./counter.js";
import { namesChange, rulesChange, tableOf } from "./pad-fields.js";
import { gameOf, usualNames } from "./pad-game.js";
import { $, button, el, given, say, tile, words } from "./pad-page.js";

const TABLES = ["pairs", "2", "3", "4"];

const rulesFor = (preset, table) => given.presets.find((each) => each.preset === preset).tables[table];
const field = (label, control) => el("label.field", null, label, control);

export const usualRules = () => given.presets[0].tables.pairs;

// What the form holds to begin with. The usual target stays out of its box, so that other rules bring their own.
export function setupOf({ rules, named }) {
  const [preset, table] = [rules.preset, tableOf(rules)];
  return { preset, table, target: rules.target === rulesFor(preset, table).target ? "" : String(rules.target), names: named };
}

export function setupForm(game, setup, fault) {
  const rules = rulesFor(setup.preset, setup.table);
  const isOpen = !game.sheet.hands.length && !game.finished;
  const tableKey = (table) => button("", ["table", table], { "aria-pressed": String(table === setup.table) }, words.tables[table]);
  const option = ({ preset, label }) => el("option", { value: preset, selected: preset === setup.preset }, label);
  const nameBox = (usual, at) => field(usual, el("input", { id: `name-${at + 1}`, value: setup.names[at] || "", placeholder: usual, maxlength: given.longestName, autocomplete: "off" }));
  return [
    el("h1", { tabindex: -1 }, isOpen ? words.setUp : words.rename),
    isOpen && [
      el("div.table-keys", { role: "group", "aria-label": words.players }, TABLES.map(tableKey)),
      el(
        "div.setup-rules",
        null,
        field(words.rules, el("select", { id: "preset" }, given.presets.map(option))),
        field(words.playTo, el("input", { id: "target", inputmode: "numeric", value: setup.target, placeholder: rules.target, autocomplete: "off" })),
      ),
    ],
    el("div.setup-names", null, usualNames(rules).map(nameBox)),
    el("p.muted", null, words.seatsInOrder),
    fault && el("p.notice.bad", { role: "alert" }, fault),
    el("div.pad-choices", null, button("primary", ["setUp"], null, words.done), button("", ["show", ""], null, words.cancel)),
  ];
}

export function readSetup(setup) {
  const typed = (id, otherwise) => ($(id) ? $(id).value.normalize("NFC").replace(/\s+/g, " ").trim() : otherwise);
  return { ...setup, preset: typed("#preset", setup.preset), target: typed("#target", setup.target), names: upTo(4).map((side) => typed(`#name-${side}`, "")) };
}

// The changes that the form asks for, or its `fault`.
export function changesIn(game, { preset, table, target, names }) {
  const usual = rulesFor(preset, table);
  if (target && !(/^\d+$/.test(target) && target >= 1 && target <= given.highestTarget)) return { fault: say(words.badTarget, { most: given.highestTarget }) };
  const rules = { ...usual, target: Number(target) || usual.target };
  const named = names.slice(0, sidesOf(rules));
  const shown = usualNames(rules).map((name, at) => (named[at] || name).normalize("NFD").replace(/[\u0300-\u0302\u0308]/g, "").toLowerCase());
  if (new Set(shown).size < shown.length) return { fault: words.sameNames };
  const isOtherTable = table !== tableOf(game.rules);
  const changes = [];
  if (isOtherTable || preset !== game.rules.preset || rules.target !== game.rules.target) changes.push(rulesChange(rules));
  if (named.some((name, at) => name !== ((!isOtherTable && game.named[at]) || ""))) changes.push(namesChange(named));
  return { changes };
}

function heldGame(held) {
  // Logging out has erased all but its changes.
  if (!held.state) return el("a.held-game", { href: held.url || held.begin.follows }, words.logInToSend);
  const game = gameOf(held);
  const line = (label, at) => el(`span.scoreline.${game.winner === at + 1 ? "won" : ""}`, null, el("span", null, label), " ", el("span", null, String(game.totals[at])), " ");
  const when = new Date(held.time).toLocaleString(document.documentElement.lang, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
  const mark = game.refused ? words.needsYou : held.waiting.length > 0 && words.unsent;
  return button("held-game", ["open", held.key], null, game.labels.map(line), el("span.muted", null, [when, !game.finished && words.inPlay, mark].filter(Boolean).join(" · ")));
}

export function front(games, notice) {
  const listed = games.filter(({ waiting, state }) => waiting.length || (state && state.quick && state.revision));
  return [
    tile(9, 9),
    el("h1", { tabindex: -1 }, "Doble Nueve"),
    notice && el("p.notice.warn", null, notice),
    button("primary.big", ["start"], null, words.scoreNow),
    el("p.muted", null, words.worksOffline),
    listed.length > 0 && [el("h2", null, words.heldGames), listed.map(heldGame)],
    el("a.button.quiet", { href: given.home }, words.frontPage),
  ];
}
