// What the families' miniatures share. A canvas cannot use the theme's colours by name.

export const TRAY = "#3b2819";
export const WOOD = "#ebcf9e";
export const CARVING = "#38240f";

/** Nobody can read letters of fewer pixels. */
const SMALLEST_LETTERS = 5;

/**
 * Sets the pen to write centred letters, and gives whether they are large enough to be worth writing.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} size In pixels.
 */
export function chooseLetters(pen, size) {
  pen.font = `600 ${size.toFixed(1)}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  return size >= SMALLEST_LETTERS;
}

/**
 * For a family whose states are written, and not drawn.
 * @param {number} ratio
 * @returns {import("../shell/family.js").Miniature}
 */
export const labelMiniature = (ratio) => ({
  ratio,
  paint(pen, state, width) {
    pen.fillStyle = WOOD;
    pen.fillRect(0, 0, width, width / ratio);
    pen.fillStyle = CARVING;
    const height = width / ratio;
    if (chooseLetters(pen, height * 0.52)) pen.fillText(state, width / 2, height * 0.53, width * 0.92);
  },
});
