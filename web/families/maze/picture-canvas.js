// Shows a picture with its path, takes taps on it, and saves it.

import { h, onChange, refresh } from "../../shell/dom.js";
import { download } from "../../shell/download.js";
import { t } from "../../shell/language.js";
import { button, choiceField, iconButton, segmented } from "../../views/controls.js";
import { asNote } from "../../views/files.js";
import { clamp, offsetOf } from "./grid.js";
import { penOf } from "./layer.js";
import { drawCursor, drawGoal, drawPlayer } from "./markers.js";
import { copyOf, pngOf } from "./photo.js";
import { Viewport } from "./viewport.js";

/** @import { Draft } from "./draft.js" */
/** @import { Point } from "./grid.js" */
/** @import { Stroke } from "./pointers.js" */
/** @import { Tracing } from "./picture-maze.js" */
/** @import { Frame } from "./viewport.js" */

const TOOLS = /** @type {const} */ (["start", "goal", "pan"]);
/** The picture keeps its own colours in either theme, so these do too. The engine knows them when it reads them back. */
const PATH_COLOUR = "#d65434";
const DOT_COLOURS = ["#a93a22", "#1f8a62"];
/** How near, in pixels of the screen, a press must be to take hold of an end. */
const GRIP = 12;
/** How far an arrow key moves the cursor, in the same pixels. */
const KEY_STEP = 8;

/** The picture and its path, on a pen whose unit is the engine's pixel. @type {(pen: CanvasRenderingContext2D, tracing: Tracing, thinnest: number) => void} */
function drawPicture(pen, { photo, view }, thinnest) {
  // Transparent floor must stand out from the walls.
  pen.fillStyle = view.has_light_walls ? "black" : "white";
  pen.fillRect(0, 0, photo.width, photo.height);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(photo.canvas, 0, 0, photo.width, photo.height);
  const lineWidth = Math.max(view.line_width, thinnest);
  Object.assign(pen, { strokeStyle: PATH_COLOUR, lineWidth, lineCap: "round", lineJoin: "round" });
  pen.beginPath();
  for (const point of view.line) pen.lineTo(...point);
  pen.stroke();
}

/** Offers the picture at its own size, with its path. @param {Tracing} tracing */
async function save(tracing) {
  await tracing.reading;
  const { photo, view } = tracing;
  const canvas = copyOf(photo.canvas, photo.canvas.width, photo.canvas.height);
  const pen = penOf(canvas);
  pen.scale(canvas.width / photo.width, canvas.height / photo.height);
  drawPicture(pen, tracing, 0);
  for (const [end, point] of view.ends.entries()) {
    pen.fillStyle = DOT_COLOURS[end];
    pen.beginPath();
    if (point) pen.arc(...point, view.line_width, 0, 2 * Math.PI);
    pen.fill();
  }
  download(t("maze.solved-file", { name: photo.name }), await pngOf(canvas));
}

class TracingEasel {
  /** @param {Tracing} tracing */
  constructor(tracing) {
    this.tracing = tracing;
    const [start, goal] = tracing.view.ends;
    /** @type {(typeof TOOLS)[number]} */
    this.tool = start && !goal ? "goal" : "start";
    /** @type {Point} */
    this.cursor = start ?? [tracing.grid.width / 2, tracing.grid.height / 2];
    /** The end that is shown at the cursor while it is dragged, and until the engine has placed it. @type {number | null} */
    this.held = null;
    /** @type {Viewport} */
    this.viewport = new Viewport(tracing.grid, this, {
      class: "maze easel photo",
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
      () => tracing.view,
      () => this.hold(null),
    );
  }

  focus() {
    return this.cursor;
  }

  /** @type {(end: number | null, point?: Point) => void} */
  hold(end, [x, y] = this.cursor) {
    const { width, height } = this.tracing.grid;
    this.cursor = [clamp(x, 0, width), clamp(y, 0, height)];
    this.held = end;
    this.viewport.redraw();
  }

  /** @param {Frame} frame */
  paint(frame) {
    drawPicture(frame.pen, this.tracing, 1.5 / frame.camera.scale);
    const [start, goal] = this.tracing.view.ends.map((point, end) =>
      end === this.held ? this.cursor : point,
    );
    if (goal) drawGoal(frame, goal);
    if (start) drawPlayer(frame, start);
    if (this.viewport.element.matches(":focus-visible")) drawCursor(frame, this.cursor, PATH_COLOUR);
  }

  /** Puts an end on the cursor. The tool then moves on to a goal that is missing. @param {number} end */
  place(end) {
    if (end === 0 && !this.tracing.view.ends[1]) this.tool = "goal";
    this.tracing.tap(end, this.cursor);
  }

  /** @type {(point: Point) => Stroke | null} */
  press(point) {
    const { scale } = this.viewport.camera;
    /** @param {Point | null} end */
    const isNear = (end) => end !== null && Math.hypot(end[0] - point[0], end[1] - point[1]) * scale < GRIP;
    const gripped = this.tracing.view.ends.findIndex(isNear);
    if (gripped < 0 && this.tool === "pan") return null;
    const end = gripped < 0 ? TOOLS.indexOf(this.tool) : gripped;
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
      const [across, down] = offsetOf(event.key["Arrow".length]);
      this.hold(null, [this.cursor[0] + across * step, this.cursor[1] + down * step]);
      this.viewport.follow();
    } else if (event.key !== " " && event.key !== "Enter") return;
    else if (this.tool !== "pan") this.place(TOOLS.indexOf(this.tool));
    event.preventDefault();
  }
}

/** The picture with its tools. @type {(draft: Draft, tracing: Tracing) => HTMLElement} */
export function pictureEasel(draft, tracing) {
  const easel = new TracingEasel(tracing);
  /** @type {[(typeof TOOLS)[number], string][]} */
  const tools = TOOLS.map((tool) => [tool, t(`maze.tool-${tool}`)]);
  return h(
    "div",
    { class: "stack" },
    segmented(
      t("maze.tool"),
      tools,
      () => easel.tool,
      (tool) => Object.assign(easel, { tool }),
    ),
    easel.viewport.element,
    h(
      "div",
      { class: "maze-bar" },
      iconButton("undo", t("action.undo"), () => draft.undo()),
      easel.viewport.buttons(),
    ),
  );
}

/** What was assumed, and what can be done with the picture. @type {(draft: Draft, tracing: Tracing) => HTMLElement} */
export function pictureActions(draft, tracing) {
  const offer = () =>
    save(tracing).catch((error) => {
      tracing.fault = error.message;
      refresh();
    });
  const walls = choiceField(
    t("maze.walls-are"),
    [
      [false, t("maze.walls-dark")],
      [true, t("maze.walls-light")],
    ],
    () => tracing.view.has_light_walls,
    (isLight) => tracing.choose({ walls: isLight ? "light" : "dark" }),
  );
  return h(
    "div",
    { class: "stack" },
    button(t("maze.save-picture"), offer, { disabled: () => !tracing.isSolved }),
    h(
      "div",
      { class: "form" },
      button(t("maze.edit-rooms"), () => draft.takeRooms(), { disabled: () => !tracing.rooms }),
      button(t("maze.close-picture"), () => draft.change()),
    ),
    walls,
    h("p", { class: "quiet notes" }, () => tracing.view.notes.map(asNote).join("\n")),
  );
}
