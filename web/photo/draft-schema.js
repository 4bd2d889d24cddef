// What is kept of a board's photo while its dialog is closed.

import { both, count, fields, flag, is, list, orNull } from "../shell/validators.js";
import { isConvex, validateCorners } from "./corners.js";
import { boardOf } from "./kinds.js";

/** @import { Corners } from "../engine/client.js" */
/** @import { Sighting } from "../engine/types.js" */
/**
 * @typedef {object} SavedWork
 * @property {Sighting | null} reading With the user's corrections.
 * @property {Corners | null} corners Those that were being dragged.
 */

/** @param {Sighting} reading */
function fitsItsKind({ kind, size, cells, doubts, corners }) {
  const hasSize = boardOf(kind)?.sizes.some(
    ({ width, height }) => width === size.width && height === size.height,
  );
  const fillsSize = cells.length === size.width * size.height && doubts.every((cell) => cell < cells.length);
  return hasSize === true && fillsSize && isConvex(corners);
}

const validateReading = both(
  fields({
    corners: validateCorners,
    size: fields({ width: count, height: count }),
    cells: list(count),
    doubts: list(count),
    is_board: flag,
  }),
  is(fitsItsKind),
);

export const validateWork = fields({ reading: orNull(validateReading), corners: orNull(validateCorners) });
