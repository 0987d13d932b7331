// The pad's page: finding its parts, fetching it again, and fitting it to the screen.
import { parse, request } from "./request.js";

const MARGIN_PX = 6;
const ROW_PX = 44;

export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
export const entry = () => $("#entry");
export const words = () => $("#pad").dataset;
export const mode = () => entry().elements.mode.value;

// Without the token and the key: a hand is known by its revision.
export function valuesOf(form) {
  const values = new URLSearchParams(new FormData(form));
  for (const name of ["csrfmiddlewaretoken", "form_key"]) values.delete(name);
  return values;
}

export function fill(parent, ...children) {
  parent.textContent = "";
  parent.append(...children);
}

export async function ask(url, options) {
  const answer = await request(url, options);
  return { ...answer, page: parse(answer.text) };
}

function showLastHand() {
  const scroller = $(".sheet-scroll");
  const row = $(".sheet .is-edited") || $(".unsent:last-child") || $(".sheet tbody tr:last-child");
  const bottom = (element) => element.getBoundingClientRect().bottom;
  if (row) scroller.scrollTop += bottom(row) - bottom(scroller) + 1;
}

// Keeps the save button at the foot of the screen, so that the keys never move under the thumb.
export function fit() {
  const scroller = $(".sheet-scroll");
  if (!scroller) return;
  const last = (mode() === "points" && $(".in-reach")) || $(".commit");
  const foot = last.getBoundingClientRect().bottom + scrollY + MARGIN_PX;
  const room = scroller.offsetHeight + document.documentElement.clientHeight - foot;
  // Counting pips may take the whole screen; the other tab always leaves a hand to tap.
  const least = ROW_PX + (mode() === "points" ? $(".sheet thead").offsetHeight : 0);
  scroller.style.setProperty("--sheet-room", `${Math.floor(Math.max(room, least))}px`);
  showLastHand();
}
