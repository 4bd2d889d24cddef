// What the Lab needs to know of each family: how to paint a state small, and what can be asked about it.

import { castOf, finishOf } from "../families/blocks/drawing.js";
import { piecesOf, pointsOf, readGrid as readLayout, WALL } from "../families/blocks/grid.js";
import { panelOf } from "../families/blocks/outline.js";
import { readGrid } from "../families/tiles/drawing.js";

/** @import { Table } from "../shell/types.js" */
/**
 * Paints states on a canvas, since a tree shows too many at once to make elements of them.
 * @typedef {object} Face
 * @property {number} ratio Width over height.
 * @property {(pen: CanvasRenderingContext2D, state: string, width: number) => void} paint From the origin.
 */

const [TRAY, WOOD, CARVING, GILT, STONE] = ["#3b2819", "#ebcf9e", "#38240f", "#f3d48a", "#85796a"];
/** @type {Record<string, [fill: string, letters: string]>} */
const FINISHES = {
  boxwood: ["#f0dab0", CARVING],
  pearwood: ["#d9a96a", CARVING],
  rosewood: ["#80502b", GILT],
  lacquer: ["#a12a18", GILT],
  jade: ["#235c46", GILT],
};
const SMALLEST_LETTERS = 5;

/** @type {(pen: CanvasRenderingContext2D, size: number) => boolean} False where nobody could read them. */
function chooseLetters(pen, size) {
  pen.font = `600 ${size.toFixed(1)}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  return size >= SMALLEST_LETTERS;
}

/** @type {(table: Table) => Face} */
function tilesFace({ inspection }) {
  const { width: columns, height: rows } = readGrid(inspection.goal);
  return {
    ratio: columns / rows,
    paint(pen, state, width) {
      const cell = width / columns;
      const isLettered = chooseLetters(pen, cell * (columns * rows > 10 ? 0.58 : 0.72));
      pen.fillStyle = TRAY;
      pen.fillRect(0, 0, width, cell * rows);
      readGrid(state).tiles.forEach((tile, index) => {
        if (tile === 0) return;
        const [x, y] = [(index % columns) * cell, Math.floor(index / columns) * cell];
        pen.fillStyle = WOOD;
        pen.fillRect(x + cell * 0.04, y + cell * 0.04, cell * 0.92, cell * 0.92);
        pen.fillStyle = CARVING;
        if (isLettered) pen.fillText(String(tile), x + cell / 2, y + cell * 0.54);
      });
    },
  };
}

/** @type {(table: Table) => Face} */
function blocksFace({ inspection }) {
  const cast = castOf(inspection);
  const { width: columns, height: rows } = cast.start;
  return {
    ratio: columns / rows,
    paint(pen, state, width) {
      const [cell, layout] = [width / columns, readLayout(state)];
      const isLettered = chooseLetters(pen, cell * 0.62);
      const gap = cell * 0.06;
      pen.fillStyle = TRAY;
      pen.fillRect(0, 0, width, cell * rows);
      pen.fillStyle = STONE;
      for (const [x, y] of pointsOf(layout, WALL)) pen.fillRect(x * cell, y * cell, cell, cell);
      for (const piece of piecesOf(layout)) {
        const carved = cast.pieces.find(({ label }) => label === piece.label)?.carving || piece.label;
        const [fill, letters] = FINISHES[finishOf(cast, piece, carved)];
        const points = pointsOf(layout, piece.label);
        /** @type {(x: number, y: number) => boolean} */
        const covers = (x, y) => points.some((point) => point[0] === x && point[1] === y);
        pen.beginPath();
        for (const [x, y] of points) {
          const [left, top, side] = [x * cell + gap, y * cell + gap, cell - 2 * gap];
          const [right, below] = [covers(x + 1, y), covers(x, y + 1)];
          pen.rect(left, top, right ? cell : side, below && right && covers(x + 1, y + 1) ? cell : side);
          if (below) pen.rect(left, top, side, cell);
        }
        pen.fillStyle = fill;
        pen.fill();
        const panel = panelOf(points);
        const [x, y] = [panel.left + panel.width / 2, panel.top + panel.height / 2];
        pen.fillStyle = letters;
        if (isLettered) pen.fillText([...carved][0], x * cell, (y + 0.04) * cell);
      }
    },
  };
}

/** @type {Face} A maze's state is a cell, which textbooks write as its coordinates. */
const cellFace = {
  ratio: 2,
  paint(pen, state, width) {
    pen.fillStyle = WOOD;
    pen.fillRect(0, 0, width, width / 2);
    pen.fillStyle = CARVING;
    if (chooseLetters(pen, width * 0.26)) pen.fillText(state, width / 2, width * 0.265, width * 0.92);
  },
};

/** @type {(table: Table) => Face} */
export const faceOf = (table) =>
  ({ tiles: tilesFace, blocks: blocksFace, maze: () => cellFace })[table.family.name](table);

/** @param {Table} table */
export const isMaze = (table) => table.family.name === "maze";

/** @param {Table} table An audit visits every position, so the board has to be small. */
export const canAudit = ({ family, inspection }) =>
  family.name === "tiles" && readGrid(inspection.goal).tiles.length <= 10;
