// A user's picture: the browser decodes it, and the engine is sent a PNG of a size that it takes.

import { h } from "../../shell/dom.js";
import { contextOf } from "./layer.js";
import { MAX_BYTES, MAX_SIDE, tooLarge } from "./read-maze.js";

/**
 * @typedef {object} Photo
 * @property {string} name The file's, without its ending.
 * @property {HTMLCanvasElement} canvas The picture, to show and to save.
 * @property {number} width Of what the engine is sent, whose pixels all places are in.
 * @property {number} height
 * @property {number[]} bytes
 */

/** Safari on a phone has no larger canvas. */
const MAX_PIXELS = 4096 * 4096;
/** A noisy picture is sent with its tones rounded to each of these in turn, until it is small enough. */
const TONE_STEPS = [17, 51, 85];

/** @type {(source: CanvasImageSource, width: number, height: number) => HTMLCanvasElement} */
export function copyOf(source, width, height) {
  const [across, down] = [width, height].map((side) => Math.max(1, Math.round(side)));
  const canvas = h("canvas", { width: across, height: down });
  contextOf(canvas).drawImage(source, 0, 0, across, down);
  return canvas;
}

/** Halves it as often as it can: in one long step, some browsers skip pixels, and thin walls with them. @param {HTMLCanvasElement} canvas */
function shrunk(canvas) {
  const scale = Math.min(1, MAX_SIDE / Math.max(canvas.width, canvas.height));
  const [width, height] = [canvas.width * scale, canvas.height * scale];
  let copy = canvas;
  while (copy.width > 2 * width && copy.width > 1) copy = copyOf(copy, copy.width / 2, copy.height / 2);
  return copyOf(copy, width, height);
}

/** @type {(canvas: HTMLCanvasElement) => Promise<Blob>} */
export const pngOf = (canvas) =>
  new Promise((resolve, reject) => canvas.toBlob((png) => (png ? resolve(png) : reject(tooLarge()))));

/** @param {HTMLCanvasElement} canvas It may be painted over. */
async function smallPngOf(canvas) {
  let png = await pngOf(canvas);
  for (const step of TONE_STEPS) {
    if (png.size <= MAX_BYTES) break;
    const pixels = contextOf(canvas).getImageData(0, 0, canvas.width, canvas.height);
    pixels.data.set(pixels.data.map((sample) => Math.round(sample / step) * step));
    contextOf(canvas).putImageData(pixels, 0, 0);
    png = await pngOf(canvas);
  }
  if (png.size > MAX_BYTES) throw tooLarge();
  return png;
}

/** @type {(file: File) => Promise<HTMLImageElement | null>} */
async function decode(file) {
  const address = URL.createObjectURL(file);
  const image = h("img");
  const isPicture = await new Promise((resolve) => {
    Object.assign(image, { onload: () => resolve(true), onerror: () => resolve(false), src: address });
  });
  URL.revokeObjectURL(address);
  return isPicture ? image : null;
}

/** Null if the browser does not know the file for a picture. @type {(file: File) => Promise<Photo | null>} */
export async function photoOf(file) {
  const image = await decode(file);
  if (!image) return null;
  // A drawing may have no size of its own, and is sharp at any.
  const [width, height] = [image.naturalWidth || MAX_SIDE, image.naturalHeight || MAX_SIDE];
  const isDrawing = file.type === "image/svg+xml";
  const fitScale = Math.min(1, Math.sqrt(MAX_PIXELS / (width * height)));
  const scale = isDrawing ? (2 * MAX_SIDE) / Math.max(width, height) : fitScale;
  const canvas = copyOf(image, width * scale, height * scale);
  const sent = shrunk(canvas);
  const bytes = [...new Uint8Array(await (await smallPngOf(sent)).arrayBuffer())];
  return { name: file.name.replace(/\.[^.]*$/, ""), canvas, width: sent.width, height: sent.height, bytes };
}
