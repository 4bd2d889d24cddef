// What the editor shares with Solve mine: the board that is filled in, and what the engine makes of it.

import { h, region } from "../../shell/dom.js";
import { t } from "../../shell/language.js";
import { button } from "../../views/controls.js";
import { place, readGrid, tileElement, tray } from "./drawing.js";
import { source } from "./engine.js";
import { category } from "./shuffle.js";

/** @import { GameSetup } from "../../shell/family.js" */
/** @import { Draft } from "./draft.js" */
/** @import { TilesInspection } from "./engine.js" */

/** @param {number} tile */
export const tileName = (tile) => (tile === 0 ? t("tiles.blank") : String(tile));

/** @param {Draft} draft */
export function editableBoard(draft) {
  const goal = readGrid(draft.inspection.goal);
  const cells = goal.tiles.map((_, cell) => {
    const tile = () => (draft.tapped ?? draft.grid.tiles)[cell];
    const element = h(
      "button",
      {
        type: "button",
        class: "slot",
        onclick: () => (draft.tapped ? draft.tap(draft.tapped.slice(0, cell)) : draft.pick(cell)),
        "aria-label": () => (tile() === undefined ? t("tiles.unfilled") : tileName(tile())),
        "aria-pressed": () => (draft.tapped ? draft.tapped.length : draft.picked) === cell,
      },
      region(tile, (number) => number !== 0 && tileElement(number, goal)),
    );
    place(element, cell, goal.width);
    return element;
  });
  const board = tray(goal, {
    class: () => (draft.tapped ? "tiles editable entry-board tapping" : "tiles editable entry-board"),
    role: "group",
    "aria-label": () => t(`board.${draft.part}`),
  });
  board.append(...cells);
  /** @param {number} tile */
  const key = (tile) =>
    button(tileName(tile), () => draft.tap([...(draft.tapped ?? []), tile]), {
      disabled: () => draft.tapped?.includes(tile),
    });
  const keypad = () =>
    h(
      "div",
      { class: "keypad", role: "group", "aria-label": t("tiles.tap-in") },
      goal.tiles.map((_, index) => key((index + 1) % goal.tiles.length)),
    );
  return [board, region(() => draft.tapped !== null, keypad)];
}

/** @type {(draft: Draft, inspection: TilesInspection, explains: boolean) => HTMLElement} */
function verdict(draft, { reachable, explanation, repairs, notes }, explains) {
  const sentences = explains ? [...notes, explanation] : notes;
  return h(
    "div",
    {
      class: reachable === false ? "verdict warning" : "verdict",
      hidden: reachable !== false && sentences.length === 0,
    },
    reachable === false && h("p", {}, h("strong", {}, t("tiles.cannot-be-solved"))),
    sentences.map((text) => h("p", {}, text)),
    repairs.length > 0 &&
      h(
        "div",
        { class: "row" },
        repairs.map((repair) => button(repair.label, () => draft.set(repair))),
      ),
  );
}

/**
 * @param {Draft} draft
 * @param {boolean} explains Whether to give the argument from parity.
 */
export const verdictPane = (draft, explains) =>
  h(
    "div",
    { role: "status" },
    region(
      // The verdict is about the old board until the last tile is tapped in.
      () => draft.error || (draft.tapped ? null : draft.inspection),
      (shown) =>
        typeof shown === "string" ? h("p", { class: "warning" }, shown) : verdict(draft, shown, explains),
    ),
  );

/** @type {(draft: { inspection: { start: string, goal: string }, isGoalChosen: boolean }) => GameSetup} */
export const setupOf = ({ inspection: { start, goal }, isGoalChosen }) => ({
  puzzle: source(start, goal),
  category: category(start, "custom"),
  goalChosen: isGoalChosen,
});
