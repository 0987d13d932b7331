// Narrows a list of names as one is typed, whatever the accents and case; or as a number is.
(() => {
  const fold = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

  // An item is found by the parts that name it, or else by all that it says.
  function nameOf(item) {
    const parts = [...item.querySelectorAll("summary, .who, .at")];
    return fold((parts.length ? parts : [item]).map((part) => part.textContent).join(" "));
  }

  // Table 2 is not table 12.
  const has = (name, word) => (/^\d+$/.test(word) ? name.split(/\D+/).includes(word) : name.includes(word));

  // As `number_in` reads it on the server.
  const NUMBER = /^(#|n\.?[oº°]?\.?|num\.?|numero|number)? ?(\d{1,6})\.?$/;

  // Among tables a bare 12 is a table, and the entrant is “#12” or “No. 12”.
  function hasNumber(item, [, sign, digits]) {
    const holder = item.matches("[data-number]") ? item : item.querySelector("[data-number]");
    if (!holder || (!sign && item.closest(".matches, .pauses"))) return false;
    return holder.getAttribute("data-number").split(" ").includes(String(Number(digits)));
  }

  function filter() {
    for (const box of document.querySelectorAll("[data-filters]")) {
      box.hidden = false;
      const words = fold(box.value).split(/\s+/).filter(Boolean);
      const number = NUMBER.exec(words.join(" "));
      const items = [...document.querySelectorAll(box.dataset.filters)];
      for (const item of items) {
        const name = words.length ? nameOf(item) : "";
        item.hidden = !words.every((word) => has(name, word)) && !(number && hasNumber(item, number));
      }
      const none = document.getElementById("none-found");
      if (none) none.hidden = !words.length || items.some((item) => !item.hidden);
    }
  }

  document.addEventListener("input", filter);
  document.addEventListener("live:changed", filter);
  filter();
})();
