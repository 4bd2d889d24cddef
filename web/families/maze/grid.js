// A maze as the engine writes it. A cell is its number in reading order.

import { VECTORS } from "../../views/gestures.js";

/** @import { Direction } from "../../engine/types.js" */
/** @import { MazeInspection } from "./engine.js" */
/** @typedef {{ width: number, height: number, costs: Uint8Array }} Grid */
/** @typedef {[number, number]} Point */

export const WALL = 0;
/** The symbol of each cost. */
const SYMBOLS = "#.23456789";

/**
 * @param {string} text
 * @returns {Grid}
 */
export function readGrid(text) {
  const rows = text.split("\n");
  const symbols = rows.join("");
  const costs = new Uint8Array(symbols.length).map((_, cell) => SYMBOLS.indexOf(symbols[cell]));
  return { width: rows[0].length, height: rows.length, costs };
}

/** @param {Grid} grid */
export function writeGrid({ width, height, costs }) {
  const text = new TextDecoder().decode(costs.map((cost) => SYMBOLS.charCodeAt(cost)));
  return Array.from({ length: height }, (_, y) => text.slice(y * width, (y + 1) * width)).join("\n");
}

/** @type {WeakMap<MazeInspection, Grid & { hasTerrain: boolean }>} */
const grids = new WeakMap();

/** An inspection's grid, read once and shared, so not to be changed. @param {MazeInspection} inspection */
export function gridOf(inspection) {
  const { text } = inspection;
  const grid = grids.get(inspection) ?? { ...readGrid(text), hasTerrain: /\d/.test(text) };
  grids.set(inspection, grid);
  return grid;
}

/** @type {(grid: Grid, cell: number) => Point} */
export const locate = ({ width }, cell) => [cell % width, Math.floor(cell / width)];

/** @type {(grid: Grid, cell: number) => Point} */
export const middleOf = ({ width }, cell) => [(cell % width) + 0.5, Math.floor(cell / width) + 0.5];

/** @type {(grid: Grid, cell: number) => string} */
export const nameOf = (grid, cell) => locate(grid, cell).join(",");

/** @type {(grid: Grid, name: string) => number} */
export function cellNamed({ width }, name) {
  const [x, y] = name.split(",");
  return Number(y) * width + Number(x);
}

/** The cell under a point, or the nearest one. @type {(grid: Grid, point: Point) => number} */
export const cellAt = ({ width, height }, [x, y]) =>
  clamp(Math.floor(y), 0, height - 1) * width + clamp(Math.floor(x), 0, width - 1);

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** A diagonal is the sum of its two letters. @type {(move: string) => Point} */
export function offsetOf(move) {
  const [first, second = [0, 0]] = Array.from(move, (letter) => VECTORS[/** @type {Direction} */ (letter)]);
  return [first[0] + second[0], first[1] + second[1]];
}

export const DIAGONALS = /** @type {const} */ (["UL", "UR", "DL", "DR"]);
const OFFSETS = Object.fromEntries([..."LURD", ...DIAGONALS].map((move) => [move, offsetOf(move)]));

/**
 * The cells that moves pass through, beginning with `from`.
 * @param {Grid} grid
 * @param {number} from
 * @param {string[]} moves
 */
export function walk({ width }, from, moves) {
  const cells = [from];
  for (const move of moves) {
    const [across, down] = OFFSETS[move] ?? offsetOf(move.toUpperCase());
    cells.push(cells[cells.length - 1] + down * width + across);
  }
  return cells;
}
