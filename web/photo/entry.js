// The ways in for a photo: Solve mine's buttons, and a picture that is given to an editor of boards.

import { h } from "../shell/dom.js";
import { showError } from "../shell/jobs.js";
import { t } from "../shell/language.js";
import { button, fileButton } from "../views/controls.js";
import { isPicture } from "./decode.js";
import { openPhoto } from "./dialog.js";
import { editorOf } from "./kinds.js";
import { OWN, PhotoSlot } from "./slot.js";

/**
 * Takes a dialog's files. A picture closes it and is read as a photo, and any other file goes to `onFile`.
 * @type {(close: () => void, onFile: (file: File) => unknown) => (file: File) => Promise<void>}
 */
export const divertingPhotos = (close, onFile) => async (file) => {
  if (await isPicture(file)) {
    close();
    openPhoto(file);
  } else {
    onFile(file);
  }
};

/** @type {(holder: HTMLElement, close: () => void) => Promise<void>} */
async function offerLastPhoto(holder, close) {
  const last = await new PhotoSlot(OWN).load();
  if (!last) return;
  const resume = () => {
    close();
    const editor = editorOf(last.reader);
    if (editor) editor.resume().catch(showError);
    else openPhoto(last.file, { work: last.work });
  };
  holder.append(button(t("photo.resume"), resume, { icon: "restart", class: "resume" }));
}

/** @type {(close: () => void, onFile: (file: File) => void) => HTMLElement} */
export function photoEntry(close, onFile) {
  const accept = "image/*";
  // A computer's browser ignores `capture`, so there the two buttons would do the same.
  const hasCamera = matchMedia("(pointer: coarse)").matches;
  const buttons = h(
    "div",
    { class: "photo-entry" },
    hasCamera &&
      fileButton(t("photo.take"), onFile, {
        accept,
        capture: "environment",
        icon: "camera",
        class: "primary",
      }),
    fileButton(t("photo.choose"), onFile, { accept, icon: "picture", class: hasCamera ? null : "primary" }),
  );
  offerLastPhoto(buttons, close).catch(showError);
  const about = h(
    "p",
    { class: "muted" },
    t("photo.about"),
    h("span", { class: "for-keys" }, ` ${t("photo.about-dropping")}`),
  );
  return h("div", { class: "stack photo-offer" }, buttons, about);
}
