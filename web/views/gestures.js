// Pointer gestures that every board shares.

/** @import { Direction } from "../engine/types.js" */
/** @typedef {{ move(dx: number, dy: number, event: PointerEvent): unknown, end(dx: number, dy: number): unknown, cancel(): unknown }} Drag */

/** @type {Record<Direction, [number, number]>} */
export const VECTORS = { L: [-1, 0], U: [0, -1], R: [1, 0], D: [0, 1] };

/** @type {Record<Direction, Direction>} */
export const OPPOSITE = { L: "R", U: "D", R: "L", D: "U" };

/** @type {(dx: number, dy: number) => Direction} */
export function directionOf(dx, dy) {
  if (Math.abs(dx) > Math.abs(dy)) return dx < 0 ? "L" : "R";
  return dy < 0 ? "U" : "D";
}

/**
 * Follows one pointer from its press to its release, wherever that happens. Offsets are in pixels.
 * @param {HTMLElement} element
 * @param {(target: Element, event: PointerEvent) => Drag | undefined} begin
 */
export function onDrag(element, begin) {
  element.addEventListener("pointerdown", (press) => {
    const isMainPress = press.isPrimary && press.button === 0;
    if (!isMainPress || !(press.target instanceof Element)) return;
    const drag = begin(press.target, press);
    if (!drag) return;
    const listening = new AbortController();
    /** @type {(type: "pointermove" | "pointerup" | "pointercancel", handle: Drag["move"]) => void} */
    const listen = (type, handle) => {
      /** @param {PointerEvent} event */
      const listener = (event) => {
        if (event.pointerId !== press.pointerId) return;
        if (type !== "pointermove") {
          listening.abort();
          element.classList.remove("dragging");
        }
        handle(event.clientX - press.clientX, event.clientY - press.clientY, event);
      };
      element.addEventListener(type, listener, { signal: listening.signal });
    };
    element.setPointerCapture(press.pointerId);
    element.classList.add("dragging");
    listen("pointermove", drag.move);
    listen("pointerup", drag.end);
    listen("pointercancel", drag.cancel);
  });
}
