// The lower half of the pad, under the thumb: the keypad, or a question in its place.
import { breaksRun, sideOf, upTo } from "./counter.js";
import { describe, endingOf, seatButtons } from "./pad-card.js";
import { blankSeats, boxOf, isMending, isTaken, pointsIn, seatsAsked, termsOf, timesClaimed, valueOf } from "./pad-draft.js";
import { button, el, extraLabel, moreButton, say, tile, words } from "./pad-page.js";

const hasExtras = (rules) => rules.bonuses.length + rules.fouls.length > 0;
const isOneTap = (rules, draft) => rules.pays === "one" && !draft.ending;
const panel = (title, ...children) => el("div.pad-panel", { role: "group", "aria-labelledby": "panel-title" }, el("h2", { id: "panel-title", tabindex: -1 }, title), ...children);
const choices = (...buttons) => el("div.pad-choices", null, buttons);
const backToKeys = (label = words.cancel, look = "") => button(look, ["show", ""], null, label);
const undoKey = (game) => button("quiet", ["undo"], { disabled: !game.undo || !game.editable, "data-once": true }, words.undo);

function display(game, draft) {
  const box = boxOf(draft);
  const terms = termsOf(box);
  const amount = el(
    `output.pad-amount.${box.isSaved ? "is-saved" : ""}.${terms.includes("+") ? "is-sum" : ""}`,
    { id: "amount", "aria-label": words.points },
    el("span", null, terms || el("span.muted", null, "0")),
  );
  const other = game.rules.pays === "one" ? ["ending", null] : ["show", "ending"];
  const ending = draft.ending && !box.text.includes("+") && button("quiet.pad-ending-key", other, null, endingOf(game, Number(draft.ending)));
  return el(
    "div.pad-display",
    null,
    isMending(draft) || draft.ending ? button("quiet", ["cancel"], null, words.cancel) : undoKey(game),
    ending || (isOneTap(game.rules, draft) ? el("b.pad-prompt", null, words.tapWinner) : amount),
    draft.number ? button("quiet.danger", ["remove"], null, words.deleteHand) : moreButton(),
  );
}

function pipsBoxes(game, draft) {
  const seatBox = (seat) => {
    const box = boxOf(draft, seat);
    const attributes = { "aria-pressed": String(draft.aim === seat), "data-seat": seat };
    return button(`pips-box.side-${sideOf(game.rules, seat)}`, ["aim", seat], attributes, el("span", null, game.seatLabels[seat - 1]), el("b", null, termsOf(box) ? String(valueOf(box)) : "–"));
  };
  return el("div.pips-boxes", { role: "group", "aria-label": words.pipsLeft }, seatsAsked(game.rules, draft).map(seatBox));
}

function pickedTiles(draft) {
  const tiles = boxOf(draft).tiles.map((halves) => el("span", { role: "img", "aria-label": halves.join("-") }, tile(...halves)));
  const half = draft.half !== null && el("span.is-half", { role: "img", "aria-label": String(draft.half) }, tile(draft.half));
  return el("div.picked-tiles", null, tiles, half, !tiles.length && el("span.muted", null, half ? words.otherHalf : words.tapHalves));
}

const tool = (does, label, attributes) => button("tool", does, attributes, label);
const voidKey = (draft) => tool(["score", null], words.void, { disabled: Boolean(draft.ending), "data-once": true });

function extrasKey(rules, draft) {
  const claims = draft.bonuses.length + draft.fouls.length;
  return button(`tool.${claims ? "is-used" : ""}`, ["show", "extras"], null, hasExtras(rules) ? words.extras : words.opener);
}

// In the keypad's place where a hand pays 1. Pips are counted only to find who won a tranque.
function tools({ rules }, draft) {
  return el("div.keypad.is-tools", null, tool(["ending", "tranque"], endingOf(null, null)), voidKey(draft), extrasKey(rules, draft));
}

function keypad({ rules }, draft) {
  const key = (name, label = name, attributes = null) => button("", ["key", name], { "data-key": name, ...attributes }, label);
  const halfKey = (half) => button("", ["half", half], { "data-half": half, "aria-label": String(half), disabled: half > rules.set || isTaken(draft, half) }, half <= rules.set && tile(half));
  const digit = (number) => (draft.withTiles ? halfKey(number) : key(String(number)));
  const eraser = el("svg.eraser", { viewBox: "0 0 28 20", "aria-hidden": "true" }, el("path", { d: "M9 1h18v18H9l-8-9zM13 6l8 8M21 6l-8 8" }));
  return el(
    "div.keypad",
    { role: "group", "aria-label": words.keypad },
    [1, 2, 3].map(digit),
    draft.ending ? tool(["ending", null], rules.pays === "one" ? words.back : words.asPoints) : tool(["show", "ending"], words.count),
    [4, 5, 6].map(digit),
    tool(["tiles"], words.tiles, { "aria-pressed": String(draft.withTiles) }),
    [7, 8, 9].map(digit),
    voidKey(draft),
    key("+", "+", { disabled: draft.withTiles }),
    digit(0),
    key("erase", eraser, { "aria-label": words.erase }),
    extrasKey(rules, draft),
  );
}

// What a key would do to the score, above its side's name.
const gain = (draft, points, isBreak) => el("b", null, isBreak ? words.breaksRun : `${draft.number ? "" : "+"}${points}`);

function sideKeys(game, draft) {
  const [points, isTap] = [pointsIn(game.rules, draft), isOneTap(game.rules, draft)];
  const { totals: before = [] } = draft.number ? game.rows[draft.number - 2] || {} : game;
  const amount = (side) => points !== null && gain(draft, points, breaksRun(game.rules, before, side));
  const sideKey = (side) => button(`side-key.side-${side}`, ["score", side], { "data-side": side, "data-once": isTap }, amount(side), " ", el("span", null, game.labels[side - 1]));
  return el(`div.side-keys.${isTap ? "is-one-tap" : ""}`, { role: "group", "aria-label": words.whoWon }, upTo(game.sides.length).map(sideKey));
}

// One button leads through the players, and then saves.
function countKey(game, draft, verdict) {
  const next = blankSeats(game.rules, draft).find((seat) => seat !== draft.aim);
  const key = (look, does, attributes, ...label) => el("div.side-keys.is-one", null, button(look, does, { id: "save", ...attributes }, ...label));
  if (next) return key("", ["aim", next], null, say(words.nextPlayer, { name: game.seatLabels[next - 1] }));
  if (verdict && verdict.ask) return key("primary", ["show", verdict.ask], null, verdict.sentence);
  if (verdict && verdict.asWritten) return key("", ["offerAsWritten"], null, words.asWritten);
  if (!verdict || verdict.refused) return key("", ["score"], { disabled: true }, words.save);
  const { winner, points } = verdict;
  if (!winner) return key("primary", ["score"], null, words.voidHand);
  return key(`side-key.side-${winner}`, ["score"], null, gain(draft, points[winner - 1], verdict.breaks_run), " ", el("span", null, game.labels[winner - 1]));
}

function verdictLine(game, { draft, hint, verdict, reason }) {
  const claims = [...draft.bonuses, ...draft.fouls].map(({ name, side }) => `${extraLabel(name)}: ${game.labels[side - 1]}`);
  const correcting = draft.number && say(game.rules.pays === "one" ? words.correctingWinner : words.correcting, draft);
  const inTens = game.rules.pays === "tens" && !game.finished && words.inTensHint;
  const asks = draft.ending ? say(words.pipsOf, { name: game.seatLabels[draft.aim - 1] }) : correcting || inTens;
  const told = hint || reason || (verdict && !verdict.ask && verdict.sentence) || [...new Set(claims)].join(" · ") || (!draft.withTiles && asks) || "";
  return el(`p.verdict.${hint || (verdict && verdict.refused) ? "is-refused" : ""}`, { id: "verdict", "aria-live": "polite" }, told);
}

function keys(game, pad) {
  const { draft } = pad;
  if (isOneTap(game.rules, draft)) return [verdictLine(game, pad), display(game, draft), tools(game, draft), sideKeys(game, draft)];
  return [
    verdictLine(game, pad),
    draft.withTiles && pickedTiles(draft),
    display(game, draft),
    draft.ending && pipsBoxes(game, draft),
    keypad(game, draft),
    draft.ending ? countKey(game, draft, pad.verdict) : sideKeys(game, draft),
  ];
}

function extras(game, { draft }) {
  const { rules } = game;
  const group = (title, body) => el("div.extra", { role: "group", "aria-label": title }, el("h3", null, title), body);
  const extra = (kind) => ({ name }) => {
    const sideButton = (side) => {
      const times = timesClaimed(draft, kind, name, side);
      return button(`seat-key.side-${side}`, ["claim", kind, name, side], { "aria-pressed": String(times > 0) }, el("span", null, game.labels[side - 1]), times > 1 && el("b", null, `× ${times}`));
    };
    const title = kind === "fouls" ? say(words.foul, { name: extraLabel(name) }) : extraLabel(name);
    return group(title, el("div.seat-keys", null, upTo(game.sides.length).map(sideButton)));
  };
  const roles = draft.closer || rules.tranque === "closer-vs-next" || rules.tie === "closer" ? ["opener", "closer"] : ["opener"];
  const role = (name) => group(words.questions[name], seatButtons(game, ["role", name], draft[name] || null));
  const all = el("div.pad-extras", null, rules.bonuses.map(extra("bonuses")), rules.fouls.map(extra("fouls")), roles.map(role), el("p.muted", null, words.seatsInOrder));
  return panel(words.inThisHand, all, choices(backToKeys(words.done, "primary")));
}

const question = (role) => (game) => panel(words.questions[role], el("p.muted", null, words.seatsInOrder), seatButtons(game, ["answer", role]), choices(backToKeys()));

const PANELS = {
  extras,
  opener: question("opener"),
  closer: question("closer"),
  ending: (game) => panel(words.whoWentOut, el("p.muted", null, words.seatsInOrder), seatButtons(game, ["ending"]), choices(button("primary", ["ending", "tranque"], null, words.tranque), backToKeys())),
  doubt: (_, { doubt }) => panel(doubt.sentence, choices(button("primary", ["agree"], null, words.yesRight), backToKeys(words.mendIt))),
};

function whatWaits(game, { kind, entry, number }) {
  return say(words.changes[kind], { number, hand: entry && describe(game, entry) });
}

// Nothing more is sent until the scorer has said what becomes of this one.
function trouble(game) {
  const { refusal, kind } = game.refused;
  const { isGone, isOutdated, clashed, asksReason, answers = [] } = refusal;
  const sentences = isGone ? [words.handIsGone] : isOutdated ? [] : refusal.sentences;
  const mayGoAgain = !isGone && (kind !== "undo" || !(clashed || isOutdated)) && (clashed || isOutdated || (asksReason && !answers.length));
  return el(
    "div.pad-panel.trouble",
    { role: "alert" },
    el("h2", { id: "panel-title", tabindex: -1 }, say(words.notSaved, { change: whatWaits(game, game.refused) })),
    sentences.map((sentence) => el("p", null, sentence)),
    mayGoAgain && !asksReason && el("p", null, words.lookAtSheet),
    asksReason && el("label.field", null, words.reason, el("input", { id: "reason", maxlength: 500, value: game.refused.fields.reason })),
    choices(
      !isOutdated && answers.map(({ label, fields }) => button("primary", ["sendAgain", fields], null, label)),
      mayGoAgain && button("primary", ["sendAgain", {}], null, asksReason ? words.saveChange : words.sendAgain),
      kind === "add" && !clashed && !game.finished && button("", ["mend"], null, words.mendIt),
      button("danger", ["discard"], null, words.discard),
    ),
  );
}

function afterTheEnd(game) {
  return [el("div.pad-display", null, undoKey(game), el("span"), moreButton()), choices(button("primary", ["show", ""], null, words.seeResult))];
}

// What it shows, by name, and the parts of that.
export function dock(game, pad) {
  if (game.isRevoked) return ["revoked", [el("div.pad-display", null, el("span"), el("span"), moreButton())]];
  if (game.refused && !isMending(pad.draft)) return [`trouble ${game.refused.id}`, [trouble(game)]];
  if (game.finished && !isMending(pad.draft)) return ["over", [verdictLine(game, pad), ...afterTheEnd(game)]];
  return PANELS[pad.panel] ? [pad.panel, [PANELS[pad.panel](game, pad)]] : ["keys", keys(game, pad)];
}
