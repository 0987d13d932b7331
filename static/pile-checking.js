// Has the server go over the sheet as she leaves each box: the rules are only there.
import { all, draw, form, isUsed, read, rows, setChecked } from "./pile-grid.js";
import { request } from "./request.js";

const SETTLE_MS = 120;
const verdict = document.getElementById("verdict");
let asked = "";
let timer = null;

function show(answer) {
  if ("running" in answer) setChecked(answer);
  verdict.textContent = answer.fault || answer.verdict || "";
  verdict.classList.toggle("error", Boolean(answer.fault));
  draw();
}

async function ask() {
  const url = new URL(location.href);
  url.hash = "";
  const mine = `${url}${url.search ? "&" : "?"}check&${read()}`;
  if (mine === asked) return;
  asked = mine;
  // Pips are judged when their row is whole.
  const inPips = document.activeElement.closest(".pips");
  if (inPips && all("input", inPips).some((box) => !box.value && box.offsetParent && !box.closest(".is-out"))) return (asked = "");
  const answer = !rows().some(isUsed) ? {} : await request(mine).then(({ text }) => JSON.parse(text)).catch(() => ({}));
  if (mine === asked) show(answer);
}

export function check() {
  clearTimeout(timer);
  timer = setTimeout(ask, SETTLE_MS);
}

// Half a figure would be judged as a whole one.
form.addEventListener("input", ({ target }) => (target.matches("input[inputmode]") ? clearTimeout(timer) : check()));
form.addEventListener("focusout", check);
form.addEventListener("pile:written", () => {
  verdict.textContent = asked = "";
  check();
});
