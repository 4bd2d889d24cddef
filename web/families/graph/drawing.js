// A graph as SVG, in pixels, so that its text has one size however far it is zoomed. Its nodes and edges carry their
// indices, so that a view can mark them.

import { clamp } from "../../shell/clamp.js";
import { svg } from "../../shell/dom.js";
import { LINE_HEIGHT, placeLabels, widthOf } from "./labels.js";

/** @import { GraphDrawing, GraphEdge, GraphNode } from "../../engine/types.js" */
/** @import { Box, Point, Segment } from "./labels.js" */

/** How near a pointer must be to a node. */
export const HIT_RADIUS = 24;
/** How far apart edges between the same two nodes are drawn. */
/** In a larger graph whose edges all cost 1, the costs are left out. */
const MAX_EDGES_WITH_ONES = 15;
const PARALLEL_GAP = 20;
/** A wider name stands beside its node, and not in it. */
const MAX_INSIDE_WIDTH = 24;
/** Where most edges are shorter than this, as on a phone, the text shrinks with them, but only so far. */
const ROOMY_EDGE = 58;
const MIN_SHRINKAGE = 0.68;
/** A node keeps room for a value of this length, since a search writes its f there. */
const USUAL_VALUE = "f=100";

/** @param {GraphNode} node */
const hasNameInside = ({ name }) => widthOf(name) <= MAX_INSIDE_WIDTH;

/** @param {GraphNode} node */
const radiusOf = (node) => (hasNameInside(node) ? 15 : 8);

/** @param {GraphNode} node */
export const givenValue = ({ h }) => h && `h=${h.replace("inf", "∞")}`;

/** The box that holds the middle of every node. @param {GraphDrawing} drawing */
export function boundsOf({ nodes }) {
  const [xs, ys] = [nodes.map(({ x }) => x), nodes.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
}

/** @type {(one: GraphEdge, other: GraphEdge) => boolean} */
const joinsSameNodes = (one, other) =>
  (one.from === other.from && one.to === other.to) || (one.from === other.to && one.to === other.from);

/** @typedef {{ line: string, head: string, text: string, segment: Segment, pointAt(share: number): Point }} EdgeShape */

/** @type {(drawing: GraphDrawing, edge: GraphEdge) => EdgeShape} */
function shapeOf({ nodes, edges }, edge) {
  const [from, to] = [nodes[edge.from], nodes[edge.to]];
  const radius = radiusOf(to);
  const isCrowdedWithOnes = edges.length > MAX_EDGES_WITH_ONES && edges.every(({ cost }) => cost === 1);
  const common = {
    text: isCrowdedWithOnes ? "" : String(edge.cost),
    segment: /** @type {Segment} */ ([from, to]),
  };
  if (from === to) {
    const line = `M${from.x - radius} ${from.y}a15 15 0 1 1 ${radius} ${-radius}`;
    return { ...common, line, head: "", pointAt: () => ({ x: from.x - 28, y: from.y - 28 }) };
  }
  const parallel = edges.filter((other) => joinsSameNodes(edge, other));
  const offset =
    (parallel.indexOf(edge) - (parallel.length - 1) / 2) * PARALLEL_GAP * Math.sign(edge.to - edge.from);
  const length = Math.max(1, Math.hypot(to.x - from.x, to.y - from.y));
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  /** @type {(along: number, off: number) => number[]} */
  const at = (along, off) => [from.x + dx * along - dy * off, from.y + dy * along + dx * off];
  const tip = length - radius - 3;
  const end = edge.is_one_way ? tip - 8 : length;
  return {
    ...common,
    line: `M${at(0, 0)}Q${at(length / 2, 2 * offset)} ${at(end, offset / 2)}`,
    head: edge.is_one_way
      ? `M${at(tip, offset / 3)}L${at(tip - 12, offset / 2 + 5.5)}L${at(tip - 12, offset / 2 - 5.5)}z`
      : "",
    pointAt(share) {
      const [x, y] = at(length * share, offset);
      return { x, y };
    },
  };
}

/** @type {(shape: EdgeShape, label: Box, index: number) => SVGElement} */
const drawEdge = ({ line, head, text }, { x, y }, index) =>
  svg(
    "g",
    { class: "edge", "data-edge": index },
    svg("path", { class: "hit-area", d: line }),
    svg("path", { class: "line", d: line }),
    head && svg("path", { class: "head", d: head }),
    svg("text", { x, y }, text),
  );

/** @type {(node: GraphNode, caption: Box, index: number) => SVGElement} */
function drawNode(node, caption, index) {
  const { name, x, y, is_start, is_goal } = node;
  const radius = radiusOf(node);
  const firstLine = { x: caption.x - x, y: caption.y - y - (caption.height - LINE_HEIGHT) / 2 };
  const lastLine = { ...firstLine, y: firstLine.y + caption.height - LINE_HEIGHT };
  return svg(
    "g",
    { class: "vertex", "data-node": index, "data-name": name, transform: `translate(${x} ${y})` },
    svg("circle", { class: "hit-area", r: radius + 10 }),
    is_start && svg("path", { class: "head", d: `M${-radius - 2} 0l-11 -7v14z` }),
    is_goal && svg("circle", { class: "ring", r: radius + 4 }),
    svg("circle", { class: "disc", r: radius }),
    svg("text", hasNameInside(node) ? { class: "name inside" } : { class: "name", ...firstLine }, name),
    svg("text", { class: "value", ...lastLine }, givenValue(node)),
  );
}

/** How much smaller everything must be drawn for the labels to fit. @param {GraphDrawing} drawing In pixels. */
function shrinkage({ nodes, edges }) {
  const lengths = edges.map(({ from, to }) =>
    Math.hypot(nodes[from].x - nodes[to].x, nodes[from].y - nodes[to].y),
  );
  const median = lengths.filter(Boolean).sort((a, b) => a - b)[lengths.length >> 1] ?? Infinity;
  return clamp(median / ROOMY_EDGE, MIN_SHRINKAGE, 1);
}

/**
 * A group of the edges and then the nodes.
 * @param {GraphDrawing} drawing
 * @param {(node: Point) => Point} locate Where a node is, in pixels.
 * @param {Box} space What the labels should stay within.
 */
export function drawGraph(drawing, locate, space) {
  const located = drawing.nodes.map((node) => ({ ...node, ...locate(node) }));
  const scale = shrinkage({ ...drawing, nodes: located });
  const nodes = located.map((node) => ({ ...node, x: node.x / scale, y: node.y / scale }));
  const room = {
    x: space.x / scale,
    y: space.y / scale,
    width: space.width / scale,
    height: space.height / scale,
  };
  const shapes = drawing.edges.map((edge) => shapeOf({ ...drawing, nodes }, edge));
  /** @param {GraphNode} node */
  const captioned = (node) => {
    const value = givenValue(node).length > USUAL_VALUE.length ? givenValue(node) : USUAL_VALUE;
    const radius = radiusOf(node) + (node.is_goal ? 4 : 0);
    return { ...node, radius, lines: hasNameInside(node) ? [value] : [node.name, value] };
  };
  const { costs, captions } = placeLabels(nodes.map(captioned), shapes, room);
  return svg(
    "g",
    { transform: `scale(${scale})` },
    shapes.map((shape, index) => drawEdge(shape, costs[index], index)),
    nodes.map((node, index) => drawNode(node, captions[index], index)),
  );
}
