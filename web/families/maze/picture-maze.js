// A picture in the editor, with the way through it kept up to date as its ends are tapped.

import { refresh } from "../../shell/dom.js";
import { request } from "../../shell/engine.js";
import { errorMessage } from "../../shell/jobs.js";
import { t } from "../../shell/language.js";
import { cellAt, locate } from "./grid.js";

/** @import { PictureView } from "../../engine/types.js" */
/** @import { Grid, Point } from "./grid.js" */
/** @import { Photo } from "./photo.js" */
/** @typedef {{ taps: [Point | null, Point | null], walls: "dark" | "light" | null }} Choices What the user has said. */

/** @type {Choices} */
const NO_CHOICES = { taps: [null, null], walls: null };

/** @type {(photo: Photo, choices: Choices) => Promise<PictureView>} */
function scan({ bytes }, { taps, walls }) {
  const legend = walls ? `wall=${walls}` : undefined;
  return request({ family: "maze", text: "", bytes, legend }, { kind: "picture", taps });
}

export class PictureMaze {
  /** @param {Photo} photo */
  static async of(photo) {
    return new PictureMaze(photo, await scan(photo, NO_CHOICES));
  }

  /**
   * @param {Photo} photo
   * @param {PictureView} view
   */
  constructor(photo, view) {
    this.photo = photo;
    this.view = view;
    /** Its pixels, for a camera. @type {Grid} */
    this.grid = { width: photo.width, height: photo.height, costs: new Uint8Array() };
    /** The last is in force. */
    this.history = [NO_CHOICES];
    this.error = "";
    /** Settles when the view answers the last choice. */
    this.pendingRead = Promise.resolve();
  }

  get choices() {
    return this.history[this.history.length - 1];
  }

  get isShrunk() {
    return this.photo.canvas.width > this.photo.width || this.photo.canvas.height > this.photo.height;
  }

  /** The grid of its rooms and walls, once it has one with both ends. */
  get rooms() {
    const [start, goal] = this.view.rooms?.ends ?? [];
    return this.view.rooms && start && goal ? { text: this.view.rooms.text, start, goal } : null;
  }

  get isSolved() {
    return !this.error && this.view.line.length > 0;
  }

  /** What was found, or what to do next. */
  get verdict() {
    const [start, goal] = this.view.ends;
    if (this.error) return this.error;
    if (!start) return t("maze.tap-start");
    if (!goal) return t("maze.tap-goal");
    if (!this.isSolved) return t(this.isShrunk ? "maze.picture-no-way-shrunk" : "maze.picture-no-way");
    return t(this.view.rooms ? "maze.picture-solved" : "maze.picture-no-rooms");
  }

  update() {
    const { choices } = this;
    this.pendingRead = scan(this.photo, choices)
      .catch(errorMessage)
      .then((result) => {
        if (choices !== this.choices) return;
        this.error = typeof result === "string" ? result : "";
        if (typeof result !== "string") this.view = result;
        refresh();
      });
    refresh();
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
