// At a tournament's desk, the number of a table stands for the day and the names.
import { all, draw, form, nameSeat, words } from "./pile-grid.js";
import { refresh } from "./pile-sending.js";
import { kept } from "./pile-store.js";

const { table, place, revision } = form.elements;
const caption = document.getElementById("at-table");
const gamesAt = () => JSON.parse(document.getElementById("tables").textContent)[Number(table.value)] || [];

function describe() {
  const game = gamesAt().find((each) => each.place === place.value);
  const state = game && game.score && `${game.finished ? words.already : words.soFar}: ${game.score}`;
  caption.textContent = game ? [game.label, state].filter(Boolean).join(" · ") : table.value && words.noTable;
  caption.classList.toggle("error", !game);
  all(".side").forEach((side, at) => {
    side.dataset.name = side.querySelector("b").textContent = game ? game.names[at] : side.dataset.unnamed;
  });
  if (game) game.seats.forEach((name, at) => nameSeat(at + 1, name));
  draw();
}

// The game due there, or with none left its last. Only she changes it, never a refresh.
function lookUp() {
  const waiting = kept().filter((sheet) => sheet.state === "waiting");
  const isOnItsWay = (game) => waiting.some((sheet) => new URLSearchParams(sheet.values).get("place") === game.place);
  const game = gamesAt().find((each) => !each.finished && !isOnItsWay(each)) || gamesAt().pop();
  [place.value, revision.value] = game ? [game.place, game.revision] : ["", ""];
  describe();
}

if (caption) {
  table.addEventListener("input", lookUp);
  form.addEventListener("pile:written", () => (place.value ? describe() : lookUp()));
  form.addEventListener("pile:refreshed", () => place.value || lookUp());
  // Results come in from other desks too.
  const catchUp = () => refresh().catch(() => {});
  addEventListener("focus", catchUp);
  form.addEventListener("pile:asked", catchUp);
}
