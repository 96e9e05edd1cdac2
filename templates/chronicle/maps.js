// A close-up is the whole map, enlarged in a window that is moved by finger, mouse or arrow keys.

const LEAST_ENLARGEMENT = 2, SLIP = 4; // A mouse may slip so many pixels, and still click.

const paneOf = (map) => map.firstElementChild;
const isClose = (map) => map.classList.contains("close");

// Without `at`, a point given as shares of the map, it holds the main event if that needs a close-up.
function frame(map, close, at) {
  const pane = paneOf(map), sheet = pane.firstElementChild;
  const { width, height } = sheet.viewBox.baseVal;
  const [left, top, right, bottom] = map.dataset.focus.split(" ").map(Number);
  const fitting = Math.min(1, pane.clientWidth / (right - left) / 1.15);
  const scale = Math.max(fitting, at ? (LEAST_ENLARGEMENT * pane.clientWidth) / width : 0);
  map.classList.toggle("close", close && scale * width > pane.clientWidth);
  sheet.style.setProperty("--enlarged", `${scale * width}px`);
  const [x, y] = at ? [at[0] * width, at[1] * height] : [(left + right) / 2, (top + bottom) / 2];
  pane.scrollTo(x * scale - pane.clientWidth / 2, y * scale - pane.clientHeight / 2);
}

function middleOf(map) {
  const { width, height } = paneOf(map).firstElementChild.viewBox.baseVal;
  const [left, top, right, bottom] = map.dataset.focus.split(" ").map(Number);
  return [(left + right) / 2 / width, (top + bottom) / 2 / height];
}

function toggle(map, at = middleOf(map)) {
  frame(map, !isClose(map), at);
  map.dispatchEvent(new Event("zoom", { bubbles: true }));
}

for (const map of document.querySelectorAll(".map")) {
  const pane = paneOf(map), sheet = pane.firstElementChild;
  let held, dragged;
  Object.assign(pane, { tabIndex: 0, role: "group", ariaLabel: byId("story").dataset.mapHelp });
  pane.addEventListener("keydown", ({ key }) => key === "Enter" && toggle(map));
  sheet.onpointerdown = ({ pointerType, pointerId, button, clientX, clientY }) => {
    dragged = false;
    if (pointerType !== "mouse" || button || !isClose(map)) return;
    held = { clientX, clientY, left: pane.scrollLeft, top: pane.scrollTop };
    sheet.setPointerCapture(pointerId);
  };
  sheet.onpointermove = ({ clientX, clientY }) => {
    if (!held) return;
    const across = held.clientX - clientX, down = held.clientY - clientY;
    dragged ||= Math.hypot(across, down) > SLIP;
    pane.scrollTo(held.left + across, held.top + down);
  };
  sheet.onlostpointercapture = () => (held = undefined);
  sheet.onclick = ({ clientX, clientY }) => {
    const { x, y, width, height } = sheet.getBoundingClientRect();
    if (!dragged) toggle(map, [(clientX - x) / width, (clientY - y) / height]);
  };
}
