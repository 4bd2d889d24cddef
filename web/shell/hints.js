// Hints and reviews.

import { isCoaching, showCoachedMove } from "./coach.js";
import { request } from "./engine.js";
import { markHelped } from "./help.js";
import { enqueue, runJob, showError } from "./jobs.js";
import { describeReport } from "./reports.js";
import { state, update } from "./store.js";

/** @import { Source } from "../engine/types.js" */
/** @import { State, Session } from "./types.js" */

/**
 * The next move of the advice, if that still holds. Keeping to one line is what makes hints end at the goal
 * even where they are not proved best.
 * @param {Source} puzzle
 * @param {string} moves
 * @param {State["advice"]} advice
 */
async function follow(puzzle, moves, advice) {
  if (!advice) return null;
  const step = await request(puzzle, {
    kind: "follow",
    moves,
    given_after: advice.givenAfter,
    advice: advice.moves,
  });
  return step && { ...step, optimal: advice.optimal };
}

/**
 * @param {Session} session
 * @param {boolean} showsDistance
 */
async function advise(session, showsDistance) {
  const { game, shown } = session;
  const moves = shown.join(" ");
  const isStillWanted = () => state.session === session && session.shown === shown && game.mode === "manual";
  let { advice } = state;
  let step = await follow(game.puzzle, moves, advice);
  if (!step && isStillWanted()) {
    const { report } = await runJob("hint", game.puzzle, { kind: "continue", moves, method: {}, watch: 0 });
    if (!report.moves) return update({ notice: () => describeReport(report) });
    advice = { givenAfter: moves, moves: report.moves.join(" "), optimal: report.optimal === true };
    step = await follow(game.puzzle, moves, advice);
  }
  if (!step || !isStillWanted()) return;
  markHelped(game);
  update({ advice, hint: { ...step, showsDistance }, notice: null });
}

/**
 * Shows the best move, and with "distance" how many are left.
 * @param {"move" | "distance"} hint
 */
export function showHint(hint) {
  enqueue(() => {
    // The best move would only lead away from what the coach is after.
    if (hint === "move" && isCoaching(state.session)) showCoachedMove();
    else if (state.session?.game.mode === "manual" && !state.session.position.solved)
      advise(state.session, hint === "distance").catch(showError);
  });
}

/** The shortest solution from the start that the player has been shown, by a hint or as par. */
function bestShown() {
  const { advice, par } = state;
  const lines = [par?.moves, advice && `${advice.givenAfter} ${advice.moves}`.trim().split(" ")];
  return lines.filter((line) => Array.isArray(line)).sort((a, b) => a.length - b.length)[0];
}

/** @param {Session} session */
export async function requestReview({ game }) {
  const review = await runJob("review", game.puzzle, {
    kind: "review",
    moves: game.moves.slice(0, game.cursor).join(" "),
  });
  markHelped(game);
  // A review has little time for each position, so a hint may have found a shorter way.
  const shown = bestShown();
  if (review.exact || !shown || shown.length >= review.best.length) return review;
  return { ...review, best: await request(game.puzzle, { kind: "narrate", moves: shown.join(" ") }) };
}
