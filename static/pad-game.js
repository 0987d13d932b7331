// A game as the pad shows it: what the server has agreed, and on top of that what waits on this phone.
import { corrected, count, sideOf, sidesOf, upTo } from "./counter.js";
import { numberNow, tableOf } from "./pad-fields.js";
import { shortNames } from "./pad-names.js";
import { given } from "./pad-page.js";

const LETTERS_FOR_A_PLAYER = 12;
const LETTERS_FOR_A_NUMBERED_SEAT = 14;
const LETTERS_FOR_ONE_OF_TWO = 24;

// `result` is the server's word on a sheet, which may have ended by its totals or by the clock.
const blankSheet = (rules) => ({ rules, firstOpener: null, hands: [], result: null });

function withHand(sheet, change) {
  const number = numberNow(sheet, change);
  return number ? { ...sheet, hands: corrected(sheet, number, change.entry || null).hands } : sheet;
}

const ON_THE_SHEET = {
  add: (sheet, { entry }) => ({ ...sheet, hands: [...sheet.hands, { entry }] }),
  change: withHand,
  delete: withHand,
  opener: (sheet, { fields }) => ({ ...sheet, firstOpener: fields.seat }),
};

export const usualNames = (rules) => given.usualNames[tableOf(rules)];

function named(state, names) {
  const { rules } = state.sheet;
  const sides = usualNames(rules).map((usual, at) => names[at] || usual);
  const seatsOf = (side) => {
    const partners = side.split(new RegExp(given.betweenPartners));
    return !rules.partners ? [side] : partners.length === 2 && partners.every(Boolean) ? partners : [`${side} 1`, `${side} 2`];
  };
  const seats = upTo(rules.players).map((seat) => seatsOf(sides[sideOf(rules, seat) - 1])[Math.ceil(seat / sides.length) - 1]);
  return { ...state, named: names, sides, seats };
}

export function newQuickGame(rules) {
  const tally = upTo(sidesOf(rules)).map(() => ({ games: 0, pollonas: 0 }));
  return named({ quick: true, editable: true, revision: 0, sheet: blankSheet(rules), tally }, []);
}

export function nextGame({ quick, place, named: names, sides, seats, rules, tally }) {
  return { quick, place, named: names, sides, seats, tally, editable: true, revision: 0, sheet: blankSheet(rules) };
}

function withRules(state, rules) {
  return tableOf(rules) === tableOf(state.sheet.rules) ? { ...state, sheet: blankSheet(rules) } : newQuickGame(rules);
}

// `steps` are what Undo goes back through: the sheet before each change.
function applyWaiting({ state, waiting }) {
  let steps = state.undo ? [{ sheet: state.undo }] : [];
  for (const change of waiting.filter((each) => !each.refusal)) {
    if (change.kind === "names") state = named(state, change.names);
    else if (change.kind === "rules") [state, steps] = [withRules(state, change.rules), []];
    else if (change.kind === "undo") [state, steps] = [{ ...state, sheet: change.sheet }, steps.slice(0, -1)];
    else {
      const { sheet } = state;
      steps.push({ sheet, change });
      state = { ...state, sheet: { ...ON_THE_SHEET[change.kind](sheet, change), result: null, wasTimed: sheet.result ? sheet.result.timed : sheet.wasTimed } };
    }
  }
  return { ...state, undo: steps.pop() };
}

// A correction does not start again a game that the clock has stopped, unless it leaves the sides level.
function byTheClock({ totals, finished, rows }) {
  const best = Math.max(...totals);
  const isDecided = !finished && rows.length && totals.filter((total) => total === best).length === 1;
  return isDecided ? { finished: true, timed: true, winner: totals.indexOf(best) + 1 } : {};
}

// A sentence of the server's, with the names that are on the screen.
export function withLabels({ sides, seats, labels, seatLabels }, sentence) {
  const shown = [...labels, ...seatLabels];
  return [...sides, ...seats].reduce((text, name, at) => text.split(name).join(shown[at]), sentence);
}

// A seat with no name of its own is its side's first or second, and only the side's name is shortened.
function seatLabelsOf({ sheet, sides, seats }) {
  const shortSides = shortNames(sides, LETTERS_FOR_A_NUMBERED_SEAT);
  return shortNames(seats, LETTERS_FOR_A_PLAYER).map((label, at) => {
    const [side, place] = [sideOf(sheet.rules, at + 1) - 1, Math.ceil((at + 1) / sides.length)];
    return seats[at] === `${sides[side]} ${place}` ? `${shortSides[side]} ${place}` : label;
  });
}

// `isRevoked` says that the table's link no longer opens it.
export function gameOf(held, isRevoked) {
  const state = applyWaiting(held);
  const { sheet, sides, seats } = state;
  const counted = count(sheet);
  const game = { ...state, rules: sheet.rules, absent: [], ...counted, ...(sheet.result || (sheet.wasTimed && byTheClock(counted))) };
  const wins = (at) => Number(game.winner === at + 1);
  const isCrowded = sides.length > 2 || sides.some((side) => side.includes(" / "));
  return Object.assign(game, {
    isRevoked,
    editable: state.editable && !isRevoked,
    provisional: held.waiting.some((change) => !change.refusal && !["names", "rules"].includes(change.kind)),
    refused: !isRevoked && held.waiting.length && held.waiting[0].refusal ? held.waiting[0] : null,
    labels: shortNames(sides, isCrowded ? LETTERS_FOR_A_PLAYER : LETTERS_FOR_ONE_OF_TWO),
    seatLabels: seatLabelsOf(state),
    tally: state.tally && state.tally.map(({ games, pollonas }, at) => ({ games: games + wins(at), pollonas: pollonas + wins(at) * game.pollona })),
  });
}
