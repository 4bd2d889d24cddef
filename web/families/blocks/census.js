// The census of the layout being edited: its positions by their distance from the goal, and its hardest start.

import { h, region, svg } from "../../shell/dom.js";
import { t } from "../../shell/language.js";
import { button } from "../../views/controls.js";
import { sketchOf } from "./read-start.js";

/** @import { CensusView } from "../../engine/types.js" */
/** @import { Draft } from "./draft.js" */

/** @type {(counts: number[], start: number) => SVGElement} */
function histogram(counts, start) {
  const tallest = counts.reduce((max, count) => Math.max(max, count), 0);
  /** @type {(count: number, distance: number) => SVGElement} */
  const bar = (count, distance) => {
    // The rarest distances are the interesting ones, so none is too low to see.
    const height = distance === start ? 1 : Math.max(0.04, count / tallest);
    const marked = distance === start && { class: "start" };
    const title = svg("title", {}, t("blocks.census-bar", { distance, count }));
    return svg("rect", { x: distance, y: 1 - height, width: 1, height, ...marked }, title);
  };
  const frame = { viewBox: `0 0 ${counts.length} 1`, preserveAspectRatio: "none" };
  return svg("svg", { ...frame, role: "img", "aria-label": t("blocks.census-chart") }, counts.map(bar));
}

/** @type {(draft: Draft, census: CensusView) => HTMLElement} */
function censusView(draft, { positions, at_distance, hardest }) {
  const { inspection, report } = draft;
  const farthest = at_distance.length - 1;
  const distance = report?.length ?? 0;
  const makeHardest = () =>
    inspection && hardest && draft.change(sketchOf({ ...inspection, start: hardest }));
  return h(
    "div",
    { class: "census" },
    histogram(at_distance, distance),
    button(t("blocks.make-hardest"), makeHardest, { disabled: distance === farthest }),
    h("p", { class: "muted" }, t("blocks.census", { positions, count: farthest })),
  );
}

/** It keeps its room while empty, so that the board does not move under the pointer. @param {Draft} draft */
export const censusPane = (draft) =>
  h(
    "div",
    { class: "census-pane" },
    region(
      () => draft.census,
      (census) => censusView(draft, census),
    ),
  );
