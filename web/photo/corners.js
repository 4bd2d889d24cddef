// The four corners of a playing area in a picture, and its perspective.

import { both, is, list } from "../shell/validators.js";

/** @import { Corners, Point } from "../engine/client.js" */
/** @import { Size } from "../engine/types.js" */

/** A corner must stand this many pixels off the line between its neighbours. The engine asks for one. */
const MIN_HEIGHT = 2;
/** The share of a picture that is left round the corners when nothing is known of them. */
const DEFAULT_MARGIN = 0.15;

export const validatePoint = both(
  list(is(Number.isFinite)),
  is((point) => point.length === 2),
);
export const validateCorners = both(
  list(validatePoint),
  is((corners) => corners.length === 4),
);

/** @type {(picture: Size) => Corners} */
export function defaultCorners({ width, height }) {
  const [left, right] = [DEFAULT_MARGIN, 1 - DEFAULT_MARGIN].map((share) => Math.round(share * width));
  const [top, bottom] = [DEFAULT_MARGIN, 1 - DEFAULT_MARGIN].map((share) => Math.round(share * height));
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}

/** @type {(corners: Corners) => Point} */
export const middleOf = ([a, b, c, d]) => [(a[0] + b[0] + c[0] + d[0]) / 4, (a[1] + b[1] + c[1] + d[1]) / 4];

/** The same points, clockwise from the first, so that it does not matter which was dragged where. @param {Corners} corners */
export function clockwise(corners) {
  const [middleX, middleY] = middleOf(corners);
  /** @param {Point} point */
  const angleOf = ([x, y]) => Math.atan2(y - middleY, x - middleX);
  /** @param {Point} point */
  const turnTo = (point) => (angleOf(point) - angleOf(corners[0]) + 2 * Math.PI) % (2 * Math.PI);
  return /** @type {Corners} */ ([...corners].sort((first, second) => turnTo(first) - turnTo(second)));
}

/** Whether they go clockwise round a convex outline. @param {Corners} corners */
export const isConvex = (corners) =>
  corners.every(([x, y], index) => {
    const [beforeX, beforeY] = corners[(index + 3) % 4];
    const [afterX, afterY] = corners[(index + 1) % 4];
    const [dx, dy] = [afterX - beforeX, afterY - beforeY];
    return ((x - beforeX) * dy - (y - beforeY) * dx) / Math.hypot(dx, dy) >= MIN_HEIGHT;
  });

/** The corners of the same area, once it is turned a quarter clockwise. @type {(corners: Corners) => Corners} */
export const turned = ([topLeft, topRight, bottomRight, bottomLeft]) => [
  bottomLeft,
  topLeft,
  topRight,
  bottomRight,
];

/** The homography that takes the unit square to convex corners. @type {(corners: Corners) => (u: number, v: number) => Point} */
export function homography([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (skewX * (y3 - y2) - (x3 - x2) * skewY) / determinant;
  const h = ((x1 - x2) * skewY - skewX * (y1 - y2)) / determinant;
  return (u, v) => {
    const depth = g * u + h * v + 1;
    return [
      ((x1 - x0 + g * x1) * u + (x3 - x0 + h * x3) * v + x0) / depth,
      ((y1 - y0 + g * y1) * u + (y3 - y0 + h * y3) * v + y0) / depth,
    ];
  };
}
