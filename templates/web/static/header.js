// How the game stands: the bar at the top, with who is to play, and the Score panel.

import { button, byId, make, put, said, word } from "./dom.js";
import { inLivery } from "./panel.js";

export function showHeader(game) {
  const { state, seats, map } = game;
  document.title = `${state.headline} · ${state.title}`;
  if (byId("headline").textContent !== state.headline) put(byId("headline"), state.headline);
  put(byId("turn"), state.turn.split(" · ")[0] || state.title);
  put(byId("title"), state.turn && state.title);
  byId("app").classList.toggle("onlooker", state.is_onlooker);
  byId("app").classList.toggle("no-rules", !state.scene);
  put(
    byId("sides"),
    state.sides.map((side) => {
      const label = [make("b", {}, side.title), make("span", {}, side.player)];
      const attributes = {
        ...inLivery(map.ground?.liveries[side.id], "side", side.is_asked && "asked"),
        title: side.is_asked && word("toPlay"),
      };
      const canTake = seats.isShared && !side.is_mine;
      return canTake
        ? button(label, () => game.attempt(() => game.changeSeat()), attributes)
        : make("div", attributes, label);
    }),
  );
}

export function showScore({ state: { sides, tallies, standing }, map }) {
  const heads = sides.map(({ id, title }) =>
    make("th", { scope: "col" }, make("span", inLivery(map.ground.liveries[id], "swatch")), title),
  );
  const rows = Object.entries(tallies).map(([name, figures]) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, name),
      sides.map(({ id }) => make("td", {}, figures[id])),
    ),
  );
  put(byId("tallies"), make("tr", {}, make("td"), heads), rows);
  said(standing, byId("standing"));
}
