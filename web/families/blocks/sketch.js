// A layout being drawn, and the editor's tools. Whether it makes a puzzle is for the engine to say.

import {
  boxOf,
  distanceBetween,
  EMPTY,
  isPiece,
  labelAt,
  minus,
  pieceOf,
  piecesOf,
  plus,
  pointOf,
  pointsOf,
  WALL,
} from "./grid.js";

/** @import { Grid, Piece, Point } from "./grid.js" */
/** @typedef {"start" | "goal"} Part */
/** @typedef {{ start: Grid, goal: Grid, lanes: boolean }} Sketch */
/**
 * Given the cell where a stroke begins, a tool says what each cell of the stroke does, that one included.
 * @typedef {(sketch: Sketch, part: Part, first: Point) => (grid: Grid, point: Point) => Grid} Tool
 */

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** @type {(grid: Grid, points: Point[], label: string) => Grid} */
function paint(grid, points, label) {
  const names = new Set(points.map(String));
  return {
    ...grid,
    cells: grid.cells.map((old, cell) => (names.has(String(pointOf(cell, grid.width))) ? label : old)),
  };
}

/** @type {(grid: Grid, label: string) => Grid} */
export const without = (grid, label) => paint(grid, pointsOf(grid, label), EMPTY);

/** @type {(piece: Omit<Piece, "label">) => Point[]} */
const covered = ({ at, shape }) => shape.map((part) => plus(at, part));

/** @type {(sketch: Sketch, grid: Grid, points: Point[]) => boolean} */
const isFree = ({ start }, grid, points) =>
  points.every((point) => labelAt(grid, point) === EMPTY && labelAt(start, point) !== WALL);

/** A to Z, then A2 to Z2, and so on. @param {Sketch} sketch */
function unusedLabel({ start, goal }) {
  for (let index = 0; ; index++) {
    const letter = ALPHABET[index % ALPHABET.length];
    const round = Math.floor(index / ALPHABET.length) + 1;
    const label = round === 1 ? letter : letter + round;
    if (!start.cells.includes(label) && !goal.cells.includes(label)) return label;
  }
}

/**
 * Puts a piece down so that it covers the cell, if it fits. With no label it is a new piece.
 * @type {(shape: Point[], label?: string) => Tool}
 */
export const stamp = (shape, label) => (sketch) => {
  const own = label ?? unusedLabel(sketch);
  return (grid, point) => {
    const rest = without(grid, own);
    const placements = shape.map((part) => covered({ at: minus(point, part), shape }));
    const points = placements.find((placement) => isFree(sketch, rest, placement));
    return points ? paint(rest, points, own) : grid;
  };
};

/** @type {Tool} */
export function move(sketch, part, first) {
  const label = labelAt(sketch[part], first);
  if (!isPiece(label)) return (grid) => grid;
  const { at, shape } = pieceOf(sketch[part], label);
  return (grid, point) => {
    const rest = without(grid, label);
    const points = covered({ at: plus(at, minus(point, first)), shape });
    return isFree(sketch, rest, points) ? paint(rest, points, label) : grid;
  };
}

/** Grows the piece that the stroke begins on, or a new one. @type {Tool} */
export function draw(sketch, part, first) {
  const under = labelAt(sketch[part], first);
  const label = isPiece(under) ? under : unusedLabel(sketch);
  return (grid, point) => {
    const own = pointsOf(grid, label);
    const isJoined = own.length === 0 || own.some((other) => distanceBetween(other, point) === 1);
    return isJoined && labelAt(grid, point) === EMPTY ? paint(grid, [point], label) : grid;
  };
}

/** The cells of the rectangle that has these two corners. @type {(one: Point, other: Point) => Point[]} */
function rectangleBetween(one, other) {
  const { left, top, width, height } = boxOf([one, other]);
  return Array.from({ length: width * height }, (_, cell) => plus([left, top], pointOf(cell, width)));
}

/** A stroke from corner to corner makes a piece. One that begins on a piece removes it. @type {Tool} */
export function rectangle(sketch, part, first) {
  const under = labelAt(sketch[part], first);
  if (isPiece(under)) return (grid) => without(grid, under);
  const label = unusedLabel(sketch);
  return (grid, point) => {
    const rest = without(grid, label);
    const points = rectangleBetween(first, point);
    return isFree(sketch, rest, points) ? paint(rest, points, label) : grid;
  };
}

/** A stroke along a lane makes a car, which is at least two cells long. @type {Tool} */
export function car(sketch, part, first) {
  const extend = rectangle(sketch, part, first);
  return (grid, point) => {
    const [dx, dy] = minus(point, first);
    if (dx === 0 && dy === 0) return grid;
    return extend(grid, plus(first, Math.abs(dx) >= Math.abs(dy) ? [dx, 0] : [0, dy]));
  };
}

/**
 * The sketch in which this car must reach the end of its lane: the right edge, or the bottom if it is upright.
 * @type {(sketch: Sketch, label: string) => Sketch}
 */
export function withRedCar(sketch, label) {
  const points = pointsOf(sketch.start, label);
  const { left, top, width, height } = boxOf(points);
  /** @type {Point} */
  const offset =
    width >= height ? [sketch.start.width - left - width, 0] : [0, sketch.start.height - top - height];
  const exit = points.map((point) => plus(point, offset));
  return { ...sketch, goal: paint(cleared(sketch.goal), exit, label) };
}

/** Builds walls, or takes them down if the stroke begins on one. @type {Tool} */
export function wall({ start }, _part, first) {
  const [from, to] = labelAt(start, first) === WALL ? [WALL, EMPTY] : [EMPTY, WALL];
  return (grid, point) => (labelAt(grid, point) === from ? paint(grid, [point], to) : grid);
}

/** @type {Tool} */
export const erase = () => (grid, point) => {
  const label = labelAt(grid, point);
  return isPiece(label) ? without(grid, label) : paint(grid, [point], EMPTY);
};

/**
 * The sketch with another start. The goal loses the pieces that were removed, reshaped or walled over.
 * @type {(sketch: Sketch, start: Grid) => Sketch}
 */
export function withStart(sketch, start) {
  /** @type {(grid: Grid, label: string) => string} */
  const shapeIn = (grid, label) => String(pieceOf(grid, label).shape);
  const stale = piecesOf(sketch.goal).filter(
    (piece) =>
      shapeIn(start, piece.label) !== shapeIn(sketch.start, piece.label) ||
      covered(piece).some((point) => labelAt(start, point) === WALL),
  );
  return { ...sketch, start, goal: stale.reduce((goal, { label }) => without(goal, label), sketch.goal) };
}

/**
 * The sketch on a board of another size, less the pieces that the new edge would cut.
 * @type {(sketch: Sketch, width: number, height: number) => Sketch}
 */
export function resized(sketch, width, height) {
  /** @param {Grid} grid */
  const crop = (grid) => {
    const cut = piecesOf(grid).filter((piece) => covered(piece).some(([x, y]) => x >= width || y >= height));
    const kept = cut.reduce((rest, { label }) => without(rest, label), grid);
    const cells = Array.from(
      { length: width * height },
      (_, cell) => labelAt(kept, pointOf(cell, width)) ?? EMPTY,
    );
    return { width, height, cells };
  };
  return withStart({ ...sketch, goal: crop(sketch.goal) }, crop(sketch.start));
}

/** @type {(grid: Grid) => Grid} */
export const cleared = (grid) => ({ ...grid, cells: grid.cells.map(() => EMPTY) });
