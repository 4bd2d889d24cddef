// The board that is played on: click, drag or swipe.

import { t } from "../../shell/language.js";
import { state } from "../../shell/store.js";
import { directionOf, OPPOSITE, onDrag, VECTORS } from "../../views/gestures.js";
import { icon } from "../../views/icons.js";
import { place, readGrid, tileElement, tray } from "./drawing.js";
import { drawSubgoal } from "./lesson.js";

/** @import { Choice } from "../../engine/types.js" */
/** @import { PlaySupport, Scene } from "../../shell/family.js" */
/** @import { TilesInspection } from "./engine.js" */

/** A press that moves less than this share of a cell is a click. */
const CLICK_THRESHOLD = 0.08;
/** The share of a cell beyond which a drag is a move. */
const DRAG_THRESHOLD = 0.25;

/** @type {PlaySupport<TilesInspection>["createBoard"]} */
export function createBoard({ inspection }, play) {
  const goal = readGrid(inspection.goal);
  const tiles = new Map(goal.tiles.filter(Boolean).map((tile) => [String(tile), tileElement(tile, goal)]));
  const element = tray(goal, { class: "tiles hero", role: "img" });
  element.append(...tiles.values());
  /** @type {Choice[]} */
  let offered = [];

  /**
   * Draws the tiles between the blank and the chosen one part of the way there.
   * @param {Choice} choice
   * @param {number} fraction
   */
  function push({ direction, steps }, fraction) {
    const [x, y] = VECTORS[direction];
    const pushed = offered.filter((other) => other.direction === direction && other.steps <= steps);
    for (const { piece } of pushed) {
      tiles.get(piece)?.style.setProperty("--dx", String(x * fraction));
      tiles.get(piece)?.style.setProperty("--dy", String(y * fraction));
    }
  }

  onDrag(element, (target) => {
    const piece = target.closest(".tile")?.getAttribute("data-tile");
    const held = offered.find((choice) => choice.piece === piece);
    const cell = element.clientWidth / goal.width;
    /** @type {(choice: Choice, dx: number, dy: number) => number} */
    const along = ({ direction }, dx, dy) =>
      Math.max(0, Math.min(1, (VECTORS[direction][0] * dx + VECTORS[direction][1] * dy) / cell));
    return {
      move: (dx, dy) => held && push(held, along(held, dx, dy)),
      end(dx, dy) {
        const length = Math.hypot(dx, dy) / cell;
        const dragDirection = directionOf(dx, dy);
        const isPush = held && (length < CLICK_THRESHOLD || along(held, dx, dy) > DRAG_THRESHOLD);
        if (held && !isPush) push(held, 0);
        if (isPush || length < CLICK_THRESHOLD)
          play((choices) => choices.find((choice) => choice.piece === piece));
        else if (length > DRAG_THRESHOLD && dragDirection !== held?.direction)
          play((choices) => choices.find((choice) => choice.direction === dragDirection));
      },
      cancel: () => held && push(held, 0),
    };
  });

  /** The cell that the mouse was last over. Tiles slide under it, so it is found by its place. */
  let pointedAt = -1;
  element.addEventListener("pointermove", ({ pointerType, buttons, clientX, clientY }) => {
    if (!state.saved.settings.hover || pointerType !== "mouse" || buttons !== 0) return;
    const { left, top, width } = element.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top].map((offset) => Math.floor((offset / width) * goal.width));
    const cell = y * goal.width + x;
    if (cell === pointedAt || x < 0 || x >= goal.width) return;
    pointedAt = cell;
    // The Machine's solution would be taken over by a mouse on its way to a button.
    if (state.session?.game.mode === "manual")
      play((choices) => choices.find((choice) => choice.cell === cell));
  });

  /** @param {Scene} scene */
  function show({ state: text, choices, hint, solved, moves, watch, stage }) {
    offered = choices;
    const numbers = readGrid(text).tiles;
    drawSubgoal(element, goal.width, (cell) => tiles.get(String(numbers[cell])), stage);
    numbers.forEach((number, cell) => {
      const tile = tiles.get(String(number));
      if (!tile) return;
      place(tile, cell, goal.width);
      for (const offset of ["--dx", "--dy"]) tile.style.removeProperty(offset);
      tile.classList.toggle(
        "movable",
        choices.some((choice) => choice.cell === cell),
      );
      tile.classList.toggle("home", goal.tiles[cell] === number);
      tile.classList.toggle("advised", hint?.piece === String(number));
      tile.dataset.hint = hint?.piece === String(number) ? hint.path[0] : "";
    });
    element.querySelector(".icon")?.remove();
    if (hint) tiles.get(hint.piece)?.append(icon(hint.path[0]));
    element.classList.toggle("won", solved && moves.length > 0);
    element.classList.toggle("watching", watch !== null);
    element.dataset.state = text;
    element.setAttribute("aria-label", `${t("board.current")}: ${text}`);
  }

  return {
    element,
    show,
    choose(choices, direction, by) {
      const movesBlank = by === "button" || state.saved.settings.keysMove === "blank";
      return choices.find(
        (choice) => choice.steps === 1 && choice.direction === (movesBlank ? OPPOSITE[direction] : direction),
      );
    },
  };
}
