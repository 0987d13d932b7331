// Chooses the size of the big screen's type, and cuts its lists into pages.
// A list runs on in columns to the right of the screen; a page is one screenful of them.
import { shrinkToFit } from "./fit.js";

// A size is a number of steps above the smallest type, which is 2.4% of the screen's height.
const SMALLEST = 0.024;
const STEP = 1.04;
const AMPLE = 15;
const LARGEST = 23;
// A table's number is read from further away, and in more haste, than anything else.
const SEATING_AHEAD = 5;
const SMALLEST_PX = 17;
// The share of rows that get a line for each name. The rest wrap, and do not shrink everyone's type.
const UNWRAPPED = 0.9;

// By halving, since each try lays out a whole list.
function largest(from, to, isFine) {
  while (from < to) {
    const middle = Math.ceil((from + to) / 2);
    if (isFine(middle)) from = middle;
    else to = middle - 1;
  }
  return from;
}

class List {
  constructor(panel) {
    this.panel = panel;
    this.flow = panel.querySelector(".flow");
    this.counts = new Map();
    Object.assign(this.flow.style, { transform: "", columnCount: "" });
    this.flow.classList.add("measured");
    const em = parseFloat(getComputedStyle(this.flow).fontSize);
    const widths = [...this.flow.children].map((row) => row.offsetWidth).sort((a, b) => a - b);
    this.flow.classList.remove("measured");
    this.flow.style.columnWidth = `${widths[Math.floor(widths.length * UNWRAPPED)] / em + 0.1}em`;
  }

  setSize(size) {
    const height = Math.min(innerHeight, innerWidth * 0.75);
    this.flow.style.fontSize = `${Math.max(SMALLEST_PX, height * SMALLEST * STEP ** size)}px`;
    const { left, width } = this.flow.getBoundingClientRect();
    this.left = left;
    this.step = width + parseFloat(getComputedStyle(this.flow).columnGap);
  }

  pageOf(row) {
    return Math.floor((row.getBoundingClientRect().left - this.left + 2) / this.step);
  }

  pagesAt(size) {
    if (!this.counts.has(size)) {
      this.setSize(size);
      this.counts.set(size, this.pageOf(this.flow.lastElementChild) + 1);
    }
    return this.counts.get(size);
  }

  // Larger type and fewer columns are taken where they cost no page.
  settle(size) {
    const most = this.pagesAt(size);
    this.setSize(largest(size, LARGEST, (larger) => this.pagesAt(larger) <= most));
    for (const columns of [1, 2, 3, ""]) {
      this.flow.style.columnCount = columns;
      if (this.pageOf(this.flow.lastElementChild) < most) break;
    }
    const pages = [];
    let title = "";
    for (const row of this.flow.children) {
      const index = this.pageOf(row);
      if (!pages[index]) pages[index] = { panel: this.panel, index, shift: index * this.step, rows: [] };
      const page = pages[index];
      // A page that opens in the middle of a group says which.
      if (row.matches(".title")) title = row.textContent;
      else if (!page.rows.length) page.continues = title;
      page.rows.push(row);
    }
    return pages.filter(Boolean);
  }
}

// Every panel's pages, in the largest type that keeps them to `budget`, or else in the smallest.
export function layOut(panels, budget) {
  panels.forEach((panel) => (panel.hidden = false));
  document.querySelectorAll(".fits").forEach((element) => shrinkToFit(element));
  const lists = panels.filter((panel) => panel.querySelector(".flow")).map((panel) => new List(panel));
  const isSeating = (list) => list.panel.id === "seating";
  const sizeOf = (list, size) => (isSeating(list) ? size : Math.max(0, size - SEATING_AHEAD));
  // Once the rest are at their smallest they take turns, and the seating yields only two pages.
  const fits = (size) => {
    const count = (some) => some.reduce((sum, list) => sum + list.pagesAt(sizeOf(list, size)), 0);
    return count(lists) <= budget || (size <= SEATING_AHEAD && count(lists.filter(isSeating)) <= budget - 2);
  };
  const size = largest(0, AMPLE, fits);
  const pages = [];
  for (const panel of panels) {
    const list = lists.find((each) => each.panel === panel);
    pages.push(...(list ? list.settle(sizeOf(list, size)) : [{ panel, index: 0 }]));
  }
  return pages;
}
