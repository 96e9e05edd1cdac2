// Shows one part of the page, and one turn, at a time. With no script they all follow in order.

const parts = [...document.querySelectorAll("main > section")];
const leaves = [...document.querySelectorAll("article")];
const tabs = document.querySelector(".tabs");
let shown = 0, wantsCloseUp = matchMedia("(max-width: 40rem)").matches;

const recordOf = (index) => leaves[index].querySelector("details");
const turnsMap = () => leaves[shown].querySelector(":scope > .map");

function showPart(part) {
  for (const each of parts) each.classList.toggle("shown", each === part);
  for (const tab of tabs.children) tab.setAttribute("aria-current", tab.hash === `#${part.id}`);
}

function showLeaf(index) {
  leaves[shown].classList.remove("shown");
  leaves[(shown = index)].classList.add("shown");
  byId("slider").value = byId("contents").selectedIndex = index;
  byId("slider").setAttribute("aria-valuetext", byId("contents").value);
  byId("earlier").disabled = index === 0;
  byId("later").disabled = index === leaves.length - 1;
  if (turnsMap()) frame(turnsMap(), wantsCloseUp);
  showZoom();
  frameBattles();
}

// A map can be framed only while it is laid out.
function frameBattles() {
  for (const map of leaves[shown].querySelectorAll("details[open] .located")) frame(map, true);
}

function showZoom() {
  byId("zoom")?.setAttribute("aria-pressed", Boolean(turnsMap() && isClose(turnsMap())));
}

// The address names what is shown, so that it can be passed on. The history also has the place
// that the reader had reached there, for Back, Forward and a reload.
function follow() {
  const target = byId(location.hash.slice(1)), place = history.state;
  const leaf = target ? leaves.indexOf(target.closest("article")) : 0;
  const index = leaf < 0 ? shown : leaf, record = target?.closest("details");
  if (record) record.open = true;
  if (place && leaf >= 0 && recordOf(index)) recordOf(index).open = place.open;
  document.querySelector(".sought")?.classList.remove("sought");
  target?.classList.add("sought");
  showPart(target?.closest("section") ?? parts[0]);
  showLeaf(index);
  if (place) scrollTo(0, place.y);
  else if (record) target.scrollIntoView();
  else rewind();
  if (record) Object.assign(target, { tabIndex: -1 }).focus({ preventScroll: true });
}

function remember() {
  history.replaceState({ y: scrollY, open: Boolean(recordOf(shown)?.open) }, "");
}

function rewind() {
  scrollTo(0, Math.min(scrollY, document.querySelector("header").offsetHeight));
}

// A reader who has opened one turn's orders is given the next turn's open too.
function step(index) {
  if (!leaves[index]) return;
  if ([shown, index].every((each) => leaves[each].matches(".turn") && recordOf(each))) {
    recordOf(index).open = recordOf(shown).open;
  }
  showLeaf(index);
  rewind();
}

// Steps share one place in the history, after the place from which the first was taken.
// Browsers limit how fast a page may change its address, so a slider tells it only when let go.
let isStepping = false;
function mark() {
  history[isStepping ? "replaceState" : "pushState"](null, "", `#${leaves[shown].id}`);
  isStepping = true;
}

function go(index) {
  if (!leaves[index]) return;
  if (!isStepping) remember();
  step(index);
  mark();
}

byId("earlier").onclick = () => go(shown - 1);
byId("later").onclick = () => go(shown + 1);
byId("slider").oninput = ({ target }) => step(Number(target.value));
byId("slider").onchange = mark;
byId("contents").onchange = ({ target }) => go(target.selectedIndex);
byId("zoom")?.addEventListener("click", () => turnsMap() && toggle(turnsMap()));

addEventListener("zoom", ({ target }) => {
  if (target === turnsMap()) wantsCloseUp = isClose(target);
  showZoom();
});
addEventListener("toggle", frameBattles, { capture: true });

// In a close-up that has the focus, the same keys move the map.
addEventListener("keydown", (event) => {
  const to = { ArrowLeft: shown - 1, ArrowRight: shown + 1, Home: 0, End: leaves.length - 1 }[event.key];
  const taken = event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input, .close .window");
  if (to === undefined || taken || !parts[0].matches(".shown")) return;
  event.preventDefault();
  go(to);
});

// The page scrolls itself: left to the browser, a link would jump before its target is shown.
addEventListener("click", (event) => {
  const address = event.target.closest("a")?.getAttribute("href");
  if (!address || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  remember();
  history.pushState(null, "", address === "#story" ? `#${leaves[shown].id}` : address);
  arrive();
});

let settling;
addEventListener("scroll", () => {
  clearTimeout(settling);
  settling = setTimeout(remember, 400);
});

function arrive() {
  clearTimeout(settling);
  isStepping = false;
  follow();
}
addEventListener("popstate", arrive);

history.scrollRestoration = "manual";
document.body.classList.add("stepped");
byId("stepper").hidden = leaves.length < 2;
follow();
