// The parts of the pad that only the server can draw: its links, the history, a reported result, and what comes next in an event.
import { $ } from "./pad-page.js";
import { patch } from "./patch.js";
import { parse, request } from "./request.js";

const PARTS = ["served-notice", "served-next", "served-more"];
// The game that they are of, and its stamp.
let shown = {};
let isAsking = false;

export const areOf = (held) => Boolean(held.id) && shown.id === held.id;
export const areCurrent = (held) => areOf(held) && shown.stamp === held.state.stamp;

// Answers the state of the game whose page that is, if it is a pad.
export function takeParts(page, copy = (slot, part) => patch(slot, part)) {
  const { game } = $("#pad-given", page) ? JSON.parse($("#pad-given", page).dataset.given) : {};
  if (!game) return null;
  for (const name of PARTS) copy($(`#${name}`), $(`#pad [data-part=${name}]`, page));
  shown = game;
  return game;
}

export async function renewParts(held) {
  if (isAsking || !held.url || areCurrent(held)) return false;
  isAsking = true;
  const answer = await request(held.url).catch(() => null);
  isAsking = false;
  return Boolean(answer && takeParts(parse(answer.text))) && areCurrent(held);
}

// The reason for a counted hand, in the server's words. Empty with no connection.
export async function reasonFor(held, number, fields) {
  const query = new URLSearchParams({ ...fields, revision: held.state.revision });
  const answer = await request(`${held.url}${number ? `hands/${number}/` : ""}preview/?${query}`).catch(() => null);
  const verdict = answer && answer.response.ok && $(".verdict:not(.muted)", parse(answer.text));
  return verdict ? verdict.textContent.trim() : "";
}
