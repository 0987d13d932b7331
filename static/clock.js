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

  const secondsLeft = (clock) => Math.ceil((Date.parse(clock.dataset.clockEnds) - Date.now() - offset) / 1000);
  // What the clock reads at its warning: null if it has none, and 0 if it counts to that alone.
  const warningOf = (clock) => (clock.dataset.clockWarning ? Number(clock.dataset.clockWarning) : null);

  function show(clock) {
    const left = Math.max(0, secondsLeft(clock));
    const warning = warningOf(clock);
    const up = left === 0 && warning !== 0;
    const warned = !up && warning !== null && left <= warning;
    const face = clock.querySelector(".clock-face");
    const text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (face.textContent !== text) face.textContent = text;
    face.hidden = left === 0 && !up;
    clock.classList.toggle("ending", warned || (!up && warning === null && left <= ENDING));
    clock.classList.toggle("up", up);
    clock.querySelector("[data-until-up]").hidden = left === 0;
    clock.querySelector("[data-once-warned]").hidden = !warned;
    clock.querySelector("[data-once-up]").hidden = !up;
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
    if (offset === null) return;
    clocks.forEach(show);
    // Only the big screen listens.
    const detail = { round: clocks[0].dataset.clockRound, left: secondsLeft(clocks[0]), warning: warningOf(clocks[0]) };
    document.dispatchEvent(new CustomEvent("clock:tick", { detail }));
  }

  new MutationObserver(tick).observe(document.body, { childList: true, subtree: true });
  document.addEventListener("live:changed", tick);
  setInterval(tick, 250);
  tick();
})();
