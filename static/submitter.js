// The button that sent a form, which iOS before 15.4 does not tell. Enter counts as a click too.
let pressed = null;

document.addEventListener("click", ({ target }) => (pressed = target.closest("button")), true);

export const submitterOf = (form) => (pressed && pressed.form === form && pressed.type === "submit" ? pressed : null);
