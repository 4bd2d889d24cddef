// The distance to the goal after each move, beside a perfect game's.

import { svg } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { byCost } from "../shell/reports.js";

/** @import { Review, Mistake } from "../engine/types.js" */

const WIDTH = 560;
const HEIGHT = 170;
/** Room for the labels around the plot. */
const MARGIN = { left: 54, top: 14, right: 24, bottom: 30 };
/** The width of a digit at the largest size that labels have, which is on a phone. */
const DIGIT = 12;

/**
 * The moves to label along the foot: both ends, and the optimum unless its label would touch theirs.
 * @param {number} best
 * @param {number} longest
 */
export function labelledMoves(best, longest) {
  const gap = (Math.min(best, longest - best) / longest) * (WIDTH - MARGIN.left - MARGIN.right);
  return gap > (String(longest).length + 1) * DIGIT ? [0, best, longest] : [0, longest];
}

/**
 * @param {Review} review
 * @param {() => Mistake | undefined} selected
 * @param {(mistake: Mistake) => void} select
 */
export function distanceChart({ distances, mistakes, best, played }, selected, select) {
  const values = distances.map((distance) => distance ?? 0);
  const longest = Math.max(played.length, best.length, 1);
  const highest = values.reduce((a, b) => Math.max(a, b), 1);
  /** @param {number} move */
  const x = (move) => MARGIN.left + (move / longest) * (WIDTH - MARGIN.left - MARGIN.right);
  /** @param {number} distance */
  const y = (distance) =>
    HEIGHT - MARGIN.bottom - (distance / highest) * (HEIGHT - MARGIN.bottom - MARGIN.top);
  const points = values.map((distance, move) => `${x(move)},${y(distance)}`).join(" ");
  /** @param {Mistake} mistake */
  const mark = (mistake) =>
    svg("circle", {
      cx: x(mistake.number),
      cy: y(values[mistake.number]),
      r: () => (selected() === mistake ? 7 : 3.5),
      onclick: () => select(mistake),
    });
  /** @type {(value: number, x: number, y: number, anchor: string) => SVGElement} */
  const label = (value, x, y, anchor) => svg("text", { x, y, "text-anchor": anchor }, Math.round(value));
  return svg(
    "svg",
    {
      class: "distances",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": t(byCost("review.chart")),
    },
    svg("polygon", { class: "area", points: `${x(0)},${y(0)} ${points} ${x(played.length)},${y(0)}` }),
    svg("path", { class: "axis", d: `M${x(0)} ${MARGIN.top}V${y(0)}H${x(longest)}` }),
    svg("path", { class: "ideal", d: `M${x(0)} ${y(values[0])}L${x(best.length)} ${y(0)}` }),
    svg("polyline", { points }),
    mistakes.map(mark),
    [0, highest].map((distance) => label(distance, MARGIN.left - 6, y(distance) + 4, "end")),
    labelledMoves(best.length, longest).map((move) => label(move, x(move), HEIGHT - 5, "middle")),
  );
}
