// What saving the typed hand would do, or why it cannot be saved, in words.
import { corrected, count, judge, upTo, worthOf } from "./counter.js";
import { sum } from "./pad-fields.js";
import { extraLabel, say, words } from "./pad-page.js";

// Why the hands after hand `number` could not stand with `entry`, or nothing, in its place; or "".
export function troubleAfter(sheet, number, entry) {
  const { stuck } = count(corrected(sheet, number, entry));
  if (!stuck || count(sheet).stuck) return "";
  return stuck.refused === "game-over" ? say(words.wouldEndEarlier, { end: stuck.number - 1 }) : say(words.affectsHand, stuck);
}

function valuesFor(game, entry, judged) {
  const { derived } = game.rules;
  const pips = (entry.pips || []).map(Number);
  const heaviest = Math.max(...pips);
  const isHeavy = judged.refused === "too-heavy";
  const bonuses = entry.bonuses.filter((claim) => derived.last_tile.includes(claim.name));
  const bonus = bonuses.find((claim) => claim.side !== judged.winner) || bonuses[0];
  const isOfBonus = judged.doubt === "bonus-without-going-out";
  return {
    points: judged.refused ? entry.points : judged.counted,
    most: isHeavy ? derived.most_pips : derived.most_points,
    least: worthOf(game.rules, 0),
    seat: game.seatLabels[pips.indexOf(heaviest)],
    pips: isHeavy ? heaviest : sum(pips),
    side: game.labels[(isOfBonus ? bonus.side : judged.winner) - 1],
    extra: bonus && extraLabel(bonus.name),
  };
}

function scoring(game, { winner, points, ends, counted, left, breaks_run }) {
  if (breaks_run) return `${say(words.runBroken, { side: game.labels[winner - 1] })}.`;
  const scorers = upTo(points.length).filter((side) => points[side - 1] || side === winner);
  const told = scorers.map((side) => say(words.pointsFor, { points: points[side - 1], side: game.labels[side - 1] }));
  if (game.rules.pays === "tens" && left !== undefined) told.push(say(words.sentences["in-tens"], { pips: left, points: counted }));
  return `${told.join("; ") || words.voidHand}.${ends ? ` ${words.endsGame}` : ""}`;
}

// `number` is that of the hand which it corrects, if any. `doubt` and `sentence` are in words.
export function verdictOn(game, sheet, entry, number) {
  const judged = judge(sheet, entry, number || undefined);
  const worded = (code) => say(words.sentences[code] || words.cannotBe, valuesFor(game, entry, judged));
  if (judged.ask) return { ...judged, sentence: words.questions[judged.ask] };
  if (judged.refused) return { ...judged, sentence: worded(judged.refused) };
  const trouble = number && troubleAfter(sheet, number, entry);
  if (trouble) return { refused: "later-hands", sentence: trouble };
  return { ...judged, sentence: scoring(game, judged), doubt: judged.doubt && worded(judged.doubt) };
}
