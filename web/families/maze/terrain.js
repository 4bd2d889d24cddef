// Draws the floor, the terrain and the walls.

import { formatCompact } from "./cost-labels.js";
import { costAt, KINDS, WALL, WATER } from "./grid.js";
import { Layer, pixel } from "./layer.js";
import { drawText } from "./markers.js";
import { channels } from "./palette.js";

/** @import { Grid } from "./grid.js" */
/** @import { Palette } from "./palette.js" */
/** @import { Frame } from "./viewport.js" */

/** The size of a cell, in pixels, from which walls have room for lit edges. */
const MIN_SCALE_RELIEF = 9;
/** From this size a cell has room for its outline and its cost. */
const MIN_SCALE_DIGITS = 15;
/** From this size it has room for a real cost. */
const MIN_SCALE_DECIMALS = 28;

/** How much of the terrain's colour a cell has. @param {number} cost */
export const terrainOpacity = (cost) => (cost > 1 && cost !== WATER ? 0.12 + cost * 0.085 : 0);

/** A pixel for each cost. @param {Palette} colours */
function shades(colours) {
  const floor = channels(colours.floor);
  const terrain = channels(colours.terrain);
  const pixels = Array.from({ length: KINDS }, (_, cost) =>
    pixel(floor.map((part, i) => part + (terrain[i] - part) * terrainOpacity(cost))),
  );
  pixels[WALL] = pixel(channels(colours.wall));
  pixels[WATER] = pixel(channels(colours.water));
  return pixels;
}

/**
 * @param {Frame} frame
 * @param {(cell: number, x: number, y: number) => void} visit
 */
export function eachInView({ camera }, visit) {
  const { left, top, right, bottom } = camera.bounds;
  for (let y = top; y < bottom; y++)
    for (let x = left; x < right; x++) visit(y * camera.extent.width + x, x, y);
}

export class Terrain {
  /** @param {Grid} grid */
  constructor(grid) {
    this.grid = grid;
    this.layer = new Layer(grid);
    /** What the layer was coloured with, or null once the grid has changed. @type {Palette | null} */
    this.colours = null;
  }

  /** @param {Frame} frame */
  draw({ ctx, colours }) {
    if (this.colours !== colours) this.layer.fill(this.grid.costs, shades(colours));
    this.colours = colours;
    this.layer.draw(ctx);
  }

  /** Rules the floor, and lights the walls from the top left. @param {Frame} frame */
  drawRelief(frame) {
    const { ctx, camera } = frame;
    const { width, costs } = this.grid;
    if (camera.scale < MIN_SCALE_RELIEF) return;
    const edge = Math.min(0.16, 5 / camera.scale);
    const hairline = 1 / camera.scale;
    ctx.fillStyle = "#80603c22";
    eachInView(frame, (cell, x, y) => {
      if (costs[cell] === WALL || camera.scale < MIN_SCALE_DIGITS) return;
      ctx.fillRect(x, y, 1, hairline);
      ctx.fillRect(x, y, hairline, 1);
    });
    ctx.fillStyle = "#ffffff38";
    eachInView(frame, (cell, x, y) => {
      if (costs[cell] === WALL && costs[cell - width] > WALL) ctx.fillRect(x, y, 1, edge / 2);
    });
    ctx.fillStyle = "#1c0e0230";
    eachInView(frame, (cell, x, y) => {
      if (costs[cell] === WALL) return;
      if (costs[cell - width] === WALL) ctx.fillRect(x, y - edge, 1, 2 * edge);
      if (x > 0 && costs[cell - 1] === WALL) ctx.fillRect(x - edge / 2, y, edge, 1);
    });
  }

  /**
   * @param {Frame} frame
   * @param {(cell: number) => boolean} isCovered Whether a cell has other labels on it.
   */
  drawCosts(frame, isCovered = () => false) {
    const { real } = this.grid;
    if (frame.camera.scale < (real ? MIN_SCALE_DECIMALS : MIN_SCALE_DIGITS)) return;
    frame.ctx.fillStyle = frame.colours.ink;
    drawText(frame, real ? 0.34 : 0.5, (put) =>
      eachInView(frame, (cell, x, y) => {
        const cost = costAt(this.grid, cell);
        if (cost !== WALL && (real || cost > 1) && !isCovered(cell))
          put(formatCompact(cost), x + 0.5, y + 0.52);
      }),
    );
  }
}
