// What is kept of the editor while it is closed.

import { both, fields, flag, is, oneOf, orNull, text } from "../../shell/validators.js";
import { readGrid } from "./grid.js";

/**
 * @typedef {object} Kept
 * @property {string} start
 * @property {string} goal
 * @property {boolean} lanes
 * @property {"start" | "goal" | null} part The one that `typed` is meant for.
 * @property {string | null} typed Text that has not been accepted.
 */

const MOST_CELLS = 4096;

/** @param {Kept} kept */
function areAlike({ start, goal }) {
  const grids = [start, goal].map(readGrid);
  const [{ width, height }] = grids;
  const count = width * height;
  return (
    count > 0 &&
    count <= MOST_CELLS &&
    grids.every((grid) => grid.width === width && grid.cells.length === count)
  );
}

export const checkKept = both(
  fields({ start: text, goal: text, lanes: flag, part: oneOf("start", "goal", null), typed: orNull(text) }),
  is(areAlike),
);
