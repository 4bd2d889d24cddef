// Results, and the records that follow from them.

import { state } from "./store.js";

/** @import { Result } from "./types.js" */

/** The clock starts with the first move, so a game of one move would have an infinite pace. */
const MIN_GAME_MILLISECONDS = 100;

/**
 * @param {string} family
 * @param {string} category
 */
export const resultsIn = (family, category) =>
  state.saved.results.filter((result) => result.family === family && result.category === category);

/** @param {number[]} values */
const minOf = (values) => values.reduce((a, b) => Math.min(a, b), Infinity);

/**
 * As in speed solving, the average of the last few games leaves out the best and the worst.
 * @param {Result[]} results
 * @param {number} count
 */
function averageOf(results, count) {
  if (results.length < count) return null;
  const times = results.slice(-count).map((result) => result.milliseconds);
  const middle = times.sort((a, b) => a - b).slice(1, -1);
  return middle.reduce((sum, time) => sum + time) / middle.length;
}

/** @param {Result[]} results */
export function summarise(results) {
  return {
    games: results.length,
    time: minOf(results.map((result) => result.milliseconds)),
    moves: minOf(results.map((result) => result.moves)),
    pace:
      1000 /
      minOf(results.map((result) => Math.max(result.milliseconds, MIN_GAME_MILLISECONDS) / result.moves)),
    averageOfFive: averageOf(results, 5),
    averageOfTwelve: averageOf(results, 12),
  };
}

/**
 * Whether a game of this category was won that set no record. Others may have set one.
 * @param {string} family
 * @param {string} category
 */
export const clearedWithHelp = (family, category) =>
  state.saved.helped?.includes(`${family} ${category}`) === true;

/** How many wins there are to lose. */
export function countWins() {
  const { results, helped = [], progress = [] } = state.saved;
  return results.length + helped.length + progress.length;
}
