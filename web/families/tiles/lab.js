// What the Lab needs of numbered tiles.

import { t } from "../../shell/language.js";
import { CARVING, setFont, TRAY, WOOD } from "../../views/miniature.js";
import { readGrid } from "./drawing.js";
import { source } from "./engine.js";

/** @import { LabSupport, Miniature } from "../../shell/family.js" */
/** @import { TilesInspection } from "./engine.js" */

/** An audit visits every position, and a board of 10 cells already has 1,814,400. */
const MAX_AUDITED_CELLS = 10;

/** @type {(inspection: TilesInspection) => Miniature} */
function miniature({ goal }) {
  const { width: columns, height: rows } = readGrid(goal);
  const hasTwoDigits = columns * rows > 10;
  return {
    ratio: columns / rows,
    paint(ctx, state, width) {
      const cell = width / columns;
      const showsText = setFont(ctx, cell * (hasTwoDigits ? 0.58 : 0.72));
      ctx.fillStyle = TRAY;
      ctx.fillRect(0, 0, width, cell * rows);
      readGrid(state).tiles.forEach((tile, index) => {
        if (tile === 0) return;
        const x = (index % columns) * cell;
        const y = Math.floor(index / columns) * cell;
        ctx.fillStyle = WOOD;
        ctx.fillRect(x + cell * 0.04, y + cell * 0.04, cell * 0.92, cell * 0.92);
        ctx.fillStyle = CARVING;
        if (showsText) ctx.fillText(String(tile), x + cell / 2, y + cell * 0.54);
      });
    },
  };
}

/** @type {LabSupport<TilesInspection>} */
export const lab = {
  miniature,
  pieceAttribute: "data-tile",
  canSample: true,
  canAudit: ({ goal }) => readGrid(goal).tiles.length <= MAX_AUDITED_CELLS,
  conventions: [{ name: "count_blank", label: () => t("labview.count-blank") }],
  formula: "P + 3*S",
  textbook: {
    game: "eight",
    title: "283164705",
    puzzle: source("2 8 3/1 6 4/7 0 5", "1 2 3/8 0 4/7 6 5"),
    category: "3x3 custom",
  },
};
