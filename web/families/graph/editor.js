// Sets the graph: by drawing it, or by typing, pasting or opening any form that the engine reads.

import { h, region } from "../../shell/dom.js";
import { t } from "../../shell/language.js";
import { fields, flag, text } from "../../shell/validators.js";
import { button, checkbox, field, fileButton, openDialog, segmented } from "../../views/controls.js";
import { DraftAutosave } from "../../views/draft-autosave.js";
import { listenForFiles, readOptionFields } from "../../views/files.js";
import { whenRead } from "../../views/when-read.js";
import { Draft } from "./draft.js";
import { editorCanvas } from "./editor-canvas.js";
import { setupFromText } from "./engine.js";
import { inspector, reportRefusedField } from "./inspector.js";

/** @import { Session } from "../../shell/types.js" */
/** @import { GraphInspection } from "./engine.js" */

const FORMATS = ["edges", "matrix", "json", "dot", "graphml", "dimacs", "berkeley"];
/** @type {Draft["tool"][]} */
const TOOLS = ["move", "node", "edge"];

/** @param {Draft} draft */
function drawingColumn(draft) {
  const [nodes, edges] = draft.inspection.most_drawn;
  const help = () => {
    if (draft.isLocked && draft.error) return t("graph.mend-text");
    return draft.drawing ? t(`graph.help-${draft.tool}`) : t("graph.too-large", { nodes, edges });
  };
  return h(
    "div",
    { class: "stack" },
    segmented(
      t("graph.tool"),
      TOOLS.map((tool) => [tool, t(`graph.tool-${tool}`)]),
      () => draft.tool,
      (tool) => Object.assign(draft, { tool, selected: null }),
    ),
    editorCanvas(draft),
    h("p", { class: "muted" }, help),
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
    h("p", { class: "muted" }, t("graph.forms", { nodes, edges })),
    checkbox(
      t("graph.directed"),
      () => draft.readOptions.directed === true,
      (directed) => draft.setReadOptions({ ...draft.readOptions, directed }),
    ),
    h(
      "div",
      { hidden: () => !draft.error.includes("--case-sensitive") && !draft.readOptions.case_sensitive },
      checkbox(
        t("graph.case-sensitive"),
        () => draft.readOptions.case_sensitive === true,
        (case_sensitive) => draft.setReadOptions({ ...draft.readOptions, case_sensitive }),
      ),
    ),
    readOptionFields(draft, FORMATS, { columns: "from=a,to=b,cost=km", no_edge: "9999" }),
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
 * @param {Session<GraphInspection>} session
 * @param {boolean} startsEmpty Unless there is a draft to go on with.
 */
export function openEditor(session, startsEmpty) {
  const draft = new Draft(session.inspection);
  const autosave = new DraftAutosave("graph", session.id, draft, fields({ text, directed: flag }));
  /** @param {() => void} close */
  const content = (close) => {
    const apply = async () => {
      if (reportRefusedField()) return;
      await whenRead(draft);
      if (draft.error) return;
      autosave.use(draft.finalText === session.inspection.text ? null : setupFromText(draft.finalText));
      close();
    };
    const message = () =>
      h("p", { class: draft.error ? "warning" : null }, draft.error || draft.notes.join(" "));
    return [
      autosave.note(),
      h("div", { class: "columns" }, drawingColumn(draft), textColumn(draft)),
      h(
        "div",
        { class: "stack footer" },
        h(
          "div",
          { role: "status" },
          region(() => draft.error || draft.notes, message),
        ),
        h(
          "div",
          { class: "row end-aligned" },
          autosave.discardButton(),
          button(t("action.use"), apply, { class: "primary", disabled: () => draft.error !== "" }),
        ),
      ),
    ];
  };
  const dialog = openDialog(t("graph.edit"), content, "wide graph-editor");
  listenForFiles(
    dialog,
    (file) => draft.open(file),
    (pasted) => draft.replace(pasted),
  );
  if (startsEmpty && !autosave.isRestored) {
    draft.tool = "node";
    draft.replace("");
  }
}
