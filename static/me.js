// The name picked on this phone. A public page is one copy for all, so it is marked here.
export const picked = () => (document.cookie.match(/(?:^|; )me=([0-9a-z]+)/) || ["", ""])[1];

// Marks whatever lists the picked id in its `data-who`, and answers with those elements.
export function markMine() {
  const mine = picked() ? [...document.querySelectorAll(`[data-who~="${picked()}"]`)] : [];
  for (const each of mine) {
    each.classList.add("mine");
    each.setAttribute("aria-current", "true");
  }
  return mine;
}
