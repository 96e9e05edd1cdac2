// Stepping through what has happened, with the map as it stood after each step.

import { button, make, said, word } from "./dom.js";
import { fillPanel, inLivery } from "./panel.js";

export class News {
  #steps = [];
  #at = 0;

  /** `finished` is called when the reader has come to the end, or skipped it. */
  constructor(map, finished) {
    Object.assign(this, { map, finished });
  }

  get isOpen() {
    return this.#steps.length > 0;
  }

  async add({ before, steps }) {
    await this.map.prepare(before, ...steps.map((step) => step.scene));
    const told = steps.map((step, n) => ({ ...step, before: n ? steps[n - 1].scene : before }));
    const fresh = told.filter((step) => !step.is_foreseen);
    if (!fresh.length) return;
    if (!this.isOpen && fresh[0].before) this.map.show(fresh[0].before);
    this.#steps.push(...fresh);
    this.#go(this.#at);
  }

  back() {
    if (this.#at) this.#go(this.#at - 1);
  }

  #go(at) {
    const step = this.#steps[at];
    if (!step) {
      [this.#steps, this.#at] = [[], 0];
      return this.finished();
    }
    this.#at = at;
    const left = this.#steps.length - 1 - at;
    const [heading, ...moment] = step.heading.split(" · ");
    fillPanel({
      kind: "news",
      back: at > 0 && (() => this.back()),
      title: [
        step.side && make("span", inLivery(this.map.ground?.liveries[step.side], "swatch")),
        heading,
        " ",
        make("small", {}, moment.join(" · ")),
      ],
      aside: this.#steps.length > 1 && make("small", {}, word("step", at + 1, this.#steps.length)),
      body: said(step.html),
      bar: [
        left > 0 && button(word("skip"), () => this.#go(Infinity), { class: "skip" }),
        button(word(left ? "next" : "goOn"), () => this.#go(at + 1), { class: "main next" }),
      ],
    });
    if (!step.scene) return;
    this.map.show(step.scene);
    this.map.reveal(changes(step.before, step.scene));
  }
}

/** The places where something is new: battles first, then where pieces came, then where they left. */
function changes(before, after) {
  const marks = (scene) =>
    new Map(
      scene?.pieces.map(({ counter: { state, ...counter } }) => [
        JSON.stringify(counter),
        counter.place,
      ]),
    );
  const only = (these, those) =>
    [...these].filter(([mark]) => !those.has(mark)).map(([, place]) => place);
  const [was, is] = [marks(before), marks(after)];
  return [
    ...after.clashes.filter((place) => !before?.clashes.includes(place)),
    ...only(is, was),
    ...only(was, is),
  ];
}
