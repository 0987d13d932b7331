// The hands of one game that the server has not yet taken, oldest first. They outlive the tab.
// Each carries the revision that it was typed against, by which the server knows a repeat from a clash.
const inMemory = new Map();

export class Outbox {
  constructor(game) {
    this.name = `doblenueve:outbox:${game}`;
  }

  get hands() {
    try {
      return inMemory.get(this.name) || JSON.parse(localStorage.getItem(this.name)) || [];
    } catch {
      return [];
    }
  }

  set hands(hands) {
    try {
      if (hands.length) localStorage.setItem(this.name, JSON.stringify(hands));
      else localStorage.removeItem(this.name);
      inMemory.delete(this.name);
    } catch {
      inMemory.set(this.name, hands); // private mode, or no room
    }
  }

  // Each saved hand raises the revision by one.
  add(fields, label) {
    const last = this.hands.slice(-1)[0];
    const revision = last ? Number(last.fields.revision) + 1 : fields.revision;
    const hand = { id: `${Date.now()}${Math.random()}`, label, fields: { ...fields, revision } };
    this.hands = [...this.hands, hand];
    return hand;
  }

  // After a clash it goes at a later revision, and so must those behind it.
  replace(id, fields, label) {
    const hands = this.hands;
    const at = hands.findIndex((hand) => hand.id === id);
    if (at < 0) return this.add(fields, label);
    hands[at] = { id, fields, label };
    hands.slice(at + 1).forEach((hand, index) => (hand.fields.revision = Number(fields.revision) + index + 1));
    this.hands = hands;
    return hands[at];
  }

  remove(id) {
    this.hands = this.hands.filter((hand) => hand.id !== id);
  }

  // Later hands move up into its place, unless another phone's hand has taken it.
  discard(id, clashed) {
    const at = this.hands.findIndex((hand) => hand.id === id);
    if (at < 0) return;
    const hands = this.hands;
    if (!clashed) hands.slice(at + 1).forEach((hand) => (hand.fields.revision -= 1));
    hands.splice(at, 1);
    this.hands = hands;
  }
}

const element = (tag, className, textContent = "") => Object.assign(document.createElement(tag), { className, textContent });

// One that may have reached the server cannot be discarded: the first, until it is refused.
export function rows(hands, words, isRefused) {
  return hands.map((hand, index) => {
    const row = element("p", "unsent");
    row.append(element("span", "", hand.label), element("span", "chip warn", words.unsent));
    if (index > 0 || isRefused(hand.id)) {
      const button = Object.assign(element("button", "quiet danger", words.discard), { type: "button" });
      button.dataset.discard = hand.id;
      row.append(button);
    }
    return row;
  });
}

// The hand as it was typed, in a line; empty while a part of it is missing. The server scores it.
export function describe(form, words) {
  const chosen = (name) => form.querySelector(`[name=${name}]:checked`);
  if (form.elements.mode.value === "points") {
    const [winner, points] = [chosen("winner"), form.elements.points.value];
    if (winner && winner.value === "void") return words.void;
    return winner && points && `${winner.parentNode.textContent.trim()}: ${points}`;
  }
  const ending = form.elements.ending.value;
  const seats = [...form.querySelectorAll(".amount[data-seat]")].map((input) => {
    const pips = input.dataset.seat === ending ? "dominó" : input.value;
    return pips && `${input.labels[0].textContent} ${pips}`;
  });
  return ending && seats.every(Boolean) && seats.join(", ");
}
