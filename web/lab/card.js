// A node as a small board with its name and its f.

import { h } from "../shell/dom.js";

/** @import { Miniature } from "../shell/family.js" */
/** @import { Replay } from "./replay.js" */

/** Enough pixels for a card on a projector. */
const PIXELS = 144;
/** The characters that fit under a card. */
const LONGEST_LABEL = 12;
/** Where costs are not whole, g and h add up to f only to within this. */
const ROUNDING = 1e-3;

/** @param {number} value A cost, which need not be whole. */
export const formatCost = (value) => String(Math.round(value * 100) / 100);

/**
 * `5 = 1 + 4` where f is g + h, and f alone where the algorithm orders by something else.
 * @type {(replay: Replay, node: number) => string}
 */
export function sumOf({ nodes }, node) {
  const g = nodes.g[node];
  const estimate = nodes.h[node];
  const f = nodes.f[node];
  const sum = `${formatCost(f)}=${formatCost(g)}+${formatCost(estimate)}`;
  const isSum = Math.abs(g + estimate - f) < ROUNDING;
  return isSum && sum.length <= LONGEST_LABEL ? sum : `f=${formatCost(f)}`;
}

/** @type {(replay: Replay, node: number) => string} */
export const valuesOf = ({ nodes }, node) =>
  `g = ${formatCost(nodes.g[node])}, h = ${formatCost(nodes.h[node])}, f = ${formatCost(nodes.f[node])}`;

/** @type {(miniature: Miniature, state: string) => HTMLCanvasElement} */
export function smallBoard(miniature, state) {
  const width = Math.round(PIXELS * Math.min(1, miniature.ratio));
  const canvas = h("canvas", {
    class: "small-board",
    width,
    height: Math.round(width / miniature.ratio),
    role: "img",
    "aria-label": state,
    "--ratio": miniature.ratio,
  });
  const pen = canvas.getContext("2d");
  if (pen) miniature.paint(pen, state, width);
  return canvas;
}
