// Chooses the size of the big screen's type, and cuts its lists into pages.
// A list runs on in columns to the right of the screen; a page is one screenful of them.
import { shrinkToFit } from "./fit.js";

// Sizes of type, in hundredths of the screen's height.
const SMALLEST = 2.4;
const AMPLE = 3.6;
const LARGEST = 6;
const STEP = 1.04;
// A table's number is read from further away, and in more haste, than anything else.
const SEATING_LARGER = 1.2;
const SMALLEST_PX = 17;
// The share of rows that get a line for each name. The rest wrap, and do not shrink everyone's type.
const UNWRAPPED = 0.9;

class List {
  constructor(panel) {
    this.panel = panel;
    this.flow = panel.querySelector(".flow");
    this.weight = panel.id === "seating" ? SEATING_LARGER : 1;
    this.counts = new Map();
    this.flow.style.transform = "";
    this.flow.classList.add("measured");
    const em = parseFloat(getComputedStyle(this.flow).fontSize);
    const widths = [...this.flow.children].map((row) => row.offsetWidth).sort((a, b) => a - b);
    this.flow.classList.remove("measured");
    this.flow.style.columnWidth = `${widths[Math.floor(widths.length * UNWRAPPED)] / em + 0.1}em`;
  }

  setSize(size) {
    const hundredth = Math.min(innerHeight, innerWidth * 0.75) / 100;
    this.flow.style.fontSize = `${Math.max(SMALLEST_PX, size * hundredth)}px`;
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

  // Larger type that costs no page is free.
  settle(size) {
    const most = this.pagesAt(size);
    while (size * STEP <= LARGEST && this.pagesAt(size * STEP) <= most) size *= STEP;
    this.setSize(size);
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
  const total = (size) => lists.reduce((sum, list) => sum + list.pagesAt(size * list.weight), 0);
  let size = SMALLEST;
  while (size * STEP <= AMPLE && total(size * STEP) <= budget) size *= STEP;
  const pages = [];
  for (const panel of panels) {
    const list = lists.find((each) => each.panel === panel);
    pages.push(...(list ? list.settle(size * list.weight) : [{ panel, index: 0 }]));
  }
  return pages;
}
