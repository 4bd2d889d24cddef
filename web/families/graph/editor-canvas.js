// Drawing a graph by pointer: adding nodes, joining them, and moving them about.

import { onChange, refresh, svg } from "../../shell/dom.js";
import { t } from "../../shell/language.js";
import { CANVAS } from "./draft.js";
import { drawGraph, RADIUS } from "./drawing.js";
import { addEdge, addNode } from "./edits.js";

/** @import { Draft } from "./draft.js" */

/** A press that moves less than this, in the canvas's units, is a click. */
const CLICK_THRESHOLD = 6;
/** Keeps a node's labels on the canvas. */
const BORDER = 2.4 * RADIUS;

/** @type {(value: number, extent: number) => number} */
const clampToCanvas = (value, extent) => Math.max(BORDER, Math.min(extent - BORDER, value));

/** @param {Draft} draft */
export function editorCanvas(draft) {
  const canvas = svg("svg", {
    class: "network graph-canvas",
    viewBox: `0 0 ${CANVAS.width} ${CANVAS.height}`,
    role: "img",
    "aria-label": t("graph.canvas"),
    "data-tool": () => draft.tool,
  });
  /** @type {{ node: number, x: number, y: number } | null} The node that a pointer holds, and where it took it. */
  let held = null;

  function paint(drawing = draft.drawing) {
    canvas.replaceChildren(...(drawing ? drawGraph(drawing) : []));
    const [kind, index] = Object.entries(draft.selected ?? {})[0] ?? [];
    canvas.querySelector(`[data-${kind}="${index}"]`)?.classList.add("selected");
  }

  /** @param {PointerEvent} event */
  function locate({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(canvas.getScreenCTM()?.inverse());
    const node =
      draft.drawing?.nodes.findIndex((node) => Math.hypot(node.x - x, node.y - y) < RADIUS + 10) ?? -1;
    return { x: clampToCanvas(x, CANVAS.width), y: clampToCanvas(y, CANVAS.height), node };
  }

  /** @type {(from: number, to: number) => void} */
  const join = (from, to) =>
    draft.draw((drawing) => {
      draft.selected = { edge: addEdge(drawing, from, to) };
    });

  canvas.addEventListener("pointerdown", (event) => {
    // A field that is being typed in must hand in its value before the selection changes.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const edge =
      event.target instanceof Element && event.target.closest("[data-edge]")?.getAttribute("data-edge");
    const { x, y, node } = locate(event);
    const from = draft.selected && "node" in draft.selected ? draft.selected.node : -1;
    if (node >= 0 && draft.tool === "edge" && from >= 0 && from !== node) return join(from, node);
    if (node >= 0) {
      held = { node, x, y };
      draft.selected = { node };
      canvas.setPointerCapture(event.pointerId);
    } else if (draft.tool === "node") {
      draft.draw((drawing) => {
        draft.selected = { node: addNode(drawing, x, y) };
      });
    } else {
      draft.selected = edge ? { edge: Number(edge) } : null;
    }
    refresh();
  });

  canvas.addEventListener("pointermove", (event) => {
    if (!held || !draft.drawing) return;
    const { x, y } = locate(event);
    const { nodes, edges } = draft.drawing;
    const from = nodes[held.node];
    if (draft.tool !== "edge")
      return paint({ edges, nodes: nodes.map((node) => (node === from ? { ...node, x, y } : node)) });
    paint();
    canvas.prepend(svg("path", { class: "rubber-band", d: `M${from.x} ${from.y}L${x} ${y}` }));
  });

  canvas.addEventListener("pointerup", (event) => {
    const from = held;
    held = null;
    const { x, y, node } = locate(event);
    if (!from || Math.hypot(x - from.x, y - from.y) < CLICK_THRESHOLD) return paint();
    if (draft.tool !== "edge") draft.draw(({ nodes }) => Object.assign(nodes[from.node], { x, y }));
    else if (node >= 0 && node !== from.node) join(from.node, node);
    paint();
  });

  canvas.addEventListener("pointercancel", () => {
    held = null;
    paint();
  });
  onChange(
    canvas,
    () => `${draft.version} ${JSON.stringify(draft.selected)}`,
    () => paint(),
  );
  return canvas;
}
