// The reading on its straightened picture, and the keys that put a cell right.

import { h, region, svg } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { MARGIN, straightened } from "./straighten.js";

/** @import { Sighting } from "../engine/types.js" */
/** @import { Correction, PhotoBoard } from "../shell/family.js" */
/** @import { PhotoDraft } from "./draft.js" */

/** A key's click has a count of 0. @param {MouseEvent} event */
const isByKeyboard = (event) => event.detail === 0;

/** @type {(near: Element, selector: string) => void} */
function focusOn(near, selector) {
  const target = near.closest("dialog")?.querySelector(selector);
  if (target instanceof HTMLElement) target.focus();
}

/** @type {(cell: number, reading: Sighting) => { row: number, column: number }} */
const placeOf = (cell, { size }) => ({
  row: Math.floor(cell / size.width) + 1,
  column: (cell % size.width) + 1,
});

/**
 * @param {PhotoDraft} draft
 * @param {HTMLCanvasElement} picture
 * @param {PhotoBoard} board
 * @param {Sighting} first Later readings of the same area take its place.
 */
export function readingView(draft, picture, board, first) {
  const reading = () => draft.reading ?? first;
  const { width, height } = first.size;
  /** @param {number} cell */
  const cellButton = (cell) => {
    const isInDoubt = () => reading().doubts.includes(cell);
    const label = () =>
      t(isInDoubt() ? "photo.cell-in-doubt" : "photo.cell", {
        ...placeOf(cell, first),
        content: board.describe(reading(), cell),
      });
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      draft.select(cell);
      if (isByKeyboard(event)) focusOn(element, ".corrections button");
    };
    /** @type {HTMLButtonElement} */
    const element = h("button", {
      type: "button",
      class: () => (isInDoubt() ? "doubt" : null),
      "aria-label": label,
      "aria-pressed": () => draft.selected === cell,
      "data-cell": cell,
      onclick,
    });
    return element;
  };
  const [across, down] = [width, height].map((cells) => cells + 2 * MARGIN);
  const marks = () =>
    svg(
      "svg",
      { viewBox: `${-MARGIN} ${-MARGIN} ${across} ${down}`, "aria-hidden": true },
      board.draw(reading()),
    );
  return h(
    "div",
    {
      class: "photo-frame reading",
      "--ratio": across / down,
      "--columns": width,
      "--margin": `${(100 * MARGIN) / down}% ${(100 * MARGIN) / across}%`,
    },
    straightened(picture, first),
    region(() => reading().cells, marks),
    h(
      "div",
      { class: "cells", role: "group", "aria-label": t("photo.board") },
      first.cells.map((_, cell) => cellButton(cell)),
    ),
  );
}

/** @type {(draft: PhotoDraft, board: PhotoBoard, first: Sighting) => HTMLElement} */
export function correctionKeys(draft, board, first) {
  /** @type {Correction} */
  const accept = {
    label: t("photo.accept"),
    apply: (reading, cell) => {
      const settled = board.cellsWith(reading, cell);
      return { ...reading, doubts: reading.doubts.filter((doubt) => !settled.includes(doubt)) };
    },
  };
  /** @param {Correction} correction */
  const key = (correction) => {
    const { label, picture } = correction;
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      const corrected = draft.selected;
      draft.correct(correction);
      if (isByKeyboard(event)) focusOn(pane, `[data-cell="${draft.selected ?? corrected}"]`);
    };
    const kind = correction === accept ? "accept" : null;
    return h(
      "button",
      { type: "button", class: kind, onclick, "aria-label": label, title: label },
      picture ?? label,
    );
  };
  const question = () => t("photo.what-is-at", placeOf(draft.selected ?? 0, first));
  /** @type {HTMLElement} */
  const pane = h(
    "div",
    { class: "stack correcting" },
    h("p", { class: "muted" }, () => (draft.selected === null ? t("photo.check") : board.help)),
    h(
      "div",
      { class: "corrections", role: "group", "aria-label": question, hidden: () => draft.selected === null },
      key(accept),
      board.corrections(first.size).map(key),
    ),
  );
  return pane;
}
