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

// The number that a corrected or deleted hand has now: hands before it may have come or gone. 0 if it is gone.
export function numberNow({ rules, hands }, { number, was }) {
  const numbers = hands.map((_, at) => at + 1).sort((a, b) => Math.abs(a - number) - Math.abs(b - number));
  return numbers.find((each) => isSameHand(rules, { ...hands[each - 1].entry, opener: null }, { ...was, opener: null })) || 0;
}
