// Results, and the records that follow from them.

import { state, update } from "./store.js";
import { fingerprint, forfeit, hasResult } from "./twins.js";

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

/** The game on the table sets no record from now on, even if it is restarted. */
export function noteAnswerSeen() {
  const game = state.table?.game;
  if (!game || game.answerSeen) return;
  game.answerSeen = true;
  forfeit(game);
  update();
}

/**
 * Whether a game of this category was won that set no record. Others may have set one.
 * @param {string} family
 * @param {string} category
 */
export const clearedWithHelp = (family, category) =>
  state.saved.helped?.includes(`${family} ${category}`) === true;

/** @param {Table} table */
function noteHelpedWin({ game, family }) {
  if (clearedWithHelp(family.name, game.category)) return;
  state.saved.helped = [...(state.saved.helped ?? []), `${family.name} ${game.category}`];
}

/** @param {Table} table */
export function recordWin(table) {
  const { game, family } = table;
  const isRepeat = !family.replaysCount && hasResult(game.puzzle);
  const counted = game.counts && !isRepeat;
  forfeit(game);
  if (!counted) {
    if (!hasResult(game.puzzle)) noteHelpedWin(table);
    return { counted, isRecord: false };
  }
  const before = summarise(resultsIn(family.name, game.category));
  const { category, milliseconds, cursor: moves } = game;
  const puzzle = fingerprint(game.puzzle);
  state.saved.results.push({ family: family.name, category, date: Date.now(), milliseconds, moves, puzzle });
  const isBetter = milliseconds < before.time || moves < before.moves;
  return { counted, isRecord: before.games > 0 && isBetter };
}
