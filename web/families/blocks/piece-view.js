// One piece on the board, and its motion.

import { place } from "./drawing.js";
import { distanceBetween } from "./grid.js";

/** @import { Piece, Point } from "./grid.js" */
/** @import { Track } from "./track.js" */

/** A long slide goes faster after its first cell, so that it does not hold up the next move. */
const FIRST_STEP_MILLISECONDS = 130;
const STEP_MILLISECONDS = 70;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class PieceView {
  /** @param {HTMLElement} element @param {Piece} piece */
  constructor(element, piece) {
    this.element = element;
    /** As the engine last showed it. */
    this.piece = piece;
    /** Where it is drawn, which is between cells during a drag. */
    this.point = piece.at;
    /** The cell nearest to that. */
    this.place = piece.at;
  }

  /** @param {Point} point @param {Point} nearest */
  put(point, nearest) {
    Object.assign(this, { point, place: nearest });
    place(this.element, point);
  }

  /**
   * Slides to `point`: round the corners of `track` if it leads there, and straight otherwise.
   * @param {Point} point
   * @param {Point} nearest
   * @param {Track | null} track
   */
  slide(point, nearest, track) {
    const stops = [this.point, ...(track?.route(this.place, nearest) ?? []).slice(0, -1)];
    const hasMoved = distanceBetween(this.point, point) > 0;
    this.put(point, nearest);
    if (!hasMoved || reducedMotion.matches) return;
    const scale = Number(getComputedStyle(this.element).getPropertyValue("--duration-scale") || 1);
    // With no last frame it ends wherever the piece is by then, so a drag can go on meanwhile.
    const frames = stops.map(([x, y], index) => ({
      translate: `calc(${x} * var(--cell)) calc(${y} * var(--cell))`,
      offset: index / stops.length,
    }));
    const duration = scale * (FIRST_STEP_MILLISECONDS + STEP_MILLISECONDS * (stops.length - 1));
    this.element.animate(frames, { duration, easing: "ease-out" });
  }
}
