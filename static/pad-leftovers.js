// On the front page: sends what was scored with no connection, without waiting for a pad to be opened.
import "./too-old.js";
import { Sender } from "./pad-sending.js";

const sender = new Sender(document.querySelector("script[data-begin]").dataset);

addEventListener("online", () => sender.sendAll());
sender.sendAll();
