// Counts down every round clock on the page by the server's time, since a phone's may be wrong.
// It keeps nothing about the elements, so they may be replaced at any moment.
(() => {
  if (window.roundClocks) return;
  window.roundClocks = true;
  const ENDING = 5 * 60;
  const RETRY = 5000;
  const REFRESH = 10 * 60 * 1000;
  const QUICK = 2000;
  // The server's time less this device's; null while unknown.
  let offset = null;
  let nextAsk = 0;
  let lastEnds = null;
  let origin = Date.now() - performance.now();

  async function ask(source) {
    const asked = performance.now();
    nextAsk = asked + RETRY;
    try {
      const { now } = await (await fetch(source, { cache: "no-store" })).json();
      const trip = performance.now() - asked;
      // A slow answer is better than none, until a quick one comes.
      if (trip < QUICK || offset === null) offset = now + trip / 2 - Date.now();
      if (trip < QUICK) nextAsk = asked + REFRESH;
      tick();
    } catch {
      // The page still says when the round ends.
    }
  }

  function show(clock) {
    const left = Math.max(0, Math.ceil((Date.parse(clock.dataset.clockEnds) - Date.now() - offset) / 1000));
    const face = clock.querySelector(".clock-face");
    const text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (face.textContent !== text) face.textContent = text;
    face.hidden = false;
    clock.classList.toggle("ending", left > 0 && left <= ENDING);
    clock.classList.toggle("up", left === 0);
    clock.querySelector("[data-until-up]").hidden = left === 0;
    clock.querySelector("[data-once-up]").hidden = left > 0;
  }

  function tick() {
    const clocks = document.querySelectorAll("[data-clock-ends]");
    if (!clocks.length || document.hidden) return;
    // The device slept, or its time was set.
    if (Math.abs(Date.now() - performance.now() - origin) > QUICK) {
      origin = Date.now() - performance.now();
      nextAsk = 0;
    }
    // The server moves a round's end when its own time is set.
    if (clocks[0].dataset.clockEnds !== lastEnds) {
      lastEnds = clocks[0].dataset.clockEnds;
      nextAsk = 0;
    }
    if (performance.now() >= nextAsk) ask(clocks[0].dataset.clockSource);
    if (offset !== null) clocks.forEach(show);
  }

  new MutationObserver(tick).observe(document.body, { childList: true, subtree: true });
  document.addEventListener("live:changed", tick);
  setInterval(tick, 250);
  tick();
})();
