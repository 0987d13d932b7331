// A browser opens six connections to a host, for all its windows. Only three may be held waiting,
// or nothing else would load.
const PLACES = ["holding-1", "holding-2", "holding-3"];
let mine = null;

export function mayHold(milliseconds) {
  try {
    // A window that crashed, or a clock that was set back, does not keep its place.
    const left = (place) => Number(localStorage.getItem(place)) - Date.now();
    const place = PLACES.find((each) => left(each) < 0 || left(each) > 2 * milliseconds);
    if (!place) return false;
    // The fraction tells this window's claim from another's.
    mine = { place, until: String(Date.now() + milliseconds + Math.random()) };
    localStorage.setItem(place, mine.until);
  } catch (error) {
    // With storage turned off, it is most likely a phone with one window.
  }
  return true;
}

export function stopHolding() {
  try {
    if (mine && localStorage.getItem(mine.place) === mine.until) localStorage.removeItem(mine.place);
  } catch (error) {
    // As above.
  }
  mine = null;
}
