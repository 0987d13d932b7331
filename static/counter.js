// Scores hands on the phone, so that the pad has totals with no signal. They are provisional: the server decides.
// It follows scoring/engine/, and tests/browser/test_counter.py holds the two together.
// `scoring.presenters.counter` writes the rules and the games. Seats and sides count from 1.

const ANY = null;
const YES_OR_NO = [true, false];
const LEAST_IN_TENS = 2;

// Each option of the rules, with the values that are counted here.
export const KNOWN = {
  preset: ANY,
  set: [6, 9],
  tiles: ANY,
  players: [2, 3, 4],
  partners: YES_OR_NO,
  draw: YES_OR_NO,
  target: ANY,
  count: ["opponents", "all"],
  tranque: ["lowest-player", "lowest-side", "closer-vs-next"],
  tie: ["void", "opener", "closer", "opening-side"],
  opening: ["winner", "rotation"],
  direction: ["counterclockwise", "clockwise"],
  bonuses: ANY,
  "bonuses.name": ANY,
  "bonuses.points": ANY,
  "bonuses.multiplier": ANY,
  fouls: ANY,
  "fouls.name": ANY,
  "fouls.points": ANY,
  "fouls.effect": ["give", "take"],
  double_first_hand: YES_OR_NO,
  premiums: ANY,
  bonus_must_fit: YES_OR_NO,
  // Rules that use neither of these come without them.
  pays: ["pips", "tens", "one"],
  in_a_row: YES_OR_NO,
};

// In the same shape, those that are left to the server on purpose.
export const DECLINED = {};

// The first option that is not counted here, or "". A page kept from before an upgrade may meet one.
export function declines({ derived, ...options }) {
  const within = (kind) => options[kind].flatMap(Object.entries).map(([key, value]) => [`${kind}.${key}`, value]);
  const isKnown = ([key, value]) => KNOWN[key] === ANY || (KNOWN[key] || []).includes(value);
  const unknown = [...Object.entries(options), ...within("bonuses"), ...within("fouls")].find((each) => !isKnown(each));
  return unknown ? unknown[0] : "";
}

export const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

export const sidesOf = (rules) => (rules.partners ? 2 : rules.players);
export const sideOf = (rules, seat) => ((seat - 1) % sidesOf(rules)) + 1;
const seatsOf = (rules, side) => upTo(rules.players).filter((seat) => sideOf(rules, seat) === side);
const seatAfter = (rules, seat) => (seat % rules.players) + 1;
const ofOneSide = (rules, seats) => seats.every((seat) => sideOf(rules, seat) === sideOf(rules, seats[0]));

// What a hand pays when so many pips count, before any extras.
export function worthOf(rules, pips) {
  if (rules.pays === "tens") return Math.max(LEAST_IN_TENS, Math.ceil(pips / 10));
  return rules.pays === "one" ? 1 : pips;
}

// Whether `side` would break a run by winning the next hand.
export function breaksRun(rules, totals, side) {
  const lead = Math.max(...totals);
  return Boolean(rules.in_a_row && side && lead > 0 && totals[side - 1] < lead);
}

// Whose pips a hand needs, when `out` has gone out or, with no `out`, in a tranque.
export function seatsToCount(rules, out) {
  if (out && rules.pays === "one") return [];
  const spared = out && rules.count === "opponents" ? seatsOf(rules, sideOf(rules, out)) : [out];
  return upTo(rules.players).filter((seat) => !spared.includes(seat));
}

// One hand.

class Refusal {
  constructor(refused, ask = "") {
    Object.assign(this, { refused, ask });
  }
}

function unlessRefused(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

const cannotPay = (rules) => new Refusal({ tens: "not-in-tens", one: "pays-one" }[rules.pays] || "too-many-points");

// Whether separate tiles have these sums is left to the server.
function check(rules, { ending, out, pips, points }) {
  if (points > rules.derived.most_points) throw cannotPay(rules);
  if (!ending) return;
  if (!seatsToCount(rules, out).every((seat) => Number.isInteger(pips[seat - 1]))) throw new Refusal("pips-missing");
  if (out && pips[out - 1]) throw new Refusal("out-holds-pips");
  if (pips.some((each) => each > rules.derived.most_pips)) throw new Refusal("too-heavy");
  if (!out && rules.derived.even_tranque && sum(pips) % 2) throw new Refusal("odd-tranque");
}

// The seat that wins it, or null.
function tranque(rules, state, { pips, opener, closer }) {
  const all = upTo(rules.players);
  const duel = rules.tranque === "closer-vs-next";
  if (duel && !closer) throw new Refusal("who-closed", "closer");
  const seats = duel ? [closer, seatAfter(rules, closer)] : all;
  const judgedWith = (seat) => (rules.tranque === "lowest-side" ? seatsOf(rules, sideOf(rules, seat)) : [seat]);
  const weight = (seat) => sum(judgedWith(seat).map((each) => pips[each - 1]));
  const lightest = seats.filter((seat) => weight(seat) === Math.min(...seats.map(weight)));
  if (ofOneSide(rules, lightest)) return lightest[0];
  if (rules.tie === "void") return null;

  const byOpener = rules.tie !== "closer";
  const known = byOpener ? opener || state.openingSeat : closer;
  const possible = byOpener && state.openingSide ? seatsOf(rules, state.openingSide) : all;
  const firstFrom = (seat) => (lightest.includes(seat) ? seat : firstFrom(seatAfter(rules, seat)));
  const ofItsSide = (seat) => rules.tie === "opening-side" && lightest.find((each) => ofOneSide(rules, [seat, each]));
  const firsts = (known ? [known] : possible).map((seat) => ofItsSide(seat) || firstFrom(seat));
  const role = byOpener ? "opener" : "closer";
  if (!ofOneSide(rules, firsts)) throw new Refusal(`tie-needs-${role}`, role);
  return firsts[0];
}

// The winner and what they count, before any extras.
function countHand(rules, state, entry) {
  if (!entry.ending) return { winner: entry.winner || null, counted: entry.winner ? entry.points : 0 };
  const best = entry.out || tranque(rules, state, entry);
  if (!best) return { winner: null, counted: 0 };
  const winner = sideOf(rules, best);
  const paid = entry.pips.filter((_, index) => rules.count === "all" || sideOf(rules, index + 1) !== winner);
  return { winner, counted: worthOf(rules, sum(paid)), left: sum(paid) };
}

// Each side's points, added in the order in which they happen at the table; and the last tile's bonuses that were paid.
function withExtras(rules, state, entry, { winner, counted }) {
  const points = state.totals.map(() => 0);
  const claims = (kind) => (entry[kind] || []).map(({ name, side }) => ({ ...rules[kind].find((each) => each.name === name), side }));
  const atTheEnd = claims("bonuses").filter(({ name }) => rules.derived.last_tile.includes(name));
  const inPlay = claims("bonuses").filter(({ name }) => !rules.derived.last_tile.includes(name));
  let worth = counted;

  function pay(bonus) {
    const gain = bonus.points + worth * (bonus.multiplier - 1);
    const at = bonus.side - 1;
    if (rules.bonus_must_fit && state.totals[at] + points[at] + gain >= rules.target) return false;
    worth *= bonus.multiplier;
    points[at] += gain;
    return true;
  }

  for (const foul of claims("fouls")) {
    if (foul.effect === "take") points[foul.side - 1] -= foul.points;
    else points.forEach((_, at) => (points[at] += at === foul.side - 1 ? 0 : foul.points));
  }
  inPlay.forEach(pay);
  if (winner) {
    if (rules.double_first_hand && !state.rows.length) worth *= 2;
    points[winner - 1] += worth + (rules.premiums[state.rows.length] || 0);
  }
  const paidAtTheEnd = atTheEnd.filter((bonus) => {
    if (atTheEnd.filter(({ name }) => name === bonus.name).length > 1) throw new Refusal("once-a-hand");
    if (bonus.multiplier > 1 && bonus.side !== winner) throw new Refusal("multiplier-needs-win");
    return pay(bonus);
  });
  return { points, paidAtTheEnd };
}

function doubtAbout(rules, entry, { winner, counted }, paidAtTheEnd) {
  if (counted > rules.derived.rare_count) return "unusually-high";
  if (winner && !counted && rules.players > 2) return "won-nothing";
  const wentOut = entry.ending === "tranque" ? null : winner;
  return paidAtTheEnd.some(({ side }) => side !== wentOut) ? "bonus-without-going-out" : "";
}

// Its award, or a Refusal.
function score(rules, state, entry) {
  return unlessRefused(() => {
    if (state.finished) throw new Refusal("game-over");
    check(rules, entry);
    const result = countHand(rules, state, entry);
    const { points, paidAtTheEnd } = withExtras(rules, state, entry, result);
    const opener = entry.opener || state.openingSeat;
    if (breaksRun(rules, state.totals, result.winner)) return { ...result, points: points.map(() => 0), doubt: "", opener, breaks_run: true };
    if (result.winner && result.counted < worthOf(rules, 0)) throw cannotPay(rules);
    return { ...result, points, doubt: doubtAbout(rules, entry, result, paidAtTheEnd), opener };
  });
}

// A game.

function standing(rules, rows, totals, openingSide, openingSeat) {
  const [best, second] = [...totals].sort((a, b) => b - a);
  // Sides that are level past the target play another hand.
  const finished = best >= rules.target && best > second;
  return {
    rows,
    totals,
    needs: totals.map((total) => Math.max(rules.target - total, 0)),
    openingSide,
    openingSeat,
    finished,
    winner: finished ? totals.indexOf(best) + 1 : null,
    pollona: finished && second <= 0,
    provisional: rows.some((row) => row.provisional),
    stuck: null,
  };
}

function after(rules, state, { winner, points, counted, ...award }, provisional) {
  const brokeRun = Boolean(award.breaks_run);
  const totals = state.totals.map((total, at) => (brokeRun ? 0 : total + points[at]));
  const opener = award.opener || state.openingSeat;
  const rows = [...state.rows, { winner, points, totals, opener, counted, brokeRun, provisional }];
  if (rules.opening === "rotation") {
    const seat = opener && seatAfter(rules, opener);
    return standing(rules, rows, totals, seat && sideOf(rules, seat), seat);
  }
  const side = winner || (opener ? sideOf(rules, opener) : state.openingSide);
  return standing(rules, rows, totals, side, rules.partners ? null : side);
}

// How the game stands. A hand that has its `award` keeps it; the others are scored here.
export function count({ rules, hands, firstOpener }) {
  const seat = firstOpener || null;
  let state = standing(rules, [], Array(sidesOf(rules)).fill(0), seat && sideOf(rules, seat), seat);
  for (const hand of hands) {
    const award = (!state.finished && hand.award) || score(rules, state, hand.entry);
    if (award.refused) return { ...state, stuck: { number: state.rows.length + 1, ...award } };
    state = after(rules, state, award, !hand.award);
  }
  return state;
}

const countFirst = (game, hands) => count({ ...game, hands: game.hands.slice(0, hands) });

// The same hand as points, for pips that were miscounted and must stand; null if that is impossible too.
function asWritten(rules, state, { ending, out, pips, ...rest }) {
  const { refused, winner, counted } = unlessRefused(() => countHand(rules, state, { ending, out, pips, ...rest }));
  const written = { ...rest, winner, ...(winner && { points: counted }) };
  return refused || score(rules, state, written).refused ? null : written;
}

// What `entry` would score as the next hand, or in the place of hand `number`.
export function judge(game, entry, number) {
  const state = number ? countFirst(game, number - 1) : count(game);
  const award = score(game.rules, state, entry);
  if (!award.refused) return { ...award, ends: after(game.rules, state, award).finished };
  const hasPips = entry.ending && award.refused !== "pips-missing";
  return { ...award, asWritten: hasPips ? asWritten(game.rules, state, entry) : null };
}

// The game with `entry`, or with nothing, in the place of hand `number`.
// A later hand keeps its award unless the correction makes it score otherwise.
export function corrected(game, number, entry) {
  const pays = (award) => `${award.winner} ${award.points} ${award.breaks_run}`;
  const hands = [...game.hands.slice(0, number - 1), ...(entry ? [{ entry }] : [])];
  game.hands.slice(number).forEach((hand, index) => {
    const was = judge(game, hand.entry, number + index + 1);
    const now = judge({ ...game, hands }, hand.entry);
    if (!hand.award || was.refused) hands.push(hand);
    else if (pays(was) !== pays(now)) hands.push({ entry: hand.entry });
    else hands.push({ ...hand, award: { ...hand.award, opener: now.opener } });
  });
  return { ...game, hands };
}
