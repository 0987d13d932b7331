// The games that this phone holds, which outlive the tab. Each is
//   state    what the server last agreed (scoring/views/pad/state.py);
//   waiting  the changes made since, oldest first;
//   base     the revision that the first of them was typed against: by it the server knows a repeat from a clash;
//   begin    what the server needs to create the game, until it has.
import { entryOf } from "./pad-fields.js";

const CHANGES = "doblenueve:changes:";
const QUICK = "doblenueve:quick:";
// Erased on logging out, which the changes never are.
const PRIVATE = "doblenueve:private:game:";
const OF_0_1_0 = "doblenueve:outbox:";
const GAMES_KEPT = 20;
const inMemory = new Map();
// Those that storage would not take: private mode, or no room.
const unstored = new Set();

function withStorage(use, otherwise = null) {
  try {
    return use(localStorage);
  } catch {
    return otherwise;
  }
}

const read = (name) => withStorage((storage) => JSON.parse(storage.getItem(name)));

// crypto.randomUUID is missing on plain HTTP.
export const newKey = () => Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

export const isUnsent = (held) => Boolean(held.begin) || held.waiting.length > 0;

// Storage comes first, as another tab may have written to it.
export function load(key) {
  const [stored, known] = [!unstored.has(key) && read(CHANGES + key), inMemory.get(key)];
  if (!stored) return known && (unstored.has(key) ? known : { ...known, waiting: [] });
  const { state = known && known.state, refusals = {} } = read(QUICK + key) || read(PRIVATE + key) || {};
  return { ...stored, state, waiting: stored.waiting.map((change) => ({ ...change, refusal: refusals[change.id] || change.refusal })) };
}

export function unstore(key) {
  withStorage((storage) => [CHANGES, QUICK, PRIVATE].forEach((kind) => storage.removeItem(kind + key)));
}

export function forget(key) {
  unstore(key);
  inMemory.delete(key);
}

// A club's game is stored only while something of it waits.
export function save(held) {
  const { state, ...changes } = held;
  const isQuick = Boolean(state && state.quick);
  // A refusal's words may name players, so they go with the state.
  const refusals = Object.fromEntries(held.waiting.map(({ id, refusal }) => [id, refusal]));
  const wordless = ({ refusal, ...change }) => ({ ...change, refusal: refusal && { clashed: refusal.clashed, isOutdated: true } });
  const store = (storage) => {
    storage.setItem(CHANGES + held.key, JSON.stringify({ ...changes, waiting: held.waiting.map(wordless) }));
    if (state) storage.setItem((isQuick ? QUICK : PRIVATE) + held.key, JSON.stringify({ state, refusals }));
    if (!isQuick) storage.removeItem(QUICK + held.key);
    return true;
  };
  inMemory.set(held.key, held);
  unstored.delete(held.key);
  if (!isQuick && !isUnsent(held)) unstore(held.key);
  else if (!withStorage(store)) unstored.add(held.key);
  return held;
}

export const isStored = (key) => !unstored.has(key);

export function update(key, change) {
  const held = load(key);
  if (!held) return null;
  change(held);
  return save(held);
}

// The latest first.
export function allHeld() {
  const stored = withStorage(Object.keys, []).filter((name) => name.startsWith(CHANGES));
  const keys = new Set([...stored.map((name) => name.slice(CHANGES.length)), ...inMemory.keys()]);
  return [...keys].map(load).filter(Boolean).sort((a, b) => b.time - a.time);
}

export function forgetOldGames() {
  allHeld().slice(GAMES_KEPT).forEach((held) => held.waiting.length || forget(held.key));
}

// Takes up the game that a page has brought.
export function hold(state) {
  const held = allHeld().find((each) => each.id === state.id) || { key: state.id, id: state.id, waiting: [] };
  const [first] = held.waiting;
  // If its answer was lost, the page has that change already and would show it twice.
  if (!(first && first.tried && held.state)) held.state = state;
  if (!first) held.base = state.revision;
  const left = read(OF_0_1_0 + state.id) || [];
  if (left.length && !first) held.base = Number(left[0].fields.revision);
  for (const { id, fields } of left) held.waiting.push({ id, kind: "add", fields, entry: entryOf(state.sheet.rules, fields), tried: true });
  save(Object.assign(held, { url: state.url, time: Date.now() }));
  if (isStored(held.key)) withStorage((storage) => storage.removeItem(OF_0_1_0 + state.id));
  return held;
}

// A game that the server has yet to hear of. `before` is the one that it follows.
export function holdNew(state, before) {
  const key = newKey();
  const begin = { time: Date.now(), after: before && before.key, follows: before && before.url };
  return save({ key, state, begin, base: 0, waiting: [], time: begin.time });
}

// While a change is refused, a correction of the agreed hands goes ahead of it: it may be what lets it in.
export function enqueue(key, change, { mayGoAhead } = {}) {
  return update(key, (held) => {
    const refused = mayGoAhead ? held.waiting.findIndex((each) => each.refusal) : -1;
    if (refused === 0) held.base = held.state.revision;
    if (refused >= 0) held.waiting[refused].refusal.isOutdated = true;
    held.waiting.splice(refused < 0 ? held.waiting.length : refused, 0, { id: newKey(), ...change });
    held.time = Date.now();
  });
}

// With any undoing of it. Those behind it move up, unless another phone's change has taken its place.
export function drop(held, change) {
  if (change.refusal && change.refusal.clashed && held.state) held.base = Math.min(held.base + 1, held.state.revision);
  held.waiting = held.waiting.filter((each) => each.id !== change.id && each.undoes !== change.id);
}

// The refused change goes again, onto the sheet that is now on screen, with what `mended` replaces in it.
export function sendAgain(key, mended) {
  update(key, (held) => {
    if (!held.waiting.length || !held.waiting[0].refusal) return;
    Object.assign(held.waiting[0], { refusal: null, tried: false }, mended);
    held.base = held.state.revision;
  });
}
