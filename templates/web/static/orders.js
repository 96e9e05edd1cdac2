// Making orders by touch. The server says what may follow each draft, so the page holds no rule.

import { button, make, said, word } from "./dom.js";
import { namesOn } from "./map.js";
import { thisTab } from "./memory.js";
import { optionButton, optionList } from "./options.js";
import { fillPanel } from "./panel.js";

const AHEAD = 4;

export class Orders {
  #state;
  #orders;
  /** The first choices of the order in hand, by which a touch picks another piece. */
  #starts = [];
  /** The server's answer for each draft, for as long as the question stands. */
  #fetched = new Map();
  #turn = 0;

  /** `game` has the map, and the ways to reach the server. */
  constructor(game) {
    this.game = game;
  }

  /** Takes up the draft that was left for this question, if there is one. */
  async open(state) {
    const isSame = this.#state?.asked === state.asked && this.#orders && this.#key === keyOf(state);
    const isNothingNew = isSame && this.#state.n === state.n;
    this.#state = state;
    if (isNothingNew) return; // The map and the panel stay as the player has moved them.
    if (isSame) return this.#show();
    this.#fetched = new Map();
    const kept = thisTab.get(this.#key);
    await this.go(kept?.asked === state.asked ? kept.draft : "");
  }

  close() {
    this.#state = this.#orders = undefined;
    this.#turn++;
  }

  get isOpen() {
    return Boolean(this.#orders);
  }

  get #key() {
    return keyOf(this.#state);
  }

  async go(draft) {
    const turn = ++this.#turn;
    const orders = await this.#fetch(draft);
    const { options: starts } = orders.path.length ? await this.#fetch(orders.root) : orders;
    await this.game.map.prepare(orders.scene);
    if (turn !== this.#turn) return; // A later touch has overtaken it.
    [this.#orders, this.#starts] = [orders, starts];
    thisTab.set(this.#key, { asked: orders.asked, draft: orders.draft });
    this.#show();
    // A failure is told when the player himself asks for the same.
    if (!orders.path.length) this.#fetchAhead(turn).catch(() => {});
  }

  #fetch(draft) {
    const fetched = this.#fetched;
    if (!fetched.has(draft)) {
      const withLights = (orders) => ({
        ...orders,
        lit: [...orders.options, ...orders.rivals].filter((option) => option.is_lit),
      });
      fetched.set(draft, this.game.ask("orders", { text: draft }).then(withLights));
      fetched.get(draft).catch(() => fetched.delete(draft));
    }
    return fetched.get(draft);
  }

  /** While the player looks at the map, so that the likeliest pieces light it at once. */
  async #fetchAhead(turn) {
    for (const { draft } of this.#starts
      .filter((option) => option.piece && !option.complete)
      .slice(0, AHEAD)) {
      if (turn === this.#turn) await this.#fetch(draft);
    }
  }

  back() {
    if (this.#orders?.draft) this.#choose({ draft: this.#orders.back });
  }

  /** Whether the touch meant anything for an order. */
  touch({ piece, place, litPlace }) {
    const { lit, path, root, origin, chosen, options } = this.#orders;
    const start = piece && this.#startFor(piece, this.#starts);
    const isInHand = start && start.draft === path[0]?.draft;
    let option;
    if (place === chosen)
      option = options.find((each) => each.place === place && !path.at(-1).complete);
    else if (litPlace && (litPlace === place || !start))
      option = lit.find((each) => each.place === litPlace);
    else if (isInHand) option = place === origin && path.length === 1 ? { draft: root } : undefined;
    else option = start;
    if (option) this.#choose(option);
    return Boolean(option);
  }

  /** The order that names this piece, or else one for an unnamed force in its place. */
  #startFor(piece, options) {
    if (!this.#state.sides.some((side) => side.is_mine && side.id === piece.counter.side))
      return undefined;
    const here = options.filter(
      (option) => option.place === piece.counter.place && !option.complete,
    );
    const names = namesOn(piece);
    return names.length
      ? options.find((option) => names.includes(option.piece) && !option.complete)
      : here.find((option) => !option.piece);
  }

  #choose = (option) => this.game.attempt(() => this.go(option.draft));

  #confirm = (event) => {
    // The second half of a double tap on a choice must not land on this button and send it.
    if (event.detail > 1) return;
    const [sent, key] = [this.#orders, this.#key];
    this.game.attempt(async () => {
      if (!(await this.game.play(`order ${sent.send}`, sent.asked))) return;
      if (thisTab.get(key)?.draft === sent.draft) thisTab.set(key, null);
      if (this.#orders === sent) await this.go(""); // It changed nothing, so the question stands.
    });
  };

  #show() {
    const { path, lit, origin, chosen, scene } = this.#orders;
    const able = path.length
      ? []
      : scene.pieces.filter((piece) => this.#startFor(piece, this.#starts));
    const name = path[0]?.piece;
    const picked = (piece) =>
      name && (namesOn(piece).includes(name) || piece.counter.formation === name);
    this.#fill(able);
    this.game.map.show(scene, { lit, origin, chosen, able, picked });
    const places = chosen
      ? [chosen, origin]
      : [origin, ...lit.map((option) => option.place), ...able.map((piece) => piece.counter.place)];
    const known = places.filter(Boolean);
    this.game.map.reveal(known.length ? known : this.game.whereabouts(scene));
  }

  #fill(able) {
    const { draft, lines, path, options, lit, rivals, chosen, preview, send, more } = this.#orders;
    const isWhole = path.at(-1)?.complete;
    const isOnMap = (option) => option.is_lit || (!path.length && Boolean(option.place));
    const others =
      path.length === 1 && !isWhole
        ? this.#fellows(path[0])
        : rivals.filter((option) => option.place === chosen);
    const cue = isWhole
      ? options.length > 0 && "change"
      : lit.length
        ? "touchPlace"
        : able.length > 0 && "touchPiece";
    const [title, ...details] = (
      path.findLast((step) => step.place === chosen && chosen) ?? path.at(-1)
    )?.label.split(" · ") ?? [this.#state.headline];
    fillPanel({
      kind: isWhole ? "confirm" : "orders",
      back: draft && (() => this.back()),
      title: [title, " ", make("small", {}, details.join(" · "))],
      aside: !draft && this.game.actions(),
      body: [
        !draft && this.game.notices(),
        lines.length > 0 &&
          make(
            "ol",
            { class: "lines", "aria-label": word("unsent") },
            lines.map((line) => make("li", {}, line)),
          ),
        said(preview),
        !draft && said(this.#state.prompt),
        cue && !isWhole && make("p", { class: "cue" }, word(cue)),
        others.length > 0 &&
          make(
            "div",
            { class: "chips options row" },
            make("span", { class: "cue" }, word("or")),
            others.map((option) => optionButton(option, this.#choose)),
          ),
        cue && isWhole && make("p", { class: "cue" }, word(cue)),
        optionList(options, isOnMap, path.length || lit.length ? "places" : "pieces", this.#choose),
        !draft && said(this.#state.details),
      ],
      bar: [
        more && button(word("more"), () => this.#choose({ draft: more })),
        send && button(word("confirm"), this.#confirm, { class: "main confirm" }),
      ],
    });
  }

  /** Other pieces in the same place, and the formations and bodies of troops in this one's group. */
  #fellows(first) {
    if (!first.place) return [];
    const starts = this.#starts.filter((option) => option.place && !option.complete);
    const formations = new Set(this.#orders.scene.pieces.map(({ counter }) => counter.formation));
    const isBody = (option) =>
      first.group &&
      option.group === first.group &&
      (!option.piece || formations.has(option.piece));
    return starts.filter(
      (option) => option.draft !== first.draft && (option.place === first.place || isBody(option)),
    );
  }
}

const keyOf = (state) =>
  `draft ${state.ledger} ${state.sides.find((side) => side.is_mine && side.is_asked)?.id}`;
