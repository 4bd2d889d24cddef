// What the Lab needs of sliding blocks.

import { CARVING, setFont, TRAY } from "../../views/miniature.js";
import { appearanceOf, materialOf } from "./drawing.js";
import { piecesOf, pointsOf, readGrid, WALL } from "./grid.js";
import { largestRectangle } from "./outline.js";

/** @import { LabSupport, Miniature } from "../../shell/family.js" */
/** @import { BlocksInspection } from "./engine.js" */
/** @import { Point } from "./grid.js" */

const GOLD = "#f3d48a";
const STONE = "#85796a";
/** @type {Record<string, [fill: string, letters: string]>} */
const MATERIALS = {
  boxwood: ["#f0dab0", CARVING],
  pearwood: ["#d9a96a", CARVING],
  rosewood: ["#80502b", GOLD],
  lacquer: ["#a12a18", GOLD],
  jade: ["#235c46", GOLD],
};
/** The margin around a piece, in cells, which parts it from a neighbour of the same wood. */
const MARGIN = 0.06;

/**
 * Fills a square in each cell, and bridges the margin to the piece's cells on the right and below.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Point[]} points
 * @param {number} cell Its side in pixels.
 */
function fillPiece(ctx, points, cell) {
  const margin = cell * MARGIN;
  const side = cell - 2 * margin;
  /** @type {(x: number, y: number) => boolean} */
  const covers = (x, y) => points.some((point) => point[0] === x && point[1] === y);
  ctx.beginPath();
  for (const [x, y] of points) {
    const left = x * cell + margin;
    const top = y * cell + margin;
    const joinsRight = covers(x + 1, y);
    const joinsBelow = covers(x, y + 1);
    const joinsCorner = joinsRight && joinsBelow && covers(x + 1, y + 1);
    ctx.rect(left, top, joinsRight ? cell : side, joinsCorner ? cell : side);
    if (joinsBelow) ctx.rect(left, top, side, cell);
  }
  ctx.fill();
}

/** @type {(inspection: BlocksInspection) => Miniature} */
function miniature(inspection) {
  const appearance = appearanceOf(inspection);
  const { width: columns, height: rows } = appearance.start;
  return {
    ratio: columns / rows,
    paint(ctx, state, width) {
      const cell = width / columns;
      const layout = readGrid(state);
      const showsText = setFont(ctx, cell * 0.62);
      ctx.fillStyle = TRAY;
      ctx.fillRect(0, 0, width, cell * rows);
      ctx.fillStyle = STONE;
      for (const [x, y] of pointsOf(layout, WALL)) ctx.fillRect(x * cell, y * cell, cell, cell);
      for (const piece of piecesOf(layout)) {
        const carved = appearance.pieces.find(({ label }) => label === piece.label)?.carving || piece.label;
        const [fill, textColour] = MATERIALS[materialOf(appearance, piece, carved)];
        const points = pointsOf(layout, piece.label);
        ctx.fillStyle = fill;
        fillPiece(ctx, points, cell);
        const panel = largestRectangle(points);
        const x = panel.left + panel.width / 2;
        const y = panel.top + panel.height / 2;
        ctx.fillStyle = textColour;
        if (showsText) ctx.fillText([...carved][0], x * cell, (y + 0.04) * cell);
      }
    },
  };
}

/** @type {LabSupport<BlocksInspection>} */
export const lab = { miniature, pieceAttribute: "data-piece", canSample: true };
