// The referee's answers to commands, with their buttons, menus and files.

import { button, make, said } from "./dom.js";

export function actionButtons(actions, press) {
  return actions.map((action) => button(action.label, () => press(action), { class: action.main && "main" }));
}

export function answerList(answers, press) {
  const chips = (actions) => actions.length > 0 && make("div", { class: "chips" }, actionButtons(actions, press));
  return answers.map(({ html, actions, menus, files }) => make("div", { class: "answer" },
    said(html),
    files.map(download),
    menus.map(({ title, items }) => make("details", { open: menus.length === 1 && "" }, make("summary", {}, title), chips(items))),
    chips(actions)));
}

/** Always as a download, and never as a page, since a player may have sent it. */
function download({ name, content }) {
  const bytes = Uint8Array.from(atob(content), (character) => character.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  return make("a", { href, download: name }, `📎 ${name}`);
}
