// The tabs that show a document: the comparison, the audit, the paths and the report.

import { h, region } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { button, field, select } from "../views/controls.js";
import { courseworkControls } from "./coursework.js";
import { documentView } from "./document-view.js";
import { saveReport, saveTree } from "./exports.js";
import { numberField } from "./method-form.js";
import { change, saveInTurn } from "./runner.js";
import { chosenParameters, isInformed, lab, method, result } from "./state.js";

/** @import { Block, Cells } from "../engine/types.js" */
/** @import { Attributes } from "../shell/dom.js" */
/** @import { Session } from "../shell/types.js" */

/** The line that the engine reads as all the usual runs. */
const DEFAULT_RUNS = "usual";

/** @type {(session: Session, read: () => Block[] | null | undefined, ...tools: HTMLElement[]) => HTMLElement} */
const documentTab = (session, read, ...tools) =>
  h(
    "div",
    { class: "document-tab" },
    h("div", { class: "pane stack" }, tools),
    region(read, (content) => documentView(session, content)),
  );

/** @param {Session} session The search that is chosen above, written as a run. */
function chosenRun({ family, inspection }) {
  const { algorithm, heuristic, weight, tree_search } = method();
  const named = isInformed() && (heuristic ?? family.heuristics(inspection)[0]);
  const options = chosenParameters().map(([name, value]) => `${name}=${value}`);
  return [
    algorithm,
    named,
    weight !== undefined && `weight=${weight}`,
    tree_search && "tree-search",
    ...options,
  ]
    .filter(Boolean)
    .join(":");
}

/** @param {Session} session */
export function compareTab(session) {
  const runs = h("textarea", {
    rows: 6,
    value: lab.runs.join("\n"),
    placeholder: `bfs\nastar:${session.family.heuristics(session.inspection)[0]}:weight=2`,
    autocapitalize: "off",
    spellcheck: "false",
  });
  const compare = () => change({ runs: runs.value.split("\n").flatMap((line) => line.trim() || []) });
  const addChosen = () => {
    const lines = (runs.value.trim() || DEFAULT_RUNS).split("\n");
    runs.value = [...new Set([...lines, chosenRun(session)])].join("\n");
    compare();
  };
  const sample = numberField(t("labview.sample"), lab.sample, (count) => change({ sample: count }), {
    min: 1,
    max: 1000,
    placeholder: t("labview.no-sample"),
  });
  return documentTab(
    session,
    () => result("compare"),
    field(t("labview.runs"), runs),
    h("p", { class: "muted" }, t("labview.about-runs")),
    button(t("labview.add-run"), addChosen),
    ...(session.family.lab.canSample ? [sample] : []),
    button(t("labview.compare"), compare, { class: "primary" }),
  );
}

/** @param {Session} session */
export const auditTab = (session) =>
  documentTab(
    session,
    () => result("audit"),
    ...["admissible", "consistent", ...(session.family.lab.formula ? ["formulas"] : [])].map((topic) =>
      h("p", {}, t(`labview.about-${topic}`)),
    ),
  );

/** @param {Session} session */
export function pathsTab(session) {
  /** @type {Cells[]} */
  const notations = ["rc1", "rc", "xy"];
  return documentTab(
    session,
    () => result("paths"),
    field(
      t("labview.cells"),
      select(
        notations.map((cells) => [cells, t(`labview.cells-${cells}`)]),
        () => lab.cells,
        (cells) => change({ cells }),
      ),
    ),
    h("p", { class: "muted" }, t("labview.about-stack")),
  );
}

/** @param {Session} session */
export function reportTab(session) {
  /** @type {(key: string, save: () => Promise<void>, attributes?: Attributes) => HTMLElement} */
  const saveButton = (key, save, attributes) => button(t(key), () => saveInTurn(save), attributes);
  // Parity, or a start that is the goal, settles a puzzle with no expansion to draw.
  const needsTree = { disabled: () => result("study")?.recording.steps.node.length === 0 };
  return documentTab(
    session,
    () => result("study")?.document,
    ...courseworkControls(session),
    h("h3", {}, t("labview.in-full")),
    h("p", { class: "muted" }, t("labview.about-report")),
    saveButton("labview.save-whole", () => saveReport(session, "html")),
    saveButton("labview.save-markdown", () => saveReport(session, "markdown")),
    saveButton("labview.save-csv", () => saveReport(session, "csv")),
    saveButton("labview.save-svg", () => saveTree(session, "svg"), needsTree),
    saveButton("labview.save-png", () => saveTree(session, "png"), needsTree),
    saveButton("labview.save-dot", () => saveTree(session, "dot"), needsTree),
    h("p", { class: "muted" }, t("labview.about-tree-files")),
  );
}
