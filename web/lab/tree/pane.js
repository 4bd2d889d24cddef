// The search tree, with its buttons, its key and a note of what it leaves out.

import { h, onChange, refresh } from "../../shell/dom.js";
import { joinSentences, t } from "../../shell/language.js";
import { state } from "../../shell/store.js";
import { iconButton } from "../../views/controls.js";
import { selectNode } from "../player.js";
import { lab } from "../state.js";
import { Camera, READABLE_SCALE } from "./camera.js";
import { listenForGestures } from "./gestures.js";
import { layoutsOf } from "./layout.js";
import { MIN_SCALE, paintTree, rowHeightOf } from "./paint.js";

/** @import { Miniature } from "../../shell/family.js" */
/** @import { Results } from "../state.js" */
/** @import { Colours } from "./paint.js" */

const LEGEND_ITEMS = ["taken", "open", "closed", "dropped", "unmade", "path"];
const ZOOM = 1.6;
/** A dot is smaller than a finger, so a tap within this many pixels picks it. */
const TAP_RADIUS = 12;
/** The tree opens whole if its boards are then at least this large. */
const NEARLY_READABLE_SCALE = READABLE_SCALE * 0.7;

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
systemIsDark.addEventListener("change", refresh);

/** @type {(study: Results["study"], miniature: Miniature) => HTMLElement} */
export function treePane(study, miniature) {
  const { replay } = study;
  const layoutNow = layoutsOf(study);
  let tree = layoutNow(lab.step).rows;
  const camera = new Camera(tree, rowHeightOf(miniature));
  /** Whether the view is the Lab's to choose, as it is until the user zooms. */
  let isFramed = true;
  const canvas = h("canvas", {
    tabindex: 0,
    role: "application",
    "aria-label": t("labview.tree-keys"),
    onkeydown,
  });
  const swatches = LEGEND_ITEMS.map((kind) => h("i", { class: kind }));
  const note = h("p", { class: "muted note" });
  let isRedrawPending = false;

  const current = () =>
    lab.selected ??
    replay.currentNode(lab) ??
    replay.taken(Math.max(1, lab.step)) ??
    replay.taken(lab.step - 1) ??
    0;

  /** A canvas cannot use the theme's colours by name, so they are read off the key. */
  function readColours() {
    const { color: ink, backgroundColor: paper } = getComputedStyle(canvas);
    const keyed = swatches.map((swatch, index) => [LEGEND_ITEMS[index], getComputedStyle(swatch).color]);
    return /** @type {Colours} */ ({ ...Object.fromEntries(keyed), ink, paper });
  }

  function paint() {
    isRedrawPending = false;
    const ctx = canvas.getContext("2d");
    if (!ctx || !canvas.isConnected) return;
    canvas.width = Math.round(camera.width * devicePixelRatio);
    canvas.height = Math.round(camera.height * devicePixelRatio);
    ctx.scale(devicePixelRatio, devicePixelRatio);
    const moment = { status: replay.statuses(lab), selected: lab.selected, taken: replay.currentNode(lab) };
    canvas.dataset.drawn = String(
      paintTree(ctx, { replay, miniature, camera, colours: readColours(), ...moment }),
    );
    const { steps } = layoutNow(lab.step);
    const isPartial = replay.recording.cut || steps < replay.end - 1;
    const omissions = [
      isPartial && t("labview.tree-cut", { count: steps }),
      tree.omitted > 0 && t("labview.tree-duplicates", { count: tree.omitted }),
      camera.scale < MIN_SCALE.boards &&
        t(camera.scale < MIN_SCALE.edges ? "labview.tree-merged" : "labview.tree-dots"),
    ];
    const text = joinSentences(...omissions) || t("labview.tree-labels", { formula: replay.formula });
    if (note.textContent !== text) note.textContent = text;
  }

  function redraw() {
    if (!isRedrawPending) requestAnimationFrame(paint);
    isRedrawPending = true;
  }

  /** @param {() => void} move */
  const andRedraw = (move) => () => {
    move();
    redraw();
  };
  /** @param {() => void} move */
  const userAction = (move) =>
    andRedraw(() => {
      isFramed = false;
      move();
    });
  const zoomIn = userAction(() => camera.zoom(ZOOM));
  const zoomOut = userAction(() => camera.zoom(1 / ZOOM));
  const fit = userAction(() => camera.fit());
  const closeUp = andRedraw(() => {
    camera.scale =
      (READABLE_SCALE * Number.parseFloat(getComputedStyle(document.documentElement).fontSize)) / 16;
    if (tree.has(current())) camera.centre(current());
  });

  /** Shows the whole layout if its boards can then be read, and else the current node. */
  function frame() {
    if (camera.fitScale >= NEARLY_READABLE_SCALE) camera.fit();
    else closeUp();
  }

  const follow = andRedraw(() => {
    const { rows } = layoutNow(lab.step);
    const isNewLayout = rows !== tree;
    tree = rows;
    camera.tree = rows;
    if (isNewLayout && isFramed) frame();
    else if (!tree.has(current())) camera.pan(0, 0);
    else if (isNewLayout) camera.centre(current());
    else camera.reveal(current());
  });

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const walk = () => {
      const next = tree.has(current()) ? tree.neighbour(current(), event.key) : tree.rows[0]?.[0];
      if (next !== undefined) selectNode(next);
    };
    const action = event.key.startsWith("Arrow")
      ? walk
      : { "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: fit }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  listenForGestures(canvas, camera, {
    moved: userAction(() => {}),
    tapped(left, top) {
      const [x, y] = camera.placeAt(left, top);
      const node = tree.nearest(Math.round(y), x);
      const radius = Math.max(0.5, TAP_RADIUS / camera.scale);
      if (node !== undefined && Math.abs(tree.x[node] - x) < radius) selectNode(node);
    },
  });
  new ResizeObserver(() => {
    const isFirst = camera.width === 1;
    Object.assign(camera, { width: canvas.clientWidth, height: canvas.clientHeight });
    if (isFirst) frame();
    redraw();
  }).observe(canvas);
  onChange(canvas, () => `${lab.step} ${lab.beat} ${lab.selected}`, follow);
  onChange(canvas, () => `${state.saved.settings.theme} ${systemIsDark.matches}`, redraw);

  return h(
    "section",
    { class: "pane tree" },
    h(
      "div",
      { class: "pane-head" },
      h("h3", {}, t("labview.tree")),
      h(
        "div",
        { class: "row" },
        iconButton("minus", t("labview.zoom-out"), zoomOut),
        iconButton("plus", t("labview.zoom-in"), zoomIn),
        iconButton("whole", t("labview.fit"), fit),
        iconButton("target", t("labview.close-up"), closeUp),
      ),
    ),
    h("div", { class: "viewport" }, canvas),
    h(
      "p",
      { class: "key muted" },
      swatches.map((swatch, index) => h("span", {}, swatch, t(`labview.key-${LEGEND_ITEMS[index]}`))),
    ),
    note,
  );
}
