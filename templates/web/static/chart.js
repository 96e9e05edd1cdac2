// A campaign map's counters and names. They keep their size at any zoom, so each time that it
// changes they claim their space again, the most important first.

import { emblem, make, put, shape, word } from "./dom.js";

/** Below these scales counters are one line high, and then only the main forces are shown. */
const SMALL = 0.55;
const TINY = 0.3;
const AROUND = [
  [0, -1],
  [0, 1],
  [-1, 0],
  [1, 0],
  [-0.8, -0.9],
  [0.8, -0.9],
  [-0.8, 0.9],
  [0.8, 0.9],
];
const BESIDE = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
  [0.9, 0.8],
  [-0.9, 0.8],
  [0.9, -0.8],
  [-0.9, -0.8],
];
const GAPS = [1, 9, 18, 30, 44, 60, 80];

/** Fills `layer`. Gives the pieces' elements, and lines that tie strays to their places. */
export function layOutChart(layer, ground, scene, scale, badges, wanted) {
  const onScreen = ([x, y]) => [x * scale, y * scale];
  const paint = (side) => ({ "--colour": ground.liveries[side]?.colour });
  const sites = Object.entries(ground.places).filter(([, place]) => place.site);
  const homes = new Map(sites.map(([id, { site }]) => [id, site.at]));
  const home = (id) => onScreen(homes.get(id) ?? ground.places[id].at);

  const symbols = new Map(
    sites.map(([id, { site }]) => [id, symbol(site, scene.flags[id], ground, scale)]),
  );
  const pieces = scene.pieces
    .filter((piece) => scale >= TINY || piece.leaders?.length || piece.counter.strength > 4)
    .map((piece) => ({ piece, element: force(piece, ground) }));
  const names = sites
    .filter(([id, { site }]) => scale >= TINY || site.rank > 2 || wanted.has(id))
    .sort(
      ([a, one], [b, other]) => wanted.has(b) - wanted.has(a) || other.site.rank - one.site.rank,
    )
    .map(([id, { site }]) => [
      id,
      make(
        "span",
        {
          class: ["name", site.rank === 3 && "great"],
          style: paint(scene.flags[id]?.side),
          "aria-hidden": "true",
        },
        site.name,
        site.note && make("small", {}, site.note),
      ),
    ]);
  const lettering = (scale >= TINY ? ground.lettering : []).map((each) => [
    each,
    letters(each, scale),
  ]);

  layer.className = scale < SMALL ? "small" : "";
  put(
    layer,
    lettering.map(([, element]) => element),
    [...symbols.values()],
    names.map(([, element]) => element),
    [...pieces, ...badges].map(({ element }) => element),
  );
  const space = new Space(layer);

  for (const [id, element] of symbols) space.put(element, home(id));
  const sizeAt = (id) => (symbols.has(id) ? space.sizes.get(symbols.get(id)) : [0, 0]);
  const ties = [];
  const putNear = ({ place, element }) => {
    const tries = [
      home(place),
      ...GAPS.flatMap((gap) => space.around(element, home(place), sizeAt(place), AROUND, gap)),
    ];
    return space.claim(element, tries) ?? space.put(element, home(place));
  };
  const stand = ({ piece: { counter }, element }) => {
    const centre = putNear({ place: counter.place, element });
    const [[x1, y1], [x2, y2]] = [home(counter.place), centre].map((point) =>
      point.map((length) => length / scale),
    );
    ties.push(
      shape("line", { class: "tie", x1, y1, x2, y2, stroke: ground.liveries[counter.side].colour }),
    );
  };
  const letter = ([id, element]) => {
    const tries = [2, 7].flatMap((gap) => space.around(element, home(id), sizeAt(id), BESIDE, gap));
    if (!space.claim(element, tries)) element.remove();
  };
  const isLed = ({ piece }) => piece.leaders?.length;
  const isNeeded = ([id]) => scale >= SMALL || wanted.has(id);
  pieces.filter(isLed).forEach(stand);
  names.filter(isNeeded).forEach(letter);
  badges.forEach(putNear);
  pieces.filter((each) => !isLed(each)).forEach(stand);
  names.filter((each) => !isNeeded(each)).forEach(letter);
  for (const [{ label }, element] of lettering) {
    if (!space.claim(element, label.points.map(onScreen))) element.remove();
  }
  return { pieces, ties };
}

class Space {
  #taken = [];

  /** Everything is measured before anything moves, so that the browser lays it out once. */
  constructor(layer) {
    this.sizes = new Map(
      [...layer.children].map((each) => [each, [each.offsetWidth, each.offsetHeight]]),
    );
  }

  around(element, [x, y], [wide, high], ways, gap) {
    const [width, height] = this.sizes.get(element);
    return ways.map(([across, down]) => [
      x + across * ((wide + width) / 2 + gap),
      y + down * ((high + height) / 2 + gap),
    ]);
  }

  /** Puts it at the first of these centres that is free, and gives that. */
  claim(element, centres) {
    const [width, height] = this.sizes.get(element);
    const isFree = ([x, y]) =>
      this.#taken.every(
        (box) =>
          Math.abs(box.x - x) * 2 >= box.width + width ||
          Math.abs(box.y - y) * 2 >= box.height + height,
      );
    const centre = centres.find(isFree);
    return centre && this.put(element, centre);
  }

  put(element, [x, y]) {
    const [width, height] = this.sizes.get(element);
    this.#taken.push({ x, y, width: width + 1, height: height + 1 });
    element.style.left = `${Math.round(x - width / 2)}px`;
    element.style.top = `${Math.round(y - height / 2)}px`;
    return [x, y];
  }
}

function symbol(site, flag, ground, scale) {
  const livery = ground.liveries[flag?.side];
  const size = Math.round(
    (9 + 4 * site.rank + 2 * site.chief) * Math.min(Math.max(scale * 1.3, 0.55), 1.1),
  );
  const mark = scale >= SMALL && [null, null, emblem("garrison"), "★"][site.rank];
  return make(
    "span",
    {
      class: [
        "site",
        livery?.shape ?? "neutral",
        site.chief && scale >= TINY && "chief",
        flag?.besieged && "besieged",
      ],
      style: { "--size": size, "--colour": livery?.colour },
      "aria-hidden": "true",
    },
    mark,
  );
}

function force({ counter: { side, kind, strength, place }, leaders = [] }, ground) {
  const { colour, shape } = ground.liveries[side];
  const stars = (rating) => rating > 0 && make("span", { class: "stars" }, "★".repeat(rating));
  const [[commander, rating] = [], ...staff] = leaders;
  const spoken = [
    side,
    ...leaders.map(([name]) => name),
    strength || "",
    kind === "garrison" ? word("inside") : kind,
    ground.places[place].site?.name ?? place,
  ];
  return make(
    "button",
    {
      class: ["piece force", kind, shape],
      style: { "--colour": colour },
      "aria-label": spoken.filter(Boolean).join(", "),
    },
    commander && make("span", {}, commander, !strength && stars(rating)),
    (strength > 0 || !commander) &&
      make("span", { class: "figure" }, emblem(kind), strength, stars(rating)),
    staff.map(([name, rating]) => make("span", { class: "staff" }, name, stars(rating))),
  );
}

function letters({ kind, label, value }, scale) {
  const size = kind !== "cost" && `${Math.max(Math.min(label.size * scale, 26), 12)}px`;
  return make(
    "span",
    { class: kind, style: { "font-size": size }, "aria-hidden": "true" },
    label.text,
    value !== null && make("small", {}, value),
  );
}
