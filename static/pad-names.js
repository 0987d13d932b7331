// Names short enough for a button, and never so short that two read alike.
const PAIR = " / ";
// "de", "los": a name is not cut just after one.
const isLink = (word) => word.length < 4 && word === word.toLowerCase() && word !== word.toUpperCase();
const plain = (text) => text.normalize("NFD").replace(/[\u0300-\u0302]/g, "").toLowerCase();

function sharedStart(one, other) {
  const at = [...one].findIndex((each, index) => plain(each) !== plain(other[index] || ""));
  return at < 0 ? one.length : at;
}

function shorten(name, others, room) {
  if (name.length <= room) return name;
  const words = name.split(" ");
  let kept = words.length - 1 || 1;
  while (kept > 1 && (words.slice(0, kept).join(" ").length > room || isLink(words[kept - 1]))) kept -= 1;
  // For each name that begins with the same words, the first word in which this one differs.
  const telling = others.map((other) => sharedStart(words, other.split(" "))).filter((at) => at >= kept);
  const pastLinks = (at) => (at < words.length - 1 && isLink(words[at]) ? pastLinks(at + 1) : at);
  const chosen = new Set(telling.map(pastLinks));
  const cut = (word) => (word.length > room + 2 ? `${word.slice(0, room / 2)}…${word.slice(-room / 2)}` : word);
  return words.filter((_, at) => at < (telling.length ? 1 : kept) || chosen.has(at)).map(cut).join(" ");
}

// `room` is in letters, for each person.
export function shortNames(names, room) {
  const people = [...new Set(names.flatMap((name) => name.split(PAIR)))];
  const short = (person) => shorten(person, people.filter((other) => other !== person), room);
  const labels = names.map((name) => name.split(PAIR).map(short).join(PAIR));
  const isUnique = (label) => labels.filter((other) => plain(other) === plain(label)).length === 1;
  return labels.map((label, at) => (isUnique(label) ? label : `${label} (${at + 1})`));
}
