// The maze being edited, with its cheapest path kept up to date.

import { refresh } from "../../shell/dom.js";
import { ask } from "../../shell/engine.js";
import { explain, isAbort } from "../../shell/jobs.js";
import { source } from "./engine.js";
import { cellNamed, nameOf, readGrid, WALL, walk, writeGrid } from "./grid.js";

/** @import { Diagonals, Report } from "../../engine/types.js" */
/** @import { MazeInspection } from "./engine.js" */
/** @import { Grid } from "./grid.js" */
/** @typedef {"start" | "goal"} End */
/** @typedef {{ grid: Grid, start: number, goal: number, diagonals: Diagonals }} Maze */

const MOST_UNDONE = 50;

/** @type {(inspection: MazeInspection) => Maze} */
function mazeOf({ text, start, goal, diagonals }) {
  const grid = readGrid(text);
  return { grid, start: cellNamed(grid, start), goal: cellNamed(grid, goal), diagonals };
}

export class Draft {
  /** @param {MazeInspection} inspection */
  constructor(inspection) {
    /** The last sound maze, beside the fault in what came after. */
    this.maze = mazeOf(inspection);
    this.fault = "";
    /** @type {string[]} */
    this.notes = [];
    /** @type {Maze[]} */
    this.history = [];
    /** Counts changes to the maze. */
    this.version = 0;
    /** Whether the latest change was typed, so that the text should be left alone. */
    this.isTyped = false;
    /** @type {{ report: Report, cells: number[], grid: Grid } | null} */
    this.route = null;
    this.isSolving = false;
    this.closing = new AbortController();
    /** Settles when the last text or file has been read. */
    this.reading = Promise.resolve();
    this.latest = 0;
    this.solve();
  }

  get puzzle() {
    const { grid, start, goal, diagonals } = this.maze;
    return source({ text: writeGrid(grid), start: nameOf(grid, start), goal: nameOf(grid, goal), diagonals });
  }

  /** One search at a time: cancelling each for the next would show no path until a drag ended. */
  async solve() {
    if (this.isSolving) return;
    this.isSolving = true;
    const { version } = this;
    const { grid, start } = this.maze;
    try {
      const question = /** @type {const} */ ({ kind: "solve", moves: "", method: {}, watch: 0 });
      const { report } = await ask(this.puzzle, question, { signal: this.closing.signal });
      this.route = { report, grid, cells: report.moves ? walk(grid, start, report.moves) : [] };
    } catch (error) {
      if (isAbort(error)) return;
      if (version === this.version) this.fault = explain(error);
    }
    this.isSolving = false;
    if (version !== this.version) this.solve();
    refresh();
  }

  /** @param {Partial<Maze>} changes */
  change(changes = {}, { notes = /** @type {string[]} */ ([]), isTyped = false } = {}) {
    Object.assign(this.maze, changes);
    Object.assign(this, { fault: "", notes, isTyped, version: this.version + 1 });
    this.solve();
    refresh();
  }

  /** Marks the point that `undo` goes back to. */
  remember() {
    const { grid } = this.maze;
    this.history = [
      ...this.history.slice(1 - MOST_UNDONE),
      { ...this.maze, grid: { ...grid, costs: grid.costs.slice() } },
    ];
  }

  undo() {
    const before = this.history.pop();
    if (!before) return;
    const { grid } = this.maze;
    // The same grid keeps its view, and a finger that is on it.
    if (grid.width === before.grid.width && grid.height === before.grid.height) {
      grid.costs.set(before.grid.costs);
      before.grid = grid;
    }
    this.change(before);
  }

  /** The ends are never walled in. @type {(cells: number[], cost: number) => void} */
  paint(cells, cost) {
    const { grid, start, goal } = this.maze;
    const changed = cells.filter(
      (cell) => grid.costs[cell] !== cost && (cost !== WALL || (cell !== start && cell !== goal)),
    );
    for (const cell of changed) grid.costs[cell] = cost;
    if (changed.length > 0) this.change();
  }

  /** @type {(end: End, cell: number) => void} */
  place(end, cell) {
    if (this.maze.grid.costs[cell] > WALL && cell !== this.maze[end]) this.change({ [end]: cell });
  }

  /** Takes what `read` gives, unless something newer has been asked for. @param {() => Promise<MazeInspection>} read */
  take(read, isTyped = false) {
    const own = ++this.latest;
    this.reading = read()
      .catch(explain)
      .then((result) => {
        if (own !== this.latest) return;
        if (typeof result === "string") {
          this.fault = result;
          return refresh();
        }
        this.remember();
        // Only a Moving AI map has a rule of its own.
        const diagonals = result.diagonals === "never" ? this.maze.diagonals : result.diagonals;
        this.change({ ...mazeOf(result), diagonals }, { notes: result.notes, isTyped });
      });
  }
}
