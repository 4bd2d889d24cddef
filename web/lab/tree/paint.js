// Paints the part of the tree that is in view: boards when they can be read, dots when they cannot.

import { sumOf } from "../node-card.js";

/** @import { Miniature } from "../../shell/family.js" */
/** @import { Replay, Standing } from "../replay.js" */
/** @import { Camera } from "./camera.js" */
/** @typedef {Record<Standing | "path" | "ink" | "paper", string>} Inks */
/**
 * @typedef {object} Scene
 * @property {Replay} replay
 * @property {Miniature} miniature
 * @property {Camera} camera
 * @property {Inks} inks
 * @property {(node: number) => Standing} standing
 * @property {number | null} selected
 * @property {number | undefined} taken
 */

/** In pixels a node width: the least at which each kind of detail can be made out. */
export const LEAST_SCALE = { edges: 3, boards: 20, labels: 30 };
/** Nodes closer than this many pixels share a dot. */
const DOT = 3;
/** In node widths: the height of a label, and the room between rows for the edges. */
const LABEL = 0.25;
const GAP = 0.3;

/** @param {Miniature} miniature */
const boardWidth = ({ ratio }) => 0.76 * Math.min(1, ratio * 1.25);

/** @param {Miniature} miniature The height of a row, in node widths. */
export const rowHeightOf = (miniature) => boardWidth(miniature) / miniature.ratio + 2 * LABEL + GAP;

/**
 * The nodes to draw, at most one to a dot, so that the work depends on the view and not on the tree.
 * @param {Scene} scene
 */
function inView({ camera, standing }) {
  const { tree, scale, rise } = camera;
  const [left, top] = camera.placeAt(-scale, -rise);
  const [right, bottom] = camera.placeAt(camera.width + scale, camera.height + 2 * rise);
  const stride = Math.max(1, Math.floor(DOT / rise));
  /** @type {number[]} */
  const found = [];
  const last = Math.min(bottom, tree.rows.length - 1);
  for (let depth = Math.max(0, Math.ceil(top / stride) * stride); depth <= last; depth += stride) {
    const row = tree.rows[depth];
    const [from, to] = tree.between(row, left, right);
    let dot = Number.NaN;
    let isUnmade = false;
    for (let index = from; index < to; index++) {
      const own = Math.floor((tree.x[row[index]] * scale) / DOT);
      if (own === dot && !isUnmade) continue;
      // A node that exists says more than one still to come.
      isUnmade = standing(row[index]) === "unmade";
      if (own !== dot) found.push(row[index]);
      else if (!isUnmade) found[found.length - 1] = row[index];
      dot = own;
    }
  }
  return found;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Scene} scene
 * @param {Iterable<number>} nodes
 * @param {string} ink
 * @param {number} width
 */
function edges(pen, { camera, miniature }, nodes, ink, width) {
  const { x, depth, parent } = camera.tree;
  const half = camera.scale < LEAST_SCALE.boards ? 0 : ((rowHeightOf(miniature) - GAP) / 2) * camera.scale;
  pen.beginPath();
  for (const node of nodes) {
    const above = parent[node];
    if (above === null || !camera.tree.has(node)) continue;
    pen.moveTo(camera.screenX(x[above]), camera.screenY(depth[above]) + half);
    pen.lineTo(camera.screenX(x[node]), camera.screenY(depth[node]) - half);
  }
  pen.strokeStyle = ink;
  pen.lineWidth = width;
  pen.stroke();
}

/** @type {(pen: CanvasRenderingContext2D, scene: Scene, node: number) => void} */
function board(pen, { replay, miniature, camera, inks, standing, selected }, node) {
  const { scale, tree } = camera;
  const kind = standing(node);
  const width = boardWidth(miniature) * scale;
  const height = width / miniature.ratio;
  const label = LABEL * scale;
  const x = camera.screenX(tree.x[node]);
  const y = camera.screenY(tree.depth[node]);
  if (x < -scale || x > camera.width + scale) return;
  pen.save();
  pen.translate(x, y);
  pen.beginPath();
  pen.roundRect(-scale * 0.45, -height / 2 - label, scale * 0.9, height + 2 * label, scale * 0.07);
  pen.fillStyle = kind === "unmade" ? inks.paper : inks[kind];
  pen.fill();
  if (node === selected || kind === "unmade") {
    pen.strokeStyle = node === selected ? inks.ink : inks.unmade;
    pen.lineWidth = node === selected ? 3 : 1;
    pen.stroke();
  }
  if (kind !== "unmade") {
    if (scale >= LEAST_SCALE.labels) {
      const order = kind === "open" ? 0 : replay.expandedAt[node];
      pen.font = `600 ${(scale * 0.19).toFixed(1)}px system-ui, sans-serif`;
      pen.fillStyle = inks.paper;
      pen.textAlign = "center";
      pen.textBaseline = "middle";
      const name = replay.name(node) + (order ? ` #${order}` : "");
      pen.fillText(name, 0, -(height + label * 0.9) / 2, scale * 0.84);
      pen.fillText(sumOf(replay, node), 0, (height + label * 1.05) / 2, scale * 0.84);
    }
    pen.translate(-width / 2, -height / 2);
    miniature.paint(pen, replay.stateOf(node), width);
  }
  pen.restore();
}

/** @type {(pen: CanvasRenderingContext2D, scene: Scene, nodes: number[]) => void} */
function dots(pen, { camera, inks, standing, selected, taken }, nodes) {
  const { x, depth } = camera.tree;
  const size = Math.max(DOT, camera.scale * 0.7);
  for (const [kind, ink] of Object.entries(inks)) {
    pen.fillStyle = ink;
    for (const node of nodes) {
      if (standing(node) !== kind) continue;
      pen.fillRect(camera.screenX(x[node]) - size / 2, camera.screenY(depth[node]) - size / 2, size, size);
    }
  }
  for (const node of [taken, selected]) {
    if (node == null || !camera.tree.has(node)) continue;
    pen.beginPath();
    pen.arc(camera.screenX(x[node]), camera.screenY(depth[node]), size / 2 + 5, 0, 2 * Math.PI);
    pen.strokeStyle = node === taken ? inks.taken : inks.ink;
    pen.lineWidth = 2;
    pen.stroke();
  }
}

/** @type {(pen: CanvasRenderingContext2D, scene: Scene) => number} Gives the number of nodes drawn. */
export function paintTree(pen, scene) {
  const { camera, inks, standing, replay } = scene;
  const nodes = inView(scene);
  if (camera.scale >= LEAST_SCALE.edges) {
    const unmade = nodes.filter((node) => standing(node) === "unmade");
    const made = nodes.filter((node) => standing(node) !== "unmade");
    edges(pen, scene, unmade, inks.unmade, 1);
    edges(pen, scene, made, inks.dropped, 1);
  }
  if (camera.scale < LEAST_SCALE.boards) dots(pen, scene, nodes);
  edges(pen, scene, replay.onPath, inks.path, camera.scale < LEAST_SCALE.boards ? 2 : 3.5);
  if (camera.scale >= LEAST_SCALE.boards) for (const node of nodes) board(pen, scene, node);
  return nodes.length;
}
