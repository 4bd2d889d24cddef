// A node's f, g and h as a cell shows them.

import { isSameRecorded } from "../../shell/costs.js";

/** @param {number} value */
const tenths = (value) => Math.round(value * 10);

/** @param {number} value */
export const roundToTenth = (value) => tenths(value) / 10;

/** A cost of any size in a few characters. @type {(value: number) => string} */
export function formatCompact(value) {
  if (value !== 0 && (value < 1e-3 || value >= 1e5)) return value.toExponential(1).replace("+", "");
  return String(value >= 100 ? Math.round(value) : Number(value.toPrecision(value < 10 ? 2 : 3)));
}

/** Whether a search ordered its nodes by g + h. @param {{ f: number[], g: number[], h: number[] }} nodes */
export const isSum = ({ f, g, h }) => f.every((value, node) => isSameRecorded(g[node] + h[node], value));

/** `g+h`, where h takes up the rounding so that the two add up to f as it is shown. @type {(f: number, g: number) => string} */
export const sumOf = (f, g) => `${roundToTenth(g)}+${(tenths(f) - tenths(g)) / 10}`;
