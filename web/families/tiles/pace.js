// What speed-solvers measure. Moves are the blank's, as letters.

/** @import { Grid } from "./drawing.js" */

/** A run of moves in one direction is one push. @param {string[]} moves */
export const countPushes = (moves) => moves.filter((move, index) => move !== moves[index - 1]).length;

/**
 * The rows of a finished game in the order that they were done, each with the moves after which it stayed done.
 * @type {(start: Grid, goal: Grid, moves: string[]) => { row: number, moves: number }[]}
 */
export function rowSplits({ width, height, tiles }, goal, moves) {
  /** @type {Record<string, number>} */
  const offsets = { L: -1, R: 1, U: -width, D: width };
  const board = [...tiles];
  const splits = Array.from({ length: height }, (_, row) => ({ row, moves: 0 }));
  let blank = board.indexOf(0);
  moves.forEach((move, index) => {
    const to = blank + offsets[move];
    [board[blank], board[to]] = [board[to], 0];
    for (const cell of [blank, to]) splits[Math.floor(cell / width)].moves = index + 1;
    blank = to;
  });
  const isDone = board.every((tile, cell) => tile === goal.tiles[cell]);
  return isDone ? splits.sort((a, b) => a.moves - b.moves) : [];
}
