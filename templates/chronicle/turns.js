// Shows one part of the page, and one turn, at a time. With no script they all follow in order.

const parts = [...document.querySelectorAll("main > section")];
const leaves = [...document.querySelectorAll("article")];
const tabs = document.querySelector(".tabs");
let shown = 0;

function showPart(part) {
  for (const each of parts) each.classList.toggle("shown", each === part);
  for (const tab of tabs.children) tab.setAttribute("aria-current", tab.hash === `#${part.id}`);
}

function showLeaf(index) {
  const reading = leaves[shown].querySelector("details");
  const record = leaves[index].querySelector("details");
  if (reading && record && leaves[shown].matches(".turn") && leaves[index].matches(".turn")) {
    record.open = reading.open;
  }
  leaves[shown].classList.remove("shown");
  leaves[(shown = index)].classList.add("shown");
  byId("slider").value = byId("contents").selectedIndex = index;
  byId("slider").setAttribute("aria-valuetext", byId("contents").value);
  byId("earlier").disabled = index === 0;
  byId("later").disabled = index === leaves.length - 1;
  frame();
}

// The address always names what is shown, so that it can be passed on.
function follow() {
  const target = byId(location.hash.slice(1));
  showPart(target?.closest("section") ?? parts[0]);
  showLeaf(target?.closest("article") ? leaves.indexOf(target.closest("article")) : shown);
  if (target?.closest("details")) {
    target.closest("details").open = true;
    target.scrollIntoView();
  } else if (target) {
    rewind();
  }
}

function rewind() {
  scrollTo(0, Math.min(scrollY, document.querySelector("header").offsetHeight));
}

function step(index) {
  if (!leaves[index]) return;
  showLeaf(index);
  rewind();
}

// Browsers limit how fast a page may change its address, so a slider tells it only when let go.
function mark() {
  history.replaceState(null, "", `#${leaves[shown].id}`);
}

function go(index) {
  step(index);
  mark();
}

// A close-up is the whole map, enlarged in a window that can be dragged about.
function frame(at) {
  const map = leaves[shown].querySelector(":scope > .map");
  if (!map) return;
  const close = byId("zoom").getAttribute("aria-pressed") === "true";
  const pane = map.firstElementChild, sheet = pane.firstElementChild;
  const { width, height } = sheet.viewBox.baseVal;
  const [left, top, right, bottom] = map.dataset.focus.split(" ").map(Number);
  const scale = Math.min(1, pane.clientWidth / (right - left) / 1.15);
  map.classList.toggle("close", close && scale * width > pane.clientWidth);
  sheet.style.setProperty("--enlarged", `${scale * width}px`);
  const [x, y] = at ? [at[0] * width, at[1] * height] : [(left + right) / 2, (top + bottom) / 2];
  pane.scrollTo(x * scale - pane.clientWidth / 2, y * scale - pane.clientHeight / 2);
}

function zoom(at) {
  byId("zoom").setAttribute("aria-pressed", byId("zoom").getAttribute("aria-pressed") !== "true");
  frame(at);
}

byId("earlier").onclick = () => go(shown - 1);
byId("later").onclick = () => go(shown + 1);
byId("slider").oninput = ({ target }) => step(Number(target.value));
byId("slider").onchange = mark;
byId("contents").onchange = ({ target }) => go(target.selectedIndex);
byId("zoom")?.addEventListener("click", () => zoom());
byId("zoom")?.setAttribute("aria-pressed", matchMedia("(max-width: 40rem)").matches);

for (const sheet of document.querySelectorAll("article > .map svg")) {
  sheet.onclick = ({ clientX, clientY }) => {
    const { x, y, width, height } = sheet.getBoundingClientRect();
    zoom([(clientX - x) / width, (clientY - y) / height]);
  };
}

addEventListener("keydown", (event) => {
  const to = { ArrowLeft: shown - 1, ArrowRight: shown + 1, Home: 0, End: leaves.length - 1 }[event.key];
  const taken = event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input");
  if (to === undefined || taken || !parts[0].matches(".shown")) return;
  event.preventDefault();
  go(to);
});

// The page scrolls itself: left to the browser, a link would jump before its target is shown.
addEventListener("click", (event) => {
  const address = event.target.closest("a")?.getAttribute("href");
  if (!address || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  history.pushState(null, "", address === "#story" ? `#${leaves[shown].id}` : address);
  follow();
});
addEventListener("hashchange", follow);

document.body.classList.add("stepped");
byId("stepper").hidden = leaves.length < 2;
follow();
