// A club's pages are one copy for everyone. This makes them the reader's own.
import { markMine, picked } from "./me.js";

// The server sends back to #everyone a phone whose name is not of this club.
const ownPage = document.body.dataset.ownPage;
if (ownPage && picked() && !location.hash) location.replace(ownPage);

function openAtMine(list) {
  const { address, find } = list.dataset;
  const row = list.querySelector(".mine");
  // From here on this phone shares the page's copy with all who read it.
  if (address) history.replaceState(null, "", address.split("#")[0]);
  if (row) {
    const box = row.getBoundingClientRect();
    if (box.top < 60 || box.bottom > innerHeight - 60) row.scrollIntoView({ block: "center" });
  } else if (find && picked()) {
    location.replace(find.replace("WHO", picked()).split("#")[0]);
  }
}

markMine();
document.addEventListener("live:changed", markMine);
const list = document.querySelector("[data-opens-at-mine]");
if (list && !location.hash) openAtMine(list);

// A tap anywhere on a row is one on its name.
document.addEventListener("click", ({ target }) => {
  const row = target.closest(".listing .ranked tbody tr");
  const name = row && !target.closest("a, summary") && row.querySelector("summary, a");
  if (name) name.click();
});
