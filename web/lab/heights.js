// A local search as h over time. It keeps no lists, so this stands in their place.

import { h, svg } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { formatCost } from "./node-card.js";
import { seek } from "./player.js";
import { lab } from "./state.js";

/** @import { Replay } from "./replay.js" */

/** About one for each pixel. */
const MAX_POINTS = 1000;

/** h at the start, and after each step. @param {Replay} replay */
function heightsOf(replay) {
  const { nodes, steps } = replay;
  const after = steps.node.map(
    (taken, index) => replay.children(index + 1).find((child) => nodes.fate[child] !== "discarded") ?? taken,
  );
  return [0, ...after].map((node) => nodes.h[node] ?? 0);
}

/** @param {Replay} replay */
export function heightsPane(replay) {
  const heights = heightsOf(replay);
  const last = heights.length - 1;
  const highest = heights.filter(Number.isFinite).reduce((a, b) => Math.max(a, b), 0) || 1;
  /** In hundredths of the plot. @type {(step: number) => [number, number]} */
  const place = (step) => [(100 * step) / (last || 1), 100 - 100 * Math.min(1, heights[step] / highest)];
  const stride = Math.ceil(heights.length / MAX_POINTS);
  const drawn = [...heights.keys()].filter((step) => step % stride === 0 || step === last);
  const now = () => place(Math.min(lab.step, last));

  /** @param {MouseEvent} event */
  function onclick({ clientX }) {
    const { left, width } = plot.getBoundingClientRect();
    seek(Math.round(((clientX - left) / width) * last));
  }

  /** @type {HTMLElement} */
  const plot = h(
    "div",
    { class: "plot", role: "img", "aria-label": t("lab.heights"), onclick },
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("polyline", { points: drawn.map(place).join(" ") }),
    ),
    h("i", { "--left": () => `${now()[0]}%`, "--top": () => `${now()[1]}%` }),
  );
  return h(
    "section",
    { class: "pane heights" },
    h(
      "div",
      { class: "pane-head" },
      h("h3", {}, t("lab.heights")),
      h("span", { class: "muted" }, t("labview.heights-key", { count: last })),
    ),
    h(
      "div",
      { class: "chart" },
      h("div", { class: "scale muted" }, h("span", {}, formatCost(highest)), h("span", {}, "0")),
      plot,
    ),
  );
}
