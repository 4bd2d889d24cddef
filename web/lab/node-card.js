// A node as a small board with its name and its f.

import { isSameRecorded } from "../shell/costs.js";
import { h } from "../shell/dom.js";

/** @import { Miniature } from "../shell/family.js" */
/** @import { Replay } from "./replay.js" */

/** Enough pixels for a card on a projector. */
const PIXELS = 144;
/** The characters that fit under a card. */
const MAX_LABEL_LENGTH = 9;
const NO_BREAK = "\u00a0";

/** @param {number} value */
const rounded = (value) =>
  Math.abs(value) < 0.1 ? Number(value.toPrecision(2)) : Math.round(value * 100) / 100;

/** @param {number | null} value A cost, which need not be whole. The engine sends null for infinity. */
export const formatCost = (value) => (value === null || value === Infinity ? "∞" : String(rounded(value)));

/**
 * A node's g, h and f as they are shown. Where f is g + h, h takes up the rounding, so that they still add up.
 * @type {(replay: Replay, node: number) => number[]}
 */
function shownValues({ nodes }, node) {
  const isSum =
    Number.isFinite(nodes.f[node]) && isSameRecorded(nodes.g[node] + nodes.h[node], nodes.f[node]);
  const g = rounded(nodes.g[node]);
  const f = rounded(nodes.f[node]);
  return [g, rounded(isSum && f >= 1 ? Math.round((f - g) * 100) / 100 : nodes.h[node]), f];
}

/**
 * `5=1+4`, `9=1+2·4` under a weight, and f alone where it is no such sum or the sum is too long.
 * @type {(replay: Replay, node: number, maxLength?: number) => string}
 */
export function sumOf(replay, node, maxLength = MAX_LABEL_LENGTH) {
  const [g, estimate, f] = shownValues(replay, node);
  const { weight } = replay;
  const sum = `${formatCost(f)}=${g}+${weight === 1 ? "" : `${weight}·`}${formatCost(estimate)}`;
  const addsUp = isSameRecorded(g + weight * estimate, f);
  return addsUp && sum.length <= maxLength ? sum : `f=${formatCost(f)}`;
}

/** @type {(replay: Replay, node: number) => string} */
export function valuesOf(replay, node) {
  const [g, estimate, f] = shownValues(replay, node).map(formatCost);
  const named = [`g = ${g}`, `h = ${estimate}`, `f = ${f}`];
  return named.map((equation) => equation.replaceAll(" ", NO_BREAK)).join(", ");
}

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
  const ctx = canvas.getContext("2d");
  if (ctx) miniature.paint(ctx, state, width);
  return canvas;
}
