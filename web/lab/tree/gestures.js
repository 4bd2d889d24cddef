// Dragging, pinching, the wheel and taps on the tree.

/** @import { Camera } from "./camera.js" */

/** A press that moves less than this many pixels is a tap. */
const TAP_THRESHOLD = 5;
/** Some wheels count in lines of text. */
const PIXELS_PER_LINE = 30;
/** A turn of this many pixels zooms by a factor of e. */
const WHEEL_PIXELS = 300;
const PINCH_PIXELS = 100;

/**
 * @param {HTMLElement} canvas
 * @param {Camera} camera
 * @param {{ moved: () => void, tapped: (left: number, top: number) => void }} listener
 */
export function listenForGestures(canvas, camera, { moved, tapped }) {
  /** @type {Map<number, [number, number]>} */
  const pointers = new Map();
  let travelled = 0;
  canvas.addEventListener("pointerdown", (event) => {
    travelled = pointers.size > 0 ? TAP_THRESHOLD : 0;
    pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", ({ pointerId, offsetX: x, offsetY: y }) => {
    const before = pointers.get(pointerId);
    if (!before) return;
    const other = [...pointers.values()].find((point) => point !== before);
    pointers.set(pointerId, [x, y]);
    travelled += Math.hypot(x - before[0], y - before[1]);
    if (other) {
      const was = Math.hypot(before[0] - other[0], before[1] - other[1]);
      camera.zoom(Math.hypot(x - other[0], y - other[1]) / Math.max(1, was), ...other);
    } else {
      camera.pan(x - before[0], y - before[1]);
    }
    moved();
  });
  canvas.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && travelled < TAP_THRESHOLD) tapped(event.offsetX, event.offsetY);
  });
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE;
      // A trackpad's pinch comes as a slow wheel with Ctrl held.
      const sensitivity = pixels / (event.ctrlKey ? PINCH_PIXELS : WHEEL_PIXELS);
      camera.zoom(Math.exp(-event.deltaY * sensitivity), event.offsetX, event.offsetY);
      camera.pan(-event.deltaX * pixels, 0);
      moved();
    },
    { passive: false },
  );
}
