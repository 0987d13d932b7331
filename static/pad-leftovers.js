// On the front page: sends what was scored with no connection, without waiting for a pad to be opened.
import "./too-old.js";
import { allHeld } from "./outbox.js";
import { Sender } from "./pad-sending.js";
import { parse, request } from "./request.js";

const RETRY_MS = 5000;
const [unsent, news] = ["#unsent-games", "#sent-games"].map((selector) => document.querySelector(selector));
const sender = new Sender(unsent.dataset);
const isWaiting = () => allHeld().some((held) => held.waiting.length);
const tell = (sentence) => Object.assign(news, { hidden: !sentence, textContent: sentence });
let retry = 0;

async function renewGames() {
  const answer = await request(location.pathname).catch(() => null);
  const [shown, fresh] = [document, parse(answer ? answer.text : "")].map((page) => page.querySelector("#own-games"));
  if (shown && fresh) shown.replaceWith(fresh);
}

async function send() {
  const wasWaiting = isWaiting();
  if (wasWaiting && unsent.hidden) tell(news.dataset.sending);
  await sender.sendAll();
  if (!wasWaiting && unsent.hidden) return;
  if (sender.isConnected) await renewGames();
  unsent.hidden = !isWaiting();
  tell(unsent.hidden ? news.dataset.sent : "");
  clearTimeout(retry);
  if (!sender.isConnected) retry = setTimeout(send, RETRY_MS);
}

addEventListener("online", send);
send();
