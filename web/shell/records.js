// Results, and the records that follow from them.

import { state } from "./store.js";

/** @import { Result, Table } from "./types.js" */

/** The clock starts with the first move, so a game of one move would have an infinite pace. */
const SHORTEST_GAME_MILLISECONDS = 100;

/**
 * @param {string} family
 * @param {string} category
 */
export const resultsIn = (family, category) =>
  state.saved.results.filter((result) => result.family === family && result.category === category);

/** @param {number[]} values */
const least = (values) => values.reduce((a, b) => Math.min(a, b), Infinity);

/** @param {Result[]} results */
export function summarise(results) {
  const lastFive = results.slice(-5).map((result) => result.milliseconds);
  // As in speed solving, the average of five leaves out the best and the worst.
  const [, second, third, fourth] = lastFive.sort((a, b) => a - b);
  return {
    games: results.length,
    time: least(results.map((result) => result.milliseconds)),
    moves: least(results.map((result) => result.moves)),
    pace:
      1000 /
      least(
        results.map((result) => Math.max(result.milliseconds, SHORTEST_GAME_MILLISECONDS) / result.moves),
      ),
    averageOfFive: lastFive.length === 5 ? (second + third + fourth) / 3 : null,
  };
}

/** @param {Table} table */
export function recordWin({ game, family }) {
  if (!game.counts) return { counted: false, isRecord: false };
  const before = summarise(resultsIn(family.name, game.category));
  const { category, milliseconds, cursor: moves } = game;
  state.saved.results.push({ family: family.name, category, date: Date.now(), milliseconds, moves });
  game.counts = false;
  const isBetter = milliseconds < before.time || moves < before.moves;
  return { counted: true, isRecord: before.games > 0 && isBetter };
}

/**
 * Both lists in order of date, each result once.
 * @param {Result[]} ours
 * @param {Result[]} theirs
 */
export function mergeResults(ours, theirs) {
  const byIdentity = new Map(
    [...ours, ...theirs].map((result) => [`${result.date} ${result.category}`, result]),
  );
  return [...byIdentity.values()].sort((a, b) => a.date - b.date);
}
