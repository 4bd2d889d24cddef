// The editor's graph. Its text is what counts: a drawing is read from it, and a change to that rewrites it.

import { refresh } from "../../shell/dom.js";
import { errorMessage } from "../../shell/jobs.js";
import { t } from "../../shell/language.js";
import { asNote, textOf } from "../../views/files.js";
import { boundsOf } from "./drawing.js";
import { graphToText } from "./edits.js";
import { inspect } from "./engine.js";

/** @import { GraphDrawing } from "../../engine/types.js" */
/** @import { ReadOptions } from "../../views/files.js" */
/** @import { GraphInspection } from "./engine.js" */

/** The room to draw in. The engine fits every graph into it. */
export const CANVAS = { width: 730, height: 540 };
const MAX_UNDOS = 200;

/** A copy, in the middle of the canvas. @param {GraphDrawing} drawing */
function centred(drawing) {
  const { left, top, width, height } = boundsOf(drawing);
  const [dx, dy] = [(CANVAS.width - width) / 2 - left, (CANVAS.height - height) / 2 - top];
  const nodes = drawing.nodes.map((node) => ({ ...node, x: node.x + dx, y: node.y + dy }));
  return { nodes, edges: structuredClone(drawing.edges) };
}

export class Draft {
  /** @param {GraphInspection} inspection */
  constructor(inspection) {
    this.inspection = inspection;
    this.text = inspection.text;
    /** @type {GraphDrawing | null} Null if it is too large to draw. */
    this.drawing = inspection.drawing && centred(inspection.drawing);
    /** Raised whenever the drawing changes. */
    this.version = 0;
    /** @type {{ node: number } | { edge: number, isNew?: true } | null} */
    this.selected = null;
    /** @type {"move" | "node" | "edge"} */
    this.tool = "move";
    /** @type {ReadOptions & { directed?: boolean, case_sensitive?: boolean }} */
    this.readOptions = {};
    this.error = "";
    /** @type {string[]} */
    this.notes = [];
    /** @type {{ text: string, drawing: GraphDrawing | null, isLocked: boolean }[]} */
    this.history = [];
    this.pendingRead = Promise.resolve();
    this.isTyping = false;
    /** Whether the drawing is not yet, or cannot be, that of the text. A change to it would write over the text. */
    this.isLocked = false;
    this.original = inspection.drawing;
  }

  /** The goals that h was given for, if the user has chosen others and left h as it was. */
  get formerGoals() {
    const [before, now] = [this.original, this.drawing].map((drawing) => drawing?.nodes ?? []);
    const goals = before.filter((node) => node.is_goal).map(({ name }) => name);
    const isUntouched = now.every(
      ({ name, h }) => h === (before.find((node) => node.name === name)?.h ?? ""),
    );
    const hasOtherGoal = now.some(
      ({ name, h, is_goal }) => is_goal && Number(h) !== 0 && !goals.includes(name),
    );
    return isUntouched && hasOtherGoal ? goals : [];
  }

  /** The text to use. An h that estimates the way to another goal is left out. */
  get finalText() {
    if (!this.drawing || this.formerGoals.length === 0) return this.inspection.text;
    return graphToText({ ...this.drawing, nodes: this.drawing.nodes.map((node) => ({ ...node, h: "" })) });
  }

  get content() {
    return { text: this.text, directed: this.readOptions.directed === true };
  }

  /** @param {{ text: string, directed: boolean }} content */
  restore({ text, directed }) {
    this.readOptions = { directed };
    this.replace(text);
  }

  remember() {
    this.history = [
      ...this.history.slice(-MAX_UNDOS),
      { text: this.text, drawing: structuredClone(this.drawing), isLocked: this.isLocked },
    ];
  }

  undo() {
    Object.assign(this, this.history.pop(), { selected: null, isTyping: false });
    this.read(this.isLocked);
  }

  /** Changes the drawing. @param {(drawing: GraphDrawing) => unknown} change */
  draw(change) {
    if (!this.drawing || this.isLocked) return;
    this.remember();
    change(this.drawing);
    Object.assign(this, { text: graphToText(this.drawing), readOptions: {}, isTyping: false });
    this.read(false);
  }

  /** A run of keystrokes is undone as one. @param {string} text */
  type(text) {
    if (!this.isTyping) this.remember();
    Object.assign(this, { text, selected: null, isTyping: true });
    this.read(true);
  }

  /** @param {string} text */
  replace(text) {
    this.isTyping = false;
    this.type(text);
  }

  /** @param {Draft["readOptions"]} readOptions */
  setReadOptions(readOptions) {
    this.readOptions = readOptions;
    this.read(true);
  }

  /** @param {File} file */
  async open(file) {
    try {
      this.replace(await textOf(file, "graph"));
    } catch (error) {
      this.error = errorMessage(error);
      refresh();
    }
  }

  /** Asks the engine what the text says. @param {boolean} redraws Whether the drawing must follow it. */
  read(redraws) {
    const isEmpty = this.text.trim() === "";
    if (isEmpty) this.drawing = { nodes: [], edges: [] };
    this.isLocked = redraws && !isEmpty;
    this.version += 1;
    const { version } = this;
    this.pendingRead = inspect(this.text, this.readOptions).then(
      (inspection) => {
        if (version !== this.version) return;
        // A drawing that was changed by hand is left alone, since the next drag may have begun.
        if (redraws) {
          this.drawing = inspection.drawing && centred(inspection.drawing);
          this.version += 1;
        }
        const lacksGoal = this.drawing?.nodes.every((node) => !node.is_goal);
        const lacksStart = this.drawing?.nodes.every((node) => !node.is_start);
        this.error = lacksGoal || lacksStart ? t("graph.mark-ends") : "";
        const goals = this.formerGoals.join(", ");
        const dropsEstimates = goals ? [t("graph.h-left-out", { goals })] : [];
        Object.assign(this, {
          inspection,
          isLocked: false,
          notes: [inspection.summary, ...inspection.notes.map(asNote), ...dropsEstimates],
        });
        refresh();
      },
      (error) => {
        if (version !== this.version) return;
        this.error = isEmpty ? t("graph.begin") : errorMessage(error);
        refresh();
      },
    );
    refresh();
  }
}
