// A picture with a pixel for each cell. Showing it takes the same time however many cells are coloured.

import { h } from "../../shell/dom.js";

/** @import { Grid } from "./grid.js" */

/** @param {HTMLCanvasElement} canvas */
export const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** Red, green and blue as a pixel, in the machine's byte order. @param {number[]} colour */
export const pixel = (colour, opacity = 1) =>
  new Uint32Array(new Uint8ClampedArray([...colour, 255 * opacity]).buffer)[0];

export class Layer {
  /** @param {Grid} grid */
  constructor({ width, height }) {
    this.canvas = h("canvas", { width, height });
    this.image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.image.data.buffer);
  }

  /**
   * Colours every cell by its value.
   * @param {Uint8Array} values
   * @param {number[]} colours A pixel for each value.
   */
  fill(values, colours) {
    for (let cell = 0; cell < values.length; cell++) this.pixels[cell] = colours[values[cell]];
    contextOf(this.canvas).putImageData(this.image, 0, 0);
  }

  /** @param {CanvasRenderingContext2D} ctx In units of cells. */
  draw(ctx, isSoft = false) {
    // Below two pixels a cell, hard edges would drop or double whole walls.
    ctx.imageSmoothingEnabled = isSoft || ctx.getTransform().a < 2;
    ctx.imageSmoothingQuality = ctx.getTransform().a < 1 ? "high" : "low";
    ctx.drawImage(this.canvas, 0, 0);
  }
}
