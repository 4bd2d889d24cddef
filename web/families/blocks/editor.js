// Sets the pieces, the walls and the goal, and says as it goes whether they make a puzzle.

import { divertingPhotos } from "../../photo/entry.js";
import { h, region } from "../../shell/dom.js";
import { joinSentences, t } from "../../shell/language.js";
import { SHARED } from "../../shell/session.js";
import { button, checkbox, field, fileButton, openDialog, segmented, select } from "../../views/controls.js";
import { DraftAutosave } from "../../views/draft-autosave.js";
import { listenForFiles, readOptionFields } from "../../views/files.js";
import { censusPane } from "./census.js";
import { Draft } from "./draft.js";
import { validateDraft } from "./draft-schema.js";
import { editorCanvas } from "./editor-canvas.js";
import { source } from "./engine.js";
import { custom, tabFor } from "./levels.js";
import { resized } from "./sketch.js";
import { toolbar } from "./toolbar.js";

/** @import { Family } from "../../shell/family.js" */
/** @import { BlocksInspection } from "./engine.js" */
/** @import { Part } from "./sketch.js" */

const MAX_SIDE = 16;
const FORMATS = ["name", "hex", "cars", "kinds", "course", "arrows", "grid", "json"];

/** @param {Pick<Draft, "error" | "report">} draft */
export function verdict({ error, report }) {
  if (error) return error;
  if (!report) return t("blocks.verdict-pending");
  const tried = report.stats?.expanded ?? 0;
  if (report.status === "unsolvable")
    return joinSentences(
      t(tried ? "blocks.verdict-unsolvable" : "report.unsolvable", { count: tried }),
      t("blocks.look-for-mistake"),
    );
  if (report.status !== "solved") return t("blocks.verdict-unknown", { bound: report.lower_bound ?? 0 });
  return t(report.length ? "blocks.verdict-solvable" : "blocks.verdict-at-goal", { count: report.length });
}

/** @param {Draft} draft */
function sizeFields(draft) {
  /** @type {[string, string][]} */
  const sides = Array.from({ length: MAX_SIDE - 1 }, (_, index) => [String(index + 2), String(index + 2)]);
  /** @param {"width" | "height"} side */
  const sideField = (side) => {
    /** @param {string} length */
    const resize = (length) => {
      const size = { ...draft.sketch.start, [side]: Number(length) };
      draft.change(resized(draft.sketch, size.width, size.height));
    };
    return field(
      t(`blocks.${side}`),
      select(sides, () => String(draft.sketch.start[side]), resize),
    );
  };
  return h("div", { class: "form" }, sideField("width"), sideField("height"));
}

/** @type {(draft: Draft, openFile: (file: File) => unknown) => HTMLElement} */
function editorBody(draft, openFile) {
  /** @type {HTMLTextAreaElement} */
  const box = h("textarea", {
    rows: 5,
    spellcheck: "false",
    value: () => draft.text,
    oninput: () => draft.type(box.value),
  });
  return h(
    "div",
    { class: "columns" },
    region(
      () => `${draft.sketch.start.width}x${draft.sketch.start.height}`,
      () => editorCanvas(draft),
    ),
    h(
      "div",
      { class: "stack" },
      region(
        () => `${draft.part} ${draft.sketch.lanes}`,
        () => toolbar(draft),
      ),
      sizeFields(draft),
      checkbox(
        t("blocks.lanes"),
        () => draft.sketch.lanes,
        (lanes) => draft.setLanes(lanes),
      ),
      field(t("blocks.type"), box),
      readOptionFields(draft, FORMATS, { legend: "empty=@,wall=W,goal=R" }),
      fileButton(t("files.open"), openFile),
    ),
    censusPane(draft),
  );
}

/** @type {Family<BlocksInspection>["edit"]} */
export function edit(session, part) {
  const { inspection } = session;
  const draft = new Draft(inspection, part);
  const autosave = new DraftAutosave("blocks", session.id, draft, validateDraft);
  const openFile = divertingPhotos(
    () => dialog.close(),
    (file) => draft.open(file),
  );
  /** @type {[Part, string][]} */
  const parts = [
    ["start", t("board.start")],
    ["goal", t("board.goal")],
  ];
  const isValid = () => !draft.error && draft.report?.status !== "unsolvable";
  /** @param {() => void} close */
  const content = (close) => {
    const apply = () => {
      const made = draft.inspection;
      if (!made) return;
      const isNew = JSON.stringify(source(made)) !== JSON.stringify(source(inspection));
      autosave.use(isNew ? { ...custom(made), tab: session.id === SHARED ? SHARED : tabFor(made) } : null);
      close();
    };
    return [
      autosave.note(),
      segmented(
        t("board.ends"),
        parts,
        () => draft.part,
        (chosen) => draft.switchPart(chosen),
      ),
      editorBody(draft, openFile),
      h(
        "div",
        { class: "stack footer" },
        h("p", { role: "status", class: () => (isValid() ? "verdict" : "verdict warning") }, () =>
          verdict(draft),
        ),
        region(
          () => (draft.typed !== null && draft.inspection?.notes.join("; ")) || null,
          (notes) => h("p", { class: "muted", role: "note" }, t("files.assumed", { notes })),
        ),
        h(
          "div",
          { class: "row spread" },
          h(
            "div",
            { class: "row" },
            button(t("action.undo"), () => draft.undo(), {
              icon: "undo",
              disabled: () => draft.history.length === 0,
            }),
            button(t("blocks.clear"), () => draft.clear()),
          ),
          h(
            "div",
            { class: "row" },
            autosave.discardButton(),
            button(t("action.use"), apply, { class: "primary", disabled: () => !draft.inspection }),
          ),
        ),
      ),
    ];
  };
  const dialog = openDialog(t("board.edit"), content, "wide blocks-editor");
  dialog.addEventListener("close", () => draft.abortController.abort());
  listenForFiles(dialog, openFile, (text) => draft.type(text));
}
