// The hand that is being typed. It has a box for its points, or one for each player's pips;
// a box holds a sum such as 12+7+3, and any tiles picked for it.
import { seatsToCount, upTo } from "./counter.js";
import { sum, sumOfText } from "./pad-fields.js";

const DIGITS = 4;
const LONGEST_SUM = 60;
// How often one side may be given one bonus or foul in a hand.
const CLAIMS = 3;
const KEPT_AS = "doblenueve:typing";

// `ending` is the seat that went out, or "tranque"; null while the hand is typed as points.
// `half` is the first half of a tile that is being picked.
export const blankDraft = () => ({ ending: null, boxes: {}, aim: "points", withTiles: false, half: null, opener: null, closer: null, bonuses: [], fouls: [] });

// To correct it. The first digit in each box replaces its number.
export function draftOf(entry) {
  const saved = (number) => ({ text: String(number), tiles: [], isSaved: true });
  const draft = { ...blankDraft(), opener: entry.opener, closer: entry.closer, bonuses: entry.bonuses || [], fouls: entry.fouls || [] };
  if (!entry.ending) return { ...draft, boxes: entry.winner ? { points: saved(entry.points) } : {} };
  entry.pips.forEach((pips, at) => pips !== null && at + 1 !== entry.out && (draft.boxes[at + 1] = saved(pips)));
  return { ...draft, ending: entry.out || "tranque" };
}

export const boxOf = (draft, name = draft.aim) => draft.boxes[name] || { text: "", tiles: [] };
export const termsOf = ({ text, tiles }) => [text, ...tiles.map(sum)].filter((term) => term !== "").join("+").replace("++", "+");
export const valueOf = (box) => (termsOf(box) ? sumOfText(termsOf(box)) : null);
// It replaces a hand on the sheet, or one that the server refused.
export const isMending = (draft) => Boolean(draft.number || draft.mends);
export const isTyped = (draft) => Boolean(draft.ending || draft.number || termsOf(boxOf(draft)) || draft.bonuses.length || draft.fouls.length);

const outIn = (draft) => (draft.ending === "tranque" ? null : draft.ending);
export const seatsAsked = (rules, draft) => seatsToCount(rules, outIn(draft));
export const blankSeats = (rules, draft) => seatsAsked(rules, draft).filter((seat) => valueOf(boxOf(draft, seat)) === null);

// An ending that leaves no pips to count says no more than who won.
export function chooseEnding(rules, draft, chosen) {
  const ending = chosen && seatsAsked(rules, { ending: chosen }).length ? chosen : null;
  Object.assign(draft, { ending, half: null });
  draft.aim = ending ? blankSeats(rules, draft)[0] || seatsAsked(rules, draft)[0] : "points";
  const asked = ending ? seatsAsked(rules, draft).map(String) : ["points"];
  for (const name of Object.keys(draft.boxes)) if (!asked.includes(name)) delete draft.boxes[name];
}

function boxToAddTo(draft, replaces) {
  const { text, tiles, isSaved } = boxOf(draft);
  return (draft.boxes[draft.aim] = { text: isSaved && replaces ? "" : text, tiles });
}

export function press(draft, key) {
  const box = boxToAddTo(draft, /\d/.test(key));
  const last = box.text.split("+").pop();
  if (key === "erase") {
    if (draft.half !== null) draft.half = null;
    else if (box.tiles.length && (draft.withTiles || !box.text)) box.tiles.pop();
    else box.text = box.text.slice(0, -1);
  } else if (box.text.length < LONGEST_SUM && (key === "+" ? last : last.length < DIGITS)) box.text += key;
}

export function isTaken(draft, half) {
  const picked = Object.values(draft.boxes).flatMap((box) => box.tiles);
  return draft.half !== null && picked.some((each) => String([...each].sort()) === String([draft.half, half].sort()));
}

export function pickHalf(draft, half) {
  if (isTaken(draft, half)) return;
  if (draft.half !== null) boxToAddTo(draft, true).tiles.push([draft.half, half]);
  draft.half = draft.half === null ? half : null;
}

export const timesClaimed = (draft, kind, name, side) => draft[kind].filter((claim) => claim.name === name && claim.side === side).length;

// Each tap adds one, and the one after the most takes them all off. What comes with the last tile comes once, to one side.
export function claim(rules, draft, kind, name, side) {
  const isOnce = kind === "bonuses" && rules.derived.last_tile.includes(name);
  const times = timesClaimed(draft, kind, name, side);
  const others = draft[kind].filter((each) => each.name !== name || (each.side !== side && !isOnce));
  draft[kind] = [...others, ...Array(times < (isOnce ? 1 : CLAIMS) ? times + 1 : 0).fill({ name, side })];
}

// Where every hand pays 1 there is nothing to type.
export const pointsIn = (rules, draft) => (rules.pays === "one" ? 1 : valueOf(boxOf(draft)));

// `winner` is for a hand typed as points: a side, or null for a void one.
export function entryFrom(rules, draft, winner) {
  const { opener, closer, bonuses, fouls } = draft;
  const extras = { opener, closer, bonuses, fouls };
  if (!draft.ending) return { ...extras, winner, points: winner ? pointsIn(rules, draft) : 0 };
  const out = outIn(draft);
  const pips = upTo(rules.players).map((seat) => (seat === out ? 0 : valueOf(boxOf(draft, seat))));
  return { ...extras, ending: out ? "domino" : "tranque", out, pips };
}

// It outlives a reload or a new login, but not a change to the sheet that it was typed against.

function withSession(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null; // private mode, or no room
  }
}

export const keepDraft = (against, draft) => withSession((storage) => storage.setItem(KEPT_AS, JSON.stringify({ against, draft })));

export function keptDraft(against) {
  const kept = withSession((storage) => JSON.parse(storage.getItem(KEPT_AS)));
  return kept && kept.against === against ? kept.draft : { ...blankDraft(), withTiles: Boolean(kept && kept.draft.withTiles) };
}
