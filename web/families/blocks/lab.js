// What the Lab needs of sliding blocks.

import { CARVING, chooseLetters, TRAY } from "../../views/miniature.js";
import { castOf, finishOf } from "./drawing.js";
import { piecesOf, pointsOf, readGrid, WALL } from "./grid.js";
import { panelOf } from "./outline.js";

/** @import { LabSupport, Miniature } from "../../shell/family.js" */
/** @import { BlocksInspection } from "./engine.js" */
/** @import { Point } from "./grid.js" */

const GILT = "#f3d48a";
const STONE = "#85796a";
/** @type {Record<string, [fill: string, letters: string]>} */
const FINISHES = {
  boxwood: ["#f0dab0", CARVING],
  pearwood: ["#d9a96a", CARVING],
  rosewood: ["#80502b", GILT],
  lacquer: ["#a12a18", GILT],
  jade: ["#235c46", GILT],
};
/** The margin around a piece, in cells, which parts it from a neighbour of the same wood. */
const MARGIN = 0.06;

/**
 * Fills a square in each cell, and bridges the margin to the piece's cells on the right and below.
 * @param {CanvasRenderingContext2D} pen
 * @param {Point[]} points
 * @param {number} cell Its side in pixels.
 */
function fillPiece(pen, points, cell) {
  const margin = cell * MARGIN;
  const side = cell - 2 * margin;
  /** @type {(x: number, y: number) => boolean} */
  const covers = (x, y) => points.some((point) => point[0] === x && point[1] === y);
  pen.beginPath();
  for (const [x, y] of points) {
    const left = x * cell + margin;
    const top = y * cell + margin;
    const joinsRight = covers(x + 1, y);
    const joinsBelow = covers(x, y + 1);
    const joinsCorner = joinsRight && joinsBelow && covers(x + 1, y + 1);
    pen.rect(left, top, joinsRight ? cell : side, joinsCorner ? cell : side);
    if (joinsBelow) pen.rect(left, top, side, cell);
  }
  pen.fill();
}

/** @type {(inspection: BlocksInspection) => Miniature} */
function miniature(inspection) {
  const cast = castOf(inspection);
  const { width: columns, height: rows } = cast.start;
  return {
    ratio: columns / rows,
    paint(pen, state, width) {
      const cell = width / columns;
      const layout = readGrid(state);
      const isLettered = chooseLetters(pen, cell * 0.62);
      pen.fillStyle = TRAY;
      pen.fillRect(0, 0, width, cell * rows);
      pen.fillStyle = STONE;
      for (const [x, y] of pointsOf(layout, WALL)) pen.fillRect(x * cell, y * cell, cell, cell);
      for (const piece of piecesOf(layout)) {
        const carved = cast.pieces.find(({ label }) => label === piece.label)?.carving || piece.label;
        const [fill, letters] = FINISHES[finishOf(cast, piece, carved)];
        const points = pointsOf(layout, piece.label);
        pen.fillStyle = fill;
        fillPiece(pen, points, cell);
        const panel = panelOf(points);
        const x = panel.left + panel.width / 2;
        const y = panel.top + panel.height / 2;
        pen.fillStyle = letters;
        if (isLettered) pen.fillText([...carved][0], x * cell, (y + 0.04) * cell);
      }
    },
  };
}

/** @type {LabSupport<BlocksInspection>} */
export const lab = { miniature, pieceAttribute: "data-piece", canSample: true };
