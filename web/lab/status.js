// What the Lab is doing, or what it found.

import { h, region } from "../shell/dom.js";
import { cancelJob } from "../shell/jobs.js";
import { sentences, t } from "../shell/language.js";
import { describeProgress, describeReport } from "../shell/reports.js";
import { state } from "../shell/store.js";
import { button } from "../views/controls.js";
import { run } from "./experiments.js";
import { isAuditRefused, kindOnShow, lab, result } from "./state.js";

/** @import { Report } from "../engine/types.js" */
/** @import { Table } from "../shell/types.js" */

/** @param {Report} report */
export function describeOutcome(report) {
  if (report.limit === "depth")
    return t("report.too-deep", { depth: lab.depth ?? 0, bound: report.lower_bound });
  if (report.limit === "nodes") return t("labview.node-limit", { count: lab.nodes ?? 0 });
  return describeReport(report);
}

const shown = () => result(kindOnShow());

/** @param {Table} table */
export function labStatus(table) {
  function text() {
    if (!state.online) return t("status.offline");
    if (state.job) return describeProgress(state.job.progress);
    if (lab.trouble) return lab.trouble;
    if (isAuditRefused(table)) return t("labview.audit-too-large");
    const found = shown();
    if (!found) return t("labview.stopped");
    if (state.notice) return state.notice();
    if (!("report" in found)) return t(`labview.about-${lab.tab}`);
    const { expanded = 0, generated = 0 } = found.report.stats ?? {};
    return sentences(describeOutcome(found.report), t("labview.work", { expanded, generated }));
  }
  const share = () => {
    const progress = state.job?.progress;
    return progress?.total ? progress.done / progress.total : 1;
  };
  return h(
    "div",
    {
      class: "status",
      "data-tone": () => (state.job ? "busy" : !state.online || lab.trouble ? "trouble" : null),
      "--share": share,
    },
    h("p", { role: "status", "aria-busy": () => Boolean(state.job?.progress) }, text),
    region(
      () => state.job !== null,
      () => button(t("action.cancel"), cancelJob),
    ),
    region(
      () => !state.job && !lab.trouble && !shown() && !isAuditRefused(table),
      () => button(t("labview.run"), run),
    ),
  );
}
