// The puzzle being edited, and what the engine makes of it so far.

import { h, refresh } from "../../shell/dom.js";
import { errorMessage } from "../../shell/jobs.js";
import { t } from "../../shell/language.js";
import { textOf } from "../../views/files.js";
import { readGrid, writeGrid } from "./drawing.js";
import { inspect, source } from "./engine.js";
import { MAX_SIDE } from "./shuffle.js";

/** @import { ReadOptions } from "../../views/files.js" */
/** @import { TilesInspection } from "./engine.js" */
/** @import { SavedDraft } from "./draft-schema.js" */
/** @typedef {"start" | "goal"} Part */

/** @param {TilesInspection} inspection */
function isTooLarge({ start }) {
  const { width, height } = readGrid(start);
  return Math.max(width, height) > MAX_SIDE;
}

/** It always holds the last sound puzzle, beside the fault in what came after. */
export class Draft {
  /** @param {TilesInspection} inspection @param {Part} part */
  constructor(inspection, part) {
    this.inspection = inspection;
    this.part = part;
    this.error = "";
    /** The tiles tapped in so far, or null while swapping. @type {number[] | null} */
    this.tapped = null;
    /** The cell picked for a swap. @type {number | null} */
    this.picked = null;
    /** What the text box holds, until that is accepted. @type {string | null} */
    this.typed = null;
    /** The goal as it was when typing began, since half a board may read as one of another size. @type {string | null} */
    this.goalBeforeTyping = null;
    this.box = h("textarea", { rows: 4, spellcheck: "false", oninput: () => this.type(this.box.value) });
    /** @type {ReadOptions} */
    this.readOptions = {};
    this.latest = 0;
    /** Settles when the last change has been read. */
    this.pendingRead = Promise.resolve();
    this.fillBox();
  }

  get grid() {
    return readGrid(this.inspection[this.part]);
  }

  /** @returns {SavedDraft} */
  get content() {
    const { inspection, typed } = this;
    const tapped = this.tapped?.length ? this.tapped.join(" ") : null;
    const part = typed === null && tapped === null ? null : this.part;
    return { start: inspection.start, goal: inspection.goal, part, typed, tapped };
  }

  /** @param {SavedDraft} saved */
  restore({ start, goal, part, typed, tapped }) {
    const unchecked = { reachable: null, explanation: null, notes: [], repairs: [] };
    this.inspection = { ...this.inspection, ...unchecked, start, goal };
    this.switchPart(part ?? this.part);
    this.tapped = tapped ? tapped.split(" ").map(Number) : null;
    if (typed === null) return;
    this.box.value = typed;
    this.type(typed);
  }

  /** Leaves whatever was half done, and has the puzzle judged as it stands. @param {Part} part */
  switchPart(part) {
    Object.assign(this, { part, error: "", tapped: null, picked: null });
    this.fillBox();
    const { start, goal } = this.inspection;
    this.load(() => inspect(source(start, goal)));
  }

  fillBox() {
    this.box.value = this.inspection[this.part].replaceAll("/", "\n");
    Object.assign(this, { typed: null, goalBeforeTyping: null, readOptions: {} });
  }

  /**
   * Takes what `read` gives, unless something newer has been asked for.
   * @param {() => Promise<TilesInspection>} read
   * @param {() => void} [then] What follows, whether or not it was sound.
   */
  load(read, then) {
    const requestId = ++this.latest;
    this.pendingRead = read()
      .catch(errorMessage)
      .then((result) => {
        if (requestId !== this.latest) return;
        this.accept(result);
        then?.();
        refresh();
      });
  }

  /** @param {TilesInspection | string} result */
  accept(result) {
    if (typeof result === "string") this.error = result;
    else if (isTooLarge(result)) this.error = t("tiles.too-large-to-play", { most: MAX_SIDE });
    else Object.assign(this, { inspection: result, error: "", typed: null });
  }

  /** Takes a puzzle in place of whatever was half done. @param {() => Promise<TilesInspection>} read */
  replace(read) {
    this.load(read, () => {
      Object.assign(this, { tapped: null, picked: null });
      this.fillBox();
    });
  }

  /** @param {{ start?: string, goal?: string }} boards */
  set(boards) {
    const { start, goal } = { ...this.inspection, ...boards };
    this.replace(() => inspect(source(start, goal)));
  }

  /** A typed start may be of another size, or bring a goal of its own. @param {string} text */
  type(text) {
    const { start } = this.inspection;
    const goal = this.goalBeforeTyping ?? this.inspection.goal;
    Object.assign(this, { typed: text, goalBeforeTyping: goal, tapped: null, picked: null });
    const read = async () => {
      if (this.part === "goal") return await inspect(source(start, text));
      const alone = { family: /** @type {const} */ ("tiles"), text, format: this.readOptions.format };
      return await inspect({ ...alone, goal }).catch(() => inspect(alone));
    };
    this.load(read);
    refresh();
  }

  /** Reads the text again, in the form that is said. @param {ReadOptions} readOptions */
  setReadOptions(readOptions) {
    this.readOptions = readOptions;
    this.type(this.box.value);
  }

  /** Puts a text in the box, where it can be mended if it is refused. @param {string} text */
  paste(text) {
    this.box.value = text;
    this.setReadOptions({});
  }

  /** @param {File} file */
  async open(file) {
    try {
      this.paste(await textOf(file, "tiles"));
    } catch (error) {
      this.error = errorMessage(error);
      refresh();
    }
  }

  /** @param {number} cell */
  pick(cell) {
    const { grid, picked } = this;
    this.picked = picked === null ? cell : null;
    if (picked === null || picked === cell) return refresh();
    [grid.tiles[picked], grid.tiles[cell]] = [grid.tiles[cell], grid.tiles[picked]];
    this.set({ [this.part]: writeGrid(grid) });
  }

  /** @param {number[] | null} tapped */
  tap(tapped) {
    // Tapping leaves a refused text behind, and its fault with it.
    if (this.typed !== null) this.switchPart(this.part);
    const { grid } = this;
    const left = grid.tiles.filter((tile) => !tapped?.includes(tile));
    this.tapped = tapped;
    if (tapped && left.length === 1)
      this.set({ [this.part]: writeGrid({ ...grid, tiles: [...tapped, ...left] }) });
    refresh();
  }
}
