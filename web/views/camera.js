// Which part of a map is in view. Points are in its own units, such as cells, and sizes in CSS pixels.

import { clamp } from "../shell/clamp.js";

/** @typedef {[x: number, y: number]} Point */

/** What is followed stays this share of the view away from its edges. */
const MARGIN = 0.3;

export class Camera {
  /**
   * @param {{ width: number, height: number }} extent The map's.
   * @param {number} maxScale
   */
  constructor(extent, maxScale) {
    this.extent = extent;
    this.maxScale = maxScale;
    this.width = 1;
    this.height = 1;
    /** The point in the middle of the view. */
    this.x = 0;
    this.y = 0;
    /** Pixels to a unit. */
    this.scale = 0;
  }

  /** The scale at which the whole map fits. */
  get fitScale() {
    return Math.min(this.width / this.extent.width, this.height / this.extent.height);
  }

  get showsAll() {
    return this.scale <= this.fitScale * 1.001;
  }

  /** The whole units in view. `right` and `bottom` are just past them. */
  get bounds() {
    const [left, top] = this.pointAt(0, 0);
    const [right, bottom] = this.pointAt(this.width, this.height);
    return {
      left: Math.max(0, Math.floor(left)),
      top: Math.max(0, Math.floor(top)),
      right: Math.min(this.extent.width, Math.ceil(right)),
      bottom: Math.min(this.extent.height, Math.ceil(bottom)),
    };
  }

  /** @type {(dx: number, dy: number) => Point} */
  pointAt(dx, dy) {
    return [this.x + (dx - this.width / 2) / this.scale, this.y + (dy - this.height / 2) / this.scale];
  }

  /** Looks as near to a point as the map's edges allow. @param {Point} point */
  lookAt([x, y], scale = this.scale) {
    this.scale = clamp(scale, this.fitScale, Math.max(this.fitScale, this.maxScale));
    /** @type {(place: number, pixels: number, units: number) => number} */
    const within = (place, pixels, units) => {
      const half = Math.min(pixels / this.scale, units) / 2;
      return clamp(place, half, units - half);
    };
    this.x = within(x, this.width, this.extent.width);
    this.y = within(y, this.height, this.extent.height);
  }

  /** @type {(width: number, height: number) => void} */
  resize(width, height) {
    const scale = this.showsAll ? 0 : this.scale;
    Object.assign(this, { width, height });
    this.lookAt([this.x, this.y], scale);
  }

  /** Moves the map by so many pixels. @type {(dx: number, dy: number) => void} */
  pan(dx, dy) {
    this.lookAt([this.x - dx / this.scale, this.y - dy / this.scale]);
  }

  /** Zooms about a point, which stays where it is on the screen. @type {(factor: number, point: Point) => void} */
  zoom(factor, [x, y]) {
    const dx = this.x - x;
    const dy = this.y - y;
    const before = this.scale;
    this.lookAt([x, y], before * factor);
    this.lookAt([x + (dx * before) / this.scale, y + (dy * before) / this.scale]);
  }

  /**
   * Goes a share of the way towards having a point well in view, and gives whether there is further to go.
   * @param {Point} point
   * @param {number} fraction
   */
  follow([x, y], fraction) {
    const [dx, dy] = [this.width, this.height].map((side) => ((0.5 - MARGIN) * side) / this.scale);
    const fromX = this.x;
    const fromY = this.y;
    this.lookAt([clamp(fromX, x - dx, x + dx), clamp(fromY, y - dy, y + dy)]);
    const pixelsLeft = Math.hypot(this.x - fromX, this.y - fromY) * this.scale;
    if (fraction === 1 || pixelsLeft < 0.5) return false;
    this.lookAt([fromX + (this.x - fromX) * fraction, fromY + (this.y - fromY) * fraction]);
    return true;
  }
}
