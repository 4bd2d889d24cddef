// What the families' miniatures share. A canvas cannot use the theme's colours by name.

export const TRAY = "#3b2819";
export const WOOD = "#ebcf9e";
export const CARVING = "#38240f";

/** Nobody can read letters of fewer pixels. */
const MIN_FONT_PIXELS = 5;

/**
 * Sets the pen to write centred letters, and gives whether they are large enough to be worth writing.
 * @param {CanvasRenderingContext2D} ctx
 * @param {number} size In pixels.
 */
export function setFont(ctx, size) {
  ctx.font = `600 ${size.toFixed(1)}px system-ui, sans-serif`;
  ctx.textAlign = "center";
  ctx.textBaseline = "middle";
  return size >= MIN_FONT_PIXELS;
}

/**
 * For a family whose states are written, and not drawn.
 * @param {number} ratio
 * @returns {import("../shell/family.js").Miniature}
 */
export const labelMiniature = (ratio) => ({
  ratio,
  paint(ctx, state, width) {
    ctx.fillStyle = WOOD;
    ctx.fillRect(0, 0, width, width / ratio);
    ctx.fillStyle = CARVING;
    const height = width / ratio;
    if (setFont(ctx, height * 0.52)) ctx.fillText(state, width / 2, height * 0.53, width * 0.92);
  },
});
