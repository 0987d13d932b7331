// Goes back once the server has restarted. The old one answers for the first seconds.
const back = document.getElementById("back");
const ask = () => fetch(back.dataset.health).then(() => location.replace(back.href), () => setTimeout(ask, 500));
setTimeout(ask, 4000);
