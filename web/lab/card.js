// A node as a small board with its name and its f.

import { h } from "../shell/dom.js";

/** @import { Face } from "./families.js" */
/** @import { Replay } from "./replay.js" */

/** Enough pixels for a card on a projector. */
const PIXELS = 144;

/** @param {number} value A cost, which need not be whole in a maze. */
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

/** @type {(face: Face, state: string) => HTMLCanvasElement} */
export function smallBoard(face, state) {
  const width = Math.round(PIXELS * Math.min(1, face.ratio));
  const canvas = h("canvas", {
    class: "small-board",
    width,
    height: Math.round(width / face.ratio),
    role: "img",
    "aria-label": state,
    "--ratio": face.ratio,
  });
  const pen = canvas.getContext("2d");
  if (pen) face.paint(pen, state, width);
  return canvas;
}
