// The map: draws a scene on its ground, and says what has been touched.

import { Camera } from "./camera.js";
import { layOutChart } from "./chart.js";
import { byId, emblem, isStill, make, put, shape } from "./dom.js";
import { layOutField } from "./field.js";
import { steer } from "./gestures.js";
import { DISC, lights, trails } from "./marks.js";

const UNLIT = { lit: [], origin: "", chosen: "", able: [], picked: null };
/** Scales: the least at which a place can be touched, and the one at which play begins. */
const CHART = { least: 0.6, most: 0.85 };
const FIELD = { least: 0.42, most: 0.62 };
const PRICE = / · (?:costs )?(\d+)(?: [A-Z]{2})?(?: ·|$)/;

export const namesOn = ({ counter, leaders = [] }) =>
  [counter.name, counter.leader, ...leaders.map(([name]) => name)].filter(Boolean);

export class MapView {
  /** Is given `{ piece, place, litPlace }`, of which any may be missing. */
  onTouch = () => {};
  ground;
  #grounds = new Map();
  #scene;
  #lights = UNLIT;
  #pieces = [];
  #isFresh = true;

  constructor(fetchGround) {
    this.fetchGround = fetchGround;
    this.camera = new Camera(byId("viewport"), byId("world"), () => this.#layOut());
    steer(byId("viewport"), this.camera, (event) => this.#touched(event));
    byId("zoom").addEventListener("click", ({ target }) => {
      const factor = Number(target.closest("button")?.dataset.zoom);
      if (factor) this.camera.zoom(factor);
      else if (factor === 0) this.camera.showAll();
    });
    byId("pieces").addEventListener("focusin", ({ target }) => {
      if (target.matches(":focus-visible")) this.reveal([this.#pieceOf(target).counter.place]);
    });
    document.fonts.addEventListener("loadingdone", () => this.#layOut());
  }

  /** Whether it shows a board other than the game's main one, such as a battle's. */
  get isAside() {
    return Boolean(this.#scene.board);
  }

  /** Fetches whatever ground these scenes need, so that `show` need not wait. */
  async prepare(...scenes) {
    for (const { board } of scenes.filter(Boolean)) {
      if (!this.#grounds.has(board)) this.#grounds.set(board, await this.fetchGround(board));
    }
  }

  show(scene, lights = {}) {
    const ground = this.#grounds.get(scene.board);
    const isSameBoard = ground === this.ground;
    const before = isSameBoard ? this.#standings() : new Map();
    this.#scene = scene;
    this.#lights = { ...UNLIT, ...lights };
    if (!isSameBoard) this.#lay(ground);
    this.#tint();
    this.#layOut();
    this.#slide(before);
  }

  /** Brings these places into sight. If they do not all fit, the first is kept. */
  reveal(places) {
    const { ground, camera } = this;
    const options = { ...this.#scales, atOnce: this.#isFresh };
    if (this.isAside) return camera.showAll();
    const points = places.map((id) => ground.places[id]?.at).filter(Boolean);
    camera.reveal(points, options);
    this.#isFresh &&= !points.length;
  }

  #lay(ground) {
    if (this.ground) this.ground.position = this.camera.position;
    this.ground = ground;
    byId("ground").innerHTML = ground.svg;
    const numbers = Object.values(ground.places)
      .filter((place) => place.number)
      .map(
        ({
          number: {
            text,
            size,
            points: [[x, y]],
          },
        }) => shape("text", { x, y, "font-size": size }, text),
      );
    byId("ground").firstElementChild.append(
      shape(
        "g",
        { class: "inside-border" },
        shape("g", { class: "held", "clip-path": ground.is_chart && "url(#ashore)" }),
      ),
      put(shape("g", { class: "numbers" }), numbers),
      shape("rect", { class: "dusk", width: ground.width, height: ground.height }),
    );
    byId("marks").setAttribute("viewBox", `0 0 ${ground.width} ${ground.height}`);
    this.camera.setBoard(ground.width, ground.height, ground.position);
  }

  /** The ground is slow to paint, so it is left alone unless some land has changed hands. */
  #tint() {
    const { lands, liveries } = this.ground;
    const [layer, held] = [byId("ground").querySelector(".held"), JSON.stringify(this.#scene.held)];
    if (layer.dataset.held === held) return;
    layer.dataset.held = held;
    put(
      layer,
      Object.entries(this.#scene.held).map(
        ([land, side]) =>
          lands[land] && shape("path", { d: lands[land], fill: liveries[side].tint }),
      ),
    );
  }

  #layOut() {
    if (!this.#scene) return;
    const [ground, scene, scale] = [this.ground, this.#scene, this.camera.laidOut];
    const { lit, origin, chosen, able, picked } = this.#lights;
    const focused = this.#pieceOf(document.activeElement);
    const wanted = new Set([origin, chosen, ...lit.map((option) => option.place)]);
    const { pieces, ties } = (ground.is_chart ? layOutChart : layOutField)(
      byId("pieces"),
      ground,
      scene,
      scale,
      this.#badges(),
      wanted,
    );
    byId("pieces").classList.toggle("choosing", lit.length > 0);
    this.#pieces = pieces;
    for (const { piece, element } of pieces) {
      const isAble = able.includes(piece);
      element.classList.toggle("able", isAble);
      element.classList.toggle("picked", Boolean(picked?.(piece)));
      element.classList.toggle("in-light", wanted.has(piece.counter.place));
      element.tabIndex = isAble ? 0 : -1;
      if (piece === focused) element.focus({ preventScroll: true });
    }
    byId("ground").classList.toggle("far", scale < (ground.is_chart ? 0.8 : 0.4));
    put(byId("marks"), lights(ground, this.#lights, scale), trails(ground, scene, scale), ties);
    byId("pieces").prepend(...this.#prices(scale));
  }

  /** On a field, counters hide the outlines of their places, so targets need a mark too. */
  #badges() {
    const { lit, chosen } = this.#lights;
    const badge = (kind, content) => (place) => ({
      place,
      element: make("span", { class: ["badge", kind], "aria-hidden": "true" }, content()),
    });
    const targets = new Set(
      this.ground.is_chart
        ? []
        : lit.filter((option) => option.is_hostile).map((option) => option.place),
    );
    return [
      ...this.#scene.clashes.map(badge("clash", () => emblem("clash"))),
      ...[...targets].map(badge("target", () => "⊕")),
      ...[chosen].map(badge("chosen", () => "✓")),
    ].filter(({ place }) => this.ground.places[place]);
  }

  /** The cost that a label gives, such as `3 MP` or `costs 2`, is lettered on its place. */
  #prices(scale) {
    const { places } = this.ground;
    const first = new Map(
      this.#lights.lit.toReversed().map(({ place, label }) => [place, label.match(PRICE)?.[1]]),
    );
    const isShown = ([id, price]) =>
      price && places[id]?.edge && !places[id].site && scale >= this.#scales.least;
    return [...first].filter(isShown).map(([id, price]) => {
      const [x, y] = places[id].at;
      return make(
        "span",
        { class: "price", style: { left: `${x * scale}px`, top: `${y * scale}px` } },
        price,
      );
    });
  }

  get #scales() {
    return this.ground.is_chart ? CHART : FIELD;
  }

  /** Where each named piece stands. */
  #standings() {
    const named = this.#pieces.filter(({ piece }) => namesOn(piece).length);
    return new Map(
      named.map(({ piece, element }) => [
        namesOn(piece)[0],
        {
          element,
          place: piece.counter.place,
          x: parseFloat(element.style.left),
          y: parseFloat(element.style.top),
        },
      ]),
    );
  }

  #slide(before) {
    for (const [name, now] of isStill() ? [] : this.#standings()) {
      const was = before.get(name);
      if (was && was.place !== now.place) {
        now.element.animate(
          { translate: [`${was.x - now.x}px ${was.y - now.y}px`, "0 0"] },
          { duration: 380, easing: "ease-out" },
        );
      }
    }
  }

  #pieceOf(target) {
    return this.#pieces.find(({ element }) => element.contains(target))?.piece;
  }

  #touched({ target, clientX, clientY, detail }) {
    if (!this.ground) return;
    const piece = this.#pieceOf(target);
    const lit = this.#lights.lit.map((option) => option.place);
    const point = this.camera.pointAt(clientX, clientY);
    const under = (places) => (detail ? this.#nearest(point, places) : undefined);
    const place = piece?.counter.place ?? under(Object.keys(this.ground.places));
    this.onTouch({ piece, place, litPlace: lit.includes(place) ? place : under(lit) });
  }

  /** The nearest of these places that is within a finger's reach, or else holds the point. */
  #nearest([x, y], ids) {
    const distance = (point) => Math.hypot(point[0] - x, point[1] - y);
    const reach = ({ at, edge }) =>
      Math.max(
        DISC / this.camera.scale,
        edge ? 0.9 * Math.hypot(edge[0][0] - at[0], edge[0][1] - at[1]) : 45,
      );
    const near = ids
      .map((id) => [id, this.ground.places[id]])
      .filter(([, place]) => place && distance(place.at) <= reach(place));
    return near.sort(([, a], [, b]) => distance(a.at) - distance(b.at))[0]?.[0];
  }
}
