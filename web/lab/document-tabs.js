// The tabs that show a document: the comparison, the audit and the report.

import { h, region } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { button, field } from "../views/controls.js";
import { courseworkControls } from "./coursework.js";
import { sheet } from "./document-view.js";
import { saveReport, saveTree } from "./exports.js";
import { numberField } from "./method-form.js";
import { change, showLabError } from "./runner.js";
import { isInformed, lab, method, result } from "./state.js";

/** @import { Block } from "../engine/types.js" */
/** @import { Attributes } from "../shell/dom.js" */
/** @import { Table } from "../shell/types.js" */

/** The line that the engine reads as all the usual runs. */
const USUAL_RUNS = "usual";

/** @type {(table: Table, read: () => Block[] | null | undefined, ...tools: HTMLElement[]) => HTMLElement} */
const desk = (table, read, ...tools) =>
  h(
    "div",
    { class: "desk" },
    h("div", { class: "pane stack" }, tools),
    region(read, (content) => sheet(table, content)),
  );

/** @param {Table} table The search that is chosen above, written as a run. */
function chosenRun({ family, inspection }) {
  const { algorithm, heuristic, weight } = method();
  const named = isInformed() && (heuristic ?? family.heuristics(inspection)[0]);
  return [algorithm, named, weight !== undefined && `weight=${weight}`].filter(Boolean).join(":");
}

/** @param {Table} table */
export function compareTab(table) {
  const runs = h("textarea", {
    rows: 6,
    value: lab.runs.join("\n"),
    placeholder: `bfs\nastar:${table.family.heuristics(table.inspection)[0]}:weight=2`,
    autocapitalize: "off",
    spellcheck: "false",
  });
  const compare = () => change({ runs: runs.value.split("\n").flatMap((line) => line.trim() || []) });
  const addChosen = () => {
    const lines = (runs.value.trim() || USUAL_RUNS).split("\n");
    runs.value = [...new Set([...lines, chosenRun(table)])].join("\n");
    compare();
  };
  const sample = numberField(t("labview.sample"), lab.sample, (count) => change({ sample: count }), {
    min: 1,
    max: 1000,
    placeholder: t("labview.no-sample"),
  });
  return desk(
    table,
    () => result("compare"),
    field(t("labview.runs"), runs),
    h("p", { class: "quiet" }, t("labview.about-runs")),
    button(t("labview.add-run"), addChosen),
    ...(table.family.lab.canSample ? [sample] : []),
    button(t("labview.compare"), compare, { class: "primary" }),
  );
}

/** @param {Table} table */
export const auditTab = (table) =>
  desk(
    table,
    () => result("audit"),
    ...["admissible", "consistent", ...(table.family.lab.formula ? ["formulas"] : [])].map((topic) =>
      h("p", {}, t(`labview.about-${topic}`)),
    ),
  );

/** @param {Table} table */
export function reportTab(table) {
  /** @type {(key: string, save: () => Promise<void>, attributes?: Attributes) => HTMLElement} */
  const offer = (key, save, attributes) => button(t(key), () => save().catch(showLabError), attributes);
  // Parity, or a start that is the goal, settles a puzzle with no expansion to draw.
  const needsTree = { disabled: () => result("study")?.recording.steps.node.length === 0 };
  return desk(
    table,
    () => result("study")?.document,
    ...courseworkControls(table),
    h("h3", {}, t("labview.in-full")),
    h("p", { class: "quiet" }, t("labview.about-report")),
    offer("labview.save-whole", () => saveReport(table, "html")),
    offer("labview.save-markdown", () => saveReport(table, "markdown")),
    offer("labview.save-csv", () => saveReport(table, "csv")),
    offer("labview.save-svg", () => saveTree(table, "svg"), needsTree),
    offer("labview.save-png", () => saveTree(table, "png"), needsTree),
    offer("labview.save-dot", () => saveTree(table, "dot"), needsTree),
    h("p", { class: "quiet" }, t("labview.about-tree-files")),
  );
}
