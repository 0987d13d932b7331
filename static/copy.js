// On a hall's plain HTTP there is no navigator.clipboard, but the old command still works.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copies]");
  if (!button) return;
  document.querySelector(button.dataset.copies).select();
  if (document.execCommand("copy")) button.textContent = button.dataset.done;
});
