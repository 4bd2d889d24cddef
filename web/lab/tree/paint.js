// Paints the part of the tree that is in view: boards when they can be read, dots when they cannot.

import { sumOf } from "../node-card.js";

/** @import { Miniature } from "../../shell/family.js" */
/** @import { Replay, NodeStatus } from "../replay.js" */
/** @import { Camera } from "./camera.js" */
/** @typedef {Record<NodeStatus | "path" | "ink" | "paper", string>} Colours */
/**
 * @typedef {object} Scene
 * @property {Replay} replay
 * @property {Miniature} miniature
 * @property {Camera} camera
 * @property {Colours} colours
 * @property {(node: number) => NodeStatus} status
 * @property {number | null} selected
 * @property {number | undefined} taken
 */

/** In pixels a node width: the least at which each kind of detail can be made out. */
export const MIN_SCALE = { edges: 3, boards: 20, labels: 30 };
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
function inView({ camera, status }) {
  const { tree, scale, rowPixels } = camera;
  const [left, top] = camera.placeAt(-scale, -rowPixels);
  const [right, bottom] = camera.placeAt(camera.width + scale, camera.height + 2 * rowPixels);
  const stride = Math.max(1, Math.floor(DOT / rowPixels));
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
      isUnmade = status(row[index]) === "unmade";
      if (own !== dot) found.push(row[index]);
      else if (!isUnmade) found[found.length - 1] = row[index];
      dot = own;
    }
  }
  return found;
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Scene} scene
 * @param {Iterable<number>} nodes
 * @param {string} colour
 * @param {number} width
 */
function edges(ctx, { camera, miniature }, nodes, colour, width) {
  const { x, depth, parent } = camera.tree;
  const half = camera.scale < MIN_SCALE.boards ? 0 : ((rowHeightOf(miniature) - GAP) / 2) * camera.scale;
  ctx.beginPath();
  for (const node of nodes) {
    const above = parent[node];
    if (above === null || !camera.tree.has(node)) continue;
    ctx.moveTo(camera.screenX(x[above]), camera.screenY(depth[above]) + half);
    ctx.lineTo(camera.screenX(x[node]), camera.screenY(depth[node]) - half);
  }
  ctx.strokeStyle = colour;
  ctx.lineWidth = width;
  ctx.stroke();
}

/** @type {(ctx: CanvasRenderingContext2D, scene: Scene, node: number) => void} */
function board(ctx, { replay, miniature, camera, colours, status, selected }, node) {
  const { scale, tree } = camera;
  const kind = status(node);
  const width = boardWidth(miniature) * scale;
  const height = width / miniature.ratio;
  const label = LABEL * scale;
  const x = camera.screenX(tree.x[node]);
  const y = camera.screenY(tree.depth[node]);
  if (x < -scale || x > camera.width + scale) return;
  ctx.save();
  ctx.translate(x, y);
  ctx.beginPath();
  ctx.roundRect(-scale * 0.45, -height / 2 - label, scale * 0.9, height + 2 * label, scale * 0.07);
  ctx.fillStyle = kind === "unmade" ? colours.paper : colours[kind];
  ctx.fill();
  if (node === selected || kind === "unmade") {
    ctx.strokeStyle = node === selected ? colours.ink : colours.unmade;
    ctx.lineWidth = node === selected ? 3 : 1;
    ctx.stroke();
  }
  if (kind !== "unmade") {
    if (scale >= MIN_SCALE.labels) {
      const order = kind === "open" ? 0 : replay.expandedAt[node];
      ctx.font = `600 ${(scale * 0.19).toFixed(1)}px system-ui, sans-serif`;
      ctx.fillStyle = colours.paper;
      ctx.textAlign = "center";
      ctx.textBaseline = "middle";
      const name = replay.name(node) + (order ? ` #${order}` : "");
      ctx.fillText(name, 0, -(height + label * 0.9) / 2, scale * 0.84);
      ctx.fillText(sumOf(replay, node), 0, (height + label * 1.05) / 2, scale * 0.84);
    }
    ctx.translate(-width / 2, -height / 2);
    miniature.paint(ctx, replay.stateOf(node), width);
  }
  ctx.restore();
}

/** @type {(ctx: CanvasRenderingContext2D, scene: Scene, nodes: number[]) => void} */
function dots(ctx, { camera, colours, status, selected, taken }, nodes) {
  const { x, depth } = camera.tree;
  const size = Math.max(DOT, camera.scale * 0.7);
  for (const [kind, colour] of Object.entries(colours)) {
    ctx.fillStyle = colour;
    for (const node of nodes) {
      if (status(node) !== kind) continue;
      ctx.fillRect(camera.screenX(x[node]) - size / 2, camera.screenY(depth[node]) - size / 2, size, size);
    }
  }
  for (const node of [taken, selected]) {
    if (node == null || !camera.tree.has(node)) continue;
    ctx.beginPath();
    ctx.arc(camera.screenX(x[node]), camera.screenY(depth[node]), size / 2 + 5, 0, 2 * Math.PI);
    ctx.strokeStyle = node === taken ? colours.taken : colours.ink;
    ctx.lineWidth = 2;
    ctx.stroke();
  }
}

/** @type {(ctx: CanvasRenderingContext2D, scene: Scene) => number} Gives the number of nodes drawn. */
export function paintTree(ctx, scene) {
  const { camera, colours, status, replay } = scene;
  const nodes = inView(scene);
  if (camera.scale >= MIN_SCALE.edges) {
    const unmade = nodes.filter((node) => status(node) === "unmade");
    const made = nodes.filter((node) => status(node) !== "unmade");
    edges(ctx, scene, unmade, colours.unmade, 1);
    edges(ctx, scene, made, colours.dropped, 1);
  }
  if (camera.scale < MIN_SCALE.boards) dots(ctx, scene, nodes);
  edges(ctx, scene, replay.onPath, colours.path, camera.scale < MIN_SCALE.boards ? 2 : 3.5);
  if (camera.scale >= MIN_SCALE.boards) for (const node of nodes) board(ctx, scene, node);
  return nodes.length;
}
