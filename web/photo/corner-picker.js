// Four corners to drag over a picture, with a loupe that shows what the finger hides.

import { clamp } from "../shell/clamp.js";
import { h, refresh } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { clockwise, homography, isConvex } from "./corners.js";
import { contextOf } from "./decode.js";
import { outlineLayer, photoFrame, pinnedAt } from "./frame.js";

/** @import { Corners, Point } from "../engine/client.js" */
/** @import { Size } from "../engine/types.js" */
/** @typedef {{ corners: Corners, readonly lattice?: Size | null }} Outline `lattice` is the cells to draw within it. */

const NAMES = ["top-left", "top-right", "bottom-right", "bottom-left"];
/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1] };
/** How far an arrow key moves a corner, in pixels of the screen. */
const KEY_STEP = 2;
const SHIFTED_KEY_STEP = 20;
const LOUPE_PIXELS = 256;
/** The loupe shows this many pixels of the screen. */
const LOUPE_SPAN = 36;

/** The lines between the cells. @param {Outline} outline */
function latticePath({ corners, lattice }) {
  if (!lattice || !isConvex(clockwise(corners))) return "";
  const place = homography(clockwise(corners));
  /** @param {number} cells */
  const shares = (cells) => Array.from({ length: cells - 1 }, (_, line) => (line + 1) / cells);
  const columns = shares(lattice.width).map((u) => `M${place(u, 0)} ${place(u, 1)}`);
  const rows = shares(lattice.height).map((v) => `M${place(0, v)} ${place(1, v)}`);
  return [...columns, ...rows].join("");
}

class CornerPicker {
  /**
   * @param {HTMLCanvasElement} picture
   * @param {Outline} outline
   */
  constructor(picture, outline) {
    this.picture = picture;
    this.outline = outline;
    this.loupe = h("canvas", { class: "loupe", width: LOUPE_PIXELS, height: LOUPE_PIXELS, hidden: true });
    this.element = photoFrame(
      picture,
      outlineLayer(picture, () => latticePath(outline), "lattice"),
      outlineLayer(picture, () => `M${clockwise(outline.corners).join(" ")}z`),
      NAMES.map((_, index) => this.handle(index)),
      this.loupe,
    );
  }

  /** The picture's pixels in one of the screen's. */
  get scale() {
    return this.picture.width / this.element.clientWidth;
  }

  /** @param {number} index */
  handle(index) {
    const hideLoupe = () => this.loupe.toggleAttribute("hidden", true);
    /** From the pointer to the corner while it is held, so that it does not jump under the finger. @type {Point | null} */
    let grip = null;
    /** @param {PointerEvent} event */
    const onpointerdown = ({ pointerId, clientX, clientY }) => {
      const [x, y] = this.outline.corners[index];
      grip = [x - clientX * this.scale, y - clientY * this.scale];
      element.setPointerCapture(pointerId);
      this.magnify([x, y]);
    };
    /** @param {PointerEvent} event */
    const onpointermove = ({ clientX, clientY }) => {
      if (grip) this.move(index, [grip[0] + clientX * this.scale, grip[1] + clientY * this.scale]);
    };
    const onlostpointercapture = () => {
      grip = null;
      hideLoupe();
    };
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      const step = Math.max(1, (event.shiftKey ? SHIFTED_KEY_STEP : KEY_STEP) * this.scale);
      const [x, y] = this.outline.corners[index];
      this.move(index, [x + arrow[0] * step, y + arrow[1] * step]);
    };
    /** @type {HTMLButtonElement} */
    const element = h("button", {
      type: "button",
      class: "handle pinned",
      "aria-label": t(`photo.corner-${NAMES[index]}`),
      ...pinnedAt(this.picture, () => this.outline.corners[index]),
      ...{ onpointerdown, onpointermove, onlostpointercapture, onkeydown, onblur: hideLoupe },
    });
    return element;
  }

  /** @type {(index: number, point: Point) => void} */
  move(index, [x, y]) {
    const corners = /** @type {Corners} */ ([...this.outline.corners]);
    corners[index] = [
      Math.round(clamp(x, 0, this.picture.width)),
      Math.round(clamp(y, 0, this.picture.height)),
    ];
    this.outline.corners = corners;
    this.magnify(corners[index]);
    refresh();
  }

  /** Shows the loupe, on the far side of the picture from the point. @param {Point} point */
  magnify([x, y]) {
    const ctx = contextOf(this.loupe);
    const zoom = LOUPE_PIXELS / (LOUPE_SPAN * this.scale);
    const middle = LOUPE_PIXELS / 2;
    ctx.clearRect(0, 0, LOUPE_PIXELS, LOUPE_PIXELS);
    ctx.setTransform(zoom, 0, 0, zoom, middle - x * zoom, middle - y * zoom);
    ctx.drawImage(this.picture, 0, 0);
    ctx.resetTransform();
    const crosshair = new Path2D(`M0 ${middle}H${LOUPE_PIXELS}M${middle} 0V${LOUPE_PIXELS}`);
    Object.assign(ctx, { strokeStyle: "#000", lineWidth: 5 }).stroke(crosshair);
    Object.assign(ctx, { strokeStyle: "#fff", lineWidth: 2 }).stroke(crosshair);
    this.loupe.dataset.side = x < this.picture.width / 2 ? "right" : "left";
    this.loupe.hidden = false;
  }
}

/** It changes `outline.corners`, which are in the picture's pixels. @type {(picture: HTMLCanvasElement, outline: Outline) => HTMLElement} */
export const cornerPicker = (picture, outline) => new CornerPicker(picture, outline).element;
