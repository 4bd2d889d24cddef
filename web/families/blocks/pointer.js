// Dragging and tapping pieces.

import { onDrag } from "../../views/gestures.js";
import { apart, plus } from "./grid.js";

/** @import { Board } from "./board.js" */
/** @import { Point } from "./grid.js" */

/** A press that never strays further than this many pixels is a tap. */
const TAP = 6;

/** @param {Board} board */
export function listenForPointer(board) {
  onDrag(board.tray, (target, press) => {
    const frame = board.tray.getBoundingClientRect();
    const cell = frame.width / board.cast.start.width;
    const slider = board.sliders.get(target.closest(".block")?.getAttribute("data-piece") ?? "");
    if (!slider) {
      board.sendTo([
        Math.floor((press.clientX - frame.x) / cell),
        Math.floor((press.clientY - frame.y) / cell),
      ]);
      return undefined;
    }
    const origin = slider.place;
    let isTap = true;
    /** @type {(dx: number, dy: number) => Point} */
    const wanted = (dx, dy) => plus(origin, [dx / cell, dy / cell]);
    /** @param {Point} place */
    const drop = (place) => {
      board.held = null;
      slider.slide(place, place, board.trackOf(slider));
    };
    board.held = slider;
    board.pick(slider);
    return {
      move(dx, dy) {
        isTap &&= Math.hypot(dx, dy) < TAP;
        const track = board.trackOf(slider);
        const { point, place } = track.follow(wanted(dx, dy));
        if (apart(place, slider.place) > 1) slider.slide(point, place, track);
        else slider.put(point, place);
      },
      end(dx, dy) {
        drop(board.trackOf(slider).follow(wanted(dx, dy)).rest);
        if (isTap) board.nudge(slider);
        // Worked out again in its turn, since the move before it may not have come back yet.
        else board.move(slider, (track) => track.follow(wanted(dx, dy)).rest);
      },
      cancel: () => drop(slider.piece.at),
    };
  });
}
