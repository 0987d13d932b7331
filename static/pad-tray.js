// The tray of tiles. Tapping them only writes a sum, such as 12+7+3, in the player's field.
import { $, $$, entry, fit } from "./pad-page.js";
import { aim, aimAtFirstBlank, amounts, changed, field } from "./pad-typing.js";

export const tray = () => $("#tray");
const buttons = () => $$("button:enabled", tray());
const heldBy = (seat) => $$(`.tile-key[data-holder="${seat}"]`, tray());
const sumOf = (seat) => heldBy(seat).map((tile) => tile.dataset.pips).join("+");
const fieldOf = (seat) => $(`.amount[data-seat="${seat}"]`);

export function openTray() {
  entry().elements.mode.value = "pips";
  if (!field.dataset.seat) aimAtFirstBlank();
  for (const input of amounts()) {
    const seat = input.dataset.seat;
    if (input.value !== sumOf(seat)) heldBy(seat).forEach((tile) => delete tile.dataset.holder);
  }
  fit();
  drawTray();
  tray().hidden = false;
  buttons()[0].focus();
}

export function closeTray() {
  tray().hidden = true;
  $("#open-tray").focus();
}

// What a <dialog> does by itself from iOS 15.4 on: Escape closes it, and Tab stays inside.
export function keyInTray(event) {
  if (event.key === "Escape") closeTray();
  if (event.key !== "Tab") return;
  event.preventDefault();
  const all = buttons();
  const next = all.indexOf(document.activeElement) + (event.shiftKey ? -1 : 1);
  all[next < 0 ? all.length - 1 : next % all.length].focus();
}

function drawTray() {
  for (const button of $$(".tray-seat")) {
    const input = fieldOf(button.dataset.seat);
    const sum = input.value.split("+").reduce((total, part) => total + Number(part), 0);
    button.setAttribute("aria-pressed", input === field);
    $("b", button).textContent = input.value && Number.isFinite(sum) ? sum : "–";
  }
  for (const tile of $$(".tile-key")) {
    const mine = tile.dataset.holder === field.dataset.seat;
    tile.setAttribute("aria-pressed", mine);
    tile.disabled = Boolean(tile.dataset.holder) && !mine;
  }
}

export function tapTile(tile) {
  if (tile.dataset.holder) delete tile.dataset.holder;
  else tile.dataset.holder = field.dataset.seat;
  field.value = sumOf(field.dataset.seat);
  drawTray();
  changed();
}

export function tapSeat(button) {
  aim(fieldOf(button.dataset.seat));
  drawTray();
}
