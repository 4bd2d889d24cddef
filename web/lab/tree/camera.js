// Which part of the tree is in view. Places are in node widths across and in depths down.

/** @import { TreeLayout } from "./layout.js" */

/** Pixels a node width, at which boards are comfortable to read. */
export const READABLE_SCALE = 62;
const MAX_SCALE = 220;
/** How far a card reaches from its middle, as a share of a node's width or of a row. */
const HALF_CARD = 0.45;
/** Rows keep up to this many pixels apart, or a tree 100,000 wide and 30 deep would be a line. */
const MIN_ROW_PIXELS = 44;

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

export class Camera {
  width = 1;
  height = 1;
  /** The place in the middle of the view. */
  x = 0;
  y = 0;
  /** Pixels a node width. */
  scale = READABLE_SCALE;

  /**
   * @param {TreeLayout} tree
   * @param {number} rowHeight In node widths.
   */
  constructor(tree, rowHeight) {
    this.tree = tree;
    this.rowHeight = rowHeight;
  }

  get depths() {
    return Math.max(1, this.tree.rows.length);
  }

  /** Pixels a depth. */
  get rowPixels() {
    return Math.max(this.scale * this.rowHeight, Math.min(MIN_ROW_PIXELS, this.height / (this.depths + 0.5)));
  }

  /** The scale at which the whole tree is in view. */
  get fitScale() {
    const across = (this.width - 12) / (this.tree.right - this.tree.left + 1);
    return Math.max(
      1e-6,
      Math.min(across, this.height / (this.depths * this.rowHeight), READABLE_SCALE * 1.6),
    );
  }

  /** @param {number} x */
  screenX(x) {
    return (x - this.x) * this.scale + this.width / 2;
  }

  /** @param {number} depth */
  screenY(depth) {
    return (depth - this.y) * this.rowPixels + this.height / 2;
  }

  /** @type {(left: number, top: number) => [number, number]} */
  placeAt(left, top) {
    return [this.x + (left - this.width / 2) / this.scale, this.y + (top - this.height / 2) / this.rowPixels];
  }

  /** @type {(across: number, down: number) => void} Never so far that the tree is lost. */
  pan(across, down) {
    this.x = clamp(this.x - across / this.scale, this.tree.left, this.tree.right);
    this.y = clamp(this.y - down / this.rowPixels, 0, this.depths - 1);
  }

  /** Zooms about a pixel, which stays over the same place. */
  zoom(factor = 1, left = this.width / 2, top = this.height / 2) {
    const [x, y] = this.placeAt(left, top);
    this.scale = clamp(this.scale * factor, Math.min(this.fitScale, READABLE_SCALE), MAX_SCALE);
    this.pan(left - this.screenX(x), top - this.screenY(y));
  }

  fit() {
    this.scale = this.fitScale;
    this.x = (this.tree.left + this.tree.right) / 2;
    this.y = (this.depths - 1) / 2;
  }

  /** @param {number} node Centres it, without leaving empty rows above the root or below the leaves. */
  centre(node) {
    const half = this.height / 2 / this.rowPixels - 0.5;
    const last = this.depths - 1;
    this.x = this.tree.x[node];
    const showsEveryRow = 2 * half >= last;
    this.y = showsEveryRow ? last / 2 : clamp(this.tree.depth[node] + Math.min(0.5, half), half, last - half);
  }

  /** @param {number} node Moves only if the node, or the row of its children, is out of view. */
  reveal(node) {
    const depth = this.tree.depth[node];
    const left = this.screenX(this.tree.x[node]);
    const top = this.screenY(depth);
    const bottom = this.screenY(Math.min(depth + 1, this.depths - 1));
    const across = this.scale * HALF_CARD;
    const down = this.rowPixels * HALF_CARD;
    const isOffSide = left < across || left > this.width - across;
    const isOffEnd = top < down || bottom > this.height - down;
    if (isOffSide || isOffEnd) this.centre(node);
  }
}
