// Tells an open page that a new round is out, with the picked player's table.
import { picked } from "./me.js";
import { parse, request } from "./request.js";

const BUZZ = [300, 150, 300];
const AGAIN = 5000;
const called = () => document.getElementById("called");
// A round's id: a later round, or one drawn again, has a greater one.
let latest = called() ? Number(called().dataset.round) : 0;
let notice = null;

function close() {
  if (notice) notice.remove();
  notice = null;
}

// However many of the event's pages are open.
function buzzOnce({ players, round }) {
  try {
    if (localStorage.getItem("buzzed") === players + round) return;
    localStorage.setItem("buzzed", players + round);
  } catch (error) {
    // With storage turned off, it is most likely a phone with one window.
  }
  if ("vibrate" in navigator) navigator.vibrate(BUZZ);
}

async function ownPage(players) {
  if (document.querySelector(`#player[data-who="${picked()}"]`)) return document;
  const { response, text } = await request(`${players}${picked()}/`);
  if (!response.ok && response.status !== 404) throw new Error(response.statusText);
  return parse(text);
}

async function sayTable(shown) {
  try {
    const page = await ownPage(shown.dataset.players);
    // In a league their next match may be of another round.
    const told = page.querySelector(`#player[data-round="${shown.dataset.round}"] #told`);
    if (told) shown.querySelector("span").textContent = told.textContent;
  } catch (error) {
    setTimeout(() => shown === notice && sayTable(shown), AGAIN);
  }
}

// It lies outside <main>, where a refresh would undo it.
function show() {
  close();
  notice = called().cloneNode(true);
  Object.assign(notice, { id: "new-round", className: "banner", hidden: false });
  notice.setAttribute("role", "alert");
  notice.querySelector("button").addEventListener("click", close);
  document.body.append(notice);
  if (picked()) sayTable(notice);
}

function onChange() {
  const now = called() && called().dataset;
  if (now && Number(now.round) > latest) {
    latest = Number(now.round);
    show();
    buzzOnce(now);
  } else if (notice && (!now || now.round !== notice.dataset.round)) {
    close();
  } else if (notice && now.layout !== notice.dataset.layout) {
    // Someone has been moved, and the table that it names may be wrong.
    show();
  }
}

export const watchRounds = () => document.addEventListener("live:changed", onChange);
