// What is drawn between the ground and the counters: lights, and the trails of moves.

import { shape } from "./dom.js";

/** On the screen: the radius of a light round a place with no outline, and an arrow's head. */
export const DISC = 23;
const HEAD = 15;

export function lights(ground, { lit, origin, chosen }, scale) {
  if (!lit.length && !chosen) return [];
  const kinds = new Map(
    lit.map((option) => [option.place, option.is_hostile ? "hostile" : "open"]),
  );
  kinds.set(origin, "origin").set(chosen, "chosen");
  const shown = [...kinds].filter(([place]) => ground.places[place]);
  const outline = (place) => edgeOf(ground.places[place], scale);
  const shade = `M0 0H${ground.width}V${ground.height}H0Z${shown.map(([place]) => outline(place)).join("")}`;
  const plainFirst = shown.sort(([, a], [, b]) => (b === "open") - (a === "open"));
  return [
    shape("path", { class: "shade", d: shade }),
    plainFirst.map(([place, kind]) =>
      shape(
        "path",
        {
          class: ["lit", kind, !ground.places[place].edge && "disc"],
          "data-place": place,
          d: outline(place),
        },
        shape("title", {}, lit.find((option) => option.place === place)?.label),
      ),
    ),
  ];
}

function edgeOf({ at: [x, y], edge }, scale) {
  if (edge) return `M${edge.join(" ")}Z`;
  const r = Math.min(DISC / scale, 42);
  return `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;
}

export function trails(ground, scene, scale) {
  // An arrow stops short, so that its head is not under what it points at.
  const gap = ground.is_chart ? 9 / scale : 50;
  const drawn = scene.trails
    .map((trail) => {
      const whole = shortened(trail.points, gap);
      return { ...trail, shaft: shortened(whole, HEAD / scale), tip: whole.at(-1) };
    })
    .filter(({ shaft, tip }) => shaft.at(-1) !== tip);
  return [
    drawn.map(({ kind, shaft }) =>
      shape("polyline", { class: ["trail rim", kind], points: shaft.join(" ") }),
    ),
    drawn.map(({ side, kind, shaft, tip }) => {
      const { colour } = ground.liveries[side];
      const [x, y] = shaft.at(-1);
      const [across, down] = [(tip[1] - y) * 0.62, (x - tip[0]) * 0.62];
      return [
        shape("polygon", {
          class: "head",
          fill: colour,
          points: [tip, [x + across, y + down], [x - across, y - down]].join(" "),
        }),
        shape("polyline", { class: ["trail", kind], stroke: colour, points: shaft.join(" ") }),
      ];
    }),
  ];
}

function shortened(points, length) {
  const kept = [...points];
  while (kept.length > 1) {
    const [[x0, y0], [x1, y1]] = kept.slice(-2);
    const last = Math.hypot(x1 - x0, y1 - y0);
    kept.pop();
    if (last > length)
      return [...kept, [x1 + ((x0 - x1) * length) / last, y1 + ((y0 - y1) * length) / last]];
    length -= last;
  }
  return kept;
}
