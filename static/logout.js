// Logging out erases the pad's copies of a club's games. Hands that wait to be sent lie under other keys, and stay.
document.addEventListener("submit", ({ target }) => {
  if (target.id !== "logout") return;
  try {
    Object.keys(localStorage).filter((key) => key.startsWith("doblenueve:private:")).forEach((key) => localStorage.removeItem(key));
  } catch {
    // Storage is turned off, so nothing was kept.
  }
}, true);
