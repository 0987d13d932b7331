// Shows how far an import has got while the form's answer is awaited.
document.addEventListener("submit", ({ target, submitter }) => {
  if (submitter?.name !== "import") return;
  const bar = document.querySelector("#importing progress");
  bar.closest("p").hidden = false;
  setInterval(async () => {
    const share = parseFloat(await fetch(target.dataset.progress).then((answer) => answer.text(), () => ""));
    if (share) bar.value = share;
  }, 700);
});
