// While a form waits long for its answer, shows its `.working` notice and how far the work has got.
(() => {
  const QUICK = 1000;
  const EVERY = 500;
  let shown = null;
  let timer = 0;
  // Counts the sendings, so that a late answer about an earlier one is dropped.
  let sending = 0;

  function draw(notice, { text, done, total }) {
    const bar = notice.querySelector("progress");
    const count = notice.querySelector("[data-count]");
    const grows = !count.textContent || !text;
    count.textContent = text || "";
    // When a step is done and the next has not begun, nobody knows how much is left.
    if (done < total) bar.value = done / total;
    else bar.removeAttribute("value");
    if (grows) notice.scrollIntoView({ block: "center" });
  }

  async function follow(notice, mine) {
    const asked = fetch(notice.dataset.progress).then((answer) => answer.json());
    const progress = await asked.catch(() => ({}));
    if (mine !== sending) return;
    if (progress.text) draw(notice, progress);
    timer = setTimeout(follow, EVERY, notice, mine);
  }

  function show(notice) {
    shown = notice;
    notice.hidden = false;
    draw(notice, {});
    if (notice.dataset.progress) follow(notice, sending);
  }

  function stop() {
    sending += 1;
    clearTimeout(timer);
    if (shown) shown.hidden = true;
  }

  document.addEventListener("form:sending", ({ detail }) => {
    const notice = detail.form.querySelector(".working");
    if (notice) timer = setTimeout(show, QUICK, notice);
  });
  document.addEventListener("form:sent", stop);
})();
