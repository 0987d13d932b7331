// Narrows a list of names as one is typed, whatever the accents and case.
(() => {
  const fold = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

  // An item is found by the parts that name it, or else by all that it says.
  function nameOf(item) {
    const parts = [...item.querySelectorAll("summary, .who, .at")];
    return fold((parts.length ? parts : [item]).map((part) => part.textContent).join(" "));
  }

  // Table 2 is not table 12.
  const has = (name, word) => (/^\d+$/.test(word) ? name.split(/\D+/).includes(word) : name.includes(word));

  function filter() {
    for (const box of document.querySelectorAll("[data-filters]")) {
      box.hidden = false;
      const words = fold(box.value).split(/\s+/).filter(Boolean);
      const items = [...document.querySelectorAll(box.dataset.filters)];
      for (const item of items) {
        const name = words.length ? nameOf(item) : "";
        item.hidden = !words.every((word) => has(name, word));
      }
      const none = document.getElementById("none-found");
      if (none) none.hidden = !words.length || items.some((item) => !item.hidden);
    }
  }

  document.addEventListener("input", filter);
  document.addEventListener("live:changed", filter);
  filter();
})();
