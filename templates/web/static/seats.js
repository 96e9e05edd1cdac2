// Who is at the screen. With two people there are two links, and a curtain hangs between them.

import { ask, byId, word } from "./dom.js";

export class Seats {
  #at = 0;
  /** Whether the person at the screen has said who he is since the seat last changed. */
  #isConfirmed = false;

  constructor(tokens) {
    this.tokens = tokens;
    // Escape must not lift it.
    byId("curtain").addEventListener("cancel", (event) => event.preventDefault());
  }

  get token() {
    return this.tokens[this.#at];
  }

  get isShared() {
    return this.tokens.length > 1;
  }

  get mayBeWatched() {
    return this.isShared && !this.#isConfirmed;
  }

  /** Whether the game waits for the other person at this screen. */
  isOthersTurn(state) {
    const asked = state.sides.filter((side) => side.is_asked);
    const isNotAsked = asked.length > 0 && !asked.some((side) => side.is_mine);
    return this.isShared && !state.must_answer && (state.is_offering || isNotAsked);
  }

  change() {
    this.#at = (this.#at + 1) % this.tokens.length;
    this.#isConfirmed = false;
  }

  /** Call it before showing anything that the other person should not see. */
  async ensureAlone(state) {
    if (!this.mayBeWatched) return;
    const curtain = byId("curtain");
    const { title, player } = state.sides.find((side) => side.is_mine);
    curtain.querySelector("h2").textContent = word("handOver", title);
    curtain.querySelector("button").textContent = word("ready", `${player} (${title})`);
    curtain.querySelector("button").value = "yes";
    while (!this.#isConfirmed) this.#isConfirmed = (await ask(curtain)) === "yes";
  }
}
