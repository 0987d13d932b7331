// On every page but the public ones: says when a request fails, and keeps what was typed
// while an expired login is renewed.
(() => {
  const alerts = document.getElementById("alerts");
  const DRAFT = "doblenueve:draft";

  function warn(text) {
    alerts.textContent = "";
    alerts.append(Object.assign(document.createElement("p"), { className: "notice bad", textContent: text }));
  }

  const isWrite = (event) => event.detail.requestConfig.verb !== "get";
  for (const name of ["htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(name, (event) => isWrite(event) && warn(alerts.dataset.offline));
  }
  document.addEventListener("htmx:beforeSwap", (event) => {
    if (event.detail.xhr.getResponseHeader("HX-Retarget") === "#alerts") event.detail.shouldSwap = true;
    else if (event.detail.isError) warn(alerts.dataset.failed);
    else if (isWrite(event)) alerts.textContent = "";
  });

  // On a phone, the form that was refused may lie far down the page.
  const fault = document.querySelector("main [aria-invalid=true], main form .notice.bad");
  if (fault) {
    fault.scrollIntoView({ block: "center" });
    fault.focus({ preventScroll: true });
  }

  const isChoice = (field) => field.type === "checkbox" || field.type === "radio";
  function typedFields() {
    const secret = ["hidden", "password", "file", "submit"];
    const fields = [...document.querySelectorAll("main input[name], main select[name], main textarea[name]")];
    return fields.filter((field) => !secret.includes(field.type)).map((field) => {
      const form = field.form && field.form.getAttribute("action");
      return [JSON.stringify([form, field.name, isChoice(field) && field.value]), field];
    });
  }

  function keepDraft() {
    const values = typedFields().map(([name, field]) => [name, isChoice(field) ? field.checked : field.value]);
    sessionStorage.setItem(DRAFT, JSON.stringify({ path: location.pathname, values }));
  }

  function restore(values) {
    for (const [name, field] of typedFields()) {
      const property = isChoice(field) ? "checked" : "value";
      if (!values.has(name) || field[property] === values.get(name)) continue;
      field[property] = values.get(name);
      const folded = field.closest("details");
      if (folded) folded.open = true;
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  // A draft comes back only if the login page came between sending it and returning.
  const draft = JSON.parse(sessionStorage.getItem(DRAFT));
  const login = document.querySelector("form[data-login]");
  if (login) {
    const next = login.elements.next.value.split("?")[0];
    if (draft && draft.path === next) sessionStorage.setItem(DRAFT, JSON.stringify({ ...draft, interrupted: true }));
    return;
  }
  sessionStorage.removeItem(DRAFT);
  if (draft && draft.interrupted && draft.path === location.pathname) {
    document.addEventListener("DOMContentLoaded", () => restore(new Map(draft.values)));
  }
  document.addEventListener("submit", (event) => event.defaultPrevented || keepDraft());
  document.addEventListener("htmx:beforeOnLoad", (event) => {
    if (event.detail.xhr.getResponseHeader("HX-Redirect")) keepDraft();
  });
})();
