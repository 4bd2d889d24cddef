// The search on the graph itself: which list each node is in, its f, and the edges of the best paths so far.

import { h, svg } from "../../shell/dom.js";
import { formatNumber, t } from "../../shell/language.js";
import { Camera } from "../../views/camera.js";
import { listenForPointers, zoomButtons } from "../../views/pan-zoom.js";
import { boundsOf, drawGraph, givenValue } from "./drawing.js";

/** @import { GraphDrawing } from "../../engine/types.js" */
/** @import { BoardView, Scene } from "../../shell/family.js" */
/** @import { Session } from "../../shell/types.js" */
/** @import { GraphInspection } from "./engine.js" */

const STATUSES = ["taken", "open", "closed", "path"];
const MAX_SCALE = 8;
/** The room round the outermost nodes for their labels, in pixels. */
const MARGIN = 32;

/**
 * Each node that the search holds, by name.
 * @param {Scene} scene
 * @returns {Map<string, { status: string, parent: string | undefined, f: number }>}
 */
function heldNodes({ watch, moment }) {
  const held = new Map();
  if (!watch || !moment) return held;
  const { states, nodes } = watch.recording;
  /** @param {number | null} node */
  const nameOf = (node) => (node === null ? undefined : states[nodes.state[node]]);
  for (const node of nodes.state.keys()) {
    const status = moment.statusOf(node);
    const isHeld = STATUSES.includes(status) && held.get(nameOf(node))?.status !== "taken";
    if (isHeld) held.set(nameOf(node), { status, parent: nameOf(nodes.parent[node]), f: nodes.f[node] });
  }
  return held;
}

class GraphMap {
  /** @param {GraphDrawing} drawing @param {GraphInspection} inspection */
  constructor(drawing, { start, summary }) {
    this.drawing = drawing;
    this.start = start;
    const { left, top, width, height } = boundsOf(drawing);
    // A graph that is one point, or one line, still needs an extent.
    this.origin = { x: left - 0.5, y: top - 0.5 };
    this.camera = new Camera({ width: width + 1, height: height + 1 }, MAX_SCALE);
    this.layer = svg("g");
    const picture = svg("svg", { class: "network", role: "img", "aria-label": summary }, this.layer);
    this.element = h("div", { class: "graph-view", "--margin": `${MARGIN}px` }, picture);
    /** The edges and then the nodes. @type {Element[]} */
    this.parts = [];
    this.drawnScale = 0;
    /** @type {Scene | null} */
    this.scene = null;
    new ResizeObserver(() => this.resize()).observe(this.element);
    listenForPointers(this);
  }

  resize() {
    const { width, height } = this.element.getBoundingClientRect();
    if (width && height) this.move((camera) => camera.resize(width, height));
  }

  /** @param {(camera: Camera) => void} change */
  move(change) {
    const { camera } = this;
    change(camera);
    if (camera.scale !== this.drawnScale) this.draw();
    const [left, top] = camera.pointAt(0, 0);
    this.layer.setAttribute("transform", `translate(${-left * camera.scale} ${-top * camera.scale})`);
    this.element.classList.toggle("zoomed", !camera.showsAll);
  }

  draw() {
    const { scale, extent, width, height } = this.camera;
    const room = {
      x: (extent.width * scale) / 2,
      y: (extent.height * scale) / 2,
      width: Math.max(width, extent.width * scale) + 2 * MARGIN,
      height: Math.max(height, extent.height * scale) + 2 * MARGIN,
    };
    const { origin } = this;
    const group = drawGraph(
      this.drawing,
      ({ x, y }) => ({ x: (x - origin.x) * scale, y: (y - origin.y) * scale }),
      room,
    );
    this.parts = [...group.children];
    this.layer.replaceChildren(group);
    this.drawnScale = scale;
    if (this.scene) this.show(this.scene);
  }

  /** @param {Scene} scene */
  show(scene) {
    this.scene = scene;
    if (this.parts.length === 0) return;
    const { nodes, edges } = this.drawing;
    const held = heldNodes(scene);
    const path = scene.solved ? [this.start, ...scene.moves] : [];
    // Before the first step the start is in OPEN. An exercise has no recording, and marks the node last taken.
    const marked = scene.moment ? "open" : "taken";
    nodes.forEach((node, index) => {
      const { name } = node;
      const vertex = this.parts[edges.length + index];
      const known = held.get(name);
      const status = known?.status ?? (!scene.watch && name === scene.state ? marked : "");
      vertex.setAttribute("data-status", path.includes(name) ? "path" : status);
      vertex
        .querySelector(".value")
        ?.replaceChildren(known ? `f=${formatNumber(known.f)}` : givenValue(node));
    });
    edges.forEach(({ from, to, is_one_way }, index) => {
      const [one, other] = [nodes[from].name, nodes[to].name];
      /** @type {(leads: (parent: string, child: string) => boolean) => boolean} */
      const inEitherDirection = (leads) => leads(one, other) || (!is_one_way && leads(other, one));
      const isOnPath = inEitherDirection((parent, child) => path[path.indexOf(child) - 1] === parent);
      const isInTree = inEitherDirection((parent, child) => held.get(child)?.parent === parent);
      this.parts[index].setAttribute("data-status", (isOnPath && "path") || (isInTree && "closed") || "");
    });
  }
}

/** @type {(session: Session<GraphInspection>) => Pick<BoardView, "element" | "show">} */
export function createMap({ inspection }) {
  const { drawing, summary, most_drawn } = inspection;
  if (!drawing) {
    const [nodes, edges] = most_drawn;
    const element = h("p", { class: "muted" }, `${summary} ${t("graph.too-large", { nodes, edges })}`);
    return { element, show() {} };
  }
  const map = new GraphMap(drawing, inspection);
  const legend = STATUSES.map((status) => h("span", { "data-status": status }, t(`graph.key-${status}`)));
  const zoom = zoomButtons(
    (factor) => map.move((camera) => camera.zoom(factor, [camera.x, camera.y])),
    () => map.move((camera) => camera.lookAt([0, 0], 0)),
  );
  const bar = h(
    "div",
    { class: "graph-bar" },
    h("p", { class: "graph-key muted" }, legend),
    h("div", { class: "zoom", role: "group", "aria-label": t("view.title") }, zoom),
  );
  return {
    element: h("div", { class: "graph-map" }, h("div", { class: "graph-frame" }, map.element), bar),
    show: (scene) => map.show(scene),
  };
}
