// Cuts a paper into leaves, each with its own head, foot and number. The browser could cut it, but
// only Chromium can then number the pages, and none repeats the heading of a group that it splits.
import { overflows, shrinkToFit } from "./fit.js";

const HEADING = "h2, h3";
const TABLE_HEAD = "caption, thead";
const DIVISIBLE = "div, section, table, tbody, ul";

// What is never cut, in order, each with the headings that it stands under.
function piecesOf(parent, above = []) {
  const pieces = [];
  let own = [];
  for (const node of parent.children) {
    if (node.matches(TABLE_HEAD)) continue;
    if (node.matches(HEADING)) own = [...own.filter((each) => each.tagName < node.tagName), node];
    else if (node.matches(DIVISIBLE) && !node.matches(".whole")) pieces.push(...piecesOf(node, [...above, ...own]));
    else pieces.push({ node, headings: [...above, ...own] });
  }
  return pieces;
}

// A legend, or the signatures, never stands alone on a leaf: it takes the piece before it along.
function inBundles(pieces) {
  const bundles = [];
  for (const piece of pieces) {
    if (bundles.length && piece.node.matches(".trailing")) bundles[bundles.length - 1].push(piece);
    else bundles.push([piece]);
  }
  return bundles;
}

class Leaf {
  constructor(paper, blank, source) {
    this.element = paper.appendChild(blank.cloneNode(true));
    this.element.querySelectorAll(".fits").forEach((each) => shrinkToFit(each));
    this.body = this.element.querySelector(".leaf-body");
    // What stands here for each element of the source.
    this.copies = new Map([[source, this.body]]);
  }

  copy(node, deep) {
    if (!this.copies.has(node)) {
      const copy = node.cloneNode(deep);
      copy.removeAttribute("id");
      if (!deep) copy.append(...[...node.children].filter((each) => each.matches(TABLE_HEAD)).map((each) => each.cloneNode(true)));
      this.copy(node.parentElement, false).append(copy);
      this.copies.set(node, copy);
    }
    return this.copies.get(node);
  }

  // Says whether the bundle fits. The first is made to.
  take(bundle) {
    const before = this.copies.size;
    const isFirst = !this.body.firstElementChild;
    for (const { node, headings } of bundle) {
      headings.forEach((heading) => this.copy(heading, true));
      this.copy(node, true).querySelectorAll(".fits").forEach((each) => shrinkToFit(each));
    }
    if (!overflows(this.body)) return true;
    if (isFirst) shrinkToFit(this.copies.get(bundle[0].node), this.body);
    else [...this.copies.values()].slice(before).forEach((each) => each.remove());
    return isFirst;
  }
}

export function paginate(paper) {
  const blank = paper.firstElementChild;
  const source = blank.querySelector(".leaf-body");
  source.replaceWith(source.cloneNode(false));
  blank.remove();
  paper.classList.add("cut");
  const leaves = [new Leaf(paper, blank, source)];
  for (const bundle of inBundles(piecesOf(source))) {
    while (!leaves[leaves.length - 1].take(bundle)) leaves.push(new Leaf(paper, blank, source));
  }
  leaves.forEach(({ element }, index) => {
    const number = element.querySelector(".leaf-number");
    number.textContent = number.dataset.words.replace("{page}", index + 1).replace("{pages}", leaves.length);
  });
}
