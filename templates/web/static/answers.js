// The referee's answers to commands, with their buttons, menus and files.

import { button, make, said } from "./dom.js";

/** Only these are shown. No SVG is among them, since one can hold a script. */
const PICTURES = {
  png: "image/png",
  jpg: "image/jpeg",
  jpeg: "image/jpeg",
  gif: "image/gif",
  webp: "image/webp",
};
const ANY_FILE = "application/octet-stream";

export function actionButtons(actions, press) {
  return actions.map((action) =>
    button(action.label, () => press(action), { class: action.main && "main" }),
  );
}

export function answerList(answers, press, game) {
  const chips = (actions) =>
    actions.length > 0 && make("div", { class: "chips" }, actionButtons(actions, press));
  return answers.map(({ html, actions, menus, files, moves }) =>
    make(
      "div",
      { class: "answer" },
      said(html),
      menus.map(({ title, items }) =>
        make(
          "details",
          { open: menus.length === 1 && "" },
          make("summary", {}, title),
          chips(items),
        ),
      ),
      chips(actions),
      files.map(({ name, content }) =>
        saver(name, () => Uint8Array.from(atob(content), (each) => each.charCodeAt(0)), game),
      ),
      moves.map((move) => moveFile(move, game)),
    ),
  );
}

function saver(name, bytes, game) {
  const save = async () => {
    const href = URL.createObjectURL(new Blob([await bytes()], { type: ANY_FILE }));
    make("a", { href, download: name }).click();
    URL.revokeObjectURL(href);
  };
  return make(
    "div",
    { class: "chips" },
    button(`⬇ ${name}`, () => game.attempt(save), { class: "file" }),
  );
}

let latest = {};

/** The latest picture is kept, so that it is fetched once however often the game moves on. */
function moveFile({ name, n }, game) {
  const fetchIt = () => game.ask("file", { n });
  const type = PICTURES[name.split(".").at(-1).toLowerCase()];
  if (type && latest.n !== n) {
    URL.revokeObjectURL(latest.picture?.src);
    const picture = make("img", { alt: name });
    latest = { n, picture };
    game.attempt(
      async () => (picture.src = URL.createObjectURL(new Blob([await fetchIt()], { type }))),
    );
  }
  return [type && latest.picture, saver(name, fetchIt, game)];
}
