// Brings an element up to date from a newer copy by changing only what differs, so that the
// focus, typed text, open folds and a click under way all outlive a refresh.
// The page loads vendor/idiomorph.min.js first.
function isTheReaders(attribute, element) {
  // A form that got no answer is sent again with the key that it had.
  if (element.name === "form_key") return true;
  if (attribute === "value") return element.matches("input, textarea") && element.value !== element.defaultValue;
  if (attribute === "checked") return element.checked !== element.defaultChecked;
  if (attribute === "selected") return element.selected !== element.defaultSelected;
  // A search box is sent hidden, until its script shows it.
  if (attribute === "hidden") return element === document.activeElement;
  return ["open", "aria-busy", "aria-disabled"].includes(attribute);
}

// The bars above and below lie outside <main>, and change with a name or a new tab.
export function patchBars(page) {
  for (const id of ["bar", "tabs"]) {
    const [old, fresh] = [document, page].map((each) => each.getElementById(id));
    if (old && fresh && !old.isEqualNode(fresh)) patch(old, fresh);
  }
}

// `stays` says which attributes are left as they are.
export function patch(old, fresh, stays = isTheReaders) {
  const callbacks = {
    beforeNodeMorphed: (before, after) => !before.isEqualNode(after),
    beforeAttributeUpdated: (attribute, element) => !stays(attribute, element),
  };
  Idiomorph.morph(old, [...fresh.childNodes], { morphStyle: "innerHTML", callbacks });
}
