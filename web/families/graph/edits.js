// A graph while it is drawn: the changes that can be made to it, and its text.

/** @import { GraphDrawing } from "../../engine/types.js" */

/** G is kept for the goal, and S for the start. */
const LETTERS = [..."SABCDEFHIJKLMNOPQRTUVWXYZ"];

/** @param {string} name */
const quoted = (name) => (/^[\p{L}\p{N}_]+$/u.test(name) ? name : `"${name}"`);

/** The lines that the engine reads as this graph. @param {GraphDrawing} drawing */
export function graphToText({ nodes, edges }) {
  const names = nodes.map(({ name }) => quoted(name));
  /** @type {(title: string, lines: (string | false)[]) => (string | false)[]} */
  const section = (title, lines) => (lines.some(Boolean) ? [`${title}:`, ...lines] : []);
  /** @param {number} index */
  const isAlone = (index) => !edges.some(({ from, to }) => from === index || to === index);
  /** Names that differ only in case are two nodes if both are listed. @param {string} name */
  const hasCaseVariant = (name) =>
    names.some((other) => other !== name && other.toLowerCase() === name.toLowerCase());
  const lines = [
    ...nodes.map((node, index) => node.is_start && `start: ${names[index]}`),
    ...nodes.map((node, index) => node.is_goal && `goal: ${names[index]}`),
    ...edges.map(
      ({ from, to, cost, is_one_way }) => `${names[from]} ${is_one_way ? "->" : "--"} ${names[to]} ${cost}`,
    ),
    ...section(
      "nodes",
      names.map((name, index) => (isAlone(index) || hasCaseVariant(name)) && name),
    ),
    ...section(
      "h",
      nodes.map(({ h }, index) => h !== "" && `${names[index]} ${h}`),
    ),
    ...section(
      "at",
      nodes.map(({ x, y }, index) => `${names[index]} ${Math.round(x)} ${Math.round(y)}`),
    ),
  ];
  return lines.filter(Boolean).join("\n");
}

/** The first node is the start. @type {(drawing: GraphDrawing, x: number, y: number) => number} */
export function addNode({ nodes }, x, y) {
  const names = [...LETTERS, ...Array.from({ length: nodes.length + 1 }, (_, index) => `N${index + 1}`)];
  const name = names.find((name) => nodes.every((node) => node.name !== name)) ?? "";
  return nodes.push({ name, h: "", x, y, is_start: nodes.length === 0, is_goal: false }) - 1;
}

/** A new edge leads as many ways as the last. @type {(drawing: GraphDrawing, from: number, to: number) => number} */
export const addEdge = ({ edges }, from, to) =>
  edges.push({ from, to, cost: 1, is_one_way: edges.at(-1)?.is_one_way ?? false }) - 1;

/** @type {(drawing: GraphDrawing, index: number) => void} */
export function removeNode(drawing, index) {
  /** @param {number} node */
  const shifted = (node) => (node > index ? node - 1 : node);
  drawing.nodes.splice(index, 1);
  drawing.edges = drawing.edges
    .filter(({ from, to }) => from !== index && to !== index)
    .map((edge) => ({ ...edge, from: shifted(edge.from), to: shifted(edge.to) }));
}

/** @type {(drawing: GraphDrawing, index: number) => void} */
export function makeStart({ nodes }, index) {
  nodes.forEach((node, other) => {
    node.is_start = other === index;
  });
}
