// Cuts a board out of its picture, as it would look from straight above.

import { h } from "../shell/dom.js";
import { homography } from "./corners.js";
import { contextOf } from "./decode.js";

/** @import { Sighting } from "../engine/types.js" */

/** How much of the picture shows round the board, in cells, so that corners which are off can be seen to be. */
export const MARGIN = 0.22;
/** Enough for a phone's dense screen. */
const LONGER_SIDE = 800;

/** @type {(picture: HTMLCanvasElement, board: Pick<Sighting, "corners" | "size">) => HTMLCanvasElement} */
export function straightened(picture, { corners, size }) {
  const cellSide = LONGER_SIDE / (Math.max(size.width, size.height) + 2 * MARGIN);
  const [width, height] = [size.width, size.height].map((cells) =>
    Math.round((cells + 2 * MARGIN) * cellSide),
  );
  const source = contextOf(picture).getImageData(0, 0, picture.width, picture.height);
  const result = new ImageData(width, height);
  const toPicture = homography(corners);
  for (let row = 0; row < height; row++) {
    const v = ((row + 0.5) / cellSide - MARGIN) / size.height;
    for (let column = 0; column < width; column++) {
      const [x, y] = toPicture(((column + 0.5) / cellSide - MARGIN) / size.width, v);
      sample(source, x - 0.5, y - 0.5, result.data, 4 * (row * width + column));
    }
  }
  const canvas = h("canvas", { width, height });
  contextOf(canvas).putImageData(result, 0, 0);
  return canvas;
}

/**
 * Writes the colour at a place, by bilinear interpolation. Beyond the picture it writes nothing.
 * @type {(source: ImageData, x: number, y: number, target: Uint8ClampedArray, offset: number) => void}
 */
function sample({ width, height, data }, x, y, target, offset) {
  if (!(x >= 0 && y >= 0 && x < width - 1 && y < height - 1)) return;
  const [across, down] = [x % 1, y % 1];
  const above = 4 * (Math.floor(y) * width + Math.floor(x));
  const below = above + 4 * width;
  for (let channel = 0; channel < 4; channel++) {
    const upper = data[above + channel] * (1 - across) + data[above + 4 + channel] * across;
    const lower = data[below + channel] * (1 - across) + data[below + 4 + channel] * across;
    target[offset + channel] = upper * (1 - down) + lower * down;
  }
}
