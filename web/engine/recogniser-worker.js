// Runs the board recogniser on one picture, and answers with the boards as JSON text.

import { findBoards, initSync } from "built:recogniser-glue";

/** @import { PictureHints } from "./client.js" */
/** @typedef {{ module: WebAssembly.Module, width: number, height: number, rgba: Uint8ClampedArray, hints: PictureHints }} Task */

/** @param {Uint8ClampedArray} rgba */
function withoutAlpha(rgba) {
  const rgb = new Uint8Array((rgba.length / 4) * 3);
  for (let from = 0, to = 0; from < rgba.length; from += 4, to += 3) {
    rgb[to] = rgba[from];
    rgb[to + 1] = rgba[from + 1];
    rgb[to + 2] = rgba[from + 2];
  }
  return rgb;
}

/** @param {Task} task */
function run({ module, width, height, rgba, hints: { kind, corners, size } }) {
  initSync({ module });
  const places = corners && new Float64Array(corners.flat());
  return findBoards(width, height, withoutAlpha(rgba), kind, places, size?.width, size?.height);
}

addEventListener("message", ({ data }) => postMessage(run(data)));
