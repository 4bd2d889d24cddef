// Draws trays, walls, pieces and cars.

import { h, svg } from "../../shell/dom.js";
import { t } from "../../shell/language.js";
import { boxOf, piecesOf, pointsOf, readGrid, WALL } from "./grid.js";
import { clipPath, largestRectangle, outline, svgPath } from "./outline.js";

/** @import { PieceName } from "../../engine/types.js" */
/** @import { Attributes } from "../../shell/dom.js" */
/** @import { Grid, Piece, Point } from "./grid.js" */

/** Hues that are far from the red of the car that must leave, and from their neighbours in this list. */
const HUES = [205, 45, 140, 265, 175, 75, 230, 300, 110];

/** @param {string} label */
const hueOf = (label) => HUES[(label.codePointAt(0) ?? 0) % HUES.length];

/**
 * The windows, roof and lamps of a piece that keeps to its lane, in cells. The car faces right or down.
 * @param {{ left: number, top: number, width: number, height: number }} box
 */
function carDetails({ left, top, width, height }) {
  const length = Math.max(width, height);
  const screen = length - (length === 2 ? 0.72 : 0.52);
  const windscreen = `M${screen} .22l.24-.07q.1.35 0 .7l-.24-.07z`;
  const body =
    length === 2
      ? [
          svg("path", { class: "glass", d: `${windscreen}M.52.24l-.2-.05q-.08.31 0 .62l.2-.05z` }),
          svg("rect", { class: "roof", x: 0.57, y: 0.22, width: 0.66, height: 0.56, rx: 0.08 }),
        ]
      : [
          svg("path", { class: "glass", d: windscreen }),
          svg("rect", { class: "roof", x: 0.14, y: 0.14, width: length - 1, height: 0.72, rx: 0.05 }),
        ];
  const lamps = svg("path", { class: "lamps", d: `M${length - 0.11} .22v.1m0 .36v.1` });
  const turn = height > width ? " matrix(0 1 1 0 0 0)" : "";
  return svg("g", { transform: `translate(${left} ${top})${turn}` }, body, lamps);
}

/** @typedef {{ start: Grid, goal: Grid, pieces: PieceName[], lanes?: boolean }} Appearance What decides how each piece looks. */

/** @type {(puzzle: { start: string, goal: string, pieces?: PieceName[], lanes?: boolean }) => Appearance} */
export const appearanceOf = ({ start, goal, pieces = [], lanes }) => ({
  start: readGrid(start),
  goal: readGrid(goal),
  pieces,
  lanes,
});

/** @type {(appearance: Appearance, label: string) => string} */
export const nameOf = ({ pieces, start }, label) =>
  pieces.find((piece) => piece.label === label)?.name ??
  (start.cells.includes(label) ? label : t("blocks.any-piece"));

/**
 * Where a piece is, in words.
 * @type {(appearance: Appearance, piece: Piece) => string}
 */
export function describePiece(appearance, { label, at, shape }) {
  const { width, height } = boxOf(shape);
  const values = { name: nameOf(appearance, label), width, height, row: at[1] + 1, column: at[0] + 1 };
  return t(shape.length === width * height ? "blocks.piece-at" : "blocks.bent-piece-at", values);
}

/** @type {(element: HTMLElement, at: Point) => HTMLElement} */
export function place(element, [x, y]) {
  element.style.setProperty("--x", String(x));
  element.style.setProperty("--y", String(y));
  return element;
}

/** @param {ReturnType<typeof boxOf>} box */
export const extent = ({ left, top, width, height }) => ({
  "--left": left,
  "--top": top,
  "--across": width,
  "--down": height,
});

/** @param {ReturnType<typeof boxOf>} box */
const viewBox = ({ left, top, width, height }) => `${left} ${top} ${width} ${height}`;

/**
 * A name as large as its piece allows. Chinese runs down a standing piece.
 * @param {string} text
 * @param {Point[]} shape
 * @param {string} [subtitle] Goes under it, for those who cannot read it.
 */
export function pieceLabel(text, shape, subtitle) {
  const panel = largestRectangle(shape);
  const box = boxOf(shape);
  const isChinese = /\p{Script=Han}/u.test(text);
  const runsDown = isChinese && panel.height > panel.width;
  const [along, across] = runsDown ? [panel.height, panel.width] : [panel.width, panel.height];
  const length = [...text].length * (isChinese ? 1.1 : 0.7);
  const size = Math.min(0.28 + 0.2 * Math.min(across, 3), (along - 0.36) / length);
  const within = extent({ ...panel, left: panel.left - box.left, top: panel.top - box.top });
  return h(
    "span",
    { class: "carving", "--size": size, ...within },
    h("span", { class: runsDown && "down" }, text),
    subtitle && h("small", {}, subtitle),
  );
}

/**
 * Red lacquer for what the goal names, Guan Yu's green, and wood by size for the rest.
 * @type {(appearance: Appearance, piece: Piece, text: string) => string}
 */
export function materialOf({ start, goal }, { label, shape }, text) {
  if (goal.cells.includes(label) && start.cells.includes(label)) return "lacquer";
  if (text === "关羽") return "jade";
  if (shape.length === 1) return "boxwood";
  return shape.length === 2 ? "pearwood" : "rosewood";
}

/**
 * @param {Appearance} appearance
 * @param {Piece} piece
 * @param {Attributes} [attributes]
 */
export function block(appearance, piece, attributes) {
  const { label, at, shape } = piece;
  const box = boxOf(shape);
  const isCar = appearance.lanes === true && shape.length > 1 && Math.min(box.width, box.height) === 1;
  const edge = isCar ? outline(shape, 0.06, 0.22) : outline(shape, 0.025, 0.11);
  const { name, carving: text = "" } = appearance.pieces.find((other) => other.label === label) ?? {};
  const subtitle = name !== text && shape.length > 1 ? name : undefined;
  const d = svgPath(edge);
  const face = svg(
    "svg",
    { class: "face", viewBox: viewBox(box), "--edge": clipPath(edge, box), "aria-hidden": true },
    svg("path", { class: "lit", d }),
    svg("path", { class: "shaded", d }),
    isCar ? carDetails(box) : svg("path", { class: "groove", d: svgPath(outline(shape, 0.125, 0.05)) }),
    svg("path", { class: "ring", d }),
  );
  const own = { class: `block ${materialOf(appearance, piece, text)}`, "data-piece": label, ...extent(box) };
  if (isCar) Object.assign(own, { class: `${own.class} car`, "--paint": hueOf(label) });
  return place(h("div", { ...own, ...attributes }, face, text && pieceLabel(text, shape, subtitle)), at);
}

/**
 * A flat shape on the tray: walls, or the place where a piece should go.
 * @param {string} kind
 * @param {Pick<Piece, "at" | "shape">} piece
 * @param {number} inset
 */
export function marking(kind, { at, shape }, inset) {
  const box = boxOf(shape);
  const edge = outline(shape, inset, 0.08);
  const path = svg("path", { d: svgPath(edge) });
  const drawing = svg(
    "svg",
    { viewBox: viewBox(box), "--edge": clipPath(edge, box), "aria-hidden": true },
    path,
  );
  return place(h("div", { class: `marking ${kind}`, ...extent(box) }, drawing), at);
}

/**
 * A tray with its walls and no pieces.
 * @param {Grid} grid
 * @param {Attributes} attributes
 */
export function tray(grid, attributes) {
  const walls = pointsOf(grid, WALL);
  return h(
    "div",
    { "--columns": grid.width, "--rows": grid.height, ...attributes },
    walls.length > 0 && marking("walls", { at: [0, 0], shape: walls }, 0.01),
  );
}

/**
 * A still picture of a layout, or of the goal.
 * @param {Appearance} appearance
 * @param {Grid} grid
 */
export function picture(appearance, grid) {
  const pieces = piecesOf(grid);
  const label = pieces.map((piece) => describePiece(appearance, piece)).join("; ");
  const element = tray(appearance.start, { class: "blocks small", role: "img", "aria-label": label });
  element.append(...pieces.map((piece) => block(appearance, piece)));
  return element;
}
