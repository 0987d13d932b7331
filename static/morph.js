// Makes an element look like a newer copy of itself by changing only what differs, so that the
// focus, typed text, open folds and a click under way all outlive a refresh.
export function morph(old, fresh) {
  let next = old.firstChild;
  const byId = new Map([...old.children].filter((child) => child.id).map((child) => [child.id, child]));
  const wanted = new Set([...fresh.children].map((child) => child.id));
  for (const child of [...fresh.childNodes]) {
    const twin = child.id ? byId.get(child.id) : alike(next, child, wanted);
    // Dropping what lies before it, rather than moving it, is what keeps its focus.
    if (twin && twin.parentNode === old && twin.nodeName === child.nodeName) {
      while (next !== twin) next = drop(next);
      next = twin.nextSibling;
      update(twin, child);
    } else {
      old.insertBefore(child, next);
    }
  }
  while (next) next = drop(next);
}

// The nearest node of the same kind, short of one that has a place of its own further on.
function alike(node, model, wanted) {
  for (; node && !(node.id && wanted.has(node.id)); node = node.nextSibling) {
    if (!node.id && node.nodeName === model.nodeName) return node;
    if (model.nodeType !== Node.ELEMENT_NODE) break;
  }
  return null;
}

function drop(node) {
  const following = node.nextSibling;
  node.remove();
  return following;
}

function update(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morph(old, fresh);
}
