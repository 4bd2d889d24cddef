// Results, and the records that follow from them.

import { levelIn } from "./campaign.js";
import { disqualify, fingerprint, hasResult } from "./fingerprint.js";
import { earnsStars, starsFor, starsIn, withStars } from "./stars.js";
import { state, update } from "./store.js";

/** @import { Result, Session } from "./types.js" */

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

/** The game on the table sets no record from now on, even if it is restarted. */
export function markAnswerSeen() {
  const game = state.session?.game;
  if (!game || game.answerSeen) return;
  game.answerSeen = true;
  disqualify(game);
  update();
}

/**
 * Whether a game of this category was won that set no record. Others may have set one.
 * @param {string} family
 * @param {string} category
 */
export const clearedWithHelp = (family, category) =>
  state.saved.helped?.includes(`${family} ${category}`) === true;

/** @param {Session} session */
function recordHelpedWin({ game, family }) {
  if (clearedWithHelp(family.name, game.category)) return;
  state.saved.helped = [...(state.saved.helped ?? []), `${family.name} ${game.category}`];
}

/** @param {Session["game"]} game */
const parOf = (game) => levelIn(game.category)?.par ?? (state.par?.optimal ? state.par.length : undefined);

/** The stars of a win that is already recorded. A review since then takes none away. @param {Session} session */
export function recallWin({ game }) {
  const earned = starsIn(state.saved.progress, game.category);
  return {
    counted: true,
    isRecord: false,
    stars: Math.min(earned, starsFor(game.cursor, parOf(game), true)),
  };
}

/** A level or a daily puzzle earns stars, and stays out of the records. @param {Session} session */
function recordStars({ game }) {
  const counted = game.counts;
  const stars = starsFor(game.cursor, parOf(game), counted);
  state.saved.progress = withStars(state.saved.progress, game.category, stars);
  return { counted, isRecord: false, stars };
}

/** @param {Session} session */
export function recordWin(session) {
  const { game, family } = session;
  if (earnsStars(game.category)) return recordStars(session);
  const isRepeat = !family.replaysCount && hasResult(game.puzzle);
  const counted = game.counts && !isRepeat;
  disqualify(game);
  if (!counted) {
    if (!hasResult(game.puzzle)) recordHelpedWin(session);
    return { counted, isRecord: false };
  }
  const before = summarise(resultsIn(family.name, game.category));
  const { category, milliseconds, cursor: moves } = game;
  const puzzle = fingerprint(game.puzzle);
  state.saved.results.push({ family: family.name, category, date: Date.now(), milliseconds, moves, puzzle });
  const isBetter = milliseconds < before.time || moves < before.moves;
  return { counted, isRecord: before.games > 0 && isBetter };
}
