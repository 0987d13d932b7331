// Brings an element up to date from a newer copy by changing only what differs, so that the
// focus, typed text, open folds and a click under way all outlive a refresh.
// The page loads vendor/idiomorph.min.js first.
function isTheReaders(attribute, element) {
  if (attribute === "value") return element.matches("input, textarea") && element.value !== element.defaultValue;
  if (attribute === "checked") return element.checked !== element.defaultChecked;
  if (attribute === "selected") return element.selected !== element.defaultSelected;
  // A search box is sent hidden, until its script shows it.
  if (attribute === "hidden") return element === document.activeElement;
  return attribute === "open";
}

const callbacks = {
  beforeNodeMorphed: (old, fresh) => !old.isEqualNode(fresh),
  beforeAttributeUpdated: (attribute, element) => !isTheReaders(attribute, element),
};

export function patch(old, fresh) {
  Idiomorph.morph(old, [...fresh.childNodes], { morphStyle: "innerHTML", callbacks });
}
