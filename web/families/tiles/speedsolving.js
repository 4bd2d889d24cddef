// What speed-solvers measure. Moves are the blank's, as letters.

/** @import { Grid } from "./drawing.js" */

/** A run of moves in one direction is one push. @param {string[]} moves */
export const countPushes = (moves) => moves.filter((move, index) => move !== moves[index - 1]).length;

/**
 * The rows of a finished game in the order that they were done, each with the moves after which it stayed done.
 * Rows that were done by the same move share a split.
 * @type {(start: Grid, goal: Grid, moves: string[]) => { rows: number[], moves: number }[]}
 */
export function rowSplits({ width, height, tiles }, goal, moves) {
  /** @type {Record<string, number>} */
  const offsets = { L: -1, R: 1, U: -width, D: width };
  const board = [...tiles];
  const doneAfter = Array(height).fill(0);
  let blank = board.indexOf(0);
  moves.forEach((move, index) => {
    const to = blank + offsets[move];
    [board[blank], board[to]] = [board[to], 0];
    for (const cell of [blank, to]) doneAfter[Math.floor(cell / width)] = index + 1;
    blank = to;
  });
  const isDone = board.every((tile, cell) => tile === goal.tiles[cell]);
  if (!isDone) return [];
  const rowsDoneAfter = (/** @type {number} */ count) =>
    [...doneAfter.keys()].filter((row) => doneAfter[row] === count);
  return [...new Set(doneAfter)]
    .sort((a, b) => a - b)
    .map((count) => ({ rows: rowsDoneAfter(count), moves: count }));
}
