// A block copied from a spreadsheet: a row for each hand, perhaps with the hands' numbers, and with
// the day, the names and the totals around it.
import { addRow, all, boxAt, pointsOf, rows, totals } from "./pile-grid.js";

const MOST_ROWS = 300;
const hasLetters = (cell) => /\p{L}/u.test(cell);
const isTotal = (cells) => cells.some((cell) => /^(total|suma)/i.test(cell));
const isHand = (cells) => !isTotal(cells) && cells.some((cell) => /^\d+$/.test(cell));

export const isBlock = (text) => /[\t\n]/.test(text.trim());

// Only a date that can be read one way; she gives any other herself.
function dayIn(cell) {
  const [iso, local] = [cell.match(/^(\d{4})-(\d\d)-(\d\d)$/), cell.match(/^(\d\d?)[/.-](\d\d?)[/.-](\d{4})$/)];
  if (iso || !local) return iso ? cell : "";
  const [first, second, year] = local.slice(1).map(Number);
  if (first <= 12 && second <= 12 && first !== second) return "";
  return [year, Math.min(first, second), Math.max(first, second)].map((part) => String(part).padStart(2, "0")).join("-");
}

function writeNames(cells) {
  const sides = all(".side").map((side) => all(".seat-name", side));
  const names = cells.map((cell, at) => (sides[at].length > 1 ? cell.split(/\s(?:y|e|and|con|-)\s|[/&+,]/i) : [cell]));
  if (!names.every((side, at) => side.length === sides[at].length)) return;
  sides.forEach((boxes, side) => boxes.forEach((box, at) => (box.value = names[side][at].trim())));
}

// Writes it from `box` on. Answers the lines that it could not place, or null if it placed none.
export function paste(text, box) {
  const width = totals().length;
  const lines = text.split(/\r\n?|\n/).map((line) => line.split("\t").map((cell) => cell.trim()));
  const hands = lines.filter(isHand);
  const filled = (column) => hands.some((cells) => cells[column]);
  const columns = Math.max(0, ...hands.map((cells) => cells.length));
  const isNumbered = columns > width && hands.every((cells, at) => Number(cells[0].replace(/\D/g, "")) === Number(hands[0][0].replace(/\D/g, "")) + at);
  const skipped = isNumbered || (columns > width && !filled(0)) ? 1 : 0;
  const isTooWide = hands.some((cells) => cells.slice(skipped + width).some(Boolean));
  if (!hands.length || hands.length > MOST_ROWS || isTooWide) return null;
  const start = box.closest(".hand") || rows()[0];
  // One column alone goes where the cursor is.
  const shift = columns === 1 ? Math.max(0, pointsOf(start).indexOf(box)) : 0;
  const [first, last] = [lines.indexOf(hands[0]), lines.indexOf(hands[hands.length - 1])];
  const left = [];
  let row = start;
  lines.forEach((cells, at) => {
    const figures = cells.slice(skipped, skipped + width);
    const day = at < first && boxAt("day") && cells.map(dayIn).find(Boolean);
    const added = figures.map((_cell, side) => hands.slice(0, -1).reduce((sum, each) => sum + Number(each[skipped + side] || 0), 0));
    const isBareTotal = at === last && hands.length > 2 && figures.length === width && figures.every((cell, side) => Number(cell) === added[side]);
    if (isTotal(cells) || isBareTotal) {
      const written = isBareTotal || skipped ? figures : cells.filter((cell) => !hasLetters(cell));
      totals().forEach((total, side) => (total.value = written[side] || ""));
    } else if (at >= first && at <= last) {
      row = row || addRow();
      figures.forEach((cell, side) => (pointsOf(row)[side + shift].value = cell));
      if (columns === 1 || figures.some(Boolean)) row = row.nextElementSibling;
    } else if (day) boxAt("day").value = day;
    else if (at < first && figures.length === width && figures.every(hasLetters)) writeNames(figures);
    else if (cells.some(Boolean)) left.push(cells.join(" "));
  });
  return left;
}
