// Narrows a list of names as one is typed, whatever the accents and case.
(() => {
  const fold = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

  function filter() {
    for (const box of document.querySelectorAll("[data-filters]")) {
      box.hidden = false;
      const words = fold(box.value).split(/\s+/);
      for (const item of document.querySelectorAll(box.dataset.filters)) {
        const name = fold((item.querySelector("summary") || item).textContent);
        item.hidden = !words.every((word) => name.includes(word));
      }
    }
  }

  document.addEventListener("input", filter);
  document.addEventListener("live:changed", filter);
  filter();
})();
