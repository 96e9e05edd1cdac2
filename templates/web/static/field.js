// A battlefield's counters, which stand where the server has put them and grow with the map.

import { emblem, make } from "./dom.js";

/** In the board's units: a full-sized counter, the height of one in a crowd, and a facing's wedge. */
const FULL = 92;
const STRIP = 58;
const WEDGE = 9;

export function layOutField(layer, ground, scene, scale, badges) {
  // A counter that has not changed stays in the page: there are too many to draw at each touch.
  const standing = new Map([...layer.children].map((element) => [element.dataset.look, element]));
  const pieces = scene.pieces.map((piece) => {
    const look = JSON.stringify([piece, scale]);
    const element = standing.get(look) ?? unit(piece, ground, scale);
    if (!element.dataset.look) element.dataset.look = look;
    return { piece, element };
  });
  layer.classList.remove("small");
  for (const { place, element } of badges) {
    const { at, edge } = ground.places[place];
    const [x, y] = edge?.[1] ?? at;
    Object.assign(element.style, {
      left: `${x * scale - 4}px`,
      top: `${y * scale + 4}px`,
      translate: "-50% -50%",
    });
  }
  const wanted = new Set([...pieces, ...badges].map(({ element }) => element));
  for (const element of [...layer.children]) if (!wanted.has(element)) element.remove();
  layer.append(...[...wanted].filter((element) => !element.isConnected));
  return { pieces, ties: [] };
}

function unit({ counter, box, band }, ground, scale) {
  const { colour, shape } = ground.liveries[counter.side];
  const inset = (way) => 2 + (counter.facing === way ? WEDGE : 0);
  const [left, top] = [box[0] + inset("west"), box[1] + inset("north")];
  const [width, height] = [box[2] - inset("east") - left, box[3] - inset("south") - top];
  const isLeader = counter.kind === "leader";
  const isStrip = !isLeader && height < STRIP && width > 1.3 * height;
  const share = isLeader
    ? Math.min(
        height / 20,
        width / (8.6 * counter.leader.length + 11 * (counter.rating ?? 0) + 14),
        1.6,
      )
    : isStrip
      ? Math.min(height / 32, 1)
      : Math.min(width, height * 1.12) / FULL;
  const pixels = (length) => `${length * scale}px`;
  const spoken = [
    counter.side,
    counter.name || counter.leader,
    counter.grade,
    counter.kind,
    counter.state,
    counter.place,
  ];
  return make(
    "button",
    {
      class: [
        "piece unit",
        shape,
        counter.state?.replaceAll(" ", "-"),
        isLeader && "leader",
        isStrip && "strip",
        !counter.strength && "plain",
      ],
      style: {
        "--colour": colour,
        "--band": band,
        left: pixels(left),
        top: pixels(top),
        width: pixels(width),
        height: pixels(height),
        "font-size": pixels(10 * share),
      },
      "data-facing": counter.facing,
      "aria-label": spoken.filter(Boolean).join(", "),
    },
    isLeader ? leader(counter) : troops(counter),
  );
}

function leader({ leader, rating = 0 }) {
  return [make("span", {}, leader), make("span", { class: "stars" }, "★".repeat(rating))];
}

function troops({ name, grade, kind, strength, morale, steps = 0, full_steps: full = 0 }) {
  return [
    make("span", { class: "band" }, name || grade),
    emblem(kind),
    strength > 0 && make("span", { class: "figures" }, strength, make("small", {}, morale)),
    make(
      "span",
      { class: "steps" },
      Array.from({ length: full }, (_, step) => make("i", { class: step >= steps && "lost" })),
    ),
  ];
}
