// On the front page: sends what was scored with no connection, without waiting for a pad to be opened.
import "./too-old.js";
import { allHeld } from "./outbox.js";
import { Sender } from "./pad-sending.js";

const notice = document.querySelector("#unsent-games");
const sender = new Sender(notice.dataset);
const send = () => sender.sendAll().then(() => (notice.hidden = !allHeld().some((held) => held.waiting.length)));

addEventListener("online", send);
send();
