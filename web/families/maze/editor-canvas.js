// The editor's view of the maze: paint on it, or drag its ends, by pointer or by keyboard.

import { h, onChange } from "../../shell/dom.js";
import { t } from "../../shell/language.js";
import { cellAt, centreOf, costAt, hasCost, nameOf, offsetOf, WALL } from "./grid.js";
import { drawCursor, drawGoal, drawLine, drawPlayer, drawWaypoints } from "./markers.js";
import { Terrain } from "./terrain.js";
import { Viewport } from "./viewport.js";

/** @import { Draft, End } from "./draft.js" */
/** @import { Point } from "./grid.js" */
/** @import { Stroke } from "../../views/pan-zoom.js" */
/** @import { Frame } from "./viewport.js" */
/** @typedef {{ tool: "wall" | "floor" | "terrain" | "pan" | End, cost: number }} Brush */

/** How near, in pixels, a press must be to take hold of an end. */
const GRAB_RADIUS = 10;

export class EditorCanvas {
  /**
   * @param {Draft} draft
   * @param {Brush} brush
   */
  constructor(draft, brush) {
    this.draft = draft;
    this.brush = brush;
    this.grid = draft.maze.grid;
    this.terrain = new Terrain(this.grid);
    /** The cell that the keyboard is on. */
    this.cursor = draft.maze.start;
    /** @type {Viewport} */
    this.viewport = new Viewport(this.grid, this, {
      class: "maze editor-canvas",
      role: "application",
      tabindex: 0,
      "aria-label": t("maze.easel"),
      "data-tool": () => brush.tool,
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.key(event),
      onfocus: () => this.viewport.redraw(),
      onblur: () => this.viewport.redraw(),
    });
    this.liveRegion = h("p", { class: "live-region", "aria-live": "polite" });
    const { element } = this.viewport;
    onChange(
      element,
      () => draft.route,
      () => this.viewport.redraw(),
    );
    onChange(
      element,
      () => draft.version,
      () => {
        this.terrain.colours = null;
        this.viewport.redraw();
      },
    );
  }

  focus() {
    return centreOf(this.grid, this.cursor);
  }

  /** @param {Frame} frame */
  paint(frame) {
    const { grid, terrain, draft } = this;
    terrain.draw(frame);
    terrain.drawRelief(frame);
    if (draft.route?.grid === grid)
      drawLine(frame, draft.route.cells, { colour: frame.colours.path, width: 0.26 });
    if (draft.line?.grid === grid) drawWaypoints(frame, draft.line.report.waypoints ?? []);
    terrain.drawCosts(frame);
    drawGoal(frame, centreOf(grid, draft.maze.goal));
    drawPlayer(frame, centreOf(grid, draft.maze.start));
    if (this.viewport.element.matches(":focus-visible")) drawCursor(frame, this.focus(), frame.colours.path);
  }

  /** What a tool does to cells, in a stroke that begins on the cursor. @param {Brush["tool"]} tool */
  use(tool) {
    const { draft } = this;
    draft.remember();
    if (tool === "start" || tool === "goal")
      return (/** @type {number[]} */ cells) => draft.place(tool, cells[cells.length - 1]);
    const cost = tool === "wall" ? WALL : tool === "terrain" ? this.brush.cost : 1;
    // A stroke that begins on its own paint rubs out.
    const laid = hasCost(this.grid, this.cursor, cost) ? 1 : cost;
    return (/** @type {number[]} */ cells) => draft.paint(cells, laid);
  }

  /** The cells from the cursor to a point, so that a quick stroke has no gaps. @param {Point} point */
  sweepTo(point) {
    const [x, y] = this.focus();
    this.cursor = cellAt(this.grid, point);
    const [toX, toY] = this.focus();
    const count = Math.max(Math.abs(toX - x), Math.abs(toY - y), 1);
    return Array.from({ length: count }, (_, step) =>
      cellAt(this.grid, [x + ((toX - x) * (step + 1)) / count, y + ((toY - y) * (step + 1)) / count]),
    );
  }

  /** @type {(point: Point) => Stroke | null} */
  press(point) {
    const { grid, draft } = this;
    this.cursor = cellAt(grid, point);
    const held = /** @type {End[]} */ (["start", "goal"]).find((end) => {
      const [x, y] = centreOf(grid, draft.maze[end]);
      return (
        this.cursor === draft.maze[end] ||
        Math.hypot(x - point[0], y - point[1]) * this.viewport.camera.scale < GRAB_RADIUS
      );
    });
    if (!held && this.brush.tool === "pan") return null;
    this.viewport.isFollowing = false;
    const apply = this.use(held ?? this.brush.tool);
    if (!held) apply([this.cursor]);
    // The first finger of a pinch leaves no mark.
    return { move: (next) => apply(this.sweepTo(next)), cancel: () => draft.undo() };
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const action = this.viewport.actionFor(event.key.toLowerCase());
    if (action) action();
    else if (event.key.startsWith("Arrow")) {
      const [x, y] = this.focus();
      const [dx, dy] = offsetOf(event.key["Arrow".length]);
      this.cursor = cellAt(this.grid, [x + dx, y + dy]);
      this.viewport.follow();
    } else if (event.key !== " " && event.key !== "Enter") return;
    else if (this.brush.tool !== "pan") this.use(this.brush.tool)([this.cursor]);
    event.preventDefault();
    const cost = costAt(this.grid, this.cursor);
    const key = cost === WALL ? "maze.cell-wall" : "maze.cell-open";
    this.liveRegion.textContent = t(key, { cell: nameOf(this.grid, this.cursor), cost });
  }
}
