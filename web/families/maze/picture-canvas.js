// Shows a picture with its path, takes taps on it, and saves it.

import { pngOf } from "../../engine/encode.js";
import { cornerPicker } from "../../photo/corner-picker.js";
import { copyOf } from "../../photo/decode.js";
import { clamp } from "../../shell/clamp.js";
import { h, onChange, refresh, region } from "../../shell/dom.js";
import { download } from "../../shell/download.js";
import { t } from "../../shell/language.js";
import { button, choiceField, iconButton, segmented } from "../../views/controls.js";
import { asNote } from "../../views/files.js";
import { offsetOf } from "./grid.js";
import { contextOf } from "./layer.js";
import { drawCursor, drawGoal, drawPlayer } from "./markers.js";
import { Viewport } from "./viewport.js";

/** @import { Draft } from "./draft.js" */
/** @import { Point } from "./grid.js" */
/** @import { Stroke } from "../../views/pan-zoom.js" */
/** @import { PictureMaze } from "./picture-maze.js" */
/** @import { Frame } from "./viewport.js" */

const TOOLS = /** @type {const} */ (["start", "goal", "pan"]);
/** The picture keeps its own colours in either theme, so these do too. The engine knows them when it reads them back. */
const PATH_COLOUR = "#d65434";
const DOT_COLOURS = ["#a93a22", "#1f8a62"];
/** The path is this wide on the screen, however fine the maze. */
const MIN_LINE_PIXELS = 3;
/** How near, in pixels of the screen, a press must be to take hold of an end. */
const GRAB_RADIUS = 12;
/** How far an arrow key moves the cursor, in the same pixels. */
const KEY_STEP = 8;

/** The picture and its path, on a pen whose unit is the engine's pixel. @type {(ctx: CanvasRenderingContext2D, pictureMaze: PictureMaze, minLineWidth: number) => void} */
function drawPicture(ctx, { photo, view }, minLineWidth) {
  // Transparent floor must stand out from the walls.
  ctx.fillStyle = view.has_light_walls ? "black" : "white";
  ctx.fillRect(0, 0, photo.width, photo.height);
  ctx.imageSmoothingQuality = "high";
  ctx.drawImage(photo.canvas, 0, 0, photo.width, photo.height);
  const lineWidth = Math.max(view.line_width, minLineWidth);
  Object.assign(ctx, { strokeStyle: PATH_COLOUR, lineWidth, lineCap: "round", lineJoin: "round" });
  ctx.beginPath();
  for (const point of view.line) ctx.lineTo(...point);
  ctx.stroke();
}

/** Offers the picture at its own size, with its path. @param {PictureMaze} pictureMaze */
async function save(pictureMaze) {
  await pictureMaze.pendingRead;
  const { photo, view } = pictureMaze;
  const canvas = copyOf(photo.canvas, photo.canvas.width, photo.canvas.height);
  const ctx = contextOf(canvas);
  ctx.scale(canvas.width / photo.width, canvas.height / photo.height);
  drawPicture(ctx, pictureMaze, 0);
  for (const [end, point] of view.ends.entries()) {
    ctx.fillStyle = DOT_COLOURS[end];
    ctx.beginPath();
    if (point) ctx.arc(...point, view.line_width, 0, 2 * Math.PI);
    ctx.fill();
  }
  download(t("maze.solved-file", { name: photo.file.name.replace(/\.[^.]*$/, "") }), await pngOf(canvas));
}

class PictureCanvas {
  /** @param {PictureMaze} pictureMaze */
  constructor(pictureMaze) {
    this.pictureMaze = pictureMaze;
    const [start, goal] = pictureMaze.view.ends;
    /** @type {(typeof TOOLS)[number]} */
    this.tool = start && !goal ? "goal" : "start";
    /** @type {Point} */
    this.cursor = start ?? [pictureMaze.grid.width / 2, pictureMaze.grid.height / 2];
    /** The end that is shown at the cursor while it is dragged, and until the engine has placed it. @type {number | null} */
    this.held = null;
    /** @type {Viewport} */
    this.viewport = new Viewport(pictureMaze.grid, this, {
      class: "maze editor-canvas photo",
      role: "application",
      tabindex: 0,
      "aria-label": t("maze.picture-easel"),
      "data-tool": () => this.tool,
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.key(event),
      onfocus: () => this.viewport.redraw(),
      onblur: () => this.viewport.redraw(),
    });
    onChange(
      this.viewport.element,
      () => pictureMaze.view,
      () => this.hold(null),
    );
  }

  focus() {
    return this.cursor;
  }

  /** @type {(end: number | null, point?: Point) => void} */
  hold(end, [x, y] = this.cursor) {
    const { width, height } = this.pictureMaze.grid;
    this.cursor = [clamp(x, 0, width), clamp(y, 0, height)];
    this.held = end;
    this.viewport.redraw();
  }

  /** @param {Frame} frame */
  paint(frame) {
    drawPicture(frame.ctx, this.pictureMaze, MIN_LINE_PIXELS / frame.camera.scale);
    const [start, goal] = this.pictureMaze.view.ends.map((point, end) =>
      end === this.held ? this.cursor : point,
    );
    if (goal) drawGoal(frame, goal);
    if (start) drawPlayer(frame, start);
    if (this.viewport.element.matches(":focus-visible")) drawCursor(frame, this.cursor, PATH_COLOUR);
  }

  /** Puts an end on the cursor. The tool then moves on to a goal that is missing. @param {number} end */
  place(end) {
    if (end === 0 && !this.pictureMaze.view.ends[1]) this.tool = "goal";
    this.pictureMaze.tap(end, this.cursor);
  }

  /** @type {(point: Point) => Stroke | null} */
  press(point) {
    const { scale } = this.viewport.camera;
    /** @param {Point | null} end */
    const isNear = (end) =>
      end !== null && Math.hypot(end[0] - point[0], end[1] - point[1]) * scale < GRAB_RADIUS;
    const grabbed = this.pictureMaze.view.ends.findIndex(isNear);
    if (grabbed < 0 && this.tool === "pan") return null;
    const end = grabbed < 0 ? TOOLS.indexOf(this.tool) : grabbed;
    this.viewport.isFollowing = false;
    this.hold(end, point);
    // The first finger of a pinch moves no end.
    return {
      move: (next) => this.hold(end, next),
      end: () => this.place(end),
      cancel: () => this.hold(null),
    };
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const action = this.viewport.actionFor(event.key.toLowerCase());
    if (action) action();
    else if (event.key.startsWith("Arrow")) {
      const step = KEY_STEP / this.viewport.camera.scale;
      const [dx, dy] = offsetOf(event.key["Arrow".length]);
      this.hold(null, [this.cursor[0] + dx * step, this.cursor[1] + dy * step]);
      this.viewport.follow();
    } else if (event.key !== " " && event.key !== "Enter") return;
    else if (this.tool !== "pan") this.place(TOOLS.indexOf(this.tool));
    event.preventDefault();
  }
}

/** The picture with its tools. @type {(draft: Draft, pictureMaze: PictureMaze) => HTMLElement} */
function pathPane(draft, pictureMaze) {
  const editorCanvas = new PictureCanvas(pictureMaze);
  /** @type {[(typeof TOOLS)[number], string][]} */
  const tools = TOOLS.map((tool) => [tool, t(`maze.tool-${tool}`)]);
  return h(
    "div",
    { class: "stack" },
    segmented(
      t("maze.tool"),
      tools,
      () => editorCanvas.tool,
      (tool) => Object.assign(editorCanvas, { tool }),
    ),
    editorCanvas.viewport.element,
    h(
      "div",
      { class: "maze-bar" },
      iconButton("undo", t("action.undo"), () => draft.undo()),
      button(t("photo.corners"), () => pictureMaze.setPlacingCorners(true)),
      editorCanvas.viewport.buttons(),
    ),
  );
}

/** @type {(pictureMaze: PictureMaze, outline: NonNullable<PictureMaze["outline"]>) => HTMLElement} */
function cornersPane(pictureMaze, outline) {
  const { canvas, width, height } = pictureMaze.photo;
  return h(
    "div",
    { class: "stack corners-pane" },
    cornerPicker(copyOf(canvas, width, height), outline),
    h(
      "div",
      { class: "form" },
      button(t("follow.back"), () => pictureMaze.setPlacingCorners(false)),
      button(t("photo.read"), () => pictureMaze.readOutline(), {
        class: "primary",
        disabled: () => !pictureMaze.hasOutline,
      }),
    ),
  );
}

/** The picture with its path, or with its corners while those are dragged. @type {(draft: Draft, pictureMaze: PictureMaze) => HTMLElement} */
export const pictureCanvas = (draft, pictureMaze) =>
  region(
    () => pictureMaze.outline ?? "path",
    (outline) => (outline === "path" ? pathPane(draft, pictureMaze) : cornersPane(pictureMaze, outline)),
  );

/** It stands in the footer, since on a phone the picture fills the screen. @param {PictureMaze} pictureMaze */
export function saveButton(pictureMaze) {
  const savePicture = () =>
    save(pictureMaze).catch((error) => {
      pictureMaze.error = error.message;
      refresh();
    });
  return button(t("maze.save-picture"), savePicture, { disabled: () => !pictureMaze.isSolved });
}

/** What was assumed, and what can be done with the picture. @type {(draft: Draft, pictureMaze: PictureMaze, readAsBoard: () => void) => HTMLElement} */
export function pictureActions(draft, pictureMaze, readAsBoard) {
  const walls = choiceField(
    t("maze.walls-are"),
    [
      [false, t("maze.walls-dark")],
      [true, t("maze.walls-light")],
    ],
    () => pictureMaze.view.has_light_walls,
    (isLight) => pictureMaze.choose({ walls: isLight ? "light" : "dark" }),
  );
  return h(
    "div",
    { class: "stack" },
    h(
      "div",
      { class: "form" },
      button(t("maze.edit-rooms"), () => draft.takeRooms(), { disabled: () => !pictureMaze.rooms }),
      button(t("maze.close-picture"), () => draft.change()),
      button(t("maze.not-a-maze"), readAsBoard, { class: "whole-row" }),
    ),
    walls,
    h("p", { class: "muted notes" }, () => pictureMaze.view.notes.map(asNote).join("\n")),
  );
}
