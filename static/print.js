import { paginate } from "./paginate.js";

document.getElementById("print").addEventListener("click", () => print());
paginate(document.querySelector(".paper"));
