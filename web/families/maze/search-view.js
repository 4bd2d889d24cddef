// Draws a search: OPEN and CLOSED as colours and, from near enough, each node's figures and parent.

import { figure, isSum, sumOf } from "./cost-labels.js";
import { Frontier, UNSEEN } from "./frontier.js";
import { KINDS, middleOf } from "./grid.js";
import { Layer, pixel } from "./layer.js";
import { drawCursor, drawLine, write } from "./markers.js";
import { channels } from "./palette.js";
import { depthOf, eachInView } from "./terrain.js";

/** @import { Recording } from "../../engine/types.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Palette } from "./palette.js" */
/** @import { Frame } from "./viewport.js" */

/** The size of a cell, in pixels, from which walls can be told apart. */
const WALLS = 2;
/** From this size a cell has room for an arrow to its parent. */
const ARROWS = 14;
/** From this size it has room for f. */
const F_ALONE = 22;
/** From this size it has room for g and h too. */
export const ALL_FIGURES = 42;

/** A pixel for each list and cost. The dearer the terrain, the more of it shows through. @param {Palette} colours */
function shades(colours) {
  /** @type {(colour: string, opacity: number) => number[]} */
  const overEachCost = (colour, opacity) =>
    Array.from({ length: KINDS }, (_, cost) => pixel(channels(colour), opacity * (1 - 0.75 * depthOf(cost))));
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

  /** @param {number} at */
  seek(at) {
    this.frontier.seek(at);
    Object.assign(this, { colours: null, path: null });
  }

  /** Shows the lists as the search left them. @param {number[]} path Empty if no way was found. */
  finish(path) {
    this.seek(this.frontier.recording.steps.node.length);
    this.path = path;
  }

  /** @param {Frame} frame */
  drawLists({ pen, camera, colours }) {
    if (colours !== this.colours) {
      const kinds = this.frontier.lists.map((list, cell) => list * KINDS + this.grid.costs[cell]);
      this.layer.fill(kinds, shades(colours));
    }
    this.colours = colours;
    if (camera.scale >= WALLS) return this.layer.draw(pen);
    // Walls this fine are only noise. Fade them, and spread the colours over them.
    pen.save();
    Object.assign(pen, { fillStyle: colours.floor, globalAlpha: 0.55 });
    pen.fillRect(0, 0, this.grid.width, this.grid.height);
    pen.globalAlpha = 1;
    for (let copy = 0; copy < 2; copy++) {
      this.layer.draw(pen);
      pen.translate(1, 0);
    }
    pen.restore();
  }

  /** @type {(frame: Frame, cell: number) => boolean} */
  hasFigures({ camera }, cell) {
    return camera.scale >= F_ALONE && this.frontier.lists[cell] !== UNSEEN;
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
    const { pen } = frame;
    const { cells, recording } = this.frontier;
    const size = frame.camera.scale < F_ALONE ? 0.15 : 0.08;
    this.eachNode(frame, (node, x, y) => {
      const parent = recording.nodes.parent[node];
      if (parent === null) return;
      const [toX, toY] = middleOf(this.grid, cells[parent]);
      const edgeX = (x + toX) / 2;
      const edgeY = (y + toY) / 2;
      const length = Math.hypot(toX - x, toY - y) / size;
      const across = (toX - x) / length;
      const down = (toY - y) / length;
      pen.beginPath();
      pen.moveTo(edgeX + across, edgeY + down);
      pen.lineTo(edgeX - across - down, edgeY - down + across);
      pen.lineTo(edgeX - across + down, edgeY - down - across);
      pen.fill();
    });
  }

  /** @param {Frame} frame */
  drawNodes(frame) {
    const { scale } = frame.camera;
    const { branch, recording } = this.frontier;
    const { f, g, h } = recording.nodes;
    const colour = frame.colours.thread;
    if (this.path) {
      drawLine(frame, this.path, {
        colour: frame.colours.goal,
        width: 0.26,
        opacity: scale < F_ALONE ? 1 : 0.5,
      });
    } else {
      drawLine(frame, branch, { colour, width: 0.26, opacity: scale < F_ALONE ? 1 : 0.25 });
      drawCursor(frame, middleOf(this.grid, branch[0]), colour);
    }
    frame.pen.fillStyle = frame.colours.ink;
    if (scale >= ARROWS) this.drawParents(frame);
    if (scale < F_ALONE) return;
    const isFull = scale >= ALL_FIGURES;
    write(frame, isFull ? 0.28 : 0.36, (put) =>
      this.eachNode(frame, (node, x, y) => put(figure(f[node]), x, y + (isFull ? -0.16 : 0.02), 0.76)),
    );
    if (!isFull) return;
    /** @param {number} node */
    const parts = (node) => (this.isSum ? sumOf(f[node], g[node]) : `${figure(g[node])}, ${figure(h[node])}`);
    write(frame, 0.2, (put) => this.eachNode(frame, (node, x, y) => put(parts(node), x, y + 0.22)));
  }
}
