// The engine's reports and progress, in words.

import { joinSentences, t } from "./language.js";
import { state } from "./store.js";

/** @import { Progress, ResultRecord } from "../engine/types.js" */

export const hasCosts = () => state.session?.family.hasCosts?.(state.session.inspection) === true;

/** The key of a sentence, or of the one that is true where moves differ in cost. @param {string} key */
export const byCost = (key) => (hasCosts() ? `${key}-cost` : key);

/**
 * @param {ResultRecord} report
 * @param {number | null} [depth] The search depth that made it.
 */
export function describeReport({ status, limit, length, cost, optimal, lower_bound: bound = 0 }, depth) {
  if (status === "unsolvable") return t("report.unsolvable");
  // A heuristic that may overestimate gives no bound, and "at least 0" tells nobody anything.
  if (status === "solved" && !optimal && bound === 0)
    return t(byCost("report.unproved"), { count: length, cost });
  if (status === "solved")
    return t(byCost(optimal ? "report.optimal" : "report.solved"), { count: length, cost, bound });
  if (limit === "depth" && typeof depth === "number") return t("report.too-deep", { depth, bound });
  return joinSentences(t(`limit.${limit}`), bound > 0 && t(byCost("report.bound"), { bound }));
}

/** @param {Progress | null} progress */
export function describeProgress(progress) {
  if (!progress) return t("status.progress-begun");
  const { task, done, total, lower_bound: bound } = progress;
  return t(`status.progress-${task}`, {
    done,
    bound: bound ?? 0,
    percent: total ? Math.floor((100 * done) / total) : 0,
  });
}
