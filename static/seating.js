// Seating players with one thumb: the likeliest names as buttons, until names.js has one to complete.
(() => {
  "use strict";

  const SHOWN = 8;
  const firstBlank = () => seats.find((input) => !input.value.trim());
  let box, seats, roster, seat;

  function aim(input) {
    seat = input;
    seats.forEach((each) => each.classList.toggle("is-aimed", each === seat));
    const free = roster.filter((name) => seat && !seat.value && !seats.some((each) => each.value === name));
    box.textContent = "";
    box.append(...free.slice(0, SHOWN).map(suggestion));
    box.hidden = !free.length;
  }

  function suggestion(name) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: name });
    button.addEventListener("click", () => {
      seat.value = name;
      aim(firstBlank());
      (box.firstChild || seats[0].form.querySelector(".primary")).focus({ preventScroll: true });
    });
    return button;
  }

  function takeTeam(select) {
    const { first, second } = select.selectedOptions[0].dataset;
    const inputs = select.closest("fieldset").querySelectorAll(".seat-name");
    if (first) [inputs[0].value, inputs[1].value] = [first, second];
    select.value = "";
    aim(firstBlank());
  }

  // Again after each answer, which may have laid the table otherwise.
  function begin() {
    box = document.getElementById("suggestions");
    if (!box) return;
    seats = [...document.querySelectorAll(".seat-name")];
    roster = [...document.getElementById("roster").options].map((option) => option.value);
    aim(firstBlank());
  }

  for (const name of ["focusin", "input"]) {
    document.addEventListener(name, ({ target }) => target.matches(".seat-name") && aim(target));
  }
  document.addEventListener("change", ({ target }) => target.matches("select.team") && takeTeam(target));
  document.addEventListener("live:changed", begin);
  begin();
})();
