// The second half of a double tap must not land on whatever the first half uncovered.

const MAX_GAP_MILLISECONDS = 400;
const MAX_DISTANCE_PIXELS = 30;

const topDialog = () => [...document.querySelectorAll("dialog[open]")].at(-1);

export function ignoreSecondTaps() {
  /** @type {{ tap: MouseEvent, button: Element, dialog: Element | undefined } | null} */
  let first = null;
  let isIgnoring = false;

  /** Whether it repeats a tap on a button that has since gone or been covered. @param {MouseEvent} event */
  function isStray(event) {
    if (!first) return false;
    const { tap, button, dialog } = first;
    const isNear = Math.hypot(event.clientX - tap.clientX, event.clientY - tap.clientY) < MAX_DISTANCE_PIXELS;
    const isSoon = event.timeStamp - tap.timeStamp < MAX_GAP_MILLISECONDS;
    return isNear && isSoon && (!button.isConnected || dialog !== topDialog());
  }

  /** @param {Event} event */
  function swallow(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  /** @param {PointerEvent} event */
  function onPointerDown(event) {
    isIgnoring = event.pointerType === "touch" && isStray(event);
    if (isIgnoring) swallow(event);
  }

  /** @param {MouseEvent} event */
  function onClick(event) {
    // A mouse counts its own double clicks, and a key's click has a count of 0.
    if (event.detail > 0 && (isIgnoring || (event.detail > 1 && isStray(event)))) return swallow(event);
    const button = event.target instanceof Element && event.target.closest("button");
    first = button ? { tap: event, button, dialog: topDialog() } : null;
  }

  addEventListener("pointerdown", onPointerDown, { capture: true });
  addEventListener("click", onClick, { capture: true });
}
