// The bar at the top: the turn, the sides, and who is to play.

import { button, byId, make, put, word } from "./dom.js";
import { inLivery } from "./panel.js";

export function showHeader(game) {
  const { state, seats, map } = game;
  document.title = `${state.headline} · ${state.title}`;
  put(byId("turn"), state.turn.split(" · ")[0] || state.title);
  put(byId("title"), state.turn && state.title);
  byId("app").classList.toggle("onlooker", state.is_onlooker);
  byId("app").classList.toggle("no-rules", !state.scene);
  put(byId("sides"), state.sides.map((side) => {
    const label = [make("b", {}, side.title), make("span", {}, side.player)];
    const attributes = { ...inLivery(map.ground?.liveries[side.id], "side", side.is_asked && "asked"), title: side.is_asked && word("toPlay") };
    const canTake = seats.isShared && !side.is_mine;
    return canTake ? button(label, () => game.attempt(() => game.changeSeat()), attributes) : make("div", attributes, label);
  }));
}
