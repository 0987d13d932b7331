// A match card, game by game: the score so far, and the players of the game above at a tap.
function show() {
  const running = document.getElementById("running");
  if (!running) return;
  const won = [0, 0];
  for (const game of document.querySelectorAll(".game")) {
    game.querySelectorAll(".winner input").forEach((radio, side) => {
      radio.parentNode.classList.toggle("chosen", radio.checked);
      won[side] += radio.checked ? 1 : 0;
    });
  }
  running.querySelector("b").textContent = won.join("–");
  running.hidden = false;
  document.querySelectorAll("[data-as-above]").forEach((button) => (button.hidden = false));
}

// Whoever types both sides' points has said who won.
function followPoints(game) {
  const points = [...game.querySelectorAll("input.whole")].map((box) => parseInt(box.value, 10));
  const lead = points[0] - points[1];
  if (lead) game.querySelectorAll(".winner input")[lead > 0 ? 0 : 1].checked = true;
}

document.addEventListener("input", ({ target }) => {
  if (target.matches(".game input.whole")) followPoints(target.closest(".game"));
  show();
});

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-as-above]")) return;
  const game = target.closest(".game");
  const above = game.previousElementSibling.querySelectorAll("select");
  game.querySelectorAll("select").forEach((list, at) => {
    list.value = above[at].value;
    list.dispatchEvent(new Event("input", { bubbles: true }));
  });
});

document.addEventListener("form:sent", show);
addEventListener("pageshow", show);
show();
