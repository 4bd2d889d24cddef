// Ties an editor to its kept draft: brings it back, keeps each change, and drops it once it is used or discarded.

import { effect, h, refresh, region } from "../shell/dom.js";
import { DraftSlot, isSame } from "../shell/drafts.js";
import { t } from "../shell/language.js";
import { startGame } from "../shell/session.js";
import { state } from "../shell/store.js";
import { button } from "./controls.js";

/** @import { Validator } from "../shell/validators.js" */
/** @import { Content } from "../shell/drafts.js" */
/** @import { GameSetup } from "../shell/family.js" */

/** @template {Content} C */
export class DraftAutosave {
  /**
   * @param {string} family
   * @param {string} place The tab that is being edited, or a name for what Solve mine is given.
   * @param {{ readonly content: C, restore(content: C): void }} draft It still holds the puzzle that it began with.
   * @param {Validator} validate
   */
  constructor(family, place, draft, validate) {
    this.draft = draft;
    this.initial = draft.content;
    /** @type {DraftSlot<C>} */
    this.slot = new DraftSlot(`${family}:${place}`, validate);
    const saved = this.slot.read();
    this.isRestored = saved !== null && !isSame(this.initial, saved);
    if (saved && this.isRestored) draft.restore(saved);
    this.last = draft.content;
    this.isStored = true;
    this.isUsed = false;
  }

  get hasChanges() {
    return !isSame(this.initial, this.last);
  }

  save() {
    const { content } = this.draft;
    if (this.isUsed || isSame(content, this.last)) return;
    this.last = content;
    if (this.hasChanges) {
      this.isStored = this.slot.write(content);
      return;
    }
    this.slot.clear();
    Object.assign(this, { isRestored: false, isStored: true });
  }

  /** Says what has become of the draft. Changes are kept for as long as this is in the page. */
  note() {
    const holder = h("div", { class: "region" });
    effect(holder, () => this.save());
    const key = () => (this.isStored ? this.isRestored && "draft.restored" : "draft.unstored");
    holder.append(region(key, (message) => h("p", { class: "muted", role: "note" }, t(String(message)))));
    return holder;
  }

  discardButton() {
    const discard = () => {
      this.draft.restore(this.initial);
      refresh();
    };
    return button(t("draft.discard"), discard, { disabled: () => !this.hasChanges });
  }

  /**
   * Begins a game, and drops the draft only once that game is on the table.
   * @param {GameSetup | null} setup Null if the draft came to the puzzle that is there already.
   */
  async use(setup) {
    this.isUsed = true;
    const before = state.session?.game;
    // A puzzle that is corrected while its solution is being followed is solved again.
    if (setup) await startGame({ following: before?.following, ...setup });
    if (!setup || state.session?.game !== before) this.slot.clear();
  }
}
