// Sends what waits on this phone, in order and one at a time, through the forms that work with no script.
import { allHeld, drop, forget, isUnsent, load, standAlone, unstore, update } from "./outbox.js";
import { numberNow } from "./pad-fields.js";
import { parse, request } from "./request.js";

const AS_DATA = { Accept: "application/json" };
const PATHS = {
  add: () => "",
  change: (number) => `hands/${number}/`,
  delete: (number) => `hands/${number}/delete/`,
  undo: () => "undo/",
  opener: () => "opener/",
  names: () => "names/",
  rules: () => "rules/",
};

const referenceIn = (url) => url.split("/").slice(-2)[0];
const isData = ({ response }) => (response.headers.get("Content-Type") || "").includes("json");

function sentenceIn(answer) {
  const notice = parse(answer.text).querySelector("main .error, main .errorlist, main .notice");
  return notice ? notice.textContent.trim() : "";
}

export class Sender {
  // `addresses` are those of the routes pad-token and pad-begin.
  constructor(addresses, onNews = () => {}) {
    Object.assign(this, { addresses, onNews, token: "", isConnected: true, work: Promise.resolve() });
    // By game, why the server takes nothing of it: {why: "login" | "gone" | "other", sentence}.
    this.obstacles = new Map();
  }

  // Never two requests at once, so that an old answer cannot follow a newer one.
  inTurn(job) {
    this.work = this.work.then(job).catch((error) => {
      if (!error.isSilence) setTimeout(() => { throw error; });
    }).then(this.onNews);
    return this.work;
  }

  async ask(url, options) {
    const answer = await request(url, { headers: AS_DATA, ...options }).catch(() => null);
    this.isConnected = Boolean(answer) && (answer.response.status < 500 || answer.response.status === 507);
    if (!this.isConnected) throw Object.assign(new Error("No answer"), { isSilence: true });
    return answer;
  }

  // A login in another tab renews the token, so a refusal is tried once more.
  async post(url, fields) {
    const hadToken = Boolean(this.token);
    if (!hadToken) this.token = (await this.ask(this.addresses.token)).text.trim();
    const answer = await this.ask(url, { method: "POST", body: new URLSearchParams({ ...fields, csrfmiddlewaretoken: this.token }) });
    if (answer.response.status !== 403) return answer;
    this.token = "";
    return hadToken ? this.post(url, fields) : answer;
  }

  sendAll() {
    if (this.isDue) return this.work;
    this.isDue = true;
    return this.inTurn(async () => {
      this.isDue = false;
      // A game is begun after the one that it follows has ended, which by the phone's clock may be the later.
      for (let hasMoved = true; hasMoved; ) {
        hasMoved = false;
        for (const { key } of allHeld().filter(isUnsent).reverse()) {
          while (await this.sendNext(key)) {
            hasMoved = true;
            this.onNews();
          }
        }
      }
    });
  }

  // Answers whether more may follow.
  async sendNext(key) {
    const held = load(key);
    if (!held) return false;
    const [first] = held.waiting;
    if (held.begin) return this.begin(held);
    if (!first || first.refusal) return false;
    const number = first.was && !first.tried && held.state ? numberNow(held.state.sheet, first) : first.number;
    if (number === 0) return this.refused(key, first, { isGone: true });
    update(key, ({ waiting }) => Object.assign(waiting[0], { number, tried: true }));
    const answer = await this.post(held.url + PATHS[first.kind](number), { ...first.fields, revision: held.base });
    const { status, redirected } = answer.response;
    const { game, refusal } = isData(answer) ? JSON.parse(answer.text) : {};
    // What is missing may be the hand, or the whole game.
    if (status === 404 && first.was && (await this.ask(`${held.url}stamp/`)).response.ok) return this.refused(key, first, { isGone: true });
    if (!game) return [409, 422].includes(status) ? this.refused(key, first, { sentences: [sentenceIn(answer)] }) : this.obstructed(key, answer);
    this.obstacles.delete(key);
    if (!redirected) return this.refused(key, first, refusal, game);
    update(key, (now) => {
      // Another tab may have sent it too.
      if (!now.waiting.some((each) => each.id === first.id)) return;
      now.waiting = now.waiting.filter((each) => each.id !== first.id);
      // A change raises the revision by one at most. Any more is another phone's, which the next must meet.
      Object.assign(now, { state: game, url: game.url, base: Math.min(held.base + (first.kind === "names" ? 0 : 1), game.revision) });
    });
    return true;
  }

  refused(key, change, refusal, state) {
    update(key, (held) => {
      const mine = held.waiting.find((each) => each.id === change.id);
      if (state) held.state = state;
      if (held.waiting.some((each) => each.undoes === change.id)) drop(held, change);
      else if (mine) Object.assign(mine, { refusal, tried: false });
    });
    return true;
  }

  obstructed(key, answer) {
    const { status } = answer.response;
    const why = status === 404 ? "gone" : status === 200 || status === 403 ? "login" : "other";
    this.obstacles.set(key, { why, sentence: why === "other" ? sentenceIn(answer) : "" });
    return false;
  }

  async begin({ key, begin, waiting }) {
    const before = begin.after && load(begin.after);
    // A first game is not worth the server's while until something is written in it.
    if (before ? isUnsent(before) : !begin.after && !waiting.length) return false;
    if (begin.after && !begin.follows) return this.orphaned(key);
    const fields = { link: key, follows: begin.follows ? referenceIn(begin.follows) : "", age: Math.round((Date.now() - begin.time) / 1000) };
    const answer = await this.post(this.addresses.begin, fields);
    if (begin.after && answer.response.status === 404) return this.orphaned(key);
    if (!answer.response.ok || !isData(answer)) return this.obstructed(key, answer);
    const { url, id } = JSON.parse(answer.text);
    this.obstacles.delete(key);
    for (const next of allHeld()) if (next.begin && next.begin.after === key) update(next.key, (held) => (held.begin.follows = url));
    update(key, (held) => Object.assign(held, { url, id, begin: null }));
    return true;
  }

  // The game that it follows is gone. A club's game cannot begin without that one's players.
  orphaned(key) {
    const { state, waiting } = load(key) || {};
    if (state && state.quick && waiting.length) return standAlone(key);
    this.obstacles.set(key, { why: "gone" });
    return false;
  }

  // Takes up what other phones have saved.
  follow(key) {
    return this.inTurn(async () => {
      const mayFollow = (held) => held && held.url && held.state && (!held.waiting.length || held.waiting[0].refusal);
      const held = load(key);
      if (!mayFollow(held)) return;
      const stamp = await this.ask(`${held.url}stamp/`);
      if (stamp.response.ok && stamp.text === held.state.stamp) return this.obstacles.delete(key);
      const answer = await this.ask(held.url);
      // A quick game that was deleted leaves the phone's list.
      if (answer.response.status === 404 && !isUnsent(load(key))) unstore(key);
      if (!isData(answer)) return this.obstructed(key, answer);
      const { game } = JSON.parse(answer.text);
      this.obstacles.delete(key);
      // Another tab may have had a newer answer meanwhile.
      const latest = load(key);
      if (mayFollow(latest) && latest.state.stamp === held.state.stamp) update(key, (now) => Object.assign(now, { state: game, url: game.url }));
    });
  }

  discardGame(key) {
    this.obstacles.delete(key);
    forget(key);
  }
}
