// What is going on, and what can be done next.

import { currentAdvice, hintedMove } from "./coach.js";
import { sentences, t } from "./language.js";
import { timeline } from "./machine.js";
import { byCost, describeProgress, describeReport } from "./reports.js";
import { state } from "./store.js";

/** @import { Table } from "./types.js" */

/** @param {Table} table */
function manualStatus({ game, family, position, inspection, shown }) {
  const move = hintedMove();
  const advice = currentAdvice();
  if (move && advice) {
    const left = t(advice.optimal ? byCost("status.left") : "status.left-at-most", {
      count: advice.moves.length - shown.length,
    });
    const best = t(advice.optimal ? "status.hint" : "status.hint-unproved", { move: move.text });
    return sentences(best, state.hint === "distance" && left);
  }
  if (position.solved) return t(game.cursor > 0 ? "status.won" : "status.at-goal", { count: game.cursor });
  const isUnsolvable = inspection.reachable === false || state.par?.status === "unsolvable";
  if (isUnsolvable) return t("status.unreachable");
  return position.last
    ? t("status.moved", { number: game.cursor, move: position.last.text })
    : t(`${family.name}.how-to-play`);
}

/** @param {Table} table */
function machineStatus({ game: { demo }, position }) {
  const { at, length } = timeline();
  if (!demo) return t("status.ready");
  if (state.watch)
    return t(state.watch.recording.cut ? "status.watching-part" : "status.watching", { total: length });
  if (state.playing) return t("status.playing");
  if (at > 0 && position.last) {
    return t(at === length ? "status.shown" : "status.stepped", {
      number: at,
      total: length,
      move: position.last.text,
    });
  }
  const verdict = demo.report ? describeReport(demo.report) : t("status.replay", { count: length });
  return sentences(verdict, length > 0 && t("status.step-or-play"));
}

export function statusText() {
  const { online, job, notice, table } = state;
  if (!online) return t("status.offline");
  if (job) return describeProgress(job.progress);
  if (notice) return notice();
  if (!table) return t("status.loading");
  return table.game.mode === "manual" ? manualStatus(table) : machineStatus(table);
}
