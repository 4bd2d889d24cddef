// The puzzle being edited, and what the engine makes of it so far.

import { refresh } from "../../shell/dom.js";
import { request } from "../../shell/engine.js";
import { errorMessage } from "../../shell/jobs.js";
import { t } from "../../shell/language.js";
import { textOf } from "../../views/files.js";
import { inspect as inspectPuzzle, source } from "./engine.js";
import { isPiece, labelAt, piecesOf, readGrid, writeGrid } from "./grid.js";
import { goalOf, needsGoal, readStart, sketchOf } from "./read-start.js";
import { car, cleared, move, withRedCar, withStart } from "./sketch.js";

/** @import { CensusView, ResultRecord, Source } from "../../engine/types.js" */
/** @import { ReadOptions } from "../../views/files.js" */
/** @import { BlocksInspection, Layout } from "./engine.js" */
/** @import { Point } from "./grid.js" */
/** @import { SavedDraft } from "./draft-schema.js" */
/** @import { Part, Sketch, Tool } from "./sketch.js" */

/** The verdict is sought at every change, so it may not take long. */
export const VERDICT_METHOD = { max_nodes: 2_000_000, timeout: 5 };

export class Draft {
  /** @param {Layout & Pick<BlocksInspection, "pieces" | "lanes">} inspection @param {Part} part */
  constructor(inspection, part) {
    this.sketch = sketchOf(inspection);
    this.part = part;
    /** @type {Tool} */
    this.tool = move;
    /** Whether lanes were asked for in this editor, and so hold for a text of any size. */
    this.areLanesChosen = false;
    /** @type {Sketch[]} */
    this.history = [];
    /** What the text box holds, while that is not simply the sketch. @type {string | null} */
    this.typed = null;
    /** The sketch as it was when typing began, since half a text may read as another layout. */
    this.sketchBeforeTyping = this.sketch;
    /** Null until the engine has accepted the latest change. @type {BlocksInspection | null} */
    this.inspection = null;
    this.pieces = inspection.pieces;
    /** @type {ResultRecord | null} */
    this.report = null;
    /** Null where the positions are too many to count in moments. @type {CensusView | null} */
    this.census = null;
    this.error = "";
    /** @type {ReadOptions} */
    this.readOptions = {};
    this.abortController = new AbortController();
    this.show(this.sketch);
  }

  get appearance() {
    return { ...this.sketch, pieces: this.pieces };
  }

  get text() {
    return this.typed ?? writeGrid(this.sketch[this.part]).replaceAll("/", "\n");
  }

  /** @returns {SavedDraft} */
  get content() {
    const typed = this.inspection ? null : this.typed;
    const { start, goal, lanes } = typed === null ? this.sketch : this.sketchBeforeTyping;
    return {
      start: writeGrid(start),
      goal: writeGrid(goal),
      lanes,
      part: typed === null ? null : this.part,
      typed,
    };
  }

  /** @param {SavedDraft} saved */
  restore(saved) {
    if (saved.part) Object.assign(this, { part: saved.part, tool: move });
    this.change(sketchOf(saved));
    if (saved.typed !== null) this.type(saved.typed);
  }

  /** @param {Part} part */
  switchPart(part) {
    Object.assign(this, { part, tool: move });
    this.show(this.sketch);
  }

  /**
   * Reads the puzzle, solves it and counts its positions, giving up whatever was asked before.
   * @param {(inspect: (puzzle: Source) => Promise<BlocksInspection>) => Promise<BlocksInspection>} read
   */
  async analyse(read) {
    this.abortController.abort();
    this.abortController = new AbortController();
    const { signal } = this.abortController;
    Object.assign(this, { inspection: null, report: null, census: null, error: "" });
    refresh();
    try {
      const inspection = await read((puzzle) => inspectPuzzle(puzzle, signal));
      if (signal.aborted) return;
      Object.assign(this, { inspection, pieces: inspection.pieces, sketch: sketchOf(inspection) });
      refresh();
      const command = /** @type {const} */ ({ kind: "solve", moves: "", method: VERDICT_METHOD, watch: 0 });
      this.report = (await request(source(inspection), command, { signal })).report;
      refresh();
      if (this.report.status !== "solved") return;
      const census = await request(source(inspection), { kind: "census" }, { signal }).catch(() => null);
      if (!signal.aborted) this.census = census;
    } catch (error) {
      if (signal.aborted) return;
      this.error =
        needsGoal(error) && !errorMessage(error).includes("--legend")
          ? t(this.sketch.lanes ? "blocks.which-is-red" : "blocks.draw-goal")
          : errorMessage(error);
    }
    refresh();
  }

  /** @param {Sketch} sketch */
  show(sketch) {
    // Until the engine has named it, a new piece goes by its label, even one that a general had before.
    const pieces = piecesOf(sketch.start).map(
      ({ label }) =>
        this.pieces.find((known) => known.label === label) ?? { label, name: label, carving: label },
    );
    Object.assign(this, { sketch, pieces, typed: null, readOptions: {} });
    this.analyse(async (inspect) => {
      if (!sketch.start.cells.some(isPiece))
        throw new Error(t(sketch.lanes ? "blocks.draw-cars" : "blocks.draw-pieces"));
      if (sketch.lanes && this.part === "start" && !goalOf(sketch)) throw new Error(t("blocks.which-is-red"));
      // The usual goal would come straight back while the player is clearing it for another.
      if (this.part === "goal" && !goalOf(sketch)) throw new Error(t("blocks.draw-goal"));
      return await inspect({
        family: "blocks",
        text: writeGrid(sketch.start),
        // What is drawn is no car park until it is given lanes.
        format: sketch.lanes ? undefined : "grid",
        goal: goalOf(sketch),
        lanes: sketch.lanes,
      });
    });
  }

  /** @param {Sketch} sketch */
  change(sketch) {
    this.history.push(this.sketch);
    this.show(sketch);
  }

  /** Rows in the text box are read again, since they may be waiting for just this. @param {boolean} lanes */
  setLanes(lanes) {
    const changed = { ...this.sketch, lanes };
    this.areLanesChosen = lanes;
    const isWaiting = this.typed !== null && !this.inspection;
    if (!isWaiting) return this.change(changed);
    Object.assign(this, { sketch: changed, sketchBeforeTyping: { ...this.sketchBeforeTyping, lanes } });
    this.type(this.text);
  }

  undo() {
    this.show(this.history.pop() ?? this.sketch);
  }

  clear() {
    const { start, goal, lanes } = this.sketch;
    this.change({ start: this.part === "start" ? cleared(start) : start, goal: cleared(goal), lanes });
  }

  /** Uses the tool on a cell, and gives the way to carry on to others. It is all one change. @param {Point} first */
  stroke(first) {
    const { sketch: before, part } = this;
    const under = labelAt(before.start, first);
    if (this.tool === car && isPiece(under)) {
      this.change(withRedCar(before, under));
      let isTap = true;
      // Only a tap chooses the red car. A stroke that goes on has missed the cell that it was meant for.
      return () => {
        if (isTap) this.undo();
        isTap = false;
      };
    }
    const apply = this.tool(before, part, first);
    /** @param {Point} point */
    const extend = (point) => {
      const grid = apply(this.sketch[part], point);
      if (writeGrid(grid) === writeGrid(this.sketch[part])) return;
      if (this.history.at(-1) !== before) this.history.push(before);
      this.show(part === "start" ? withStart(before, grid) : { ...before, goal: grid });
    };
    extend(first);
    return extend;
  }

  /** Reads the text again, as it is said to be. @param {ReadOptions} readOptions */
  setReadOptions(readOptions) {
    this.readOptions = readOptions;
    this.type(this.text);
  }

  /** Puts a file's text in the box, where it can be mended if it is refused. @param {File} file */
  async open(file) {
    try {
      const text = await textOf(file, "blocks");
      // It is a change of its own, to be undone apart from any typing before it.
      Object.assign(this, { typed: null, readOptions: {} });
      this.type(text);
    } catch (error) {
      this.error = errorMessage(error);
      refresh();
    }
  }

  /** @param {string} text */
  type(text) {
    if (this.typed === null) {
      this.history.push(this.sketch);
      this.sketchBeforeTyping = this.sketch;
    }
    const sketch = this.sketchBeforeTyping;
    this.typed = text;
    this.analyse(async (inspectPlain) => {
      /** @param {Source} puzzle */
      const inspect = (puzzle) =>
        inspectPlain(puzzle.text === text ? { ...puzzle, ...this.readOptions } : puzzle);
      if (this.part === "goal")
        return await inspect(source({ ...sketch, start: writeGrid(sketch.start), goal: text }));
      try {
        return await readStart(text, sketch, this.areLanesChosen, inspect);
      } catch (error) {
        if (!needsGoal(error)) throw error;
        // Any layout is a goal for itself, which gets it read, so that the real goal can be drawn on it.
        const read = await inspect({ family: "blocks", text, goal: text, lanes: sketch.lanes });
        this.sketch = { ...sketchOf(read), goal: cleared(readGrid(read.start)) };
        this.pieces = read.pieces;
        if (read.lanes) this.tool = car;
        throw error;
      }
    });
  }
}
