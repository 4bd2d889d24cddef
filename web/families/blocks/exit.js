// Marks the goal on the board.

import { h } from "../../shell/dom.js";
import { t } from "../../shell/language.js";
import { carving, extent, marking } from "./drawing.js";
import { boxOf, piecesOf, plus } from "./grid.js";

/** @import { Cast } from "./drawing.js" */
/** @import { Grid, Piece } from "./grid.js" */

/**
 * A gap in the frame beside the piece, if it touches the frame.
 * @param {Grid} goal
 * @param {Piece} piece
 * @param {boolean} lanes
 */
function gate({ width, height }, { at, shape }, lanes) {
  const points = shape.map((offset) => plus(at, offset));
  const sides = Object.entries({
    bottom: points.filter(([, y]) => y === height - 1),
    right: points.filter(([x]) => x === width - 1),
    left: points.filter(([x]) => x === 0),
    top: points.filter(([, y]) => y === 0),
  });
  // A piece that keeps to its lane leaves end first.
  const found = sides.find(([, touching]) => (lanes ? touching.length === 1 : touching.length > 0));
  if (!found) return [];
  const [side, touching] = found;
  const attributes = { class: `exit ${side}`, "aria-hidden": true, ...extent(boxOf(touching)) };
  return [h("div", attributes, t("blocks.exit"))];
}

/**
 * The outline of each place that the goal names, with an exit if there is just one, or names if there are more.
 * @param {Cast} cast
 * @param {boolean} lanes
 */
export function goalMarks(cast, lanes) {
  const pieces = piecesOf(cast.goal);
  if (pieces.length === 1) return [marking("target", pieces[0], 0.1), ...gate(cast.goal, pieces[0], lanes)];
  return pieces.map((piece) => {
    const mark = marking("target", piece, 0.1);
    const text = cast.pieces.find(({ label }) => label === piece.label)?.carving;
    if (text) mark.appendChild(carving(text, piece.shape)).setAttribute("aria-hidden", "true");
    return mark;
  });
}
