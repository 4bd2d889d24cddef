// Turns keys, swipes, taps and drags into one of the engine's choices.

import { directionOf } from "../../views/gestures.js";
import { centreOf, walk } from "./grid.js";

/** @import { Choice } from "../../engine/types.js" */
/** @import { Play } from "../../shell/family.js" */
/** @import { Grid, Point } from "./grid.js" */
/** @import { Stroke } from "../../views/pan-zoom.js" */
/** @import { Viewport } from "./viewport.js" */

/** A press within this many pixels of the player takes hold of it: about half a fingertip. */
const GRAB_RADIUS = 22;
/** A press that goes this many pixels is no tap. */
const SWIPE_THRESHOLD = 14;
/** A drag looks this many cells ahead: enough to round a corner, and too few to solve the maze. */
const DRAG_REACH = 4;

/**
 * One step, or with `runs` the whole corridor that it enters.
 * @param {Choice[]} choices
 * @param {string} move
 * @param {boolean} runs
 */
export function choiceInDirection(choices, move, runs) {
  const matching = choices.filter(({ moves }) => moves[0] === move);
  /** @param {Choice} choice */
  const isRun = ({ steps }) => steps > 1;
  return matching.find((choice) => isRun(choice) === runs) ?? matching[0];
}

export class MoveInput {
  /**
   * @param {Grid} grid
   * @param {Play} play
   */
  constructor(grid, play) {
    this.grid = grid;
    this.play = play;
    this.cell = 0;
    /** Where the player is being dragged to. @type {Point | null} */
    this.dragTarget = null;
    this.isWaiting = false;
  }

  /** @type {(cell: number, point: Point) => number} */
  distance(cell, [x, y]) {
    const [cellX, cellY] = centreOf(this.grid, cell);
    return Math.hypot(x - cellX, y - cellY);
  }

  /**
   * The part of a choice that ends nearest to a point, if that is nearer than `within` and than the player.
   * @param {Choice[]} choices
   * @param {Point} point
   */
  towards(choices, point, { reach = Infinity, within = Infinity }) {
    let minDistance = Math.min(within, this.distance(this.cell, point));
    let best;
    for (const choice of choices) {
      const cells = walk(this.grid, this.cell, choice.moves.slice(0, reach));
      for (const [steps, cell] of cells.entries()) {
        if (this.distance(cell, point) >= minDistance) continue;
        minDistance = this.distance(cell, point);
        best = { ...choice, cell, steps, moves: choice.moves.slice(0, steps) };
      }
    }
    return best;
  }

  /** Steps towards the lure until nothing gets nearer, with one request waiting at most. */
  followDrag() {
    if (!this.dragTarget || this.isWaiting) return;
    this.isWaiting = true;
    this.play((choices) => {
      this.isWaiting = false;
      const choice = this.dragTarget
        ? this.towards(choices, this.dragTarget, { reach: DRAG_REACH })
        : undefined;
      if (choice) this.followDrag();
      else this.dragTarget = null;
      return choice;
    });
  }

  /**
   * @param {Point} from
   * @param {PointerEvent} event
   * @param {Viewport} viewport
   * @returns {Stroke}
   */
  press(from, event, viewport) {
    const { camera } = viewport;
    const isHeld = this.distance(this.cell, from) < Math.max(0.6, GRAB_RADIUS / camera.scale);
    // A mouse has no second finger to pan with.
    const pans = event.pointerType === "mouse" && !camera.showsAll;
    let isTap = true;
    return {
      move: (point) => {
        const [dx, dy] = [0, 1].map((axis) => (point[axis] - from[axis]) * camera.scale);
        isTap &&= Math.hypot(dx, dy) < SWIPE_THRESHOLD;
        if (isTap) return;
        if (isHeld) this.dragTarget = point;
        else if (pans) viewport.move(() => camera.pan(dx, dy));
        this.followDrag();
      },
      end: ([x, y]) => {
        if (isTap)
          this.play((choices) =>
            this.towards(choices, from, { within: Math.max(0.75, SWIPE_THRESHOLD / camera.scale) }),
          );
        else if (!isHeld && !pans)
          this.play((choices) => choiceInDirection(choices, directionOf(x - from[0], y - from[1]), true));
      },
    };
  }
}
