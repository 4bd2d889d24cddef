// The board that is drawn on, by pointer or by keys.

import { h, region } from "../../shell/dom.js";
import { t } from "../../shell/language.js";
import { onDrag, VECTORS } from "../../views/gestures.js";
import { block, marking, nameOf, place, tray } from "./drawing.js";
import { isPiece, labelAt, minus, piecesOf, plus, pointOf, WALL } from "./grid.js";

/** @import { Draft } from "./draft.js" */
/** @import { Point } from "./grid.js" */

/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: VECTORS.L, ArrowUp: VECTORS.U, ArrowRight: VECTORS.R, ArrowDown: VECTORS.D };

/** The part being edited, over the outlines of the other. @param {Draft} draft */
function drawing({ appearance, part }) {
  const element = tray(appearance.start, { class: "blocks", "aria-hidden": true });
  const under = piecesOf(part === "start" ? appearance.goal : appearance.start);
  element.append(
    ...under.map((piece) => marking(part === "start" ? "target" : "trace", piece, 0.1)),
    ...piecesOf(appearance[part]).map((piece) => block(appearance, piece)),
  );
  return element;
}

/** @type {(draft: Draft, point: Point) => string} */
function describeCell({ appearance, part }, point) {
  const label = labelAt(appearance[part], point);
  const background = labelAt(appearance.start, point) === WALL ? "blocks.tool-wall" : "blocks.empty";
  return t("blocks.cell", {
    row: point[1] + 1,
    column: point[0] + 1,
    name: isPiece(label) ? nameOf(appearance, label) : t(background),
  });
}

/** @param {HTMLElement} element @param {Draft} draft */
function listenForPointer(element, draft) {
  onDrag(element, (_, press) => {
    const frame = element.getBoundingClientRect();
    const size = frame.width / draft.sketch.start.width;
    /** @type {(event: PointerEvent) => Point} */
    const under = ({ clientX, clientY }) => [
      Math.floor((clientX - frame.x) / size),
      Math.floor((clientY - frame.y) / size),
    ];
    let last = under(press);
    const extend = draft.stroke(last);
    return {
      // A quick stroke skips cells, so walk to the pointer one at a time.
      move(_dx, _dy, event) {
        for (let [x, y] = minus(under(event), last); x || y; [x, y] = minus(under(event), last)) {
          last = plus(last, Math.abs(x) > Math.abs(y) ? [Math.sign(x), 0] : [0, Math.sign(y)]);
          extend(last);
        }
      },
      end() {},
      cancel() {},
    };
  });
}

/** It keeps the size that the sketch has now. @param {Draft} draft */
export function editorCanvas(draft) {
  const { width, height, cells } = draft.sketch.start;
  let cursor = 0;
  /** The stroke that Shift and the arrows are making. @type {((point: Point) => void) | null} */
  let extend = null;
  /** @param {KeyboardEvent} event @param {Point} point */
  const moveCursor = (event, point) => {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    const next = plus(point, step);
    if (labelAt(draft.sketch.start, next) === undefined) return;
    extend = event.shiftKey ? (extend ?? draft.stroke(point)) : null;
    extend?.(next);
    buttons[next[1] * width + next[0]].focus();
  };
  /** @type {HTMLElement[]} */
  const buttons = cells.map((_, cell) => {
    const point = pointOf(cell, width);
    const attributes = {
      type: "button",
      class: "cell",
      tabindex: cell === cursor ? 0 : -1,
      "aria-label": () => describeCell(draft, point),
      onclick: (/** @type {MouseEvent} */ { detail }) => detail === 0 && draft.stroke(point),
      onkeydown: (/** @type {KeyboardEvent} */ event) => moveCursor(event, point),
      onkeyup(/** @type {KeyboardEvent} */ { key }) {
        if (key === "Shift") extend = null;
      },
      onfocus() {
        buttons[cursor].tabIndex = -1;
        cursor = cell;
        buttons[cursor].tabIndex = 0;
      },
    };
    return place(h("button", attributes), point);
  });
  const element = h(
    "div",
    {
      class: "blocks editor-canvas entry-board",
      role: "group",
      "aria-label": () => t(`board.${draft.part}`),
      "--columns": width,
      "--rows": height,
    },
    region(
      () => JSON.stringify([draft.part, draft.appearance]),
      () => drawing(draft),
    ),
    buttons,
  );
  listenForPointer(element, draft);
  return element;
}
