// What is going on, and what can be done next.

import { isCoaching } from "./coach.js";
import { joinSentences, t } from "./language.js";
import { countedTimeline, timeline } from "./machine.js";
import { byCost, describeProgress, describeReport } from "./reports.js";
import { state } from "./store.js";

/** @import { Demo, Game, State, Session } from "./types.js" */

const ARROWS = { L: "←", U: "↑", R: "→", D: "↓" };

/**
 * @param {Session} session
 * @param {NonNullable<State["hint"]>} hint
 */
function describeHint(session, { next, joining, left, optimal, showsDistance }) {
  const { family } = session;
  const best = t(optimal ? "status.hint" : "status.hint-unproved", { move: next.text });
  const distance = t(optimal ? byCost("status.left") : "status.left-at-most", { count: left });
  // The best move would only lead away from what the coach is after.
  if (isCoaching(session)) return distance;
  const key = family.arrowToPress?.(next, "key") ?? next.path[0];
  return joinSentences(
    best,
    joining !== null && t(`status.hint-${joining}`),
    showsDistance && (joining && optimal ? t("status.left-after", { count: left }) : distance),
    key !== next.path[0] && t("status.press", { arrow: ARROWS[key] }),
  );
}

/** @param {Session} session */
function manualStatus(session) {
  const { game, family, position, inspection } = session;
  if (state.hint) return describeHint(session, state.hint);
  if (position.solved) return t(game.cursor > 0 ? "status.won" : "status.at-goal", { count: game.cursor });
  const isUnsolvable = inspection.reachable === false || state.par?.status === "unsolvable";
  if (isUnsolvable) return joinSentences(t("status.unreachable"), t(`${family.name}.look-for-mistake`));
  return position.last
    ? t("status.moved", { number: game.cursor, move: position.last.text })
    : t(`${family.name}.how-to-play`);
}

/**
 * What the Machine found, before any of it is stepped through.
 * @param {Game} game
 * @param {Demo} demo
 */
function describeDemo(game, { report, search, joining, from }) {
  const { length } = countedTimeline();
  if (!report) return t("status.replay", { count: length });
  if (!report.moves) return describeReport(report, search?.depth);
  if (report.moves.length === 0) return t(from > 0 ? "status.already-there" : "status.at-goal");
  const verdict = describeReport({ ...report, length });
  if (joining) return joinSentences(t(`status.first-${joining}`), length > 0 && verdict);
  return joinSentences(
    from === 0 && game.cursor > 0 && t("status.from-start", { count: game.cursor }),
    verdict,
  );
}

/** @param {Session} session */
function machineStatus({ game }) {
  const { demo } = game;
  const { at, length } = timeline();
  if (!demo) return t("status.ready");
  if (state.watch)
    return t(state.watch.recording.cut ? "status.watching-part" : "status.watching", { total: length });
  if (game.following) return describeDemo(game, demo);
  if (state.playing) return t("status.playing");
  if (at === 0) return joinSentences(describeDemo(game, demo), length > 0 && t("status.step-or-play"));
  const { at: number, length: total } = countedTimeline();
  const move = state.demoCaptions[demo.cursor - 1]?.text;
  if (number === 0) return t(`status.stepped-${demo.joining}`, { move });
  return t(at === length ? "status.shown" : "status.stepped", { number, total, move });
}

export function statusText() {
  const { online, job, notice, session } = state;
  if (!online) return t("status.offline");
  if (job) return describeProgress(job.progress);
  if (notice) return notice();
  if (!session) return t("status.loading");
  return session.game.mode === "manual" ? manualStatus(session) : machineStatus(session);
}
