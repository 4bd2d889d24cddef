// Zoom and pan: the wheel zooms, two fingers pinch, and one pointer pans unless the view has a use for it.

import { t } from "../shell/language.js";
import { iconButton } from "./controls.js";

/** @import { Camera, Point } from "./camera.js" */
/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {Camera} camera
 * @property {(change: (camera: Camera) => void) => void} move Changes the camera, and draws again.
 * @property {(point: Point, event: PointerEvent) => Stroke | null} [press] Null leaves the pointer to pan.
 */
/** @typedef {{ move?(point: Point): void, end?(point: Point): void, cancel?(): void }} Stroke */

export const ZOOM_STEP = 1.6;
/** Some wheels count in lines of text. */
const PIXELS_PER_LINE = 30;
/** About three notches of a wheel. */
const PIXELS_TO_DOUBLE = 350;
/** A touchpad's pinch arrives as small turns with Ctrl held. */
const PINCH_GAIN = 4;

/** @param {Point[]} places One or two. */
function spanOf([first, second = first]) {
  const x = (first[0] + second[0]) / 2;
  const y = (first[1] + second[1]) / 2;
  return { x, y, length: Math.hypot(first[0] - second[0], first[1] - second[1]) };
}

/** @param {View} viewport */
export function listenForPointers(viewport) {
  const { element, camera } = viewport;
  /** Where each pressed pointer is, in pixels. @type {Map<number, Point>} */
  const pressed = new Map();
  /** @type {Stroke | null} */
  let stroke = null;

  /** @type {(event: MouseEvent) => Point} */
  const placeOf = ({ clientX, clientY }) => {
    const { left, top } = element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };

  element.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    element.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, placeOf(event));
    stroke?.cancel?.();
    const isStroke = pressed.size === 1 && event.button === 0;
    stroke = (isStroke && viewport.press?.(camera.pointAt(...placeOf(event)), event)) || null;
  });

  element.addEventListener("pointermove", (event) => {
    if (!pressed.has(event.pointerId)) return;
    const before = spanOf([...pressed.values()]);
    pressed.set(event.pointerId, placeOf(event));
    if (stroke) return stroke.move?.(camera.pointAt(...placeOf(event)));
    const { x, y, length } = spanOf([...pressed.values()]);
    viewport.move(() => {
      camera.pan(x - before.x, y - before.y);
      if (length && before.length) camera.zoom(length / before.length, camera.pointAt(x, y));
    });
  });

  /** @param {PointerEvent} event */
  const release = (event) => {
    if (!pressed.delete(event.pointerId)) return;
    if (event.type === "pointerup") stroke?.end?.(camera.pointAt(...placeOf(event)));
    else stroke?.cancel?.();
    stroke = null;
  };
  element.addEventListener("pointerup", release);
  element.addEventListener("pointercancel", release);

  /** @param {WheelEvent} event */
  const turn = (event) => {
    // With nothing left to zoom out of, the wheel scrolls the page.
    if (event.deltaY > 0 && camera.showsAll && !event.ctrlKey) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? PIXELS_PER_LINE : 1) * (event.ctrlKey ? PINCH_GAIN : 1);
    viewport.move(() => camera.zoom(2 ** (-pixels / PIXELS_TO_DOUBLE), camera.pointAt(...placeOf(event))));
  };
  element.addEventListener("wheel", turn, { passive: false });
}

/** @type {(zoom: (factor: number) => void, showAll: () => void) => HTMLElement[]} */
export const zoomButtons = (zoom, showAll) => [
  iconButton("minus", t("view.zoom-out"), () => zoom(1 / ZOOM_STEP)),
  iconButton("plus", t("view.zoom-in"), () => zoom(ZOOM_STEP)),
  iconButton("whole", t("view.show-all"), showAll),
];
