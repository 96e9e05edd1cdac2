// Keeps the page in step with the game, and decides what the Play panel shows.

import { actionButtons } from "./answers.js";
import { byId, make, put, said, word } from "./dom.js";
import { showHeader } from "./header.js";
import { MapView } from "./map.js";
import { lasting } from "./memory.js";
import { News } from "./news.js";
import { Orders } from "./orders.js";
import { fillPanel } from "./panel.js";
import { Away, Refused, request } from "./server.js";

const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Game extends EventTarget {
  state;
  map = new MapView((board) => this.ask("ground", { text: board }));
  orders = new Orders(this);
  news = new News(this.map, () => this.attempt(() => this.refresh()));
  /** The last entry that has been given to `news`. */
  #told;
  #notices = [];
  #unanswered;
  #refreshing = Promise.resolve();
  #inHand = 0;
  #isKeptHere = false;

  /** `desk` shows the referee's answers. It is set once it has been made. */
  desk;

  constructor(seats) {
    super();
    this.seats = seats;
  }

  async ask(name, body, signal) {
    const answer = await request(this.seats.token, name, body, signal);
    byId("away").hidden = true;
    return answer;
  }

  /** Does something that needs the server, and tells the player if it fails. */
  async attempt(work) {
    try {
      await this.busy(work);
    } catch (error) {
      this.report(error);
    }
  }

  async busy(work) {
    byId("app").ariaBusy = String(++this.#inHand > 0);
    try {
      await work();
    } finally {
      byId("app").ariaBusy = String(--this.#inHand > 0);
    }
  }

  report(error) {
    if (error instanceof Away) {
      byId("away").hidden = false;
    } else if (!(error instanceof Refused)) {
      throw error;
    } else if (error.status === 401) {
      byId("app").hidden = true;
      said(error.html, byId("ended").querySelector(".said"));
      byId("ended").showModal();
    } else {
      this.desk.card(error.html ? said(error.html) : word("failed"));
    }
  }

  /** A command that changes nothing, and so cannot be stale. */
  look(text) {
    return this.ask("command", { text, id: newId() });
  }

  /** A command that is sent again before it has been answered keeps its id, and so runs once. */
  async command(text, asked = this.state.asked) {
    if (this.#unanswered?.text !== text || this.#unanswered.asked !== asked) {
      this.#unanswered = { text, asked, id: newId() };
    }
    const sent = this.#unanswered;
    const reply = await this.ask("command", sent);
    if (reply.is_entered) this.#isKeptHere = false;
    if (reply.is_entered || reply.is_stale) await this.refresh();
    if (this.#unanswered === sent) this.#unanswered = undefined;
    return reply;
  }

  /** The board shows a command's result. Only a refusal, or a sealed bid, needs words. */
  async play(text, asked = this.state.asked) {
    this.#notices = [];
    this.desk.card();
    const { token } = this.seats;
    const reply = await this.command(text, asked);
    const isAsked = this.state.sides.some((side) => side.is_mine && side.is_asked);
    const isStillHis = isAsked && asked === this.state.asked && token === this.seats.token;
    const told = reply.answers.filter((answer) => !reply.ok || (isStillHis && answer.is_private));
    if (told.length) this.desk.card(told.map((answer) => said(answer.html)));
    return reply.ok;
  }

  /** One at a time, so that an older position is never shown after a newer. */
  refresh() {
    const next = () => this.#refresh();
    return (this.#refreshing = this.#refreshing.then(next, next));
  }

  /** Steps again through all that has happened since this player's last order. */
  async replay() {
    const { last_order: last, n } = this.state;
    const news = await this.ask("news", { after: Math.max((last ?? 0) - 1, 0), last: n });
    for (const step of news.steps) step.is_foreseen = false;
    if (news.steps.length) this.orders.close();
    if (!this.news.isOpen) await this.news.add(news);
  }

  /** For two people at one screen: the other takes it, though it may not be his move. */
  async changeSeat({ isAsked = false } = {}) {
    this.#isKeptHere = !isAsked;
    this.seats.change();
    this.orders.close();
    this.#notices = [];
    put(byId("play"));
    if (this.state.scene) this.map.show(this.state.scene); // It may have shown a secret line.
    this.desk.clear();
    await (isAsked ? this.#refresh() : this.refresh());
  }

  async #refresh() {
    const state = await this.ask("state");
    await this.map.prepare(state.scene);
    this.#notices.push(...state.notices);
    this.state = state;
    if (state.scene && !this.map.ground) this.map.show(state.scene);
    showHeader(this);
    await this.#gatherNews();
    this.dispatchEvent(new Event("change"));
    if (this.news.isOpen) return this.orders.close();
    lasting.set(this.#seenKey, state.n);
    if (!this.#isKeptHere && this.seats.isOthersTurn(state))
      return this.changeSeat({ isAsked: true });
    if (this.seats.mayBeWatched && (state.is_sealed || this.#notices.length)) {
      put(byId("play"));
      await this.seats.ensureAlone(state);
    }
    if (state.is_my_move && state.scene) return this.orders.open(state);
    this.orders.close();
    await this.#showWaiting();
  }

  get #seenKey() {
    const mine = this.seats.isShared ? [] : this.state.sides.filter((side) => side.is_mine);
    return `seen ${this.state.ledger} ${mine.map((side) => side.id)}`;
  }

  /** A player is told from his last order on, since that may have set off the enemy's. */
  async #gatherNews() {
    const { n, last_order: last, is_onlooker: isOnlooker, scene } = this.state;
    const after =
      this.#told ?? Math.max(lasting.get(this.#seenKey) ?? (isOnlooker ? n : 0), (last ?? 0) - 1);
    if (scene && after < n) await this.news.add(await this.ask("news", { after, last: n }));
    this.#told = n;
  }

  async #showWaiting() {
    const { headline, prompt, details, scene, standing, is_open: isOpen } = this.state;
    fillPanel({
      kind: isOpen ? "waiting" : "over",
      title: headline,
      aside: this.actions(),
      body: [
        this.notices(),
        scene ? [said(prompt), said(details), !isOpen && said(standing)] : await this.desk.table(),
      ],
      bar: !isOpen && make("button", { class: "main", "data-chronicle": "" }, word("chronicle")),
    });
    if (!scene) return;
    this.map.show(scene);
    this.map.reveal(this.whereabouts(scene));
  }

  /** Where to look when nothing is being chosen: at the latest battle, or else the leaders. */
  whereabouts({ clashes, pieces }) {
    if (clashes.length) return clashes.slice(-1);
    const mine = this.state.sides.filter((side) => side.is_mine).map((side) => side.id);
    const led = pieces.filter(
      ({ counter }) => counter.leader && (!mine.length || mine.includes(counter.side)),
    );
    return (led.length ? led : pieces).map(({ counter }) => counter.place);
  }

  actions() {
    return actionButtons(this.state.actions, (action) => this.desk.press(action));
  }

  notices() {
    return this.#notices.map((html) => said(html, make("div", { class: "said notice" })));
  }
}
