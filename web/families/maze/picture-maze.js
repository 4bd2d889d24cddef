// A picture in the editor, with the way through it kept up to date as its ends are tapped.

import { EngineError } from "../../engine/client.js";
import { clockwise, defaultCorners, isConvex } from "../../photo/corners.js";
import { refresh } from "../../shell/dom.js";
import { request } from "../../shell/engine.js";
import { errorMessage } from "../../shell/jobs.js";
import { t } from "../../shell/language.js";
import { cellAt, locate } from "./grid.js";
import { encodePhoto } from "./photo.js";

/** @import { Corners } from "../../engine/client.js" */
/** @import { PictureView } from "../../engine/types.js" */
/** @import { Photo } from "../../shell/family.js" */
/** @import { Grid, Point } from "./grid.js" */
/** @import { SentPhoto } from "./photo.js" */
/** @typedef {{ taps: [Point | null, Point | null], walls: "dark" | "light" | null, corners: Corners | null }} Choices What the user has said. */

/** @type {Choices} */
const NO_CHOICES = { taps: [null, null], walls: null, corners: null };
/** @type {PictureView} */
const NOTHING_FOUND = {
  is_grid: false,
  has_light_walls: false,
  corners: null,
  ends: [null, null],
  line: [],
  line_width: 0,
  notes: [],
  rooms: null,
};
/** The grid of the largest board has this many lines of walls and rooms. */
const MAX_BOARD_LINES = 17;

/** @type {(photo: SentPhoto, choices: Choices, signal: AbortSignal) => Promise<PictureView>} */
function scan({ base64 }, { taps, walls, corners }, signal) {
  const options = { legend: walls ? `wall=${walls}` : undefined, corners: corners?.join(" ") };
  return request({ family: "maze", text: "", base64, ...options }, { kind: "picture", taps }, { signal });
}

/** Whether the engine's refusal advises an option of the command line. @type {(error: unknown, flag: string) => boolean} */
const advises = (error, flag) => error instanceof EngineError && error.message.includes(flag);

/** @param {unknown} error */
const isUnsupported = (error) => error instanceof EngineError && error.report.error?.code === "unsupported";

export class PictureMaze {
  /**
   * A picture in which no maze is found is still one, so that the user can say where to look.
   * @type {(photo: Photo, signal: AbortSignal, choices?: Choices) => Promise<PictureMaze>}
   */
  static async of(photo, signal, choices = NO_CHOICES) {
    const pictureMaze = new PictureMaze(await encodePhoto(photo));
    if (choices !== NO_CHOICES) pictureMaze.history.push(choices);
    await pictureMaze.read(signal);
    signal.throwIfAborted();
    return pictureMaze;
  }

  /** @param {SentPhoto} photo */
  constructor(photo) {
    this.photo = photo;
    /** @type {PictureView} */
    this.view = NOTHING_FOUND;
    /** Its pixels, for a camera. @type {Grid} */
    this.grid = { width: photo.width, height: photo.height, costs: new Uint8Array() };
    /** The last is in force. */
    this.history = [NO_CHOICES];
    /** The corners, while they are being dragged. @type {{ corners: Corners } | null} */
    this.outline = null;
    this.error = "";
    this.isReading = false;
    this.abortController = new AbortController();
    /** Settles when the view answers the last choice. */
    this.pendingRead = Promise.resolve();
  }

  get choices() {
    return this.history[this.history.length - 1];
  }

  /** Whether it is surely a maze, and not a board or any other picture with lines in it. */
  get isFound() {
    const lines = this.view.rooms?.text.trim().split("\n").length ?? 0;
    return this.isSolved || lines > MAX_BOARD_LINES;
  }

  /** The grid of its rooms and walls, once it has one with both ends. */
  get rooms() {
    const [start, goal] = this.view.rooms?.ends ?? [];
    return !this.error && this.view.rooms && start && goal
      ? { text: this.view.rooms.text, start, goal }
      : null;
  }

  get isSolved() {
    return !this.error && this.view.line.length > 0;
  }

  /** What was found, or what to do next. */
  get verdict() {
    const [start, goal] = this.view.ends;
    if (this.isReading) return t("photo.reading");
    if (this.outline && !this.hasOutline) return t("photo.not-convex");
    if (this.error) return this.error;
    if (this.outline) return t("maze.drag-corners");
    if (!start) return t("maze.tap-start");
    if (!goal) return t("maze.tap-goal");
    if (!this.isSolved) return t("maze.picture-no-way");
    return t(this.view.rooms ? "maze.picture-solved" : "maze.picture-no-rooms");
  }

  /** @param {AbortSignal} signal */
  async read(signal) {
    try {
      this.view = await scan(this.photo, this.choices, signal);
      this.error = "";
    } catch (error) {
      if (signal.aborted) return;
      this.fail(error);
    }
    this.isReading = false;
  }

  /** Takes down the path. Any taps stand for the ends, so that they can be moved. @param {unknown} error */
  fail(error) {
    const [start, goal] = this.choices.taps;
    const [foundStart, foundGoal] = this.view.ends;
    this.view = { ...this.view, line: [], ends: [start ?? foundStart, goal ?? foundGoal] };
    // The page has its own controls for what the command line's options say.
    if (advises(error, "--corners") || (this.choices.corners && isUnsupported(error))) {
      this.error = t("maze.picture-not-found");
      this.outline = { corners: this.corners };
    } else {
      this.error = advises(error, "--rooms") ? t("maze.picture-no-way") : errorMessage(error);
    }
  }

  update() {
    this.abortController.abort();
    this.abortController = new AbortController();
    this.isReading = true;
    this.pendingRead = this.read(this.abortController.signal).then(refresh);
    refresh();
  }

  get corners() {
    return this.choices.corners ?? this.view.corners ?? defaultCorners(this.photo);
  }

  /** @param {boolean} isPlacing */
  setPlacingCorners(isPlacing) {
    this.outline = isPlacing ? { corners: this.corners } : null;
    refresh();
  }

  get hasOutline() {
    return this.outline !== null && isConvex(clockwise(this.outline.corners));
  }

  readOutline() {
    if (!this.outline) return;
    const corners = clockwise(this.outline.corners);
    this.outline = null;
    this.choose({ corners });
  }

  /** @param {Partial<Choices>} changes */
  choose(changes) {
    this.history.push({ ...this.choices, ...changes });
    this.update();
  }

  /** Puts the start, which is end 0, or the goal near a point. @type {(end: number, point: Point) => void} */
  tap(end, point) {
    /** @type {Choices["taps"]} */
    const taps = [...this.choices.taps];
    taps[end] = locate(this.grid, cellAt(this.grid, point));
    this.choose({ taps });
  }

  /** Takes back the last choice, and gives whether there was one. */
  undo() {
    if (this.history.length === 1) return false;
    this.history.pop();
    this.update();
    return true;
  }
}
