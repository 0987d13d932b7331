// A hand as the counter takes it, and as the fields of the server's form for a hand.
const KINDS = ["bonuses", "fouls"];

export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
export const sumOfText = (text) => sum(String(text).normalize("NFKC").split("+").map(Number));

export function fieldsOf(rules, entry) {
  const fields = { mode: entry.ending ? "pips" : "points" };
  if (entry.ending) {
    fields.ending = entry.out || "tranque";
    entry.pips.forEach((pips, at) => pips !== null && (fields[`pips_${at + 1}`] = pips));
  } else if (entry.winner) Object.assign(fields, { winner: entry.winner, points: entry.points });
  else fields.winner = "void";
  for (const role of ["opener", "closer"]) if (entry[role]) fields[role] = entry[role];
  for (const kind of KINDS) {
    for (const { name, side } of entry[kind] || []) {
      const field = `${kind}_${rules[kind].findIndex((extra) => extra.name === name)}_${side}`;
      fields[field] = (fields[field] || 0) + 1;
    }
  }
  return fields;
}

export const tableOf = (rules) => (rules.partners ? "pairs" : String(rules.players));
export const rulesChange = (rules) => ({ kind: "rules", rules, fields: { rules: rules.preset, players: tableOf(rules), target: rules.target } });
export const namesChange = (names) => ({ kind: "names", names, fields: Object.fromEntries(names.map((name, at) => [`name_${at + 1}`, name])) });

// For the hands that 0.1.0 left waiting, which it kept as they were typed.
export function entryOf(rules, fields) {
  const entry = { opener: Number(fields.opener) || null, closer: Number(fields.closer) || null, bonuses: [], fouls: [] };
  for (const [field, times] of Object.entries(fields)) {
    const [kind, index, side] = field.split("_");
    const extra = KINDS.includes(kind) && rules[kind][index];
    if (extra) entry[kind].push(...Array(Number(times)).fill({ name: extra.name, side: Number(side) }));
  }
  if (fields.mode !== "pips") return { ...entry, winner: Number(fields.winner) || null, points: sumOfText(fields.points || 0) || 0 };
  const out = Number(fields.ending) || null;
  const pips = Array.from({ length: rules.players }, (_, at) => sumOfText(fields[`pips_${at + 1}`] || 0) || 0);
  return { ...entry, ending: out ? "domino" : "tranque", out, pips };
}

export function isSameHand(rules, one, other) {
  const written = (entry) => String(Object.entries(fieldsOf(rules, entry)).sort());
  return written(one) === written(other);
}

function numbersLike({ rules, hands }, entry) {
  const isLike = (number) => isSameHand(rules, { ...hands[number - 1].entry, opener: null }, { ...entry, opener: null });
  return hands.map((_, at) => at + 1).filter(isLike);
}

// By which a hand that is being corrected is found again. `alike` tells it from others that read the same.
export function markOf(sheet, number) {
  const was = sheet.hands[number - 1].entry;
  const alike = numbersLike(sheet, was);
  return { number, was, alike: { count: alike.length, place: alike.indexOf(number) } };
}

// The number that a marked hand has now: hands before it may have come or gone. 0 if it is gone.
export function numberNow(sheet, { number, was, alike }) {
  const now = numbersLike(sheet, was);
  if (now.length === alike.count) return now[alike.place];
  return now.includes(number) ? number : 0;
}
