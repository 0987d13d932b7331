// The end of a game, on the whole screen and as a picture.
import { button, el, moreButton, say, sayCount, tile, words } from "./pad-page.js";
import { sharePicture } from "./result-picture.js";

// The winner first.
const inOrder = (game) => game.sides.map((_, at) => at).sort((a, b) => (b + 1 === game.winner) - (a + 1 === game.winner) || game.totals[b] - game.totals[a]);

function headline(game) {
  if (game.pollona) return words.pollona;
  return game.winner ? words.gameOver : game.absent.length ? words.nobodyCame : words.draw;
}

const inHands = (game) => game.sheet.hands.length > 0 && sayCount(words.inHands, game.sheet.hands.length);

function tallyLines(game) {
  if (!game.tally) return [];
  const order = inOrder(game);
  const pollonas = order.filter((at) => game.tally[at].pollonas).map((at) => `${game.labels[at]}: ${sayCount(words.pollonas, game.tally[at].pollonas)}`);
  const isOnlyThis = game.pollona && game.tally.every(({ pollonas }, at) => pollonas === Number(at + 1 === game.winner));
  // Of two, the winner's comes first. More need their names.
  const tally = order.length > 2 ? order.map((at) => `${game.labels[at]} (${game.tally[at].games})`).join(", ") : order.map((at) => game.tally[at].games).join("–");
  return [say(words.today, { tally }), ...(isOnlyThis ? [] : pollonas)];
}

export function ending(game, hint) {
  const order = inOrder(game);
  const rivals = order.slice(game.winner ? 1 : 0).map((at) => game.labels[at]).join(", ");
  const marks = [game.timed && words.byTheClock, game.absent.length > 0 && words.forfeit, game.corrected && words.corrected, game.provisional && words.provisionalResult];
  const [today, ...pollonas] = tallyLines(game);
  return [
    moreButton(),
    tile(game.rules.set, game.rules.set),
    el("p.ending-headline", null, headline(game)),
    el("p.ending-score", null, order.map((at) => game.totals[at]).join("–")),
    el("h1", { id: "ending-title", tabindex: -1 }, game.winner ? say(words.gameTo, { side: game.labels[game.winner - 1] }) : rivals),
    el("p", null, [game.winner && say(words.against, { sides: rivals }), inHands(game)].filter(Boolean).join(", ")),
    today && el("p.tally", null, el("b", null, today), pollonas.map((line) => el("span", null, line))),
    el("p.ending-marks", null, marks.filter(Boolean).map((mark) => el("span", null, mark))),
    hint && el("p.ending-hint", null, hint),
  ];
}

// A club night has its own next step, which comes before Another.
export function endingKeys(game, hasNextStep) {
  return [
    game.tally && !game.following && button(hasNextStep ? "again" : "again.is-next", ["again"], null, words.again),
    button("", ["share"], null, words.share),
    button("", ["show", "sheet"], null, words.seeSheet),
  ];
}

export function share(game) {
  const day = (game.day ? new Date(`${game.day}T12:00`) : new Date()).toLocaleDateString(document.documentElement.lang, { day: "numeric", month: "short", year: "numeric" });
  return sharePicture({
    headline: headline(game),
    sides: inOrder(game).map((at) => ({ name: game.sides[at], total: game.totals[at], won: at + 1 === game.winner })),
    lines: [inHands(game), tallyLines(game)[0], game.provisional && words.provisional].filter(Boolean),
    footer: [game.place, day].filter(Boolean).join(" · "),
    fileName: "doble-nueve.png",
  });
}
