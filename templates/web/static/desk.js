// Everything but the map and the Play panel: the tabs, the box for commands, and the card.

import { answerList } from "./answers.js";
import { ask, byId, make, put, said, word } from "./dom.js";
import { showScore } from "./header.js";

export class Desk {
  #tab = "play";

  constructor(game) {
    this.game = game;
    this.#mark();
    game.addEventListener("change", () => this.#load());
    byId("box").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#sendBox();
    });
    byId("card")
      .querySelector(".close")
      .addEventListener("click", () => this.card());
    byId("fold").addEventListener("click", () => this.#fold(byId("fold").ariaExpanded === "true"));
    byId("replay").addEventListener("click", () =>
      game.attempt(() => game.replay().then(() => this.open("play"))),
    );
    byId("sheet").addEventListener("click", ({ target }) =>
      this.#clicked(target.closest("button")),
    );
  }

  async open(tab) {
    // Standing orders and hands are asked for here.
    if (tab === "referee") await this.game.seats.ensureAlone(this.game.state);
    const isNew = tab !== this.#tab;
    this.#tab = tab;
    this.#mark();
    this.#fold(false);
    this.card();
    if (isNew) this.#load();
  }

  /** Shows something small over the map or, with nothing, takes it away. */
  card(content) {
    put(byId("card").querySelector(".said"), content);
    byId("card").hidden = !content;
  }

  /** Takes away all that was meant for the last person at the screen. */
  clear() {
    put(byId("answers"));
    byId("box").reset();
    this.open("play");
  }

  /** What is in a place, or what a piece is. */
  async describe(name) {
    const { answers } = await this.game.look(`show ${name}`);
    this.card(answers.map((answer) => said(answer.html)));
  }

  /** For a game with no rules: how it stands, with its latest file; the player's hand; the log. */
  async table() {
    const parts = [];
    for (const command of ["status", !this.game.state.is_onlooker && "hand", "log"].filter(
      Boolean,
    )) {
      const { ok, answers } = await this.game.look(command);
      if (ok) parts.push(make("div", { class: ["part", command] }, this.#list(answers)));
    }
    return parts;
  }

  #list(answers, into) {
    return answerList(answers, (action) => this.press(action, into), this.game);
  }

  /** `into` is where the answer goes. With none, it goes on a card, but for what the board will show. */
  press({ command, form, draft }, into) {
    const { game } = this;
    return game.attempt(async () => {
      if (draft !== undefined && game.orders.isOpen) {
        await this.open("play");
        await game.orders.go(draft);
      } else if (form) {
        await this.#begin(`${command} `);
      } else if (into) {
        await this.#fill(into, command);
      } else {
        const { token } = game.seats;
        const { answers } = await game.command(command);
        const own = answers.filter((answer) => answer.is_private && token === game.seats.token);
        this.card(own.length > 0 && this.#list(own));
      }
    });
  }

  async #fill(element, command, { isLook = false } = {}) {
    const { token } = this.game.seats;
    const reply = await (isLook ? this.game.look(command) : this.game.command(command));
    if (token !== this.game.seats.token) return reply; // The screen has passed to the other player.
    put(element, this.#list(reply.answers, element));
    const places = reply.answers.flatMap((answer) => answer.places);
    if (places.length) this.game.map.reveal(places);
    if (element === byId("answers")) element.parentElement.scrollTop = 0;
    return reply;
  }

  #load() {
    const { game } = this;
    if (this.#tab === "score") {
      showScore(game);
      game.attempt(() => this.#fill(byId("forces"), "forces", { isLook: true }));
    } else if (this.#tab === "log") {
      game.attempt(() =>
        this.#fill(byId("log-page"), "log", { isLook: true }).then(() =>
          byId("log-page").scrollIntoView(false),
        ),
      );
    }
  }

  async #clicked(button) {
    if (!button || !this.game.state) return;
    const { tab, command, confirm, begin, chronicle } = button.dataset;
    if (tab) await this.open(tab);
    if (begin) await this.#begin(begin);
    if (chronicle !== undefined) await this.#openChronicle(button);
    if (confirm) put(byId("sure").querySelector("h2"), confirm);
    if (command && (!confirm || (await ask(byId("sure")))))
      await this.press({ command }, byId("answers"));
  }

  async #begin(text) {
    await this.open("referee");
    const input = byId("box").elements.text;
    input.value = text;
    input.focus();
  }

  /** What was typed stays in the box until it has been taken. */
  #sendBox() {
    const input = byId("box").elements.text;
    const text = input.value;
    this.game.attempt(async () => {
      const reply = await this.#fill(byId("answers"), text);
      if (reply.ok && input.value === text) input.value = "";
    });
  }

  async #openChronicle(button) {
    const label = button.textContent;
    [button.disabled, button.textContent] = [true, word("writing")];
    await this.game.attempt(async () =>
      location.assign((await this.game.ask("chronicle")).address),
    );
    [button.disabled, button.textContent] = [false, label];
  }

  #mark() {
    for (const button of byId("tabs").children) {
      const isOpen = button.dataset.tab === this.#tab;
      button.ariaCurrent = String(isOpen);
      byId(button.dataset.tab).hidden = !isOpen;
    }
  }

  #fold(isFolded) {
    byId("sheet").classList.toggle("folded", isFolded);
    byId("fold").ariaExpanded = String(!isFolded);
  }
}
