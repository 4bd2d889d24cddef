// What is kept of the editor while it is closed.

import { both, fields, flag, is, oneOf, orNull, text } from "../../shell/validators.js";
import { readGrid } from "./grid.js";

/**
 * @typedef {object} SavedDraft
 * @property {string} start
 * @property {string} goal
 * @property {boolean} lanes
 * @property {"start" | "goal" | null} part The one that `typed` is meant for.
 * @property {string | null} typed Text that has not been accepted.
 */

const MAX_CELLS = 4096;

/** @param {SavedDraft} saved */
function haveSameSize({ start, goal }) {
  const grids = [start, goal].map(readGrid);
  const [{ width, height }] = grids;
  const count = width * height;
  return (
    count > 0 &&
    count <= MAX_CELLS &&
    grids.every((grid) => grid.width === width && grid.cells.length === count)
  );
}

export const validateDraft = both(
  fields({ start: text, goal: text, lanes: flag, part: oneOf("start", "goal", null), typed: orNull(text) }),
  is(haveSameSize),
);
