// Hides all that the player has not been near.

import { visibleMode } from "../../shell/mode.js";
import { state } from "../../shell/store.js";
import { locate } from "./grid.js";
import { Layer, pixel } from "./layer.js";
import { channels } from "./palette.js";
import { startsWith } from "./trail.js";

/** @import { Game } from "../../shell/types.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Palette } from "./palette.js" */
/** @import { Frame } from "./viewport.js" */

/** How far the player sees, in cells. The last two of them fade. */
const SIGHT_RADIUS = 4;
const CLEAR = 8;

export class Fog {
  /** @param {Grid} grid */
  constructor(grid) {
    this.grid = grid;
    this.layer = new Layer(grid);
    /** From 0 for a hidden cell to CLEAR. */
    this.visibility = new Uint8Array(grid.costs.length);
    /** @type {number[]} */
    this.walked = [];
    /** @type {Palette | null} */
    this.colours = null;
  }

  /** @param {number} cell */
  lookFrom(cell) {
    const { width, height } = this.grid;
    const [fromX, fromY] = locate(this.grid, cell);
    for (let y = Math.max(0, fromY - SIGHT_RADIUS); y < Math.min(height, fromY + SIGHT_RADIUS); y++) {
      for (let x = Math.max(0, fromX - SIGHT_RADIUS); x < Math.min(width, fromX + SIGHT_RADIUS); x++) {
        const distance = Math.sqrt((x - fromX) ** 2 + (y - fromY) ** 2);
        const visibility = Math.min(1, (SIGHT_RADIUS - distance) / 2) * CLEAR;
        if (visibility > this.visibility[y * width + x]) this.visibility[y * width + x] = visibility;
      }
    }
  }

  /**
   * @param {Frame} frame
   * @param {number[]} walked
   */
  draw({ ctx, colours }, walked) {
    if (walked !== this.walked || colours !== this.colours) {
      const known = startsWith(walked, this.walked) ? this.walked.length : 0;
      if (known === 0) this.visibility.fill(0);
      for (const cell of walked.slice(known)) this.lookFrom(cell);
      const shades = Array.from({ length: CLEAR + 1 }, (_, level) =>
        pixel(channels(colours.fog), 1 - level / CLEAR),
      );
      this.layer.fill(this.visibility, shades);
      Object.assign(this, { walked, colours });
    }
    this.layer.draw(ctx, true);
  }
}

/** Fog is for playing by hand, since a search must be seen whole. @param {Game} game */
export const canBeFoggy = (game) => visibleMode(game) === "manual";

/** @param {Game} game */
export const hasFog = (game) => state.saved.settings.fog === true && canBeFoggy(game);
