// Turns the pages of the big screen. live.js keeps them up to date, through a restart too.
import { stayAwake } from "./awake.js";

(() => {
  const TURN_MS = 10000;
  const $ = (selector) => document.querySelector(selector);
  const root = document.documentElement;
  let at = { panel: null, page: 0 };
  let held = false;
  let timer = 0;

  const panels = () => [...document.querySelectorAll(".panel")];

  function show() {
    const panel = panels().find((each) => each.id === at.panel) || panels()[0];
    if (!panel) return 0;
    panels().forEach((each) => (each.hidden = each !== panel));
    const flow = panel.querySelector(".flow");
    let pages = 1;
    if (flow) {
      flow.style.transform = "";
      const left = flow.getBoundingClientRect().left;
      const step = flow.getBoundingClientRect().width + parseFloat(getComputedStyle(flow).columnGap);
      pages = Math.floor((flow.lastElementChild.getBoundingClientRect().left - left + 2) / step) + 1;
      at.page = Math.min(at.page, pages - 1);
      // Scrolling would stop short on a last page that is not full.
      flow.style.transform = `translateX(${-at.page * step}px)`;
    }
    at = { panel: panel.id, page: flow ? at.page : 0 };
    $("#page-number").textContent = pages > 1 ? `${at.page + 1} / ${pages}` : "";
    $("#hold").setAttribute("aria-pressed", held);
    return pages;
  }

  function turn() {
    if (at.page + 1 < show()) at.page += 1;
    else {
      const ids = panels().map((each) => each.id);
      at = { panel: ids[ids.indexOf(at.panel) + 1], page: 0 };
    }
    show();
    wait();
  }

  function wait() {
    clearTimeout(timer);
    if (!held) timer = setTimeout(turn, TURN_MS);
  }

  document.addEventListener("click", ({ target }) => {
    if (target.id === "turn") turn();
    if (target.id === "full" && "requestFullscreen" in root) root.requestFullscreen().catch(() => {});
    if (target.id === "hold") {
      held = !held;
      show();
      wait();
    }
  });
  document.addEventListener("live:changed", show);
  addEventListener("resize", show);
  root.classList.add("paged");
  show();
  wait();
  stayAwake();
})();
