// A new club starts in the time zone of the device that creates it.
(() => {
  const field = document.querySelector("select[name=time_zone]");
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const options = [...field.options];
  // As the default, so that it does not count as typed.
  if (options.some((option) => option.value === zone)) options.forEach((option) => (option.defaultSelected = option.value === zone));
})();
