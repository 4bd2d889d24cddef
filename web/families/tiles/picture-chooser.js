// Choosing a picture for the tiles, and cropping a photo. The photo never leaves the browser.

import { effect, h, refresh, region } from "../../shell/dom.js";
import { t } from "../../shell/language.js";
import { changeSettings, state } from "../../shell/store.js";
import { button, checkbox, field, fileButton, openDialog } from "../../views/controls.js";
import { onDrag } from "../../views/gestures.js";
import { BUILT_IN_PICTURES } from "./built-in-pictures.js";
import { imageOf, PHOTO, showPhoto, storePhoto } from "./picture.js";

const MAX_MEGABYTES = 30;
const PIXELS = 960;
const MAX_ZOOM = 4;

/** @param {number} fraction */
const clamp = (fraction) => Math.max(0, Math.min(1, fraction));

/** @type {(photo: ImageBitmap, use: (cropped: Blob) => void) => HTMLElement} */
function cropper(photo, use) {
  /** Each from 0 to 1. */
  const crop = { zoom: 0, across: 0.5, down: 0.5 };
  const canvas = h("canvas", { width: PIXELS, height: PIXELS, role: "img", "aria-label": t("tiles.crop") });
  const side = () => Math.min(photo.width, photo.height) / (1 + crop.zoom * (MAX_ZOOM - 1));
  effect(canvas, () => {
    const [left, top] = [crop.across * (photo.width - side()), crop.down * (photo.height - side())];
    const ctx = canvas.getContext("2d");
    if (!ctx) return;
    // A JPEG has no transparency, and would turn it black.
    ctx.fillStyle = "#fff";
    ctx.fillRect(0, 0, PIXELS, PIXELS);
    ctx.drawImage(photo, left, top, side(), side(), 0, 0, PIXELS, PIXELS);
  });
  onDrag(canvas, () => {
    const { across, down } = crop;
    /** @type {(pixels: number, extent: number) => number} */
    const fraction = (pixels, extent) =>
      (pixels * side()) / canvas.clientWidth / Math.max(1, extent - side());
    /** @type {(dx: number, dy: number) => void} */
    const move = (dx, dy) => {
      crop.across = clamp(across - fraction(dx, photo.width));
      crop.down = clamp(down - fraction(dy, photo.height));
      refresh();
    };
    return { move, end: move, cancel() {} };
  });
  /** @param {keyof typeof crop} name */
  const slider = (name) => {
    const oninput = () => {
      crop[name] = input.valueAsNumber;
      refresh();
    };
    /** @type {HTMLInputElement} */
    const input = h("input", { type: "range", min: 0, max: 1, step: 0.01, value: () => crop[name], oninput });
    return field(t(`tiles.crop-${name}`), input);
  };
  const finish = () => canvas.toBlob((cropped) => cropped && use(cropped), "image/jpeg", 0.85);
  return h(
    "div",
    { class: "cropper stack" },
    canvas,
    h("div", { class: "sliders" }, slider("zoom"), slider("across"), slider("down")),
    button(t("tiles.use-photo"), finish, { class: "primary" }),
  );
}

/** @param {string} name */
const swatch = (name) =>
  button(t(`tiles.picture-${name || "none"}`), () => changeSettings({ picture: name }), {
    "aria-pressed": () => (state.saved.settings.picture ?? "") === name,
    hidden: () => name === PHOTO && !imageOf(PHOTO),
    "--picture": () => imageOf(name) ?? "none",
  });

export function choosePicture() {
  /** @type {ImageBitmap | null} */
  let photo = null;
  let error = "";
  /** @param {File} file */
  const open = async (file) => {
    const isTooLarge = file.size > MAX_MEGABYTES * 2 ** 20;
    photo?.close();
    photo = isTooLarge ? null : await createImageBitmap(file).catch(() => null);
    const key = isTooLarge ? "tiles.photo-too-large" : "tiles.photo-unreadable";
    error = photo ? "" : t(key, { megabytes: MAX_MEGABYTES });
    refresh();
  };
  /** @param {Blob} cropped */
  const use = async (cropped) => {
    error = await storePhoto(cropped).then(
      () => "",
      () => t("tiles.photo-unkept"),
    );
    photo = null;
    showPhoto(cropped);
    changeSettings({ picture: PHOTO });
  };
  openDialog(t("tiles.picture"), (close) => [
    h(
      "div",
      { class: "pictures", hidden: () => photo !== null },
      ["", ...Object.keys(BUILT_IN_PICTURES), PHOTO].map(swatch),
    ),
    region(
      () => photo,
      (opened) => cropper(opened, use),
    ),
    h("p", { role: "alert", class: "warning", hidden: () => !error }, () => error),
    checkbox(
      t("tiles.numbers"),
      () => state.saved.settings.numbers !== false,
      (numbers) => changeSettings({ numbers }),
    ),
    h("p", { class: "muted" }, t("tiles.photo-private")),
    h(
      "div",
      { class: "row spread" },
      fileButton(t("tiles.open-photo"), open),
      button(t("tiles.picture-done"), close, { class: "primary", hidden: () => photo !== null }),
    ),
  ]);
}
