// Which part of the board is in sight. While it moves the picture is only stretched, and once it
// rests the board is laid out again at the new scale, so that it is both smooth and sharp.

import { isStill } from "./dom.js";

const CLOSEST = 3;
const GLIDE = 380;
const REST = 140;
const MARGIN = 56;

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Camera {
  x = 0;
  y = 0;
  scale = 1;
  /** The scale at which the board was last laid out. */
  laidOut = 1;
  #size = [1, 1];
  #resting;
  #gliding;

  constructor(viewport, world, layOut) {
    Object.assign(this, { viewport, world, layOut });
    new ResizeObserver(() => this.#apply()).observe(viewport);
  }

  /** Begins on a board of this size, at a position that `position` gave earlier if there is one. */
  setBoard(width, height, position) {
    this.#size = [width, height];
    cancelAnimationFrame(this.#gliding);
    Object.assign(this, position ?? this.#framing(this.corners, 0, CLOSEST, 0));
    this.#rest();
  }

  get position() {
    return { x: this.x, y: this.y, scale: this.scale };
  }

  get corners() {
    return [[0, 0], this.#size];
  }

  /** The board's point under a point of the screen. */
  pointAt(clientX, clientY) {
    const { left, top } = this.viewport.getBoundingClientRect();
    return [(clientX - left - this.x) / this.scale, (clientY - top - this.y) / this.scale];
  }

  pan(across, down) {
    cancelAnimationFrame(this.#gliding);
    this.x += across;
    this.y += down;
    this.#apply();
  }

  /** About a point of the screen, or else the middle. */
  zoom(factor, clientX, clientY) {
    const box = this.viewport.getBoundingClientRect();
    const [x, y] = this.pointAt(
      clientX ?? box.left + box.width / 2,
      clientY ?? box.top + box.height / 2,
    );
    const scale = clamp(this.scale * factor, Math.min(this.#farthest, this.scale), CLOSEST);
    const change = this.scale - scale;
    this.scale = scale;
    this.pan(x * change, y * change);
  }

  showAll() {
    this.#glide(this.#framing(this.corners, 0, CLOSEST, 0));
  }

  /** Brings points into sight, moving as little as it can. If they do not all fit, the first does. */
  reveal(points, { least, most, atOnce = false }) {
    const margin = Math.min(MARGIN, this.#window[1] / 4);
    if (!points.length) return;
    const isLegible = this.scale >= least - 0.01;
    if (isLegible && points.every((point) => this.#shows(point, margin))) return;
    const to = this.#framing(points, least, isLegible ? this.scale : most, margin);
    const [width, height] = this.#window;
    const [x, y] = points[0].map((length) => length * to.scale);
    const inset = Math.min(2 * margin, height / 2, width / 2);
    to.x = clamp(to.x, inset - x, width - inset - x);
    to.y = clamp(to.y, inset - y, height - inset - y);
    this.#glide(to, atOnce);
  }

  get #window() {
    return [this.viewport.clientWidth, this.viewport.clientHeight];
  }

  get #farthest() {
    return Math.min(...this.#window.map((length, axis) => length / this.#size[axis]));
  }

  #shows([x, y], margin) {
    const at = [x * this.scale + this.x, y * this.scale + this.y];
    return this.#window.every(
      (length, axis) => at[axis] >= margin - 1 && at[axis] <= length - margin + 1,
    );
  }

  #framing(points, least, most, margin) {
    const spans = [0, 1]
      .map((axis) => points.map((point) => point[axis]))
      .map((all) => [Math.min(...all), Math.max(...all)]);
    const fits = spans.map(
      ([low, high], axis) => (this.#window[axis] - 2 * margin) / Math.max(high - low, 1),
    );
    const scale = Math.max(clamp(Math.min(...fits), least, most), this.#farthest, 0.05);
    const [x, y] = spans.map(
      ([low, high], axis) => this.#window[axis] / 2 - ((low + high) / 2) * scale,
    );
    return { x, y, scale };
  }

  #glide(to, atOnce = false) {
    cancelAnimationFrame(this.#gliding);
    const from = this.position;
    const began = performance.now();
    const move = () => {
      const share = atOnce || isStill() ? 1 : Math.min((performance.now() - began) / GLIDE, 1);
      for (const key in from)
        this[key] = from[key] + (to[key] - from[key]) * (1 - (1 - share) ** 3);
      if (share === 1) return this.#rest();
      this.#apply();
      this.#gliding = requestAnimationFrame(move);
    };
    move();
  }

  #apply() {
    // A board that is smaller than the window stays inside it, and a larger one leaves no gap.
    [this.x, this.y] = [this.x, this.y].map((offset, axis) => {
      const spare = this.#window[axis] - this.#size[axis] * this.scale;
      return clamp(offset, Math.min(spare, 0), Math.max(spare, 0));
    });
    const stretch = this.scale / this.laidOut;
    this.world.style.transform = `translate(${Math.round(this.x)}px, ${Math.round(this.y)}px) scale(${stretch})`;
    clearTimeout(this.#resting);
    if (stretch !== 1) this.#resting = setTimeout(() => this.#rest(), REST);
  }

  #rest() {
    const hasZoomed = this.laidOut !== this.scale;
    const { style } = this.world;
    this.laidOut = this.scale;
    [style.width, style.height] = this.#size.map((length) => `${length * this.scale}px`);
    style.setProperty("--px", 1 / this.scale);
    this.#apply();
    if (hasZoomed) this.layOut();
  }
}
