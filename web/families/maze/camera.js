// Which part of a maze is in view. Points are in cells, and sizes in CSS pixels.

import { clamp } from "./grid.js";

/** @import { Grid, Point } from "./grid.js" */

const LARGEST_CELL = 110;
/** What is followed stays this share of the view away from its edges. */
const MARGIN = 0.3;

export class Camera {
  /** @param {Grid} grid */
  constructor(grid) {
    this.grid = grid;
    this.width = 1;
    this.height = 1;
    /** The point in the middle of the view. */
    this.x = 0;
    this.y = 0;
    /** Pixels to a cell. */
    this.scale = 0;
  }

  /** The scale at which the whole maze fits. */
  get fitting() {
    return Math.min(this.width / this.grid.width, this.height / this.grid.height);
  }

  get showsAll() {
    return this.scale <= this.fitting * 1.001;
  }

  /** The cells in view. `right` and `bottom` are just past them. */
  get bounds() {
    const [left, top] = this.pointAt(0, 0);
    const [right, bottom] = this.pointAt(this.width, this.height);
    return {
      left: Math.max(0, Math.floor(left)),
      top: Math.max(0, Math.floor(top)),
      right: Math.min(this.grid.width, Math.ceil(right)),
      bottom: Math.min(this.grid.height, Math.ceil(bottom)),
    };
  }

  /** @type {(across: number, down: number) => Point} */
  pointAt(across, down) {
    return [this.x + (across - this.width / 2) / this.scale, this.y + (down - this.height / 2) / this.scale];
  }

  /** Looks as near to a point as the maze's edges allow. @param {Point} point */
  look([x, y], scale = this.scale) {
    this.scale = clamp(scale, this.fitting, Math.max(this.fitting, LARGEST_CELL));
    /** @type {(place: number, pixels: number, cells: number) => number} */
    const within = (place, pixels, cells) => {
      const half = Math.min(pixels / this.scale, cells) / 2;
      return clamp(place, half, cells - half);
    };
    this.x = within(x, this.width, this.grid.width);
    this.y = within(y, this.height, this.grid.height);
  }

  /** @type {(width: number, height: number) => void} */
  resize(width, height) {
    const scale = this.showsAll ? 0 : this.scale;
    Object.assign(this, { width, height });
    this.look([this.x, this.y], scale);
  }

  /** Moves the maze by so many pixels. @type {(across: number, down: number) => void} */
  pan(across, down) {
    this.look([this.x - across / this.scale, this.y - down / this.scale]);
  }

  /** Zooms about a point, which stays where it is on the screen. @type {(factor: number, point: Point) => void} */
  zoom(factor, [x, y]) {
    const across = this.x - x;
    const down = this.y - y;
    const before = this.scale;
    this.look([x, y], before * factor);
    this.look([x + (across * before) / this.scale, y + (down * before) / this.scale]);
  }

  /**
   * Goes a share of the way towards having a point well in view, and gives whether there is further to go.
   * @param {Point} point
   * @param {number} share
   */
  follow([x, y], share) {
    const [across, down] = [this.width, this.height].map((side) => ((0.5 - MARGIN) * side) / this.scale);
    const fromX = this.x;
    const fromY = this.y;
    this.look([clamp(fromX, x - across, x + across), clamp(fromY, y - down, y + down)]);
    const pixelsLeft = Math.hypot(this.x - fromX, this.y - fromY) * this.scale;
    if (share === 1 || pixelsLeft < 0.5) return false;
    this.look([fromX + (this.x - fromX) * share, fromY + (this.y - fromY) * share]);
    return true;
  }
}
