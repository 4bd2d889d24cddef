// A node as a small board with its name and its f.

import { h } from "../shell/dom.js";

/** @import { Miniature } from "../shell/family.js" */
/** @import { Replay } from "./replay.js" */

/** Enough pixels for a card on a projector. */
const PIXELS = 144;

/** @param {number} value A cost, which need not be whole. */
export const figure = (value) => String(Math.round(value * 100) / 100);

/**
 * `5 = 1 + 4` where f is g + h, and f alone where the algorithm orders by something else.
 * @type {(replay: Replay, node: number) => string}
 */
export function sumOf({ nodes }, node) {
  const [g, estimate, f] = [nodes.g[node], nodes.h[node], nodes.f[node]];
  const sum = `${figure(f)}=${figure(g)}+${figure(estimate)}`;
  return Math.abs(g + estimate - f) < 1e-3 && sum.length <= 12 ? sum : `f=${figure(f)}`;
}

/** @type {(replay: Replay, node: number) => string} */
export const valuesOf = ({ nodes }, node) =>
  `g = ${figure(nodes.g[node])}, h = ${figure(nodes.h[node])}, f = ${figure(nodes.f[node])}`;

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
