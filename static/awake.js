// Keeps the screen lit while the page is in view. A browser lets go whenever the page is hidden.
function ask() {
  // Browsers refuse on plain HTTP and on a low battery; the page works all the same.
  if (!document.hidden && "wakeLock" in navigator) navigator.wakeLock.request("screen").catch(() => {});
}

export function stayAwake() {
  document.addEventListener("visibilitychange", ask);
  ask();
}
