// Turns keys, swipes, taps and drags into one of the engine's choices.

import { directionOf } from "../../views/gestures.js";
import { middleOf, walk } from "./grid.js";

/** @import { Choice } from "../../engine/types.js" */
/** @import { Play } from "../../shell/family.js" */
/** @import { Grid, Point } from "./grid.js" */
/** @import { Stroke } from "./pointers.js" */
/** @import { Viewport } from "./viewport.js" */

/** A press within this many pixels of the player takes hold of it: about half a fingertip. */
const GRIP = 22;
/** A press that goes this many pixels is no tap. */
const SWIPE = 14;
/** A drag looks this many cells ahead: enough to round a corner, and too few to solve the maze. */
const DRAG_REACH = 4;

/**
 * One step, or with `runs` the whole corridor that it enters.
 * @param {Choice[]} choices
 * @param {string} move
 * @param {boolean} runs
 */
export function heading(choices, move, runs) {
  const ways = choices.filter(({ moves }) => moves[0] === move);
  /** @param {Choice} choice */
  const isRun = ({ steps }) => steps > 1;
  return ways.find((choice) => isRun(choice) === runs) ?? ways[0];
}

export class Steering {
  /**
   * @param {Grid} grid
   * @param {Play} play
   */
  constructor(grid, play) {
    this.grid = grid;
    this.play = play;
    this.cell = 0;
    /** Where the player is being dragged to. @type {Point | null} */
    this.lure = null;
    this.isWaiting = false;
  }

  /** @type {(cell: number, point: Point) => number} */
  distance(cell, [x, y]) {
    const [cellX, cellY] = middleOf(this.grid, cell);
    return Math.hypot(x - cellX, y - cellY);
  }

  /**
   * The part of a choice that ends nearest to a point, if that is nearer than `within` and than the player.
   * @param {Choice[]} choices
   * @param {Point} point
   */
  towards(choices, point, { reach = Infinity, within = Infinity }) {
    let least = Math.min(within, this.distance(this.cell, point));
    let best;
    for (const choice of choices) {
      const cells = walk(this.grid, this.cell, choice.moves.slice(0, reach));
      for (const [steps, cell] of cells.entries()) {
        if (this.distance(cell, point) >= least) continue;
        least = this.distance(cell, point);
        best = { ...choice, cell, steps, moves: choice.moves.slice(0, steps) };
      }
    }
    return best;
  }

  /** Steps towards the lure until nothing gets nearer, with one request waiting at most. */
  pursue() {
    if (!this.lure || this.isWaiting) return;
    this.isWaiting = true;
    this.play((choices) => {
      this.isWaiting = false;
      const choice = this.lure ? this.towards(choices, this.lure, { reach: DRAG_REACH }) : undefined;
      if (choice) this.pursue();
      else this.lure = null;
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
    const isHeld = this.distance(this.cell, from) < Math.max(0.6, GRIP / camera.scale);
    // A mouse has no second finger to pan with.
    const pans = event.pointerType === "mouse" && !camera.showsAll;
    let isTap = true;
    return {
      move: (point) => {
        const [across, down] = [0, 1].map((axis) => (point[axis] - from[axis]) * camera.scale);
        isTap &&= Math.hypot(across, down) < SWIPE;
        if (isTap) return;
        if (isHeld) this.lure = point;
        else if (pans) viewport.move(() => camera.pan(across, down));
        this.pursue();
      },
      end: ([x, y]) => {
        if (isTap)
          this.play((choices) =>
            this.towards(choices, from, { within: Math.max(0.75, SWIPE / camera.scale) }),
          );
        else if (!isHeld && !pans)
          this.play((choices) => heading(choices, directionOf(x - from[0], y - from[1]), true));
      },
    };
  }
}
