// A piece that keeps to its lane, drawn as a car or a lorry from above.

import { svg } from "../../shell/dom.js";

/** Hues that are far from the red of the car that must leave, and from their neighbours in this list. */
const HUES = [205, 45, 140, 265, 175, 75, 230, 300, 110];

/** @param {string} label */
export const paintOf = (label) => HUES[(label.codePointAt(0) ?? 0) % HUES.length];

/**
 * Its windows, roof and lamps, in cells. It faces right, or down.
 * @param {{ left: number, top: number, width: number, height: number }} box
 */
export function carDetails({ left, top, width, height }) {
  const length = Math.max(width, height);
  const screen = length - (length === 2 ? 0.72 : 0.52);
  const windscreen = `M${screen} .22l.24-.07q.1.35 0 .7l-.24-.07z`;
  const body =
    length === 2
      ? [
          svg("path", { class: "glass", d: `${windscreen}M.52.24l-.2-.05q-.08.31 0 .62l.2-.05z` }),
          svg("rect", { class: "roof", x: 0.57, y: 0.22, width: 0.66, height: 0.56, rx: 0.08 }),
        ]
      : [
          svg("path", { class: "glass", d: windscreen }),
          svg("rect", { class: "roof", x: 0.14, y: 0.14, width: length - 1, height: 0.72, rx: 0.05 }),
        ];
  const lamps = svg("path", { class: "lamps", d: `M${length - 0.11} .22v.1m0 .36v.1` });
  const turn = height > width ? " matrix(0 1 1 0 0 0)" : "";
  return svg("g", { transform: `translate(${left} ${top})${turn}` }, body, lamps);
}
