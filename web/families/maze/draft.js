// The maze being edited, with its cheapest path kept up to date.

import { photoOf } from "../../photo/decode.js";
import { refresh } from "../../shell/dom.js";
import { request } from "../../shell/engine.js";
import { errorMessage, isAbort } from "../../shell/jobs.js";
import { source } from "./engine.js";
import { cellNamed, copyOf, hasCost, nameOf, readGrid, setCost, WALL, walk, writeGrid } from "./grid.js";
import { PictureMaze } from "./picture-maze.js";
import { contentOf, MAX_SIDE, readMaze, tooLarge } from "./read-maze.js";

/** @import { Diagonals, ResultRecord } from "../../engine/types.js" */
/** @import { ReadOptions } from "../../views/files.js" */
/** @import { MazeInspection } from "./engine.js" */
/** @import { Grid } from "./grid.js" */
/** @import { SavedDraft } from "./draft-schema.js" */
/** @import { Choices } from "./picture-maze.js" */
/** @import { MazeInput } from "./read-maze.js" */
/** @typedef {"start" | "goal"} End */
/** @typedef {{ grid: Grid, start: number, goal: number, diagonals: Diagonals }} Maze */
/** @typedef {{ typed: string | null, content: () => Promise<MazeInput | PictureMaze>, isAccepted: boolean }} Input A text or a file. */

const MAX_UNDOS = 50;

/** @type {(inspection: Pick<MazeInspection, "text" | "start" | "goal" | "diagonals">) => Maze} */
function mazeOf({ text, start, goal, diagonals }) {
  const grid = readGrid(text);
  return { grid, start: cellNamed(grid, start), goal: cellNamed(grid, goal), diagonals };
}

/** Whether one text is the other with a character added, removed or changed. @type {(before: string, after: string) => boolean} */
function differsByOneCharacter(before, after) {
  const [shorter, longer] = before.length < after.length ? [before, after] : [after, before];
  let same = 0;
  while (same < shorter.length && shorter[same] === longer[same]) same++;
  const rest = longer.slice(same + 1);
  return rest === shorter.slice(same) || rest === shorter.slice(same + 1);
}

/** A picture to trace, or else one whose pixels are cells. @type {(pictureMaze: PictureMaze) => PictureMaze | MazeInput} */
function contentOfPicture(pictureMaze) {
  if (!pictureMaze.view.is_grid) return pictureMaze;
  const { width, height, base64 } = pictureMaze.photo;
  if (Math.max(width, height) > MAX_SIDE) throw tooLarge();
  return { text: "", base64 };
}

/**
 * What a file holds: a picture to trace, or something that the engine reads as a grid.
 * @type {(file: File, signal: AbortSignal, choices?: Choices) => Promise<PictureMaze | MazeInput>}
 */
async function unpack(file, signal, choices) {
  const photo = await photoOf(file);
  return photo ? contentOfPicture(await PictureMaze.of(photo, signal, choices)) : contentOf(file);
}

export class Draft {
  /** @param {MazeInspection} inspection */
  constructor(inspection) {
    /** The last sound maze, beside the fault in what came after. */
    this.maze = mazeOf(inspection);
    this.error = "";
    /** @type {string[]} */
    this.notes = [];
    /** @type {Maze[]} */
    this.history = [];
    /** Counts changes to the maze. */
    this.version = 0;
    /** The maze as text, which is long enough to be worth writing once. @type {string | null} */
    this.cachedText = null;
    /** What was last typed or opened, until the maze is changed in another way. @type {Input | null} */
    this.input = null;
    /** A picture that is shown in place of the maze, which it leaves as it was. @type {PictureMaze | null} */
    this.picture = null;
    /** The digit that is a wall in a matrix, unless that is left to the engine. */
    this.wall = "auto";
    /** @type {ReadOptions} */
    this.readOptions = {};
    /** The ends that were typed for the input, or for the maze and not accepted. @type {Partial<Record<End, string>>} */
    this.ends = {};
    /** @type {{ report: ResultRecord, cells: number[], grid: Grid } | null} */
    this.route = null;
    /** Whether the shortest line at any angle is looked for too. */
    this.wantsLine = false;
    /** That line, where every open cell costs the same. @type {{ report: ResultRecord, grid: Grid } | null} */
    this.line = null;
    this.isSolving = false;
    this.abortController = new AbortController();
    /** Settles when the last text or file has been read. */
    this.pendingRead = Promise.resolve();
    this.latest = 0;
    this.solve();
  }

  get text() {
    this.cachedText ??= writeGrid(this.maze.grid);
    return this.cachedText;
  }

  /** The maze as the engine writes one. */
  get described() {
    const { grid, start, goal, diagonals } = this.maze;
    return { text: this.text, start: nameOf(grid, start), goal: nameOf(grid, goal), diagonals };
  }

  get puzzle() {
    return source(this.described);
  }

  /** Whether a text or a file is yet to be accepted. The fields then speak of it, and not of the last sound maze. */
  get isWaiting() {
    return this.input?.isAccepted === false;
  }

  /** @returns {SavedDraft} */
  get content() {
    const typed = this.isWaiting ? (this.input?.typed ?? null) : null;
    const hasOwnEnds = typed !== null || this.input === null;
    const { start = null, goal = null } = hasOwnEnds ? this.ends : {};
    return {
      ...this.described,
      ...this.picture?.rooms,
      typed,
      wall: typed === null ? null : this.wall,
      from: start,
      to: goal,
    };
  }

  /** @param {SavedDraft} saved */
  restore(saved) {
    this.remember();
    this.change(mazeOf(saved));
    this.wall = saved.wall ?? this.wall;
    if (saved.typed !== null) this.type(saved.typed);
    if (saved.from !== null) this.nameEnd("start", saved.from);
    if (saved.to !== null) this.nameEnd("goal", saved.to);
  }

  /** One search at a time: cancelling each for the next would show no path until a drag ended. */
  async solve() {
    if (this.isSolving) return;
    this.isSolving = true;
    const { version, wantsLine, puzzle } = this;
    const { grid, start } = this.maze;
    const { signal } = this.abortController;
    const hasLine = wantsLine && !grid.real && grid.costs.every((cost) => cost <= 1);
    try {
      const command = /** @type {const} */ ({ kind: "solve", moves: "", method: {}, watch: 0 });
      const { report } = await request(puzzle, command, { signal });
      this.line = hasLine ? { report: await request(puzzle, { kind: "line" }, { signal }), grid } : null;
      this.route = { report, grid, cells: report.moves ? walk(grid, start, report.moves) : [] };
    } catch (error) {
      if (isAbort(error)) return;
      if (version === this.version && !this.isWaiting) this.error = errorMessage(error);
    }
    this.isSolving = false;
    if (version !== this.version || wantsLine !== this.wantsLine) this.solve();
    refresh();
  }

  /** @param {boolean} wantsLine */
  showLine(wantsLine) {
    this.wantsLine = wantsLine;
    this.solve();
    refresh();
  }

  /** @type {(changes: Partial<Maze>, notes: string[]) => void} */
  show(changes, notes) {
    Object.assign(this.maze, changes);
    Object.assign(this, { error: "", notes, cachedText: null, version: this.version + 1 });
    this.solve();
    refresh();
  }

  /** Changes the maze that is shown, and leaves behind whatever was typed or is being read. @param {Partial<Maze>} changes */
  change(changes = {}) {
    Object.assign(this, { input: null, picture: null, ends: {}, readOptions: {}, latest: this.latest + 1 });
    this.show(changes, []);
  }

  /** Marks the point that `undo` goes back to. */
  remember() {
    this.history = [...this.history.slice(1 - MAX_UNDOS), { ...this.maze, grid: copyOf(this.maze.grid) }];
  }

  get canUndo() {
    return this.isWaiting || this.history.length > 0;
  }

  undo() {
    if (this.picture?.undo()) return;
    if (this.picture || this.isWaiting) return this.change();
    const before = this.history.pop();
    if (!before) return;
    const { grid } = this.maze;
    // The same grid keeps its view, and a finger that is on it.
    if (grid.width === before.grid.width && grid.height === before.grid.height) {
      grid.costs.set(before.grid.costs);
      grid.real = before.grid.real;
      before.grid = grid;
    }
    this.change(before);
  }

  /** The ends are never walled in. @type {(cells: number[], cost: number) => void} */
  paint(cells, cost) {
    const { grid, start, goal } = this.maze;
    const changed = cells.filter(
      (cell) => !hasCost(grid, cell, cost) && (cost !== WALL || (cell !== start && cell !== goal)),
    );
    for (const cell of changed) setCost(grid, cell, cost);
    if (changed.length > 0) this.change();
  }

  /** @type {(end: End, cell: number) => void} */
  place(end, cell) {
    if (this.maze.grid.costs[cell] > WALL && cell !== this.maze[end]) this.change({ [end]: cell });
  }

  /** @param {Diagonals} diagonals */
  setDiagonals(diagonals) {
    this.remember();
    if (!this.isWaiting) return this.change({ diagonals });
    this.maze.diagonals = diagonals;
    refresh();
  }

  /**
   * Takes what `read` gives, unless something newer has been asked for.
   * @param {() => Promise<MazeInspection | PictureMaze>} read
   * @param {Input | null} input What it reads, if not the maze itself or a recipe.
   */
  load(read, input = null) {
    const requestId = ++this.latest;
    this.input = input;
    if (input) input.isAccepted = false;
    this.pendingRead = read()
      .catch(errorMessage)
      .then((result) => {
        if (requestId !== this.latest) return;
        this.picture = null;
        if (typeof result === "string") {
          this.error = result;
          return refresh();
        }
        if (result instanceof PictureMaze) {
          Object.assign(this, { picture: result, input: null, error: "" });
          return refresh();
        }
        this.remember();
        if (input) input.isAccepted = true;
        else this.ends = {};
        // Only a Moving AI map has a rule of its own.
        const diagonals = result.diagonals === "never" ? this.maze.diagonals : result.diagonals;
        this.show({ ...mazeOf(result), diagonals }, result.notes);
      });
    refresh();
  }

  /** @param {Input} input */
  read(input) {
    const { start: from, goal: to } = this.ends;
    const wall = this.wall === "auto" ? undefined : Number(this.wall);
    const { readOptions } = this;
    this.load(async () => {
      const content = await input.content();
      return content instanceof PictureMaze
        ? content
        : readMaze({ ...content, ...readOptions, wall, from, to }, this.maze);
    }, input);
  }

  /** @param {string} text */
  type(text) {
    // What rescued a text holds while it is touched up, but is not handed on to the next one.
    if (!differsByOneCharacter(this.input?.typed ?? "", text))
      Object.assign(this, { ends: {}, readOptions: {} });
    this.read({ typed: text, content: async () => ({ text }), isAccepted: false });
  }

  /** @param {Input["content"]} content */
  openContent(content) {
    Object.assign(this, { ends: {}, readOptions: {}, error: "" });
    this.read({ typed: null, content, isAccepted: false });
  }

  /**
   * @param {File} file
   * @param {Choices} [choices] What has been said about it, if it is a picture.
   */
  open(file, choices) {
    this.openContent(() => unpack(file, this.abortController.signal, choices));
  }

  /** Takes a picture that has been scanned already. @param {PictureMaze} pictureMaze */
  openPicture(pictureMaze) {
    this.openContent(async () => contentOfPicture(pictureMaze));
  }

  /** Makes the picture's rooms the maze, if it has any. */
  async takeRooms() {
    await this.picture?.pendingRead;
    const rooms = this.picture?.rooms;
    if (!rooms) return;
    this.remember();
    this.change(mazeOf({ ...rooms, diagonals: this.maze.diagonals }));
  }

  /** Whether there is a maze to play. */
  get isUsable() {
    return this.picture ? this.picture.rooms !== null : this.error === "";
  }

  /** @param {string} digit */
  setWall(digit) {
    this.wall = digit;
    if (!this.input) return;
    this.ends = {};
    this.read(this.input);
  }

  /** @param {ReadOptions} readOptions */
  setReadOptions(readOptions) {
    this.readOptions = readOptions;
    if (this.input) this.read(this.input);
  }

  /** What an end's field holds. @param {End} end */
  endName(end) {
    const requestId = nameOf(this.maze.grid, this.maze[end]);
    if (this.input?.isAccepted) return requestId;
    return this.ends[end] ?? (this.isWaiting && this.error ? "" : requestId);
  }

  /** Moves an end of the input if that is waiting, and else of the maze. @type {(end: End, name: string) => void} */
  nameEnd(end, name) {
    if (this.input?.isAccepted) this.ends = {};
    this.ends[end] = name.trim() || undefined;
    if (this.input && this.isWaiting) return this.read(this.input);
    const { start = this.described.start, goal = this.described.goal } = this.ends;
    this.load(() => readMaze({ ...this.puzzle, from: start, to: goal }, this.maze));
  }
}
