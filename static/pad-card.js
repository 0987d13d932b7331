// The score card and the sheet under it, in the markup of templates/scoring/pad/sheet.html.
import { sideOf, upTo } from "./counter.js";
import { button, el, say, sayCount, words } from "./pad-page.js";

function sayTarget(rules) {
  if (rules.in_a_row && rules.pays === "one") return say(words.inARow, rules);
  return say(rules.pays === "tens" ? words.inTens : words.toTarget, rules);
}

function noteOn(game, side) {
  if (game.absent.includes(side)) return words.absent;
  if (game.winner === side) return words.won;
  return game.finished ? "" : sayCount(words.needs, game.needs[side - 1]);
}

function sideCard(game, side) {
  const [total, { target }] = [game.totals[side - 1], game.rules];
  const opens = !game.finished && game.openingSide === side;
  const who = opens && game.rules.partners && game.openingSeat && game.seatLabels[game.openingSeat - 1];
  return el(
    `div.sheet-side.side-${side}`,
    null,
    el("span.sheet-name", { title: game.sides[side - 1] }, game.labels[side - 1]),
    el("span.sheet-total", null, String(total)),
    el("progress", { max: target, value: Math.max(total, 0), "aria-hidden": "true" }),
    el(
      "span.sheet-foot",
      null,
      el("span.sheet-note", null, noteOn(game, side)),
      opens && el("b.sheet-opens", null, who ? say(words.playerOpens, { name: who }) : words.opens),
    ),
  );
}

export function card(game) {
  return [
    el(
      "div.pad-caption",
      null,
      el("h1", null, game.occasion || sayTarget(game.rules)),
      game.provisional && el("span.provisional", null, words.provisional),
    ),
    el("div.sheet-head", null, upTo(game.sides.length).map((side) => sideCard(game, side))),
  ];
}

// A hand in a line, as it was typed.
export function describe(game, entry) {
  if (!entry.ending) return entry.winner ? say(words.pointsFor, { points: entry.points, side: game.labels[entry.winner - 1] }) : words.voidHand;
  const left = entry.pips.map((pips, at) => pips !== null && at + 1 !== entry.out && `${game.seatLabels[at]} ${pips}`);
  return `${endingOf(game, entry.out)}: ${left.filter(Boolean).join(", ")}`;
}

export const endingOf = (game, out) => (out ? say(words.dominoBy, { name: game.seatLabels[out - 1] }) : words.tranque);

function row(game, hand, number, edited) {
  const scored = game.rows[number - 1];
  const unsent = !hand.award && el("small.unsent", null, words.unsent);
  const cell = (points, at) => {
    const isShown = points || scored.winner === at + 1;
    const running = isShown && scored.totals[at] !== points && el("span.sheet-running", null, String(scored.totals[at]));
    return el(`td.side-${at + 1}`, null, isShown && [el("b", null, String(points)), running], at + 1 === (scored.winner || scored.points.findIndex(Boolean) + 1) && unsent);
  };
  const isBlank = !scored || !(scored.winner || scored.points.some(Boolean));
  const across = (look, text) => [el(`td.${look}`, { colspan: game.sides.length }, text, unsent)];
  const broken = scored && scored.brokeRun && across("run-broken", say(words.runBroken, { side: game.labels[scored.winner - 1] }));
  const cells = broken || (isBlank ? across("muted", scored ? words.void : describe(game, hand.entry)) : scored.points.map(cell));
  const isWiped = game.rows.slice(number).some((later) => later.brokeRun);
  const opener = button("sheet-number", ["correct", number], { "aria-label": say(words.correctHand, { number }) }, String(number));
  cells[0].prepend(game.editable ? opener : el("span.sheet-number", null, String(number)));
  return el(`tr.${number === edited ? "is-edited" : ""}.${isWiped ? "is-wiped" : ""}`, { "data-does": game.editable && opener.dataset.does }, cells);
}

export function seatButtons(game, does, chosen) {
  const seat = (name, at) =>
    button(`seat-key.side-${sideOf(game.rules, at + 1)}`, [...does, at + 1], { "aria-pressed": chosen === undefined ? null : String(chosen === at + 1) }, el("i", { "aria-hidden": "true" }, String(at + 1)), el("span", null, name));
  return el("div.seat-keys", null, game.seatLabels.map(seat));
}

function blankSheet(game) {
  const asks = !game.sheet.firstOpener;
  return el(
    "div.sheet-blank",
    null,
    asks ? [el("p", null, el("b", null, words.whoOpens), " ", words.inOrder), seatButtons(game, ["opens"])] : el("p.muted", null, words.handsGoHere),
    game.quick && button("quiet", ["show", "setup"], null, words.setUp),
  );
}

// Before the first hand it asks who opens, unless the keys are asking something.
export function sheet(game, edited, isAsking) {
  const { hands } = game.sheet;
  if (!hands.length) return [!game.finished && !isAsking && game.editable && blankSheet(game)];
  return [
    el(
      "table.sheet",
      null,
      el("caption.visually-hidden", null, words.sheetCaption),
      el("thead", null, el("tr", null, game.sides.map((name) => el("th", { scope: "col" }, el("span.visually-hidden", null, name))))),
      el("tbody", null, hands.map((hand, at) => row(game, hand, at + 1, edited))),
    ),
  ];
}
