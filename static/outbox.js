// The games that this phone holds, which outlive the tab. Each is
//   state    what the server last agreed (scoring/views/pad/state.py);
//   waiting  the changes made since, oldest first;
//   base     the revision that the first of them was typed against: by it the server knows a repeat from a clash;
//   begin    what the server needs to create the game, until it has.
import { entryOf, namesChange, rulesChange } from "./pad-fields.js";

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

const refusalsOf = (held) => Object.fromEntries(held.waiting.map(({ id, refusal }) => [id, refusal]));

// Storage comes first, as another tab may have written to it.
export function load(key) {
  const [stored, known] = [!unstored.has(key) && read(CHANGES + key), inMemory.get(key)];
  if (!stored) return known && (unstored.has(key) ? known : { ...known, waiting: [] });
  const kept = read(QUICK + key) || read(PRIVATE + key);
  const { state = known && known.state, refusals = known ? refusalsOf(known) : {} } = kept || {};
  return { ...stored, isErased: !kept, state, waiting: stored.waiting.map((change) => ({ ...change, refusal: refusals[change.id] || change.refusal })) };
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
  const { state, isErased, ...changes } = held;
  const isQuick = Boolean(state && state.quick);
  // A refusal's words may name players, so they go with the state.
  const refusals = refusalsOf(held);
  const wordless = ({ refusal, ...change }) => ({ ...change, refusal: refusal && { clashed: refusal.clashed, isOutdated: true } });
  const store = (storage) => {
    storage.setItem(CHANGES + held.key, JSON.stringify({ ...changes, waiting: held.waiting.map(wordless) }));
    // A tab left open must not put back what logging out has erased.
    if (state && (isQuick || !isErased)) storage.setItem((isQuick ? QUICK : PRIVATE) + held.key, JSON.stringify({ state, refusals }));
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

// After the clock is set back, the open game looks the oldest.
export function forgetOldGames(open) {
  allHeld().slice(GAMES_KEPT).forEach((held) => held.waiting.length || held.key === open || forget(held.key));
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
  save(Object.assign(held, { url: state.url, time: Date.now(), isErased: false }));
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

// `change` takes back or replaces the last that waits, or else goes ahead of it. `hands` is how many are on the sheet.
// Only where the server takes nothing after that last one: had it arrived, `change` would be refused either way.
export function amendLast(key, change, hands) {
  update(key, ({ waiting }) => {
    const last = waiting.pop();
    const isSameRow = last.kind !== "delete" && change.number === (last.kind === "add" ? hands : last.number);
    if (change.kind === "undo" || (isSameRow && last.kind === "add" && change.kind === "delete")) return;
    if (!isSameRow) return waiting.push({ id: newKey(), ...change }, { ...last, tried: false });
    waiting.push({ ...last, id: newKey(), kind: last.kind === "add" ? "add" : change.kind, entry: change.entry, fields: change.fields });
  });
}

// A quick game whose game before is gone begins by itself, so it must say what it would have inherited.
export function standAlone(key) {
  return update(key, (held) => {
    if (!held.begin || !held.begin.after) return;
    const { sheet, named } = held.state;
    held.begin = { time: held.begin.time };
    held.waiting.unshift(...[rulesChange(sheet.rules), namesChange(named)].map((change) => ({ id: newKey(), ...change })));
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
