// The places that the engine offers one piece, taken as a track of unit steps.

import { VECTORS } from "../../views/gestures.js";
import { distanceBetween, minus, plus } from "./grid.js";

/** @import { Point } from "./grid.js" */

/** The share of a cell beyond which a short drag is a move. */
const DRAG_THRESHOLD = 0.25;

/**
 * The first of the items that cost least.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} cost
 */
export const minBy = (items, cost) => items.reduce((best, item) => (cost(item) < cost(best) ? item : best));

export class Track {
  /** @param {Point[]} places Where the piece stands comes first. */
  constructor(places) {
    this.places = places;
    this.names = new Set(places.map(String));
  }

  /** @param {Point} place */
  neighbours(place) {
    return Object.values(VECTORS)
      .map((step) => plus(place, step))
      .filter((next) => this.names.has(String(next)));
  }

  /**
   * The places after `from` on a shortest way to `to`, or null if there is none.
   * @param {Point} from
   * @param {Point} to
   */
  route(from, to) {
    /** @type {Map<string, Point[]>} */
    const routes = new Map([[String(from), []]]);
    for (const [, route] of routes) {
      for (const next of this.neighbours(route.at(-1) ?? from)) {
        if (!routes.has(String(next))) routes.set(String(next), [...route, next]);
      }
    }
    return routes.get(String(to)) ?? null;
  }

  /**
   * The point of the track nearest to `wanted`, the place nearest to that, and where letting go would leave it.
   * @param {Point} wanted
   */
  follow(wanted) {
    const place = minBy(this.places, (other) => distanceBetween(other, wanted));
    const [dx, dy] = minus(wanted, place);
    /** @param {Point} step */
    const isOpen = (step) => this.names.has(String(plus(place, step)));
    let x = isOpen([Math.sign(dx), 0]) ? dx : 0;
    let y = isOpen([0, Math.sign(dy)]) ? dy : 0;
    const isAcross = Math.abs(x) > Math.abs(y);
    // A corner cannot be cut unless the cell inside it is free too.
    if (!isOpen([Math.sign(x), Math.sign(y)])) [x, y] = isAcross ? [x, 0] : [0, y];
    const isFlick = place === this.places[0] && Math.hypot(x, y) > DRAG_THRESHOLD;
    const rest = isFlick ? plus(place, isAcross ? [Math.sign(x), 0] : [0, Math.sign(y)]) : place;
    return { point: plus(place, [x, y]), place, rest };
  }
}
