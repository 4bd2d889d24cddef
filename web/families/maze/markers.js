// What stands on the ground: lines, the two ends, the player, arrows and labels.

import { clamp } from "../../shell/clamp.js";
import { centreOf } from "./grid.js";

/** @import { Point } from "./grid.js" */
/** @import { Frame } from "./viewport.js" */

/** A pennant on its pole, about a cell's middle. */
export const FLAG = "M-.2.28V-.28L.26-.11-.11.04V.28z";
const IVORY = "#fbeedd";
/** A mark is drawn at least this many pixels across, however small the cells. */
const MIN_MARKER_PIXELS = 15;

/**
 * Runs `draw` with a way to put centred text at a point.
 * @param {Frame} frame
 * @param {number} size In cells.
 * @param {(put: (text: string | number, x: number, y: number, maxWidth?: number) => void) => void} draw
 */
export function drawText({ ctx, camera: { scale } }, size, draw) {
  ctx.save();
  // Browsers round a font that is less than a pixel high, so text is set in pixels.
  ctx.scale(1 / scale, 1 / scale);
  Object.assign(ctx, {
    font: `600 ${Math.round(size * scale)}px system-ui`,
    textAlign: "center",
    textBaseline: "middle",
  });
  draw((text, x, y, maxWidth = 0.9) => ctx.fillText(String(text), x * scale, y * scale, maxWidth * scale));
  ctx.restore();
}

/**
 * A line through cells, and on to `tip`. Only the part in view is drawn.
 * @param {Frame} frame
 * @param {number[]} cells
 * @param {{ colour: string, width: number, opacity?: number, tip?: Point }} style
 */
export function drawLine({ ctx, camera }, cells, { colour, width, opacity = 1, tip }) {
  const { left, top, right, bottom } = camera.bounds;
  // From afar, squares look the same as a line of many thousand bends, and are far quicker.
  const isFar = camera.scale < 4;
  const side = Math.max(1, 1.8 / camera.scale);
  Object.assign(ctx, { strokeStyle: colour, fillStyle: colour, lineWidth: width, globalAlpha: opacity });
  ctx.beginPath();
  let isJoined = false;
  for (const cell of cells) {
    const [x, y] = centreOf(camera.extent, cell);
    const isNear = x > left - 1 && x < right + 1 && y > top - 1 && y < bottom + 1;
    if (isNear && isFar) ctx.fillRect(x - side / 2, y - side / 2, side, side);
    else if (isNear) ctx[isJoined ? "lineTo" : "moveTo"](x, y);
    isJoined = isNear && !isFar;
  }
  if (tip && isJoined) ctx.lineTo(...tip);
  ctx.stroke();
  ctx.globalAlpha = 1;
}

/** A dashed line through points, which stays thin enough to see a path beneath it. @type {(frame: Frame, points: Point[]) => void} */
export function drawWaypoints({ ctx, camera, colours }, points) {
  const width = Math.max(0.12, 2 / camera.scale);
  ctx.save();
  Object.assign(ctx, { strokeStyle: colours.goal, lineWidth: width, lineCap: "butt" });
  ctx.setLineDash([3 * width, width]);
  ctx.beginPath();
  for (const point of points) ctx.lineTo(...point);
  ctx.stroke();
  ctx.restore();
}

/**
 * A disc with an ivory rim, and whatever `decorate` draws about its middle.
 * @param {Frame} frame
 * @param {Point} point
 * @param {string} colour
 * @param {() => void} decorate
 */
function badge({ ctx, camera }, [x, y], colour, decorate) {
  const size = Math.max(1, MIN_MARKER_PIXELS / camera.scale);
  ctx.save();
  // A mark larger than its cell is nudged in from the maze's edge, which would cut it off.
  const { width, height } = camera.extent;
  ctx.transform(
    size,
    0,
    0,
    size,
    clamp(x, size / 2, width - size / 2),
    clamp(y, size / 2, height - size / 2),
  );
  ctx.beginPath();
  ctx.arc(0, 0, 0.43, 0, 2 * Math.PI);
  Object.assign(ctx, { fillStyle: colour, strokeStyle: IVORY, lineWidth: 0.06 });
  ctx.fill();
  ctx.stroke();
  ctx.fillStyle = IVORY;
  ctx.beginPath();
  decorate();
  ctx.restore();
}

/** @type {(frame: Frame, point: Point) => void} */
export const drawGoal = (frame, point) =>
  badge(frame, point, frame.colours.goal, () => frame.ctx.fill(new Path2D(FLAG)));

/** @type {(frame: Frame, point: Point) => void} */
export const drawPlayer = (frame, point) =>
  badge(frame, point, frame.colours.path, () => {
    frame.ctx.arc(0, 0, 0.13, 0, 2 * Math.PI);
    frame.ctx.fill();
  });

/** @type {(frame: Frame, point: Point, way: Point) => void} */
export const drawHint = (frame, point, [dx, dy]) =>
  badge(frame, point, frame.colours.goal, () => {
    frame.ctx.rotate(Math.atan2(dy, dx));
    frame.ctx.lineWidth = 0.1;
    frame.ctx.stroke(new Path2D("M-.22 0H.22M.03-.2.23 0 .03.2"));
  });

/** Where the trail begins. @type {(frame: Frame, point: Point) => void} */
export function drawStart({ ctx, colours }, point) {
  ctx.beginPath();
  ctx.arc(...point, 0.24, 0, 2 * Math.PI);
  Object.assign(ctx, { fillStyle: colours.floor, strokeStyle: colours.path, lineWidth: 0.12 });
  ctx.fill();
  ctx.stroke();
}

/** A frame round one cell. @type {(frame: Frame, point: Point, colour: string) => void} */
export function drawCursor({ ctx, camera }, [x, y], colour) {
  const side = Math.max(1, 8 / camera.scale);
  Object.assign(ctx, { strokeStyle: colour, lineWidth: 2.5 / camera.scale });
  ctx.strokeRect(x - side / 2, y - side / 2, side, side);
}
