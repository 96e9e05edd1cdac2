// The Play panel's frame, which orders, news and waiting take turns to fill.

import { button, byId, make, put, word } from "./dom.js";

export function fillPanel({ kind, back, title, aside, body, bar }) {
  const panel = byId("play");
  const hadFocus =
    panel.contains(document.activeElement) || byId("pieces").contains(document.activeElement);
  const wasMain =
    document.activeElement?.matches("#play .bar .main") && panel.dataset.kind === kind;
  const heading = make("h2", { tabindex: -1 }, title);
  panel.dataset.kind = kind;
  put(
    panel,
    make(
      "header",
      {},
      back && button("", back, { class: "back", "aria-label": word("back") }),
      heading,
      aside,
    ),
    make("div", { class: "scroll" }, body),
    make("div", { class: "bar" }, bar),
  );
  // The button that was pressed is gone, and the keyboard must not be sent back to the top.
  if (hadFocus)
    ((wasMain && panel.querySelector(".bar .main")) || heading).focus({ preventScroll: true });
}

/** Attributes that give an element a side's colour and shape. */
export function inLivery(livery, ...classes) {
  return { class: [...classes, livery?.shape], style: { "--colour": livery?.colour } };
}
