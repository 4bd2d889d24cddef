// Keeps the editor's picture, with what the user has said about it, while the editor is closed.

import { validateCorners, validatePoint } from "../../photo/corners.js";
import { PhotoSlot } from "../../photo/slot.js";
import { h, onChange } from "../../shell/dom.js";
import { t } from "../../shell/language.js";
import { both, fields, is, list, oneOf, orNull } from "../../shell/validators.js";

/** @import { Draft } from "./draft.js" */
/** @import { Choices } from "./picture-maze.js" */

/** The editor's name in a slot, which in Solve mine it shares with the boards. */
export const READER = "maze";

const validateChoices = fields({
  taps: both(
    list(orNull(validatePoint)),
    is((taps) => taps.length === 2),
  ),
  walls: oneOf("dark", "light", null),
  corners: orNull(validateCorners),
});

export class PictureAutosave {
  /**
   * @param {string} place
   * @param {Draft} draft
   */
  constructor(place, draft) {
    this.slot = new PhotoSlot(place);
    this.draft = draft;
    /** The file that is in the slot. @type {File | null} */
    this.file = null;
  }

  /** Brings the picture back, unless the user has gone on to something else meanwhile. */
  async restore() {
    const { latest } = this.draft;
    const saved = await this.slot.load();
    if (saved?.reader !== READER || latest !== this.draft.latest) return;
    const isSound = validateChoices(saved.work) === null;
    this.draft.open(saved.file, isSound ? /** @type {Choices} */ (saved.work) : undefined);
  }

  save() {
    const { picture } = this.draft;
    if (picture) this.slot.save(picture.photo.file, READER, picture.choices);
    else if (this.file) this.slot.clear(this.file);
    this.file = picture?.photo.file ?? null;
  }

  /** Says if the picture could not be stored. Changes are kept for as long as this is in the page. */
  note() {
    const note = h(
      "p",
      { class: "muted", role: "note", hidden: () => this.slot.isStored },
      t("draft.unstored"),
    );
    const save = () => this.save();
    onChange(note, () => this.draft.picture, save);
    onChange(note, () => this.draft.picture?.choices, save);
    return note;
  }
}
