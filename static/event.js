// What a tournament's shared pages do for one reader: their own rows, and the call to a new round.
import { markMine } from "./me.js";
import { watchRounds } from "./new-round.js";

// From their match still to play, the matches that winning would lead to.
function markPath(box) {
  const link = box.querySelector(".onward");
  const next = link && document.getElementById(link.hash.slice(1));
  if (!next) return;
  next.classList.add("ahead");
  markPath(next);
}

// Answers with what the page should open at.
function mark() {
  const mine = markMine();
  const boxes = mine.filter((each) => each.matches(".box"));
  const toPlay = boxes.find((box) => box.matches(".open"));
  if (toPlay) markPath(toPlay);
  return toPlay || boxes.pop() || mine.find((each) => each.matches("tr, li"));
}

function openAt(own) {
  const [visit] = performance.getEntriesByType("navigation");
  // Going back, or reloading, keeps the reader's place; a sorted table is read from its top.
  if (!own || location.hash || location.search || scrollY || (visit && visit.type !== "navigate")) return;
  const { top, bottom, right, height } = own.getBoundingClientRect();
  const isBelow = top > innerHeight / 2 && bottom > innerHeight * 0.85;
  if (isBelow || right > innerWidth) own.scrollIntoView({ block: height > innerHeight / 2 ? "start" : "center", inline: "center" });
}

function centreStrip() {
  const shown = document.querySelector(".strip [aria-current]");
  if (shown) shown.parentNode.scrollLeft = shown.offsetLeft - (shown.parentNode.clientWidth - shown.offsetWidth) / 2;
}

function onClick(event) {
  const box = document.getElementById("find");
  if (box && event.target.closest('a[href="#find"]')) {
    event.preventDefault();
    box.focus();
    box.scrollIntoView();
  }
  // The whole row opens. A summary stretched over it by CSS would cover the page in Safari.
  const row = !event.target.closest("a, summary") && event.target.closest(".standings tbody tr");
  if (row) row.querySelector("summary").click();
}

document.addEventListener("click", onClick);
document.addEventListener("live:changed", mark);
watchRounds();
centreStrip();
// The search box above the list appears by script, so wait for that.
document.addEventListener("DOMContentLoaded", () => openAt(mark()));
