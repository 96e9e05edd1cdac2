// Starts the board, and follows the game for as long as the page is in sight.

import { Desk } from "./desk.js";
import { byId } from "./dom.js";
import { Game } from "./game.js";
import { Seats } from "./seats.js";
import { tokensIn } from "./server.js";

const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 8_000;
/** Longer than the server ever keeps a request waiting. */
const SILENCE = 40_000;

const game = new Game(new Seats(tokensIn(location)));
const desk = (game.desk = new Desk(game));

game.map.onTouch = (touch) => {
  const { piece, place } = touch;
  if (game.orders.isOpen && game.orders.touch(touch)) return desk.open("play");
  // Only the main board's places have descriptions.
  if (!place || game.map.isAside) return desk.card();
  game.attempt(() => desk.describe(piece?.counter.name || place));
};

addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || document.querySelector("dialog[open]")) return;
  if (!byId("card").hidden) desk.card();
  else (game.news.isOpen ? game.news : game.orders).back();
});
addEventListener("hashchange", () => location.reload());

const visibilityChange = () =>
  new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));

async function follow() {
  let [pause, isCurrent, waiting] = [FIRST_PAUSE, false, undefined];
  // A browser allows a site only a few connections, so a hidden tab gives up its own.
  document.addEventListener("visibilitychange", () => waiting?.abort());
  while (!byId("ended").open) {
    if (document.hidden && game.state) await visibilityChange();
    waiting = new AbortController();
    const silence = setTimeout(() => waiting.abort(), SILENCE);
    try {
      if (isCurrent)
        isCurrent =
          (await game.ask("wait", { after: game.state.n }, waiting.signal)).n === game.state.n;
      if (!isCurrent) await game.busy(() => game.refresh());
      [pause, isCurrent] = [FIRST_PAUSE, true];
    } catch (error) {
      isCurrent = false;
      if (waiting.signal.aborted) continue;
      game.report(error);
      await new Promise((resolve) => setTimeout(resolve, pause));
      pause = Math.min(2 * pause, LONGEST_PAUSE);
    } finally {
      clearTimeout(silence);
    }
  }
}

follow();
