// A user's picture as the browser decodes it, which turns it upright by its EXIF tag.

import { h } from "../shell/dom.js";

/** @import { Photo } from "../shell/family.js" */

/** Safari on a phone has no larger canvas. */
const MAX_PIXELS = 4096 * 4096;
/** A drawing may have no size of its own, and is sharp at any. */
const DRAWING_SIDE = 2048;

/** @param {HTMLCanvasElement} canvas */
export const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @type {(source: CanvasImageSource, width: number, height: number) => HTMLCanvasElement} */
export function copyOf(source, width, height) {
  const [across, down] = [width, height].map((side) => Math.max(1, Math.round(side)));
  const canvas = h("canvas", { width: across, height: down });
  contextOf(canvas).drawImage(source, 0, 0, across, down);
  return canvas;
}

/**
 * A copy with no longer side than `maxSide`, on white if it is transparent.
 * @type {(canvas: HTMLCanvasElement, maxSide: number) => HTMLCanvasElement}
 */
export function reduced(canvas, maxSide) {
  const scale = Math.min(1, maxSide / Math.max(canvas.width, canvas.height));
  const [width, height] = [canvas.width * scale, canvas.height * scale];
  let copy = canvas;
  // In one long step, some browsers skip pixels, and thin lines with them.
  while (copy.width > 2 * width && copy.width > 1) copy = copyOf(copy, copy.width / 2, copy.height / 2);
  copy = copyOf(copy, width, height);
  const ctx = Object.assign(contextOf(copy), {
    globalCompositeOperation: "destination-over",
    fillStyle: "#fff",
  });
  ctx.fillRect(0, 0, copy.width, copy.height);
  return copy;
}

/** Null if the browser does not know the file for a picture. @type {(file: File) => Promise<HTMLImageElement | null>} */
async function imageOf(file) {
  const address = URL.createObjectURL(file);
  const image = h("img");
  const isLoaded = await new Promise((resolve) => {
    Object.assign(image, { onload: () => resolve(true), onerror: () => resolve(false), src: address });
  });
  URL.revokeObjectURL(address);
  return isLoaded ? image : null;
}

/** Whether a file is meant as a picture, even one that this browser cannot read. @param {File} file */
export const isPicture = async (file) => file.type.startsWith("image/") || (await imageOf(file)) !== null;

/** Null if the browser cannot read it. @type {(file: File) => Promise<Photo | null>} */
export async function photoOf(file) {
  const image = await imageOf(file);
  if (!image) return null;
  const [width, height] = [image.naturalWidth || DRAWING_SIDE, image.naturalHeight || DRAWING_SIDE];
  const isDrawing = file.type === "image/svg+xml";
  const fitScale = Math.min(1, Math.sqrt(MAX_PIXELS / (width * height)));
  const scale = isDrawing ? DRAWING_SIDE / Math.max(width, height) : fitScale;
  return { file, canvas: copyOf(image, width * scale, height * scale) };
}
