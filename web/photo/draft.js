// A photo on its way to being a board: what was read in it, and what the user has put right.

import { Unreachable } from "../engine/client.js";
import { findBoards } from "../engine/transport.js";
import { refresh } from "../shell/dom.js";
import { errorMessage } from "../shell/jobs.js";
import { joinSentences, t } from "../shell/language.js";
import { clockwise, defaultCorners, isConvex, turned } from "./corners.js";
import { photoOf, reduced } from "./decode.js";
import { validateWork } from "./draft-schema.js";
import { boardOf, editorOf, photoEditors } from "./kinds.js";

/** @import { Corners, PictureHints } from "../engine/client.js" */
/** @import { BoardKind, Sighting, Size } from "../engine/types.js" */
/** @import { Correction, Photo, PhotoVerdict } from "../shell/family.js" */
/** @import { SavedWork } from "./draft-schema.js" */
/** @typedef {"looking" | "choosing" | "placing" | "confirming"} Stage Choosing is between two boards, and placing is of corners. */
/** @typedef {(signal: AbortSignal) => Promise<void>} Task */

/** The recogniser gains nothing from more. */
const MAX_SIDE = 2048;

export class PhotoDraft {
  /** @param {(open: () => Promise<void>) => void} leave Closes the dialog, for a family's own editor. */
  constructor(leave) {
    this.leave = leave;
    /** @type {Photo | null} */
    this.photo = null;
    /** What the recogniser is shown, whose pixels all corners are in. @type {HTMLCanvasElement | null} */
    this.picture = null;
    /** @type {Stage} */
    this.stage = "looking";
    /** The boards to choose between. @type {Sighting[]} */
    this.candidates = [];
    /** @type {Sighting | null} */
    this.reading = null;
    /** @type {Sighting[]} */
    this.history = [];
    /** @type {number | null} */
    this.selected = null;
    /** Null until the engine has judged the reading. @type {PhotoVerdict | null} */
    this.verdict = null;
    this.corners = defaultCorners({ width: 0, height: 0 });
    /** The kind and the size to read between the corners. Null leaves one to the recogniser. @type {BoardKind | null} */
    this.kind = null;
    /** @type {Size | null} */
    this.lattice = null;
    /** What is being waited for, in words. */
    this.progress = "";
    this.error = "";
    /** What to run again, if that may help. @type {Task | null} */
    this.failedTask = null;
    this.running = new AbortController();
    this.judging = new AbortController();
  }

  /** @returns {SavedWork} */
  get work() {
    return { reading: this.reading, corners: this.stage === "placing" ? this.corners : null };
  }

  /** Runs a task in place of the one before. @param {Task} task */
  async run(task) {
    this.running.abort();
    this.running = new AbortController();
    const { signal } = this.running;
    Object.assign(this, { progress: t("photo.reading"), error: "", failedTask: null });
    refresh();
    try {
      await task(signal);
    } catch (error) {
      if (signal.aborted) return;
      const isLost = error instanceof Unreachable;
      this.error = isLost ? t("photo.unreachable") : joinSentences(t("photo.failed"), errorMessage(error));
      this.failedTask = task;
    }
    if (signal.aborted) return;
    this.progress = "";
    refresh();
  }

  cancel() {
    this.running.abort();
    this.progress = "";
    if (this.stage === "looking" && this.picture) this.stage = "placing";
    refresh();
  }

  close() {
    this.running.abort();
    this.judging.abort();
  }

  /**
   * Takes a new picture. One that cannot be read leaves the last as it was.
   * @param {File} file
   * @param {{ work?: unknown, boardsOnly?: boolean }} [options] `work` was saved for this file.
   */
  open(file, { work, boardsOnly = false } = {}) {
    this.run(async (signal) => {
      const photo = await photoOf(file);
      signal.throwIfAborted();
      if (!photo) {
        this.error = t("photo.unreadable");
        return;
      }
      const picture = reduced(photo.canvas, MAX_SIDE);
      Object.assign(this, { photo, picture, stage: "looking", corners: defaultCorners(picture) });
      Object.assign(this, { reading: null, history: [], kind: null, lattice: null });
      const isRestored = validateWork(work) === null && this.restore(/** @type {SavedWork} */ (work));
      if (isRestored) return;
      refresh();
      await this.find(signal, {});
      if (this.stage === "placing" && !boardsOnly) await this.tryEditors(signal, photo);
    });
  }

  /** Gives whether there was anything to restore. @param {SavedWork} work */
  restore({ reading, corners }) {
    if (reading) this.show(reading);
    if (corners) Object.assign(this, { corners, stage: "placing" });
    return this.stage !== "looking";
  }

  /** @type {(signal: AbortSignal, hints: PictureHints) => Promise<void>} */
  async find(signal, hints) {
    if (!this.picture) return;
    const found = await findBoards(this.picture, hints, signal);
    signal.throwIfAborted();
    if (found.length === 1) this.change(found[0]);
    else if (found.length > 1) Object.assign(this, { candidates: found, stage: "choosing" });
    else Object.assign(this, { error: t("photo.none"), stage: "placing" });
  }

  /** Hands a picture that has no board to the family that knows it, if any does. @type {(signal: AbortSignal, photo: Photo) => Promise<void>} */
  async tryEditors(signal, photo) {
    for (const editor of photoEditors()) {
      Object.assign(this, { progress: editor.progress, stage: "looking" });
      refresh();
      const { isFound, open } = await editor.examine(photo, signal);
      signal.throwIfAborted();
      if (isFound) return this.leave(open);
    }
    this.stage = "placing";
  }

  /** Reads between corners. @type {(corners: Corners, kind: BoardKind | null, size: Size | null) => void} */
  read(corners, kind, size) {
    this.run((signal) => this.find(signal, { corners, kind: kind ?? undefined, size: size ?? undefined }));
  }

  get hasOutline() {
    return isConvex(clockwise(this.corners));
  }

  readOutline() {
    this.read(clockwise(this.corners), this.kind, this.lattice);
  }

  placeCorners() {
    this.cancel();
    Object.assign(this, { stage: "placing", error: "", failedTask: null });
    refresh();
  }

  /** @param {string} kind Empty, to leave it to the recogniser. */
  chooseKind(kind) {
    const { photo, stage } = this;
    const editor = editorOf(kind);
    if (editor && photo) {
      this.run(async (signal) => {
        const { open } = await editor.examine(photo, signal);
        signal.throwIfAborted();
        this.leave(open);
      });
      return;
    }
    const board = boardOf(kind);
    this.kind = board?.kind ?? null;
    this.lattice = board?.sizes.length === 1 ? board.sizes[0] : null;
    if (stage === "confirming") this.readOutline();
    else if (stage !== "placing") this.run((signal) => this.find(signal, { kind: board?.kind }));
    refresh();
  }

  /** @param {Size | null} size */
  chooseSize(size) {
    this.lattice = size;
    if (this.stage === "confirming") this.readOutline();
    refresh();
  }

  rotate() {
    if (!this.reading) return;
    const { corners, kind, size } = this.reading;
    this.read(turned(corners), kind, { width: size.height, height: size.width });
  }

  /** Shows a reading with its first doubt selected, and has it judged. @param {Sighting} reading */
  show(reading) {
    const { kind, size, corners, doubts } = reading;
    const selected = doubts.length > 0 ? Math.min(...doubts) : null;
    Object.assign(this, { reading, kind, lattice: size, corners, selected, stage: "confirming", error: "" });
    this.judge(reading);
  }

  /** @param {Sighting} reading */
  async judge(reading) {
    this.judging.abort();
    this.judging = new AbortController();
    const { signal } = this.judging;
    this.verdict = null;
    refresh();
    const verdict = await boardOf(reading.kind)
      ?.judge(reading, signal)
      .catch((error) => ({ text: errorMessage(error) }));
    if (signal.aborted) return;
    this.verdict = verdict ?? null;
    refresh();
  }

  /** @param {Sighting} reading */
  change(reading) {
    if (this.reading) this.history.push(this.reading);
    this.show(reading);
  }

  undo() {
    this.cancel();
    const before = this.history.pop();
    if (before) this.show(before);
  }

  /** @param {number | null} cell */
  select(cell) {
    this.selected = cell;
    refresh();
  }

  /** Corrects the selected cell. @param {Correction} correction */
  correct(correction) {
    const { reading, selected } = this;
    if (!reading || selected === null) return;
    this.cancel();
    // Someone who corrects its cells has taken it for a board.
    this.change({ ...reading, ...correction.apply(reading, selected), is_board: true });
  }
}
