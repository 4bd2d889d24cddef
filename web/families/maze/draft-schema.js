// What is kept of the editor while it is closed.

import { both, fields, is, oneOf, orNull, text } from "../../shell/validators.js";
import { cellsOf, isCell } from "./grid.js";

/** @import { Diagonals } from "../../engine/types.js" */
/**
 * @typedef {object} SavedDraft
 * @property {string} text
 * @property {string} start
 * @property {string} goal
 * @property {Diagonals} diagonals
 * @property {string | null} typed Text that has not been accepted.
 * @property {string | null} wall The digit that is a wall in it, or `auto`.
 * @property {string | null} from A start that has not been accepted.
 * @property {string | null} to The same of the goal.
 */

export const DIAGONAL_RULES = /** @type {const} */ (["never", "clear", "one-side", "always"]);
export const WALL_DIGITS = ["auto", "1", "0"];

/** @param {SavedDraft} saved */
function isMaze({ text, start, goal }) {
  const rows = cellsOf(text);
  /** @param {string} name */
  const isOnGrid = (name) => {
    const [, x, y] = name.match(/^(\d+),(\d+)$/) ?? [];
    return rows[Number(y)]?.[Number(x)] !== undefined;
  };
  const isRectangle = rows.every((row) => row.length === rows[0].length && row.every(isCell));
  return isRectangle && isOnGrid(start) && isOnGrid(goal);
}

export const validateDraft = both(
  fields({
    text,
    start: text,
    goal: text,
    diagonals: oneOf(...DIAGONAL_RULES),
    typed: orNull(text),
    wall: oneOf(...WALL_DIGITS, null),
    from: orNull(text),
    to: orNull(text),
  }),
  is(isMaze),
);
