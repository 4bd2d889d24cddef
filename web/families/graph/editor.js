// Sets the graph: by drawing it, or by typing, pasting or opening any form that the engine reads.

import { h, region } from "../../shell/dom.js";
import { t } from "../../shell/language.js";
import { fields, flag, text } from "../../shell/validators.js";
import { button, checkbox, field, fileButton, openDialog, segmented } from "../../views/controls.js";
import { DraftKeeper } from "../../views/draft-autosave.js";
import { formFields, takeFiles } from "../../views/files.js";
import { Draft } from "./draft.js";
import { easel } from "./editor-canvas.js";
import { fresh } from "./engine.js";
import { inspector } from "./inspector.js";

/** @import { Table } from "../../shell/types.js" */
/** @import { GraphInspection } from "./engine.js" */

const FORMATS = ["edges", "matrix", "json", "dot", "graphml", "dimacs", "berkeley"];
/** @type {Draft["tool"][]} */
const TOOLS = ["move", "node", "edge"];

/** @param {Draft} draft */
function drawingColumn(draft) {
  const [nodes, edges] = draft.inspection.most_drawn;
  return h(
    "div",
    { class: "stack" },
    segmented(
      t("graph.tool"),
      TOOLS.map((tool) => [tool, t(`graph.tool-${tool}`)]),
      () => draft.tool,
      (tool) => Object.assign(draft, { tool, selected: null }),
    ),
    easel(draft),
    h("p", { class: "quiet" }, () =>
      draft.drawing ? t(`graph.help-${draft.tool}`) : t("graph.too-large", { nodes, edges }),
    ),
    inspector(draft),
  );
}

/** @param {Draft} draft */
function textColumn(draft) {
  const [nodes, edges] = draft.inspection.most_drawn;
  /** @type {HTMLTextAreaElement} */
  const box = h("textarea", {
    rows: 12,
    spellcheck: "false",
    autocapitalize: "off",
    placeholder: "S -> A 1\nA -- G 2.5\nh:\nS 3",
    value: () => draft.text,
    oninput: () => draft.type(box.value),
  });
  const clear = () => {
    draft.tool = "node";
    draft.replace("");
  };
  return h(
    "div",
    { class: "stack" },
    field(t("graph.text"), box),
    h("p", { class: "quiet" }, t("graph.forms", { nodes, edges })),
    checkbox(
      t("graph.directed"),
      () => draft.said.directed === true,
      (directed) => draft.say({ ...draft.said, directed }),
    ),
    h(
      "div",
      { hidden: () => !draft.fault.includes("--case-sensitive") && !draft.said.case_sensitive },
      checkbox(
        t("graph.case-sensitive"),
        () => draft.said.case_sensitive === true,
        (case_sensitive) => draft.say({ ...draft.said, case_sensitive }),
      ),
    ),
    formFields(draft, FORMATS, { columns: "from=a,to=b,cost=km", no_edge: "9999" }),
    h(
      "div",
      { class: "row" },
      fileButton(t("files.open"), (file) => draft.open(file)),
      button(t("action.undo"), () => draft.undo(), { disabled: () => draft.history.length === 0 }),
      button(t("graph.clear"), clear),
    ),
  );
}

/**
 * @param {Table<GraphInspection>} table
 * @param {boolean} startsEmpty Unless there is a draft to go on with.
 */
export function openEditor(table, startsEmpty) {
  const draft = new Draft(table.inspection);
  const keeper = new DraftKeeper(table, draft, fields({ text, directed: flag }));
  /** @param {() => void} close */
  const content = (close) => {
    const apply = async () => {
      await draft.reading;
      if (draft.fault) return;
      keeper.use(draft.inspection.text === table.inspection.text ? null : fresh(draft.inspection.text));
      close();
    };
    const remarks = () =>
      draft.fault ? [h("p", { class: "warning" }, draft.fault)] : draft.notes.map((note) => h("p", {}, note));
    return [
      keeper.note(),
      h("div", { class: "columns" }, drawingColumn(draft), textColumn(draft)),
      h(
        "div",
        { class: "stack footer" },
        h(
          "div",
          { role: "status" },
          region(() => draft.fault || draft.notes, remarks),
        ),
        h(
          "div",
          { class: "row end-aligned" },
          keeper.discardButton(),
          button(t("action.use"), apply, { class: "primary", disabled: () => draft.fault !== "" }),
        ),
      ),
    ];
  };
  const dialog = openDialog(t("graph.edit"), content, "wide graph-editor");
  takeFiles(
    dialog,
    (file) => draft.open(file),
    (pasted) => draft.replace(pasted),
  );
  if (startsEmpty && !keeper.isRestored) {
    draft.tool = "node";
    draft.replace("");
  }
}
