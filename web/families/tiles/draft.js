// The puzzle being edited, and what the engine makes of it so far.

import { h, refresh } from "../../shell/dom.js";
import { errorMessage } from "../../shell/jobs.js";
import { t } from "../../shell/language.js";
import { textOf } from "../../views/files.js";
import { readGrid, writeGrid } from "./drawing.js";
import { inspect, source } from "./engine.js";
import { MAX_SIDE } from "./shuffle.js";

/** @import { Source } from "../../engine/types.js" */
/** @import { ReadOptions } from "../../views/files.js" */
/** @import { TilesInspection } from "./engine.js" */
/** @import { SavedDraft } from "./draft-schema.js" */
/** @typedef {"start" | "goal"} Part */

/** @param {TilesInspection} inspection */
function isTooLarge({ start }) {
  const { width, height } = readGrid(start);
  return Math.max(width, height) > MAX_SIDE;
}

/**
 * Whether a text gives a goal as well as a start: if it does, naming another is refused or changes nothing.
 * @type {(alone: Source & { family: "tiles" }, entered: TilesInspection) => Promise<boolean>}
 */
async function hasOwnGoal(alone, entered) {
  if (entered.reachable !== false) return false;
  const other = await inspect({ ...alone, goal: entered.start }).catch(() => null);
  return other?.goal !== entered.start || /->|→/.test(alone.text ?? "");
}

/** It always holds the last sound puzzle, beside the fault in what came after. */
export class Draft {
  /**
   * @param {TilesInspection} inspection
   * @param {Part} part
   * @param {boolean} isGoalChosen Whether the user picked the goal. If not, a 3x3 gets one that it can reach.
   */
  constructor(inspection, part, isGoalChosen) {
    this.inspection = inspection;
    this.isGoalChosen = isGoalChosen;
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
    return { start: inspection.start, goal: inspection.goal, part, typed, tapped, chosen: this.isGoalChosen };
  }

  /** @param {SavedDraft} saved */
  restore({ start, goal, part, typed, tapped, chosen }) {
    this.isGoalChosen = chosen ?? goal !== this.inspection.goal;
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
    if (goal !== this.inspection.goal) this.isGoalChosen = true;
    this.replace(() => inspect(source(start, goal)));
  }

  /** @param {string} goal It may be the one that is there already. */
  chooseGoal(goal) {
    this.isGoalChosen = true;
    this.set({ goal });
  }

  /**
   * Half of all 3x3 boards reach the goal in rows, and the other half the textbook's spiral. Someone who has only
   * entered a board means the one that it reaches.
   * @param {TilesInspection} entered
   */
  async withReachableGoal(entered) {
    const { width, height } = readGrid(entered.start);
    if (this.isGoalChosen || entered.reachable !== false || width !== 3 || height !== 3) return entered;
    const { goal } = entered.repairs.find((repair) => repair.start === entered.start) ?? entered;
    const reaching = await inspect(source(entered.start, goal));
    const name = reaching.goals.find((named) => named.goal === goal)?.label;
    const note = t("tiles.goal-taken", {
      name,
      goal: goal.replaceAll("0", "□").replaceAll(" ", "\u00a0").replaceAll("/", " / "),
    });
    return { ...reaching, notes: [...entered.notes, note] };
  }

  /** A typed start may be of another size, or bring a goal of its own. @param {string} text */
  type(text) {
    const { start } = this.inspection;
    const goal = this.goalBeforeTyping ?? this.inspection.goal;
    Object.assign(this, { typed: text, goalBeforeTyping: goal, tapped: null, picked: null });
    const read = async () => {
      if (this.part === "goal") return await inspect(source(start, text));
      const alone = { family: /** @type {const} */ ("tiles"), text, format: this.readOptions.format };
      const entered = await inspect({ ...alone, goal }).catch(() => inspect(alone));
      return (await hasOwnGoal(alone, entered)) ? entered : await this.withReachableGoal(entered);
    };
    if (this.part === "goal") this.isGoalChosen = true;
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
    if (tapped && left.length === 1) this.enter(writeGrid({ ...grid, tiles: [...tapped, ...left] }));
    refresh();
  }

  /** Takes a whole board that was tapped in. @param {string} board */
  enter(board) {
    if (this.part === "goal") return this.chooseGoal(board);
    this.replace(async () => this.withReachableGoal(await inspect(source(board, this.inspection.goal))));
  }
}
