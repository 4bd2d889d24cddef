// The editor's tools, as buttons.

import { h, refresh, region } from "../../shell/dom.js";
import { t } from "../../shell/language.js";
import { checkbox, segmented } from "../../views/controls.js";
import { block, nameOf } from "./drawing.js";
import { boxOf, piecesOf, readGrid } from "./grid.js";
import { car, draw, erase, move, stamp, wall } from "./sketch.js";

/** @import { Draft } from "./draft.js" */
/** @import { Piece } from "./grid.js" */
/** @import { Tool } from "./sketch.js" */

const TOOLS = { move, draw, wall, erase };
const CAR_TOOLS = { car, move, wall, erase };

/** @type {Record<string, string | undefined>} */
const KEY_HELP = {
  move: "blocks.help-keys-move",
  draw: "blocks.help-keys-draw",
  car: "blocks.help-keys-draw",
};

/** The four shapes of the traditional game. */
const SHAPES = { single: "?", lying: "??", standing: "?/?", square: "??/??" };

/**
 * A button that shows a piece and takes up the tool that places it.
 * @param {Draft} draft
 * @param {Piece} piece
 * @param {string} name
 * @param {Tool} tool
 */
function swatch(draft, piece, name, tool) {
  const { left, width, height } = boxOf(piece.shape);
  const side = Math.max(width, height, 2);
  const sample = block(draft.appearance, { ...piece, at: [(side - width) / 2 - left, (side - height) / 2] });
  const onclick = () => {
    draft.tool = tool;
    refresh();
  };
  return h(
    "button",
    { type: "button", onclick, title: name, "aria-label": name, "aria-pressed": () => draft.tool === tool },
    h("span", { class: "blocks small", "--columns": side, "--rows": side }, sample),
  );
}

/** @type {(label: string, swatches: HTMLElement[]) => HTMLElement} */
const swatchGroup = (label, swatches) =>
  h(
    "div",
    { class: "field" },
    h("span", {}, label),
    h("div", { class: "swatches", role: "group", "aria-label": label }, swatches),
  );

/** @param {Draft} draft */
function newPieces(draft) {
  const swatches = Object.entries(SHAPES).map(([name, text]) => {
    const [piece] = piecesOf(readGrid(text));
    return swatch(draft, piece, t(`blocks.shape-${name}`), stamp(piece.shape));
  });
  return [swatchGroup(t("blocks.add"), swatches)];
}

/** @param {Draft} draft */
function goalPieces(draft) {
  let matchesAnyPiece = false;
  /** @type {(piece: Piece) => Tool} */
  const placing =
    ({ shape, label }) =>
    (...stroke) =>
      stamp(shape, matchesAnyPiece ? undefined : label)(...stroke);
  const swatches = () =>
    piecesOf(draft.sketch.start).map((piece) =>
      swatch(draft, piece, nameOf(draft.appearance, piece.label), placing(piece)),
    );
  return [
    region(
      () => JSON.stringify([draft.sketch.start, draft.pieces]),
      () => swatchGroup(t("blocks.place-in-goal"), swatches()),
    ),
    checkbox(
      t("blocks.any-will-do"),
      () => matchesAnyPiece,
      (checked) => {
        matchesAnyPiece = checked;
      },
    ),
  ];
}

/** The tools for the part that is being edited. @param {Draft} draft */
export function toolbar(draft) {
  const isStart = draft.part === "start";
  const { lanes } = draft.sketch;
  const startTools = lanes ? CAR_TOOLS : TOOLS;
  const tools = Object.entries(isStart ? startTools : { move, erase });
  const toolName = () => tools.find(([, tool]) => tool === draft.tool)?.[0] ?? "stamp";
  const help = () => t(`blocks.help-${toolName()}`);
  const keys = () => t(KEY_HELP[toolName()] ?? "blocks.help-keys");
  return [
    segmented(
      t("blocks.tool"),
      tools.map(([name, tool]) => [tool, t(`blocks.tool-${name}`)]),
      () => draft.tool,
      (tool) => {
        draft.tool = tool;
      },
    ),
    ...(isStart ? [] : goalPieces(draft)),
    ...(isStart && !lanes ? newPieces(draft) : []),
    h("p", { class: "muted help" }, help, " ", h("span", { class: "for-keys" }, keys)),
  ];
}
