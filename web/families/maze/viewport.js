// A canvas onto a maze, with its zoom and pan. The board and the editor each paint on one.

import { clamp } from "../../shell/clamp.js";
import { h, onChange } from "../../shell/dom.js";
import { t } from "../../shell/language.js";
import { Camera } from "../../views/camera.js";
import { iconButton } from "../../views/controls.js";
import { listenForPointers, ZOOM_STEP, zoomButtons } from "../../views/pan-zoom.js";
import { contextOf } from "./layer.js";
import { palette, themeKey } from "./palette.js";

/** @import { Grid, Point } from "./grid.js" */
/** @import { Palette } from "./palette.js" */
/** @import { Stroke } from "../../views/pan-zoom.js" */
/** @typedef {{ ctx: CanvasRenderingContext2D, camera: Camera, colours: Palette }} Frame The pen's unit is a cell. */
/**
 * @typedef {object} Painter
 * @property {(frame: Frame) => void} paint
 * @property {() => Point} focus What the view follows, and zooms towards.
 * @property {(point: Point, event: PointerEvent) => Stroke | null} press Null leaves the pointer to pan.
 * @property {(share: number) => boolean} [animate] Goes a share of the way; gives whether there is more.
 * @property {() => void} [open] Called once, when the view has a size.
 */

const MAX_CELL_PIXELS = 110;
/** An animation has a third of its way left after this long. */
const EASE_MILLISECONDS = 55;
const FRAME_MILLISECONDS = 16;
/** A longer gap between frames means that nothing was moving. */
const REST_MILLISECONDS = 100;
/** @type {Record<string, Point | undefined>} */
const PAN_KEYS = { j: [1, 0], i: [0, 1], l: [-1, 0], k: [0, -1] };

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Viewport {
  /**
   * @param {Grid} grid
   * @param {Painter} painter
   * @param {import("../../shell/dom.js").Attributes} attributes
   */
  constructor(grid, painter, attributes) {
    this.painter = painter;
    this.camera = new Camera(grid, MAX_CELL_PIXELS);
    this.canvas = h("canvas");
    // A strip of a maze still gets a view that there is room to zoom into.
    this.element = h(
      "div",
      { "--ratio": clamp(grid.width / grid.height, 0.6, 2.4), "data-viewport": true, ...attributes },
      this.canvas,
    );
    this.isFollowing = false;
    this.isRedrawPending = false;
    this.lastFrame = 0;
    new ResizeObserver(() => this.resize()).observe(this.element);
    onChange(this.element, themeKey, () => this.redraw());
    listenForPointers(this);
  }

  /** @type {Painter["press"]} */
  press(point, event) {
    return this.painter.press(point, event);
  }

  resize() {
    const { width, height } = this.element.getBoundingClientRect();
    if (!width || !height) return;
    const isFirst = this.camera.scale === 0;
    this.camera.resize(width, height);
    if (isFirst) this.painter.open?.();
    this.paint();
  }

  redraw() {
    if (this.isRedrawPending) return;
    this.isRedrawPending = true;
    requestAnimationFrame((now) => {
      this.isRedrawPending = false;
      if (!this.camera.scale) return;
      const sinceLast = now - this.lastFrame;
      // After a rest, the first frame counts as an ordinary one.
      const elapsed = sinceLast > REST_MILLISECONDS ? FRAME_MILLISECONDS : sinceLast;
      const fraction = reducedMotion.matches ? 1 : 1 - Math.exp(-elapsed / EASE_MILLISECONDS);
      this.lastFrame = now;
      const isMoving = this.painter.animate?.(fraction);
      const isPanning = this.isFollowing && this.camera.follow(this.painter.focus(), fraction);
      this.paint();
      if (isMoving || isPanning) this.redraw();
    });
  }

  paint() {
    const { canvas, camera } = this;
    const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const ctx = contextOf(canvas);
    const colours = palette();
    const scale = camera.scale * devicePixelRatio;
    const [left, top] = camera.pointAt(0, 0);
    ctx.clearRect(0, 0, width, height);
    ctx.save();
    ctx.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
    ctx.lineCap = ctx.lineJoin = "round";
    this.painter.paint({ ctx, camera, colours });
    ctx.restore();
    this.element.dataset.view = Object.values(camera.bounds).join(" ");
  }

  /** Keeps the focus in view, until the view is moved by hand. */
  follow() {
    this.isFollowing = true;
    this.redraw();
  }

  /** @param {(camera: Camera) => void} change */
  move(change) {
    this.isFollowing = false;
    if (this.camera.scale) change(this.camera);
    this.redraw();
  }

  /** Zooms about the focus if that is in view, and else about the middle. @param {number} factor */
  zoom(factor) {
    const [x, y] = this.painter.focus();
    const { left, top, right, bottom } = this.camera.bounds;
    const isInView = x >= left && x < right && y >= top && y < bottom;
    this.move((camera) => camera.zoom(factor, isInView ? [x, y] : [camera.x, camera.y]));
    this.isFollowing = isInView;
  }

  showAll() {
    this.move((camera) => camera.lookAt([0, 0], 0));
  }

  /** Goes to the focus, near enough to see it. */
  centre(scale = 20) {
    this.move((camera) => camera.lookAt(this.painter.focus(), Math.max(camera.scale, scale)));
  }

  /** @param {string} key In lower case. */
  actionFor(key) {
    const offset = PAN_KEYS[key];
    if (offset)
      return () => this.move((view) => view.pan((offset[0] * view.width) / 4, (offset[1] * view.height) / 4));
    if (key === "+" || key === "=") return () => this.zoom(ZOOM_STEP);
    return { "-": () => this.zoom(1 / ZOOM_STEP), 0: () => this.showAll(), c: () => this.centre() }[key];
  }

  buttons() {
    return h(
      "div",
      { class: "zoom", role: "group", "aria-label": t("view.title") },
      zoomButtons(
        (factor) => this.zoom(factor),
        () => this.showAll(),
      ),
      iconButton("target", t("maze.centre"), () => this.centre()),
    );
  }
}
