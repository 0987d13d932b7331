// The sheets that the server has not taken, kept in the browser so that they outlast its tab. Each
// is a "draft" being typed, "waiting" to be sent, or "held" by a question.
const PREFIX = `doblenueve:pile:${location.pathname}:`;
// For private mode, or no room.
const inMemory = new Map();

function attempt(use, otherwise) {
  try {
    return use();
  } catch {
    return otherwise;
  }
}

export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// The oldest first.
export function kept() {
  const stored = attempt(() => Object.keys(localStorage).filter((name) => name.startsWith(PREFIX)).map((name) => JSON.parse(localStorage.getItem(name))), []);
  return [...stored.filter((sheet) => !inMemory.has(sheet.id)), ...inMemory.values()].sort((a, b) => a.since - b.since);
}

export const keptAs = (id) => kept().find((sheet) => sheet.id === id);

export function keep(sheet) {
  const isStored = attempt(() => !localStorage.setItem(PREFIX + sheet.id, JSON.stringify(sheet)), false);
  if (isStored) inMemory.delete(sheet.id);
  else inMemory.set(sheet.id, sheet);
}

export function forget(id) {
  inMemory.delete(id);
  attempt(() => localStorage.removeItem(PREFIX + id));
}

export const isAtRisk = () => inMemory.size > 0;

const notes = (storage) => ({
  get: (name) => attempt(() => JSON.parse(storage().getItem(`${name}:${PREFIX}`)), null),
  set: (name, value) => attempt(() => storage().setItem(`${name}:${PREFIX}`, JSON.stringify(value))),
});
// One tab remembers its sheet and the last players; the browser, the day of the pile.
export const tab = notes(() => sessionStorage);
export const browser = notes(() => localStorage);
