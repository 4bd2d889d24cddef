// The cells that have been walked, and the player gliding along them.

import { centreOf } from "./grid.js";
import { drawLine } from "./markers.js";

/** @import { Grid, Point } from "./grid.js" */
/** @import { Frame } from "./viewport.js" */

/** A glide only ever nears its end, so within this share of a cell it has arrived. */
const ARRIVED = 0.02;

/** @type {(cells: number[], prefix: number[]) => boolean} */
export const startsWith = (cells, prefix) => prefix.every((cell, index) => cell === cells[index]);

/**
 * A walk with its loops and dead ends removed.
 * @param {number[]} cells
 * @param {Uint32Array} lastVisit Room for a number for each cell of the maze.
 */
function withoutLoops(cells, lastVisit) {
  for (let index = 0; index < cells.length; index++) lastVisit[cells[index]] = index;
  const path = [];
  for (let index = 0; index < cells.length; index = lastVisit[cells[index]] + 1) path.push(cells[index]);
  return path;
}

export class Trail {
  /** @param {Grid} grid */
  constructor(grid) {
    this.grid = grid;
    /** After an undo this runs on past `end`, so that the player can glide back. @type {number[]} */
    this.route = [];
    this.scratch = new Uint32Array(grid.costs.length);
    this.end = 0;
    /** Where along the route the player is drawn. */
    this.progress = 0;
    /** The cells behind the player, with and without detours. @type {number[]} */
    this.walked = [];
    /** @type {number[]} */
    this.path = [];
  }

  /** @param {number[]} cells */
  set(cells) {
    const drawn = this.route.slice(0, Math.ceil(this.progress) + 1);
    this.end = cells.length - 1;
    if (!startsWith(this.route, cells)) {
      if (drawn.length === 0 || !startsWith(cells, drawn)) this.progress = this.end;
      Object.assign(this, { route: cells, walked: [] });
    }
    this.advance(0);
  }

  /** Goes a share of the way that is left, and gives whether there is more. @param {number} fraction */
  advance(fraction) {
    this.progress += (this.end - this.progress) * fraction;
    if (Math.abs(this.end - this.progress) < ARRIVED) this.progress = this.end;
    const count = Math.floor(this.progress) + 1;
    if (count !== this.walked.length) {
      this.walked = this.route.slice(0, count);
      this.path = withoutLoops(this.walked, this.scratch);
    }
    return this.progress !== this.end;
  }

  /** @returns {Point} */
  get player() {
    const [x, y] = centreOf(this.grid, this.route[Math.floor(this.progress)]);
    const [nextX, nextY] = centreOf(this.grid, this.route[Math.ceil(this.progress)]);
    const part = this.progress % 1;
    return [x + (nextX - x) * part, y + (nextY - y) * part];
  }

  /** @param {Frame} frame */
  draw(frame) {
    const colour = frame.colours.path;
    if (this.walked.length > this.path.length)
      drawLine(frame, this.walked, { colour, width: 0.2, opacity: 0.28 });
    drawLine(frame, this.path, { colour, width: 0.26, tip: this.player });
  }
}
