// Layouts as the engine writes them, and the pieces in them.

/** @typedef {[x: number, y: number]} Point */
/** @typedef {{ width: number, height: number, cells: string[] }} Grid */
/** @typedef {{ label: string, at: Point, shape: Point[] }} Piece `at` is its first cell, and `shape` counts from there. */

export const EMPTY = ".";
export const WALL = "#";

/** @type {(a: Point, b: Point) => Point} */
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];

/** @type {(a: Point, b: Point) => Point} */
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];

/** @type {(a: Point, b: Point) => number} */
export const distanceBetween = (a, b) => Math.hypot(...minus(a, b));

/** @type {(cell: number, width: number) => Point} */
export const pointOf = (cell, width) => [cell % width, Math.floor(cell / width)];

/**
 * The label at a point, or undefined off the board.
 * @type {(grid: Grid, point: Point) => string | undefined}
 */
export const labelAt = ({ width, cells }, [x, y]) => (x >= 0 && x < width ? cells[y * width + x] : undefined);

/**
 * @param {string | undefined} label
 * @returns {label is string}
 */
export const isPiece = (label) => label !== undefined && label !== EMPTY && label !== WALL;

/** @type {(text: string) => Grid} */
export function readGrid(text) {
  const rows = text.split("/").map((row) => (text.includes(" ") ? row.trim().split(/ +/) : [...row]));
  return { width: rows[0].length, height: rows.length, cells: rows.flat() };
}

/** @param {Grid} grid */
export function writeGrid({ width, height, cells }) {
  const gap = cells.some((label) => [...label].length > 1) ? " " : "";
  return Array.from({ length: height }, (_, y) => cells.slice(y * width, (y + 1) * width).join(gap)).join(
    "/",
  );
}

/** @type {(grid: Grid, label: string) => Point[]} */
export const pointsOf = ({ width, cells }, label) =>
  cells.flatMap((other, cell) => (other === label ? [pointOf(cell, width)] : []));

/** @type {(grid: Grid, label: string) => Piece} */
export function pieceOf(grid, label) {
  const points = pointsOf(grid, label);
  return { label, at: points[0], shape: points.map((point) => minus(point, points[0])) };
}

/** @param {Grid} grid */
export const piecesOf = (grid) =>
  [...new Set(grid.cells)].filter(isPiece).map((label) => pieceOf(grid, label));

/**
 * The smallest rectangle around some cells.
 * @param {Point[]} points
 */
export function boxOf(points) {
  const xs = points.map(([x]) => x);
  const ys = points.map(([, y]) => y);
  const left = Math.min(...xs);
  const top = Math.min(...ys);
  return { left, top, width: Math.max(...xs) - left + 1, height: Math.max(...ys) - top + 1 };
}
