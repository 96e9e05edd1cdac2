// The list of games, and the forms that begin one.

import { button, byId, make, put, said, word } from "./dom.js";
import { lasting } from "./memory.js";
import { request, tokensIn } from "./server.js";

function takeKey() {
  if (!location.hash) return;
  // It is kept for the way back from a board, and taken out of the address bar.
  lasting.set("key", tokensIn(location)[0]);
  history.replaceState(null, "", location.pathname);
}

async function send(name, body) {
  const trouble = byId("trouble");
  try {
    const answer = await request(lasting.get("key") ?? "", name, body);
    trouble.hidden = true;
    return answer;
  } catch (error) {
    if (error.html) said(error.html, trouble);
    else put(trouble, word("failed"));
    document.querySelector("dialog[open]")?.close();
    trouble.hidden = false;
    trouble.scrollIntoView();
  }
}

async function goTo(name, body) {
  const answer = await send(name, body);
  if (answer) location.assign(answer.address);
}

async function list() {
  takeKey();
  const games = (await send("games")) ?? [];
  const rows = games.map((game) => {
    const lines = [
      make("b", {}, game.title),
      `${game.turn} · ${game.standing}`,
      make("small", {}, game.players),
    ];
    return make(
      "li",
      {},
      button(lines, () => goTo("open", { ledger: game.ledger }), { class: game.is_open && "open" }),
    );
  });
  put(byId("yours").querySelector("ul"), rows);
  byId("yours").hidden = !games.length;
}

async function begin(event) {
  event.preventDefault();
  const { target: form, submitter } = event;
  const chosen = new FormData(form);
  const name = (field) => chosen.get(field).trim() || form.elements[field].placeholder;
  submitter.disabled = true;
  await goTo("new", {
    ...form.dataset,
    side: chosen.get("side"),
    options: chosen.getAll("options"),
    name: name("name"),
    friend: chosen.get("against") === "friend" ? name("friend") : null,
    easy: chosen.get("against") === "easy",
  });
}

addEventListener("click", ({ target }) => {
  const dialog = byId(target.closest("[data-opens]")?.dataset.opens);
  if (dialog) {
    dialog.querySelector(".main").disabled = false;
    dialog.showModal();
  }
  target.closest("[data-closes]")?.closest("dialog").close();
});
addEventListener("submit", begin);
addEventListener("hashchange", list);
addEventListener("pageshow", () => {
  document.querySelector("dialog[open]")?.close();
  list();
});
