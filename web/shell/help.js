// What counts as help, and whether a game can still count after it. Nothing else decides that.

import { gamesOf } from "./fingerprint.js";
import { dailyIn, earnsStars } from "./stars.js";
import { state, update } from "./store.js";

/** @import { Game, Session } from "./types.js" */

/** Neither this game nor any other of its puzzle can set a record, until it is begun again. @param {Game} game */
export function markHelped(game) {
  for (const other of [game, ...gamesOf(game.puzzle)]) other.counts = false;
}

/**
 * The whole solution has been shown. A level may be practised in this way and then played alone, but a day has one
 * puzzle, wherever its answer was seen.
 * @param {Game} game
 */
export function markSolutionShown(game) {
  markHelped(game);
  for (const other of [game, ...gamesOf(game.puzzle)]) if (dailyIn(other.category)) other.answerSeen = true;
}

/** The game on the table sets no record from now on, even if it is restarted. */
export function markAnswerSeen() {
  const game = state.session?.game;
  if (!game || game.answerSeen) return;
  game.answerSeen = true;
  markSolutionShown(game);
  update();
}

/** A daily puzzle is not new to someone who has had help with it under another name. @param {Game} game */
export function inheritHelp(game) {
  if (dailyIn(game.category) && gamesOf(game.puzzle).some(({ counts }) => !counts))
    Object.assign(game, { counts: false, answerSeen: true });
  return game;
}

/** Whether the puzzle is meant to be played more than once. @param {Session} session */
export const isForPractice = ({ family, game }) => family.replaysCount === true || earnsStars(game.category);

/** Decides whether a game that is being restarted counts. @param {Session} session */
export function beginAttempt(session) {
  const { game } = session;
  // A level goes by each attempt alone, as it would if it were chosen afresh.
  if (earnsStars(game.category) && !dailyIn(game.category)) delete game.answerSeen;
  const isUnseen = game.counts && game.moves.length === 0;
  game.counts = !game.answerSeen && (isForPractice(session) || isUnseen);
  delete game.won;
}
