// Huarong Dao and car parks in a photo: how their reading is shown, corrected and judged.

import { svg } from "../../shell/dom.js";
import { request } from "../../shell/engine.js";
import { t } from "../../shell/language.js";
import { VERDICT_METHOD } from "./draft.js";
import { verdict } from "./editor.js";
import { inspect, source } from "./engine.js";
import { EMPTY, pointOf, writeGrid } from "./grid.js";
import { custom, loadLevels, PARK_SIZE, tabFor } from "./levels.js";
import {
  boxOfPiece,
  cellsOf,
  HERO,
  piecesIn,
  VACANT,
  withEmptyCell,
  withHero,
  withPiece,
} from "./photo-edits.js";
import { goalOf } from "./read-start.js";
import { cleared, withRedCar } from "./sketch.js";

/** @import { Sighting, Size, Source } from "../../engine/types.js" */
/** @import { Correction, PhotoBoard, PhotoVerdict } from "../../shell/family.js" */

/** @type {(...sides: [number, number][]) => Size[]} */
const sizesOf = (...sides) => sides.map(([width, height]) => ({ width, height }));

const BLOCK_SHAPES = sizesOf([1, 1], [2, 1], [1, 2], [2, 2]);
const CAR_SHAPES = sizesOf([2, 1], [3, 1], [1, 2], [1, 3]);
/** The gap between a piece's outline and the edge of its cells. */
const INSET = 0.08;

/** @param {number} piece */
const labelOf = (piece) => (piece === VACANT ? EMPTY : String.fromCharCode("A".charCodeAt(0) + piece - 1));

/** @param {Sighting} reading */
const gridOf = ({ size, cells }) => ({ ...size, cells: cells.map(labelOf) });

/** Huarong Dao that lies on its side could have its exit at either end. @param {Sighting} reading */
const isSideways = ({ size }) => size.width > size.height;

/** @type {(reading: Sighting, piece: number) => boolean} */
function mustGetOut(reading, piece) {
  if (reading.kind === "cars") return piece === HERO;
  return cellsOf(reading.cells, piece).length === 4;
}

/** @type {(className: string, path: string) => SVGElement} */
const mark = (className, d) =>
  svg("g", { class: `piece-mark ${className}` }, svg("path", { d, class: "edge" }), svg("path", { d }));

/** @param {{ left: number, top: number, width: number, height: number }} box */
const outlineOf = ({ left, top, width, height }) =>
  `M${left + INSET} ${top + INSET}h${width - 2 * INSET}v${height - 2 * INSET}h${2 * INSET - width}z`;

/** @type {(x: number, y: number) => string} */
const crossAt = (x, y) => `M${x + 0.37} ${y + 0.37}l.26 .26m0 -.26l-.26 .26`;

/** An arrow on the edge where the piece leaves, so that a board that is turned can be seen to be. @type {(reading: Sighting, piece: number) => string} */
function exitOf(reading, piece) {
  const { left, top, width, height } = boxOfPiece(reading, piece);
  /** @param {number} x */
  const downAt = (x) => `M${x - 0.24} ${reading.size.height - 0.06}h.48l-.24 .25z`;
  if (reading.kind === "blocks") return isSideways(reading) ? "" : downAt(reading.size.width / 2);
  return width < height ? downAt(left + 0.5) : `M${reading.size.width - 0.06} ${top + 0.26}v.48l.25 -.24z`;
}

/** @type {PhotoBoard["draw"]} */
function draw(reading) {
  const pieces = piecesIn(reading.cells).flatMap((piece) => {
    const box = boxOfPiece(reading, piece);
    if (!mustGetOut(reading, piece)) return [mark("", outlineOf(box))];
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
    const star = `M${x} ${y - 0.24}l.065 .165 .175 .01 -.135 .115 .045 .17 -.15 -.095 -.15 .095 .045 -.17 -.135 -.115 .175 -.01z`;
    return [mark("chosen", outlineOf(box)), mark("sign", star + exitOf(reading, piece))];
  });
  const crosses = cellsOf(reading.cells, VACANT).map((cell) => crossAt(...pointOf(cell, reading.size.width)));
  return [mark("vacant", crosses.join("")), ...pieces];
}

/** @type {(kind: Sighting["kind"], shape: Size) => string} */
const shapeName = (kind, { width, height }) => t(`blocks.photo-${kind}-shape`, { width, height });

/** @type {PhotoBoard["describe"]} */
function describe(reading, cell) {
  const piece = reading.cells[cell];
  if (piece === VACANT) return t("blocks.photo-empty");
  if (reading.kind === "cars" && piece === HERO) return t("blocks.photo-red-car");
  return shapeName(reading.kind, boxOfPiece(reading, piece));
}

/** The shape on a 3x3 field, with a line between its cells. @param {Size} shape */
function shapeIcon({ width, height }) {
  const [left, top] = [(3 - width) / 2, (3 - height) / 2];
  const parts = Array.from({ length: width * height }, (_, part) => {
    const [x, y] = pointOf(part, width);
    return svg("rect", { x: left + x, y: top + y, width: 1, height: 1 });
  });
  const outline = svg("rect", { class: "whole", x: left, y: top, width, height, rx: 0.1 });
  return svg("svg", { class: "shape-key", viewBox: "-.1 -.1 3.2 3.2", "aria-hidden": true }, parts, outline);
}

/** @type {(kind: Sighting["kind"], shapes: Size[]) => Correction[]} */
const shapeKeys = (kind, shapes) => [
  ...shapes.map((shape) => ({
    label: shapeName(kind, shape),
    picture: shapeIcon(shape),
    apply: /** @type {Correction["apply"]} */ ((reading, cell) => withPiece(reading, cell, shape, shapes)),
  })),
  { label: t("blocks.photo-empty"), apply: (reading, cell) => withEmptyCell(reading, cell, shapes) },
];

/** @type {(puzzle: Source, signal: AbortSignal) => Promise<PhotoVerdict>} */
async function judgePuzzle(puzzle, signal) {
  // A layout that is a level gets that level's name.
  const [inspection] = await Promise.all([inspect(puzzle, signal), loadLevels()]);
  const command = /** @type {const} */ ({ kind: "solve", moves: "", method: VERDICT_METHOD, watch: 0 });
  const { report } = await request(source(inspection), command, { signal });
  const text = verdict({ error: "", report });
  if (report.status === "unsolvable") return { text: t("blocks.photo-unsolvable") };
  return { text, setup: { ...custom(inspection), tab: tabFor(inspection) } };
}

/** @type {PhotoBoard["judge"]} */
async function judgeBlocks(reading, signal) {
  if (isSideways(reading)) return { text: t("blocks.photo-sideways"), needsTurn: true };
  const squares = piecesIn(reading.cells).filter((piece) => mustGetOut(reading, piece));
  if (squares.length !== 1) return { text: t("blocks.photo-one-square") };
  const text = writeGrid(gridOf(reading));
  return await judgePuzzle({ family: "blocks", text, format: "grid", lanes: false }, signal);
}

/** @type {PhotoBoard["judge"]} */
async function judgeCars(reading, signal) {
  if (!reading.cells.includes(HERO)) return { text: t("blocks.photo-which-is-red"), needsTurn: true };
  const start = gridOf(reading);
  const goal = goalOf(withRedCar({ start, goal: cleared(start), lanes: true }, labelOf(HERO)));
  return await judgePuzzle({ family: "blocks", text: writeGrid(start), goal, lanes: true }, signal);
}

/** @type {PhotoBoard["cellsWith"]} */
const cellsWith = ({ cells }, cell) => (cells[cell] === VACANT ? [cell] : cellsOf(cells, cells[cell]));

/** @returns {PhotoBoard[]} */
export const photoBoards = () => [
  {
    kind: "blocks",
    title: t("game.blocks"),
    help: t("blocks.photo-blocks-help"),
    sizes: sizesOf([4, 5], [5, 4]),
    corrections: () => shapeKeys("blocks", BLOCK_SHAPES),
    judge: judgeBlocks,
    ...{ draw, describe, cellsWith },
  },
  {
    kind: "cars",
    title: t("game.cars"),
    help: t("blocks.photo-cars-help"),
    sizes: [PARK_SIZE],
    corrections: () => [
      ...shapeKeys("cars", CAR_SHAPES),
      { label: t("blocks.photo-red-car"), apply: withHero },
    ],
    judge: judgeCars,
    ...{ draw, describe, cellsWith },
  },
];
