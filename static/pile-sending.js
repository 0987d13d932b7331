// Sends the waiting sheets in the order typed, until each is saved or has a question. A sheet keeps
// its key, so one whose answer was lost is not saved twice.
import { patch } from "./patch.js";
import { form, words } from "./pile-grid.js";
import { forget, keep, kept, keptAs } from "./pile-store.js";
import { parse, request } from "./request.js";

const RETRY_MS = 3000;
const token = form.elements.csrfmiddlewaretoken;
let isSending = false;
let timer = null;

const tell = (name, detail) => form.dispatchEvent(new CustomEvent(name, { detail }));
const waiting = () => kept().filter((sheet) => sheet.state === "waiting");
const causeIn = (html) => (parse(html).querySelector("main p") || {}).textContent || words.failed;

function showSide(page) {
  patch(document.getElementById("copied"), page.getElementById("copied"));
  tell("pile:refreshed");
}

// Also takes the token of a newer login.
export async function refresh() {
  const page = parse((await request(location.href)).text);
  const fresh = page.querySelector("#paper [name=csrfmiddlewaretoken]");
  if (!fresh) return false;
  token.value = fresh.value;
  showSide(page);
  return true;
}

function post(sheet) {
  const body = new URLSearchParams(`${sheet.values}&key=${sheet.key}&csrfmiddlewaretoken=${token.value}`);
  return request(sheet.url, { method: "POST", body, headers: { Accept: "application/json" } });
}

// Answers why it must be sent again, if it must.
async function deliver(sheet) {
  let { response, text } = await post(sheet);
  if (response.status === 403) {
    if (!(await refresh())) return words.loggedOut;
    ({ response, text } = await post(sheet));
  }
  if (response.redirected) return words.loggedOut;
  const isOurs = response.headers.get("Content-Type") === "application/json";
  if (response.status === 507) return causeIn(text);
  if (!isOurs && (response.ok || response.status === 408 || response.status > 500)) return words.unsent;
  const answer = isOurs ? JSON.parse(text) : { refusal: causeIn(text) };
  if (answer.saved) forget(sheet.id);
  else if (keptAs(sheet.id)) keep({ ...sheet, state: "held", answer });
  if (answer.side) showSide(parse(answer.side));
  tell("pile:answered", { id: sheet.id, answer });
  return "";
}

export async function send() {
  if (isSending) return;
  clearTimeout(timer);
  isSending = true;
  let cause = "";
  while (!cause && waiting().length) cause = await deliver(waiting()[0]).catch(() => words.unsent);
  isSending = false;
  tell("pile:connection", cause);
  if (cause) timer = setTimeout(send, RETRY_MS);
}

addEventListener("online", send);
