// Draws a search: OPEN and CLOSED as colours and, from near enough, each node's labels and parent.

import { isSum, roundToTenth, sumOf } from "./cost-labels.js";
import { Frontier, UNSEEN } from "./frontier.js";
import { centreOf, KINDS } from "./grid.js";
import { Layer, pixel } from "./layer.js";
import { drawCursor, drawLine, drawText } from "./markers.js";
import { channels } from "./palette.js";
import { eachInView, terrainOpacity } from "./terrain.js";

/** @import { Recording } from "../../engine/types.js" */
/** @import { Scene } from "../../shell/family.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Palette } from "./palette.js" */
/** @import { Frame } from "./viewport.js" */

/** The size of a cell, in pixels, from which walls can be told apart. */
const MIN_SCALE_WALLS = 2;
/** From this size a cell has room for an arrow to its parent. */
const MIN_SCALE_ARROWS = 14;
/** From this size it has room for f. */
const MIN_SCALE_F_LABEL = 22;
/** From this size it has room for g and h too. */
export const MIN_SCALE_ALL_LABELS = 42;

/** A pixel for each list and cost. The dearer the terrain, the more of it shows through. @param {Palette} colours */
function shades(colours) {
  /** @type {(colour: string, opacity: number) => number[]} */
  const overEachCost = (colour, opacity) =>
    Array.from({ length: KINDS }, (_, cost) =>
      pixel(channels(colour), opacity * (1 - 0.75 * terrainOpacity(cost))),
    );
  return [
    ...overEachCost(colours.floor, 0),
    ...overEachCost(colours.open, 1),
    ...overEachCost(colours.closed, 0.8),
  ];
}

export class SearchView {
  /**
   * @param {Grid} grid
   * @param {Recording} recording
   */
  constructor(grid, recording) {
    this.grid = grid;
    this.frontier = new Frontier(grid, recording);
    this.layer = new Layer(grid);
    this.isSum = isSum(recording.nodes);
    /** The way that was found, once the search has ended. @type {number[] | null} */
    this.path = null;
    /** @type {Palette | null} */
    this.colours = null;
  }

  /**
   * @param {number} at
   * @param {Scene["moment"]} [moment]
   */
  seek(at, moment) {
    if (moment?.isMidStep) this.frontier.seekWithin(moment);
    else this.frontier.seek(at);
    Object.assign(this, { colours: null, path: null });
  }

  /** Shows the lists as the search left them. @param {number[]} path Empty if no way was found. */
  finish(path) {
    this.seek(this.frontier.recording.steps.node.length);
    this.path = path;
  }

  /** @param {Frame} frame */
  drawLists({ ctx, camera, colours }) {
    if (colours !== this.colours) {
      const kinds = this.frontier.lists.map((list, cell) => list * KINDS + this.grid.costs[cell]);
      this.layer.fill(kinds, shades(colours));
    }
    this.colours = colours;
    if (camera.scale >= MIN_SCALE_WALLS) return this.layer.draw(ctx);
    // Walls this fine are only noise. Fade them, and spread the colours over them.
    ctx.save();
    Object.assign(ctx, { fillStyle: colours.floor, globalAlpha: 0.55 });
    ctx.fillRect(0, 0, this.grid.width, this.grid.height);
    ctx.globalAlpha = 1;
    for (let copy = 0; copy < 2; copy++) {
      this.layer.draw(ctx);
      ctx.translate(1, 0);
    }
    ctx.restore();
  }

  /** @type {(frame: Frame, cell: number) => boolean} */
  hasLabels({ camera }, cell) {
    return camera.scale >= MIN_SCALE_F_LABEL && this.frontier.lists[cell] !== UNSEEN;
  }

  /**
   * @param {Frame} frame
   * @param {(node: number, x: number, y: number) => void} visit
   */
  eachNode(frame, visit) {
    const { lists, nodes } = this.frontier;
    eachInView(frame, (cell, x, y) => lists[cell] !== UNSEEN && visit(nodes[cell], x + 0.5, y + 0.5));
  }

  /** An arrowhead on the edge that each cell shares with its parent. @param {Frame} frame */
  drawParents(frame) {
    const { ctx } = frame;
    const { cells, recording } = this.frontier;
    const size = frame.camera.scale < MIN_SCALE_F_LABEL ? 0.15 : 0.08;
    this.eachNode(frame, (node, x, y) => {
      const parent = recording.nodes.parent[node];
      if (parent === null) return;
      const [toX, toY] = centreOf(this.grid, cells[parent]);
      const edgeX = (x + toX) / 2;
      const edgeY = (y + toY) / 2;
      const length = Math.hypot(toX - x, toY - y) / size;
      const dx = (toX - x) / length;
      const dy = (toY - y) / length;
      ctx.beginPath();
      ctx.moveTo(edgeX + dx, edgeY + dy);
      ctx.lineTo(edgeX - dx - dy, edgeY - dy + dx);
      ctx.lineTo(edgeX - dx + dy, edgeY - dy - dx);
      ctx.fill();
    });
  }

  /** @param {Frame} frame */
  drawNodes(frame) {
    const { scale } = frame.camera;
    const { branch, recording } = this.frontier;
    const { f, g, h } = recording.nodes;
    const colour = frame.colours.path;
    if (this.path) {
      drawLine(frame, this.path, {
        colour: frame.colours.goal,
        width: 0.26,
        opacity: scale < MIN_SCALE_F_LABEL ? 1 : 0.5,
      });
    } else {
      drawLine(frame, branch, { colour, width: 0.26, opacity: scale < MIN_SCALE_F_LABEL ? 1 : 0.25 });
      drawCursor(frame, centreOf(this.grid, branch[0]), colour);
    }
    frame.ctx.fillStyle = frame.colours.ink;
    if (scale >= MIN_SCALE_ARROWS) this.drawParents(frame);
    if (scale < MIN_SCALE_F_LABEL) return;
    const isFull = scale >= MIN_SCALE_ALL_LABELS;
    drawText(frame, isFull ? 0.28 : 0.36, (put) =>
      this.eachNode(frame, (node, x, y) => put(roundToTenth(f[node]), x, y + (isFull ? -0.16 : 0.02), 0.76)),
    );
    if (!isFull) return;
    /** @param {number} node */
    const parts = (node) =>
      this.isSum ? sumOf(f[node], g[node]) : `${roundToTenth(g[node])}, ${roundToTenth(h[node])}`;
    drawText(frame, 0.2, (put) => this.eachNode(frame, (node, x, y) => put(parts(node), x, y + 0.22)));
  }
}
