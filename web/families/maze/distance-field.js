// The distance field: each cell's true cost to go, as a heat map with arrows. It is the perfect heuristic, h*.

import { refresh } from "../../shell/dom.js";
import { request } from "../../shell/engine.js";
import { markAnswerSeen } from "../../shell/help.js";
import { errorMessage } from "../../shell/jobs.js";
import { formatCompact } from "./cost-labels.js";
import { source } from "./engine.js";
import { offsetOf } from "./grid.js";
import { Layer, pixel } from "./layer.js";
import { drawText } from "./markers.js";
import { channels } from "./palette.js";
import { MIN_SCALE_ALL_LABELS } from "./search-view.js";
import { eachInView } from "./terrain.js";

/** @import { FieldView } from "../../engine/types.js" */
/** @import { MazeInspection } from "./engine.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Palette } from "./palette.js" */
/** @import { Frame } from "./viewport.js" */

/** The steps of the scale. Level 0 is a cell with no way. */
const LEVELS = 255;
/** The size of a cell, in pixels, from which it has room for its arrow. */
const MIN_SCALE_ARROWS = 10;
/** From this size it has room for its cost to go as well. */
const MIN_SCALE_LABELS = 26;

/** A pixel for each level. @param {Palette} colours */
function shades(colours) {
  const near = channels(colours.near);
  const far = channels(colours.far);
  /** @param {number} level */
  const mix = (level) => near.map((part, i) => part + ((far[i] - part) * level) / LEVELS);
  return Array.from({ length: LEVELS + 1 }, (_, level) => pixel(mix(level), level === 0 ? 0 : 1));
}

export class DistanceField {
  /**
   * @param {Grid} grid
   * @param {MazeInspection} inspection
   */
  constructor(grid, inspection) {
    this.grid = grid;
    this.inspection = inspection;
    this.isWanted = false;
    /** @type {(FieldView & { layer: Layer }) | null} */
    this.found = null;
    this.error = "";
    /** What the layer was coloured with. @type {Palette | null} */
    this.colours = null;
  }

  /** @param {boolean} isWanted */
  async setWanted(isWanted) {
    Object.assign(this, { isWanted, error: "" });
    // It shows the way from every cell.
    if (isWanted) markAnswerSeen();
    refresh();
    if (!isWanted || this.found) return;
    try {
      const view = await request(source(this.inspection), { kind: "field" });
      this.found = { ...view, layer: new Layer(this.grid) };
    } catch (error) {
      Object.assign(this, { isWanted: false, error: errorMessage(error) });
    }
    refresh();
  }

  /** It is faint under a search, whose own colours must be told apart. @type {(frame: Frame, isFaint: boolean) => void} */
  drawHeat({ ctx, colours }, isFaint) {
    if (!this.found) return;
    const { distances, farthest, layer } = this.found;
    if (colours !== this.colours) {
      /** @param {number | null} distance */
      const level = (distance) => (distance === null ? 0 : 1 + ((LEVELS - 1) * distance) / (farthest || 1));
      layer.fill(Uint8Array.from(distances, level), shades(colours));
    }
    this.colours = colours;
    ctx.globalAlpha = isFaint ? 0.35 : 1;
    layer.draw(ctx);
    ctx.globalAlpha = 1;
  }

  /**
   * @param {Frame} frame
   * @param {(cell: number) => boolean} isCovered Whether a cell has a search's labels, which h* then joins.
   */
  drawArrows(frame, isCovered) {
    const { ctx, camera, colours } = frame;
    if (!this.found || camera.scale < MIN_SCALE_ARROWS) return;
    const { distances, next } = this.found;
    const hasLabels = camera.scale >= MIN_SCALE_LABELS;
    const size = hasLabels ? 0.11 : 0.2;
    Object.assign(ctx, { strokeStyle: colours.ink, fillStyle: colours.ink, lineWidth: 1.3 / camera.scale });
    ctx.beginPath();
    eachInView(frame, (cell, column, row) => {
      const move = next[cell];
      if (move === null || isCovered(cell)) return;
      const offset = offsetOf(move);
      const [dx, dy] = offset.map((part) => (part * size) / Math.hypot(...offset));
      const x = column + 0.5;
      const y = row + (hasLabels ? 0.72 : 0.5);
      ctx.moveTo(x - dx, y - dy);
      ctx.lineTo(x + dx, y + dy);
      ctx.moveTo(x + 0.2 * dx - 0.8 * dy, y + 0.2 * dy + 0.8 * dx);
      ctx.lineTo(x + dx, y + dy);
      ctx.lineTo(x + 0.2 * dx + 0.8 * dy, y + 0.2 * dy - 0.8 * dx);
    });
    ctx.stroke();
    /** @type {(size: number, height: number, prefix: string, isWritten: (cell: number) => boolean) => void} */
    const writeDistances = (size, height, prefix, isWritten) =>
      drawText(frame, size, (put) =>
        eachInView(frame, (cell, x, y) => {
          const distance = distances[cell];
          if (distance !== null && isWritten(cell))
            put(prefix + formatCompact(distance), x + 0.5, y + height);
        }),
      );
    if (hasLabels) writeDistances(0.3, 0.36, "", (cell) => !isCovered(cell));
    if (camera.scale >= MIN_SCALE_ALL_LABELS) writeDistances(0.15, 0.54, "h* ", isCovered);
  }
}
