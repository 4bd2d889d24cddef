// The geometry of a piece of any shape, holes included.

import { boxOf, minus, plus } from "./grid.js";

/** @import { Point } from "./grid.js" */

/** A cell's sides, clockwise: the corner that each starts from, and its heading. @type {[Point, Point][]} */
// biome-ignore format: a table
const SIDES = [[[0, 0], [1, 0]], [[1, 0], [0, 1]], [[1, 1], [-1, 0]], [[0, 1], [0, -1]]];

/** The chords that stand for a rounded corner. A clip path in percentages can have no curves. */
const CHORDS = 6;

/** @type {(point: Point, factor: number) => Point} */
const times = ([x, y], factor) => [x * factor, y * factor];

/** @type {(heading: Point) => Point} */
const rightOf = ([x, y]) => [-y, x];

/**
 * Walks round each edge of the shape with the shape on the right, and lists the turns.
 * @param {Point[]} shape
 */
function turnsOf(shape) {
  const filled = new Set(shape.map(String));
  /** @type {Map<string, [Point, Point]>} */
  const edges = new Map();
  for (const cell of shape) {
    for (const [corner, heading] of SIDES) {
      const from = plus(cell, corner);
      if (!filled.has(String(minus(cell, rightOf(heading)))))
        edges.set(`${from} ${heading}`, [from, heading]);
    }
  }
  const walked = new Set();
  return [...edges.values()].flatMap(([at, before]) => {
    const loop = [];
    while (!walked.has(`${at} ${before}`)) {
      walked.add(`${at} ${before}`);
      at = plus(at, before);
      // Right first, so that cells which only touch at a corner stay apart.
      const headings = [rightOf(before), before, times(rightOf(before), -1)];
      const after = headings.find((heading) => edges.has(`${at} ${heading}`)) ?? before;
      if (after !== before) loop.push({ at, before, after });
      before = after;
    }
    return loop.length > 0 ? [loop] : [];
  });
}

/**
 * The shape's edges as closed lines, drawn `inset` inside it with rounded corners. Lengths are in cells.
 * @param {Point[]} shape
 * @param {number} inset
 * @param {number} radius
 * @returns {Point[][]}
 */
export const outline = (shape, inset, radius) =>
  turnsOf(shape).map((loop) =>
    loop.flatMap(({ at, before, after }) => {
      const corner = plus(at, times(plus(rightOf(before), rightOf(after)), inset));
      return Array.from({ length: CHORDS + 1 }, (_, chord) => {
        const angle = (chord / CHORDS) * (Math.PI / 2);
        return plus(
          corner,
          times(plus(times(before, Math.sin(angle) - 1), times(after, 1 - Math.cos(angle))), radius),
        );
      });
    }),
  );

/** @param {Point[][]} loops */
export const svgPath = (loops) =>
  loops.map((loop) => `M${loop.map(([x, y]) => `${x.toFixed(3)} ${y.toFixed(3)}`).join(" ")}Z`).join("");

/**
 * One CSS polygon for all the loops. It returns to its first point after each, along a seam of no width.
 * @param {Point[][]} loops
 * @param {ReturnType<typeof boxOf>} box
 */
export function clipPath(loops, { left, top, width, height }) {
  /** @param {number} fraction */
  const percent = (fraction) => `${(100 * fraction).toFixed(2)}%`;
  const points = loops.flatMap((loop) => [...loop, loop[0], loops[0][0]]);
  return `polygon(${points.map(([x, y]) => `${percent((x - left) / width)} ${percent((y - top) / height)}`)})`;
}

/**
 * The largest rectangle inside the shape, which is where its name goes.
 * @param {Point[]} shape
 */
export function largestRectangle(shape) {
  const filled = new Set(shape.map(String));
  let best = boxOf([shape[0]]);
  for (const [left, top] of shape) {
    let width = Infinity;
    for (let height = 1; filled.has(`${left},${top + height - 1}`); height++) {
      let run = 1;
      while (run < width && filled.has(`${left + run},${top + height - 1}`)) run++;
      width = run;
      if (width * height > best.width * best.height) best = { left, top, width, height };
    }
  }
  return best;
}
