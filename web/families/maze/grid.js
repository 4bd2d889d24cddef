// A maze as the engine writes it. A cell is its number in reading order.

import { clamp } from "../../shell/clamp.js";

import { VECTORS } from "../../views/gestures.js";

/** @import { Direction } from "../../engine/types.js" */
/** @import { MazeInspection } from "./engine.js" */
/** @typedef {[number, number]} Point */
/**
 * @typedef {object} Grid
 * @property {number} width
 * @property {number} height
 * @property {Uint8Array} costs A wall, water, or a digit. Where there are real costs, the digit is only a shade.
 * @property {RealCosts} [real]
 */
/** @typedef {{ values: Float64Array, minCost: number, maxCost: number }} RealCosts A wall's value is 0. */

export const WALL = 0;
const MAX_COST = 9;
/** It costs 1, and cannot be entered from land. */
export const WATER = 10;
/** The symbol of each value of `costs`. */
const SYMBOLS = "#.23456789~";
export const KINDS = SYMBOLS.length;
/** A wall among real costs. */
const WALL_WORD = "inf";

/** From 1 for the cheapest cell to 9 for the dearest, in equal ratios. @type {(real: RealCosts, cost: number) => number} */
function shadeOf({ minCost, maxCost }, cost) {
  const fraction = (Math.log(cost) - Math.log(minCost)) / (Math.log(maxCost) - Math.log(minCost));
  return cost === WALL ? WALL : 1 + Math.round(clamp(fraction || 0, 0, 1) * (MAX_COST - 1));
}

/** The cost of entering a cell, which is 0 for a wall. @type {(grid: Grid, cell: number) => number} */
export const costAt = ({ costs, real }, cell) =>
  real?.values[cell] ?? (costs[cell] === WATER ? 1 : costs[cell]);

/** Whether a cell is land of this cost, or a wall for 0. @type {(grid: Grid, cell: number, cost: number) => boolean} */
export const hasCost = (grid, cell, cost) => grid.costs[cell] !== WATER && costAt(grid, cell) === cost;

/** @type {(grid: Grid, cell: number, cost: number) => void} */
export function setCost({ costs, real }, cell, cost) {
  costs[cell] = real ? shadeOf(real, cost) : cost;
  if (real) real.values[cell] = cost;
}

/** @type {(grid: Grid) => Grid} */
export const copyOf = ({ width, height, costs, real }) => ({
  width,
  height,
  costs: costs.slice(),
  real: real && { ...real, values: real.values.slice() },
});

/** The text of each cell, by rows. A column of real costs has a comma after each. @param {string} text */
export const cellsOf = (text) =>
  text.split("\n").map((row) => (row.includes(",") ? row.replace(/,$/, "").split(",") : [...row]));

/** @type {(rows: string[][]) => string} */
export const joinNumbers = (rows) =>
  rows.map((row) => row.join(",") + (row.length === 1 ? "," : "")).join("\n");

/** @type {(word: string) => boolean} */
export const isCell = (word) => word === WALL_WORD || SYMBOLS.includes(word) || Number(word) > 0;

/** @type {(text: string) => Grid} */
function readRealCosts(text) {
  const rows = cellsOf(text);
  const values = Float64Array.from(rows.flat(), (word) => (word === WALL_WORD ? WALL : Number(word)));
  const open = values.filter((cost) => cost !== WALL);
  const minCost = open.reduce((min, cost) => Math.min(min, cost), Infinity);
  const maxCost = open.reduce((max, cost) => Math.max(max, cost), 0);
  const real = { values, minCost, maxCost };
  const costs = Uint8Array.from(values, (cost) => shadeOf(real, cost));
  return { width: rows[0].length, height: rows.length, costs, real };
}

/** @type {(text: string) => Grid} */
export function readGrid(text) {
  if (text.includes(",")) return readRealCosts(text);
  const rows = text.split("\n");
  const symbols = rows.join("");
  const costs = new Uint8Array(symbols.length).map((_, cell) => SYMBOLS.indexOf(symbols[cell]));
  return { width: rows[0].length, height: rows.length, costs };
}

/** @param {Grid} grid */
export function writeGrid({ width, height, costs, real }) {
  /** @type {<Row>(cells: { slice(from: number, to: number): Row }) => Row[]} */
  const inRows = (cells) => Array.from({ length: height }, (_, y) => cells.slice(y * width, (y + 1) * width));
  // Painting may have left only digits, and a matrix of nothing but 1 would read as walls.
  if (real?.values.some((cost) => cost > MAX_COST || !Number.isInteger(cost)))
    return joinNumbers(inRows(Array.from(real.values, (cost) => (cost === WALL ? WALL_WORD : String(cost)))));
  const kinds = real ? Uint8Array.from(real.values) : costs;
  return inRows(new TextDecoder().decode(kinds.map((kind) => SYMBOLS.charCodeAt(kind)))).join("\n");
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

/** @type {(grid: Pick<Grid, "width">, cell: number) => Point} */
export const centreOf = ({ width }, cell) => [(cell % width) + 0.5, Math.floor(cell / width) + 0.5];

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
    const [dx, dy] = OFFSETS[move] ?? offsetOf(move.toUpperCase());
    cells.push(cells[cells.length - 1] + dy * width + dx);
  }
  return cells;
}
