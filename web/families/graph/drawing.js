// A graph as SVG. Its nodes and edges carry their indices, so that a view can mark them.

import { svg } from "../../shell/dom.js";

/** @import { GraphDrawing, GraphEdge, GraphNode } from "../../engine/types.js" */

export const RADIUS = 16;
/** The room around the outermost nodes, for their labels. */
const MARGIN = 52;
/** How far apart edges between the same two nodes are drawn. */
const PARALLEL_GAP = 20;
/** A longer name stands above its node, and not in it. */
const MAX_INSIDE_LENGTH = 2;

/** The box that holds every node and label. @param {GraphDrawing} drawing */
export function boundsOf({ nodes }) {
  const [xs, ys] = [nodes.map(({ x }) => x), nodes.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs) - MARGIN, Math.min(...ys) - MARGIN];
  return { left, top, width: Math.max(...xs) + MARGIN - left, height: Math.max(...ys) + MARGIN - top };
}

/** @type {(one: GraphEdge, other: GraphEdge) => boolean} */
const joinsSameNodes = (one, other) =>
  (one.from === other.from && one.to === other.to) || (one.from === other.to && one.to === other.from);

/** @type {(drawing: GraphDrawing, edge: GraphEdge) => { line: string, head: string, label: number[] }} */
function shapeOf({ nodes, edges }, edge) {
  const [from, to] = [nodes[edge.from], nodes[edge.to]];
  if (from === to) {
    const line = `M${from.x - RADIUS} ${from.y}a15 15 0 1 1 ${RADIUS} ${-RADIUS}`;
    return { line, head: "", label: [from.x - 2 * RADIUS + 3, from.y - 2 * RADIUS + 3] };
  }
  const parallel = edges.filter((other) => joinsSameNodes(edge, other));
  const offset =
    (parallel.indexOf(edge) - (parallel.length - 1) / 2) * PARALLEL_GAP * Math.sign(edge.to - edge.from);
  const length = Math.max(1, Math.hypot(to.x - from.x, to.y - from.y));
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  /** @type {(along: number, off: number) => number[]} */
  const at = (along, off) => [from.x + dx * along - dy * off, from.y + dy * along + dx * off];
  const tip = length - RADIUS - 3;
  const end = edge.is_one_way ? tip - 8 : length;
  return {
    line: `M${at(0, 0)}Q${at(length / 2, 2 * offset)} ${at(end, offset / 2)}`,
    head: edge.is_one_way
      ? `M${at(tip, offset / 3)}L${at(tip - 12, offset / 2 + 5.5)}L${at(tip - 12, offset / 2 - 5.5)}z`
      : "",
    // Off the middle, where two edges that cross would both have theirs.
    label: at(length * 0.45, offset),
  };
}

/** @type {(drawing: GraphDrawing, edge: GraphEdge, index: number) => SVGElement} */
function drawEdge(drawing, edge, index) {
  const { line, head, label } = shapeOf(drawing, edge);
  return svg(
    "g",
    { class: "edge", "data-edge": index },
    svg("path", { class: "hit-area", d: line }),
    svg("path", { class: "line", d: line }),
    head && svg("path", { class: "head", d: head }),
    svg("text", { x: label[0], y: label[1] }, edge.cost),
  );
}

/** @type {(node: GraphNode, index: number) => SVGElement} */
function drawNode({ name, h, x, y, is_start, is_goal }, index) {
  const isInside = name.length <= MAX_INSIDE_LENGTH;
  return svg(
    "g",
    { class: "vertex", "data-node": index, "data-name": name, transform: `translate(${x} ${y})` },
    svg("circle", { class: "hit-area", r: RADIUS + 10 }),
    is_start && svg("path", { class: "head", d: `M${-RADIUS - 2} 0l-11 -7v14z` }),
    is_goal && svg("circle", { class: "ring", r: RADIUS + 4 }),
    svg("circle", { class: "disc", r: RADIUS }),
    svg("text", { class: isInside ? "name inside" : "name", y: isInside ? 0 : -RADIUS - 10 }, name),
    svg("text", { class: "value", y: RADIUS + 11 }, h && `h=${h.replace("inf", "∞")}`),
  );
}

/** @param {GraphDrawing} drawing */
export const drawGraph = (drawing) => [
  ...drawing.edges.map((edge, index) => drawEdge(drawing, edge, index)),
  ...drawing.nodes.map(drawNode),
];
