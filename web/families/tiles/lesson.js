// The first lesson, and the coach's aim drawn on the board.

import { h } from "../../shell/dom.js";
import { place } from "./drawing.js";
import { source } from "./engine.js";

/** @import { Stage } from "../../engine/types.js" */
/** @import { GameSetup } from "../../shell/family.js" */

/** A board that needs each step of the method once and in full, and none of its detours. @type {GameSetup} */
export const FIRST_LESSON = {
  puzzle: source("7 4 6/0 1 2/3 8 5", "1 2 3/4 5 6/7 8 0"),
  category: "lesson",
  tab: "eight",
  coach: "moves",
};

/**
 * Rings the tiles that the aim is about, marks the cells that they should reach, and dims what is finished.
 * @param {HTMLElement} tray
 * @param {number} width
 * @param {(cell: number) => HTMLElement | undefined} tileAt
 * @param {Stage | null | undefined} stage
 */
export function drawSubgoal(tray, width, tileAt, stage) {
  for (const mark of tray.querySelectorAll(".aim")) mark.remove();
  for (const tile of tray.querySelectorAll(".wanted, .finished")) tile.classList.remove("wanted", "finished");
  for (const cell of stage?.finished ?? []) tileAt(cell)?.classList.add("finished");
  for (const [tile, cell] of stage?.targets ?? []) {
    tray.querySelector(`[data-tile="${tile}"]`)?.classList.add("wanted");
    place(tray.appendChild(h("div", { class: "aim" }, h("b", {}, tile))), cell, width);
  }
}
