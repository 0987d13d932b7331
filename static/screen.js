// Turns the pages of the big screen. live.js keeps them up to date, through a restart too.
import { stayAwake } from "./awake.js";
import { layOut } from "./screen-layout.js";

// A lap shows all of the seating, then as many other pages as there is time for: one at least.
const LAP_MS = 40000;
const LAP_PAGES = 5;
const LONGEST_TURN_MS = 10000;
// For this long, time-up is all that shows. After that it is one page among the rest.
const CALL_MS = 60000;
const $ = (selector) => document.querySelector(selector);
const root = document.documentElement;
const isSeating = (page) => page.panel.id === "seating";
let pages = [];
let at = { id: null, index: 0 };
// The last page shown that was not seating, and how many such this lap has had.
let lastOther = at;
let othersShown = 0;
let held = false;
let wasUp = false;
let lastRoom = "";
let timer = 0;

const isUp = () => Boolean($(".screen-head .clock.up"));
const roomNow = () => `${$("h1").clientWidth} ${$(".screen-foot").offsetHeight}`;
const placeOf = (page) => ({ id: page.panel.id, index: page.index });
// A list may have grown shorter, or gone, since that place was noted.
const pageAt = (place) => pages.filter((page) => page.panel.id === place.id && page.index <= place.index).pop();

function rangeOf(page) {
  if (!isSeating(page)) return page.continues || "";
  if (pages.filter(isSeating).length === 1) return "";
  const firstWord = (row) => row.querySelector(".name").textContent.trim().split(" ")[0];
  return `${firstWord(page.rows[0])} – ${firstWord(page.rows[page.rows.length - 1])}`;
}

function show(page) {
  document.querySelectorAll(".panel").forEach((panel) => (panel.hidden = !page || panel !== page.panel));
  root.classList.toggle("calling", Boolean(page) && page.panel.id === "time-up");
  if (!page) return;
  at = placeOf(page);
  if (!isSeating(page)) lastOther = at;
  if (page.rows) {
    // Scrolling would stop short on a last page that is not full.
    page.panel.querySelector(".flow").style.transform = `translateX(${-page.shift}px)`;
    page.panel.querySelector(".range").textContent = rangeOf(page);
  }
  $("#page-number").textContent = pages.length > 1 ? `${pages.indexOf(page) + 1} / ${pages.length}` : "";
  $("#hold").setAttribute("aria-pressed", held);
}

function refresh() {
  const up = isUp();
  const panels = [...document.querySelectorAll(".panel")].filter((panel) => up || panel.id !== "time-up");
  root.classList.toggle("paged", panels.length > 0);
  pages = layOut(panels, up ? LAP_PAGES - 1 : LAP_PAGES);
  const called = up && !wasUp;
  const lost = !pageAt(at);
  wasUp = up;
  lastRoom = roomNow();
  if (called || lost) othersShown = 0;
  show((called ? pageAt({ id: "time-up", index: 0 }) : pageAt(at)) || pages[0]);
  if (called || lost) wait(called ? CALL_MS : undefined);
}

function next() {
  const seating = pages.filter(isSeating);
  const others = pages.filter((page) => !isSeating(page));
  const page = pageAt(at);
  if (isSeating(page)) {
    othersShown = 0;
    const following = seating[seating.indexOf(page) + 1];
    if (following || !others.length) return following || seating[0];
  } else {
    othersShown += 1;
    const room = Math.min(others.length, LAP_PAGES - seating.length);
    if (seating.length && othersShown >= room) return seating[0];
  }
  return others[(others.indexOf(pageAt(lastOther)) + 1) % others.length];
}

function turn() {
  if (pages.length) show(next());
  wait();
}

function wait(milliseconds = Math.min(LONGEST_TURN_MS, LAP_MS / Math.min(pages.length, LAP_PAGES))) {
  clearTimeout(timer);
  if (!held) timer = setTimeout(turn, milliseconds);
}

document.addEventListener("click", ({ target }) => {
  if (target.id === "turn") turn();
  if (target.id === "full" && "requestFullscreen" in root) root.requestFullscreen().then(() => target.blur(), () => {});
  if (target.id === "hold") {
    held = !held;
    target.setAttribute("aria-pressed", held);
    wait();
  }
});
document.addEventListener("live:changed", refresh);
addEventListener("resize", refresh);
// The clock and the sound's buttons change with no news from the server, and take more or less room.
setInterval(() => (isUp() !== wasUp || roomNow() !== lastRoom) && refresh(), 250);
refresh();
stayAwake();
