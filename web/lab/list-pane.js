// The pane that holds OPEN or CLOSED, and the plain form of such a list, for nodes that are only names.

import { h, onChange, region } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { sumOf } from "./node-card.js";
import { selectNode } from "./player.js";
import { lab } from "./state.js";

/** @import { Replay } from "./replay.js" */
/** @typedef {"forward" | "backward" | undefined} Half Of a search that has two. */

/** A plain list shows this many, from the end that matters. */
const MAX_ROWS = 200;
/** The characters that fit beside a name. */
const MAX_SUM_LENGTH = 12;

/** @type {(kind: "open" | "closed", half: Half) => string} */
export const listTitle = (kind, half) => (half ? t(`labview.open-${half}`) : kind.toUpperCase());

/** @type {(kind: "open" | "closed", replay: Replay, read: () => Uint32Array, half: Half, list: HTMLElement) => HTMLElement} */
export function listPane(kind, replay, read, half, list) {
  const isOfChildren = replay.isRecursive && kind === "open";
  const hint = `labview.${kind}-${isOfChildren ? "recursive" : replay.keepsPath ? "deepening" : "order"}`;
  const count = h("span", { class: "count" }, () => read().length.toLocaleString("en"));
  return h(
    "section",
    { class: `pane list ${kind}` },
    h(
      "div",
      { class: "pane-head" },
      h("h3", {}, listTitle(kind, half), count),
      !half && h("span", { class: "muted" }, t(hint)),
    ),
    list,
    h("p", { class: "empty-note muted", hidden: () => read().length > 0 }, t("labview.empty")),
  );
}

/** @type {(kind: "open" | "closed", replay: Replay, read: () => Uint32Array, half?: Half) => HTMLElement} */
export function plainList(kind, replay, read, half) {
  /** @param {number} node */
  const row = (node) => {
    const [f, sum] = sumOf(replay, node, MAX_SUM_LENGTH).replace("f=", "").split("=");
    const isFresh = kind === "open" ? replay.nodes.made[node] === lab.step : replay.currentNode(lab) === node;
    const attributes = {
      type: "button",
      class: isFresh && "fresh",
      "aria-pressed": () => lab.selected === node,
      onclick: () => selectNode(node),
    };
    return h(
      "li",
      {},
      h(
        "button",
        attributes,
        h("b", {}, replay.name(node)),
        h("span", {}, f, sum && h("span", { class: "sum" }, `=${sum}`)),
      ),
    );
  };
  /** @param {Uint32Array} nodes */
  const rows = (nodes) => {
    const more = nodes.length > MAX_ROWS && h("li", { class: "muted" }, `… +${nodes.length - MAX_ROWS}`);
    return kind === "open"
      ? [...Array.from(nodes.subarray(0, MAX_ROWS), row), more]
      : [more, ...Array.from(nodes.subarray(-MAX_ROWS), row)];
  };
  const scroller = h(
    "div",
    { class: "rows" },
    region(read, (nodes) => h("ol", { "aria-label": listTitle(kind, half) }, rows(nodes))),
  );
  // What matters is the front of OPEN, which is taken next, and the end of CLOSED, which just came.
  const scrollToLatest = () => scroller.scrollTo(0, kind === "open" ? 0 : scroller.scrollHeight);
  onChange(scroller, read, () => requestAnimationFrame(scrollToLatest));
  return listPane(kind, replay, read, half, scroller);
}
