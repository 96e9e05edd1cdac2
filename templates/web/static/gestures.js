// Dragging, pinching, the wheel and the keys, as moves of the camera.

const SLOP = 8;
const KEY_STEP = 80;
const KEYS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const ZOOMS = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 };

/** `touched` is given each click that did not end a drag. */
export function steer(viewport, camera, touched) {
  const fingers = new Map();
  let travelled = 0;

  const grip = () => {
    const [a, b = a] = fingers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
  };

  viewport.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    if (!fingers.size) travelled = 0;
    fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  });
  addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const before = grip();
    fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    const after = grip();
    travelled +=
      Math.hypot(after.x - before.x, after.y - before.y) + Math.abs(after.spread - before.spread);
    camera.pan(after.x - before.x, after.y - before.y);
    if (before.spread && after.spread) camera.zoom(after.spread / before.spread, after.x, after.y);
  });
  for (const ending of ["pointerup", "pointercancel"]) {
    addEventListener(ending, (event) => fingers.delete(event.pointerId));
  }
  viewport.addEventListener("click", (event) => {
    const isByKey = event.detail === 0;
    if (isByKey || travelled < SLOP) touched(event);
  });

  viewport.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      // A pinch on a trackpad comes as a wheel with Ctrl, in much smaller steps.
      camera.zoom(
        Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0018)),
        event.clientX,
        event.clientY,
      );
    },
    { passive: false },
  );

  viewport.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in KEYS) camera.pan(...KEYS[event.key].map((way) => way * KEY_STEP));
    else if (event.key in ZOOMS) camera.zoom(ZOOMS[event.key]);
    else return;
    event.preventDefault();
  });
}
