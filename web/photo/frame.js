// A whole picture, for things to be placed on.

import { h, svg } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { reduced } from "./decode.js";

/** @import { Point } from "../engine/client.js" */
/** @import { Size } from "../engine/types.js" */
/** @import { Leaf } from "../shell/dom.js" */

const MAX_SIDE = 1280;

/** @type {(picture: HTMLCanvasElement, ...layers: (Leaf | Leaf[])[]) => HTMLElement} */
export function photoFrame(picture, ...layers) {
  const canvas = reduced(picture, MAX_SIDE);
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", t("photo.title"));
  return h("div", { class: "photo-frame", "--ratio": picture.width / picture.height }, canvas, ...layers);
}

/**
 * Lines over a picture, with a dark edge so that they show on any colour.
 * @type {(extent: Size, path: () => string, kind?: string) => SVGElement}
 */
export const outlineLayer = ({ width, height }, path, kind = "") =>
  svg(
    "svg",
    { class: `outline ${kind}`, viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
    svg("path", { d: path, class: "edge" }),
    svg("path", { d: path }),
  );

/** The attributes that centre an element on a point. @type {(extent: Size, point: () => Point) => Record<string, () => number>} */
export const pinnedAt = ({ width, height }, point) => ({
  "--x": () => point()[0] / width,
  "--y": () => point()[1] / height,
});
