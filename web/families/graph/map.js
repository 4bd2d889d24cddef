// The search on the graph itself: which list each node is in, its f, and the edges of the best paths so far.

import { h, svg } from "../../shell/dom.js";
import { t } from "../../shell/language.js";
import { boundsOf, drawGraph } from "./drawing.js";

/** @import { BoardView, Scene } from "../../shell/family.js" */
/** @import { Session } from "../../shell/types.js" */
/** @import { GraphInspection } from "./engine.js" */

const STATUSES = ["taken", "open", "closed", "path"];

/**
 * Each node that the search holds, by name.
 * @param {Scene["watch"]} watch
 * @returns {Map<string, { status: string, parent: string | undefined, f: number }>}
 */
function heldNodes(watch) {
  const held = new Map();
  if (!watch) return held;
  const { recording, at } = watch;
  const { state, parent, f, made, closed_at, gone_at } = recording.nodes;
  /** @param {number | null} node */
  const nameOf = (node) => (node === null ? undefined : recording.states[state[node]]);
  for (let node = 0; made[node] <= at; node++) {
    const status = at < closed_at[node] ? "open" : "closed";
    if (at < gone_at[node]) held.set(nameOf(node), { status, parent: nameOf(parent[node]), f: f[node] });
  }
  return held;
}

/** @type {(session: Session<GraphInspection>) => Pick<BoardView, "element" | "show">} */
export function createMap({ inspection }) {
  const {
    drawing,
    start,
    summary,
    most_drawn: [nodes, edges],
  } = inspection;
  if (!drawing) {
    const element = h("p", { class: "muted" }, `${summary} ${t("graph.too-large", { nodes, edges })}`);
    return { element, show() {} };
  }
  const { left, top, width, height } = boundsOf(drawing);
  const parts = drawGraph(drawing);
  const vertices = parts.slice(drawing.edges.length);
  const givenValues = vertices.map((vertex) => vertex.querySelector(".value")?.textContent);
  const picture = svg(
    "svg",
    {
      class: "network",
      viewBox: `${left} ${top} ${width} ${height}`,
      role: "img",
      "aria-label": summary,
    },
    parts,
  );
  const legend = STATUSES.map((status) => h("span", { "data-status": status }, t(`graph.key-${status}`)));

  /** @param {Scene} scene */
  const show = ({ state, moves, solved, watch }) => {
    const held = heldNodes(watch);
    const path = solved ? [start, ...moves] : [];
    drawing.nodes.forEach(({ name }, index) => {
      const known = held.get(name);
      const status = name === state ? "taken" : known?.status;
      vertices[index].setAttribute("data-status", path.includes(name) ? "path" : (status ?? ""));
      const value = [known && `f=${Math.round(known.f * 100) / 100}`, givenValues[index]];
      vertices[index].querySelector(".value")?.replaceChildren(value.find(Boolean) ?? "");
    });
    drawing.edges.forEach(({ from, to, is_one_way }, index) => {
      const [one, other] = [drawing.nodes[from].name, drawing.nodes[to].name];
      /** @type {(leads: (parent: string, child: string) => boolean) => boolean} */
      const inEitherDirection = (leads) => leads(one, other) || (!is_one_way && leads(other, one));
      const isOnPath = inEitherDirection((parent, child) => path[path.indexOf(child) - 1] === parent);
      const isInTree = inEitherDirection((parent, child) => held.get(child)?.parent === parent);
      parts[index].setAttribute("data-status", (isOnPath && "path") || (isInTree && "closed") || "");
    });
  };
  return {
    element: h("div", { class: "graph-map" }, picture, h("p", { class: "graph-key muted" }, legend)),
    show,
  };
}
