// What the page gives the pad's scripts, and the few tools with which they draw.
export const $ = (selector, root = document) => root.querySelector(selector);

// See scoring/views/pad/state.py and words.py.
export const given = JSON.parse($("#pad-given").dataset.given);
export const words = given.words;

export const say = (sentence, values) => sentence.replace(/%\((\w+)\)[sd]/g, (_, name) => values[name]);
export const sayCount = ([one, many], number) => say(number === 1 ? one : many, { number });
export const extraLabel = (name) => (Object.keys(given.extraLabels).includes(name) ? given.extraLabels[name] : name);

// `kind` is "tag.class.class". Children that are text stay text; false and null are left out.
export function el(kind, attributes, ...children) {
  const [tag, ...classes] = kind.split(".").filter(Boolean);
  const element = ["svg", "path", "rect"].includes(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  const isLeftOut = (value) => value === false || value === null || value === undefined;
  if (classes.length) element.setAttribute("class", classes.join(" "));
  for (const [name, value] of Object.entries(attributes || {})) if (!isLeftOut(value)) element.setAttribute(name, value === true ? "" : value);
  element.append(...children.flat(Infinity).filter((child) => !isLeftOut(child) && child !== ""));
  return element;
}

// `does` is the name of an action of pad.js, and then what it is given.
export const button = (classes, does, attributes, ...children) => el(`button.${classes}`, { type: "button", "data-does": JSON.stringify(does), ...attributes }, ...children);

export const moreButton = () => button("quiet.more-key", ["menu", true], { "aria-label": words.more, "aria-haspopup": "dialog" }, "⋮");

// Where the pips of each number lie, in a grid of three by three.
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678"];

// One half of a tile, or both.
export function tile(...halves) {
  const pips = halves.flatMap((half, at) => [...PIPS[half]].map((place) => `M${30 * at + 7 + 8 * (place % 3)} ${7 + 8 * Math.floor(place / 3)}h0`));
  const width = 30 * halves.length;
  return el(
    "svg.pad-tile",
    { viewBox: `0 0 ${width} 30`, "aria-hidden": "true" },
    el("rect", { x: 0.5, y: 0.5, width: width - 1, height: 29, rx: 4 }),
    halves.length > 1 && el("path", { d: "M30 4v22" }),
    el("path.pips", { d: pips.join("") || "M0 0" }),
  );
}
