// What a win earns: stars, a result or a record. Nothing else decides that.

import { levelIn } from "./campaign.js";
import { request } from "./engine.js";
import { fingerprint, hasResult } from "./fingerprint.js";
import { markHelped } from "./help.js";
import { earnedWin, lineOf } from "./history.js";
import { clearedWithHelp, resultsIn, summarise } from "./records.js";
import { earnsStars, starsFor, withStars } from "./stars.js";
import { state } from "./store.js";

/** @import { Game, Session, Win } from "./types.js" */

/** The search for par runs in the background, and a quick player may finish first. @param {Game} game */
async function provedPar({ category, puzzle }) {
  const level = levelIn(category);
  if (level) return level.par;
  if (!state.par?.optimal)
    state.par = (await request(puzzle, { kind: "solve", moves: "", method: {}, watch: 0 })).report;
  return state.par.optimal ? state.par.length : undefined;
}

/** @type {(game: Game, stars: number) => void} */
function awardStars({ category }, stars) {
  state.saved.progress = withStars(state.saved.progress, category, stars);
}

/** A level or a daily puzzle earns stars, and stays out of the records. @param {Game} game */
async function judgeStars(game) {
  const stars = starsFor(game.cursor, await provedPar(game), game.counts);
  awardStars(game, stars);
  return { counted: game.counts, isRecord: false, stars };
}

/** @param {Session} session */
function judgeRecord({ game, family }) {
  const { category, milliseconds, cursor: moves } = game;
  const isKnown = hasResult(game.puzzle);
  const counted = game.counts && (family.replaysCount || !isKnown);
  markHelped(game);
  if (!counted) {
    if (!isKnown && !clearedWithHelp(family.name, category))
      state.saved.helped = [...(state.saved.helped ?? []), `${family.name} ${category}`];
    return { counted, isRecord: false };
  }
  const before = summarise(resultsIn(family.name, category));
  const puzzle = fingerprint(game.puzzle);
  state.saved.results.push({ family: family.name, category, date: Date.now(), milliseconds, moves, puzzle });
  const isBetter = milliseconds < before.time || moves < before.moves;
  return { counted, isRecord: before.games > 0 && isBetter };
}

/**
 * Records the player's win. Moves that have won before, as after Undo and Redo, are the same win. Call it in turn.
 * @param {Session} session
 * @returns {Promise<Win>}
 */
export async function judgeWin(session) {
  const { game } = session;
  const judge = () => (earnsStars(game.category) ? judgeStars(game) : judgeRecord(session));
  game.won = earnedWin(game) ?? { ...(await judge()), line: lineOf(game), milliseconds: game.milliseconds };
  game.milliseconds = game.won.milliseconds;
  return game.won;
}

/** The Machine has shown the last move. That is a finish with help. @param {Game} game */
export function judgeMachineFinish(game) {
  if (earnsStars(game.category)) awardStars(game, starsFor(game.cursor, undefined, false));
}
