// Makes an element's type smaller until its words fit the box that the stylesheet gave it.
const STEP = 0.94;
const SMALLEST = 7;

export const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

export function shrinkToFit(element, box = element) {
  element.style.fontSize = "";
  let size = parseFloat(getComputedStyle(element).fontSize);
  while (overflows(box) && size * STEP >= SMALLEST) {
    size *= STEP;
    element.style.fontSize = `${size}px`;
  }
}
