// Drawing a graph by pointer: adding nodes, joining them, and moving them about.

import { onChange, refresh, svg } from "../../shell/dom.js";
import { t } from "../../shell/language.js";
import { CANVAS } from "./draft.js";
import { drawGraph, HIT_RADIUS } from "./drawing.js";
import { addEdge, addNode } from "./edits.js";
import { reportRefusedField } from "./inspector.js";

/** @import { Draft } from "./draft.js" */

/** A press that moves less than this, in the canvas's units, is a click. */
const CLICK_THRESHOLD = 6;
/** Keeps a node's labels on the canvas. */
const BORDER = 38;

/** @type {(value: number, extent: number) => number} */
const clampToCanvas = (value, extent) => Math.max(BORDER, Math.min(extent - BORDER, value));

/** @param {Draft} draft */
export function editorCanvas(draft) {
  const canvas = svg("svg", {
    class: "network graph-canvas",
    "--ratio": CANVAS.width / CANVAS.height,
    role: "img",
    "aria-label": t("graph.canvas"),
    "data-tool": () => draft.tool,
    "data-locked": () => draft.isLocked,
  });
  /** @type {{ node: number, x: number, y: number } | null} The node that a pointer holds, and where it took it. */
  let held = null;

  /** Pixels to a unit of the canvas. */
  const scale = () => canvas.clientWidth / CANVAS.width;
  /** @param {{ x: number, y: number }} point */
  const inPixels = ({ x, y }) => ({ x: x * scale(), y: y * scale() });

  function paint(drawing = draft.drawing) {
    const { clientWidth: width, clientHeight: height } = canvas;
    const room = { x: width / 2, y: height / 2, width, height };
    canvas.replaceChildren(...(drawing ? [drawGraph(drawing, inPixels, room)] : []));
    const [kind, index] = Object.entries(draft.selected ?? {})[0] ?? [];
    canvas.querySelector(`[data-${kind}="${index}"]`)?.classList.add("selected");
  }

  /** @param {PointerEvent} event */
  function locate({ clientX, clientY }) {
    const { left, top } = canvas.getBoundingClientRect();
    const [x, y] = [(clientX - left) / scale(), (clientY - top) / scale()];
    const distances = draft.drawing?.nodes.map((node) => Math.hypot(node.x - x, node.y - y) * scale()) ?? [];
    const node = distances.indexOf(Math.min(HIT_RADIUS, ...distances));
    return { x: clampToCanvas(x, CANVAS.width), y: clampToCanvas(y, CANVAS.height), node };
  }

  /** @type {(from: number, to: number) => void} */
  const join = (from, to) =>
    draft.draw((drawing) => {
      draft.selected = { edge: addEdge(drawing, from, to), isNew: true };
    });

  canvas.addEventListener("pointerdown", (event) => {
    // A field that is being typed in must hand in its value before the selection changes.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    if (draft.isLocked || reportRefusedField()) return;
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
    const [start, end] = [from, { x, y }].map(inPixels);
    canvas.prepend(svg("path", { class: "rubber-band", d: `M${start.x} ${start.y}L${end.x} ${end.y}` }));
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
  new ResizeObserver(() => paint()).observe(canvas);
  return canvas;
}
