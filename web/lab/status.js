// What the Lab is doing, or what it found.

import { region } from "../shell/dom.js";
import { joinSentences, t } from "../shell/language.js";
import { describeProgress, describeReport } from "../shell/reports.js";
import { state } from "../shell/store.js";
import { button } from "../views/controls.js";
import { statusLine } from "../views/status-line.js";
import { run } from "./runner.js";
import { lab, refusal, result, visibleResultKind } from "./state.js";

/** @import { ResultRecord } from "../engine/types.js" */
/** @import { Session } from "../shell/types.js" */

/** @param {ResultRecord} report */
export function describeOutcome(report) {
  if (report.limit === "depth")
    return t("report.too-deep", { depth: lab.depth ?? 0, bound: report.lower_bound });
  if (report.limit === "nodes") return t("labview.node-limit", { count: lab.nodes ?? 0 });
  return describeReport(report);
}

const shown = () => result(visibleResultKind());

/** @param {Session} session */
export function labStatus(session) {
  function text() {
    if (!state.online) return t("status.offline");
    if (state.job) return describeProgress(state.job.progress);
    if (lab.error) return lab.error;
    const reason = refusal(session);
    if (reason) return t(reason);
    const found = shown();
    if (!found) return t("labview.stopped");
    if (state.notice) return state.notice();
    if (!("report" in found)) return t(`labview.about-${lab.tab}`);
    const { expanded = 0, generated = 0 } = found.report.stats ?? {};
    return joinSentences(describeOutcome(found.report), t("labview.work", { expanded, generated }));
  }
  const tone = () => {
    if (state.job) return "busy";
    return !state.online || lab.error ? "error" : null;
  };
  const canRun = () => !state.job && !lab.error && !shown() && !refusal(session);
  return statusLine(
    text,
    tone,
    region(canRun, () => button(t("labview.run"), run)),
  );
}
