// The puzzle being edited, and what the engine makes of it so far.

import { h, refresh } from "../../shell/dom.js";
import { explain } from "../../shell/jobs.js";
import { t } from "../../shell/language.js";
import { readGrid, writeGrid } from "./drawing.js";
import { inspect, source } from "./engine.js";
import { LONGEST_SIDE } from "./shuffle.js";

/** @import { TilesInspection } from "./engine.js" */
/** @typedef {"start" | "goal"} Part */

/** @param {TilesInspection} inspection */
function isTooLarge({ start }) {
  const { width, height } = readGrid(start);
  return Math.max(width, height) > LONGEST_SIDE;
}

/** It always holds the last sound puzzle, beside the fault in what came after. */
export class Draft {
  /** @param {TilesInspection} inspection @param {Part} part */
  constructor(inspection, part) {
    this.inspection = inspection;
    this.part = part;
    this.fault = "";
    /** The tiles tapped in so far, or null while swapping. @type {number[] | null} */
    this.tapped = null;
    /** The cell picked for a swap. @type {number | null} */
    this.picked = null;
    this.box = h("textarea", { rows: 4, spellcheck: "false", oninput: () => this.type(this.box.value) });
    this.latest = 0;
    /** Settles when the last change has been read. */
    this.reading = Promise.resolve();
    this.fillBox();
  }

  get grid() {
    return readGrid(this.inspection[this.part]);
  }

  fillBox() {
    this.box.value = this.inspection[this.part].replaceAll("/", "\n");
  }

  /** Takes what `read` gives, unless something newer has been asked for. @param {() => Promise<TilesInspection>} read */
  take(read, keepText = false) {
    const own = ++this.latest;
    this.reading = read()
      .catch(explain)
      .then((result) => {
        if (own === this.latest) this.accept(result, keepText);
      });
  }

  /** @param {TilesInspection | string} result @param {boolean} keepText */
  accept(result, keepText) {
    if (typeof result === "string") this.fault = result;
    else if (isTooLarge(result)) this.fault = t("tiles.too-large-to-play", { most: LONGEST_SIDE });
    else Object.assign(this, { inspection: result, fault: "", tapped: null, picked: null });
    if (!keepText) this.fillBox();
    refresh();
  }

  /** @param {{ start?: string, goal?: string }} boards */
  set(boards) {
    const { start, goal } = { ...this.inspection, ...boards };
    return this.take(() => inspect(source(start, goal)));
  }

  /** A typed start may be of another size, or bring a goal of its own. @param {string} text */
  type(text) {
    const { start, goal } = this.inspection;
    const read = async () => {
      if (this.part === "goal") return await inspect(source(start, text));
      return await inspect(source(text, goal)).catch(() => inspect({ family: "tiles", text }));
    };
    return this.take(read, true);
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
    const { grid } = this;
    const left = grid.tiles.filter((tile) => !tapped?.includes(tile));
    this.tapped = tapped;
    if (tapped && left.length === 1)
      this.set({ [this.part]: writeGrid({ ...grid, tiles: [...tapped, ...left] }) });
    refresh();
  }
}
