// Ties an editor to its kept draft: brings it back, keeps each change, and drops it once it is used or discarded.

import { effect, h, refresh, region } from "../shell/dom.js";
import { DraftSlot, isSame } from "../shell/drafts.js";
import { t } from "../shell/language.js";
import { begin } from "../shell/session.js";
import { state } from "../shell/store.js";
import { button } from "./controls.js";

/** @import { Check } from "../shell/validators.js" */
/** @import { Content } from "../shell/drafts.js" */
/** @import { Fresh } from "../shell/family.js" */
/** @import { Table } from "../shell/types.js" */

/** @template {Content} C */
export class DraftKeeper {
  /**
   * @param {Pick<Table, "id" | "game">} table
   * @param {{ readonly content: C, restore(content: C): void }} draft It still holds the table's puzzle.
   * @param {Check} check
   */
  constructor({ id, game }, draft, check) {
    this.draft = draft;
    this.untouched = draft.content;
    /** @type {DraftSlot<C>} */
    this.slot = new DraftSlot(`${game.puzzle.family}:${id}`, check);
    const kept = this.slot.read();
    this.isRestored = kept !== null && !isSame(this.untouched, kept);
    if (kept && this.isRestored) draft.restore(kept);
    this.last = draft.content;
    this.isStored = true;
    this.isUsed = false;
  }

  get hasChanges() {
    return !isSame(this.untouched, this.last);
  }

  keep() {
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
    effect(holder, () => this.keep());
    const key = () => (this.isStored ? this.isRestored && "draft.restored" : "draft.unstored");
    holder.append(region(key, (words) => h("p", { class: "quiet", role: "note" }, t(String(words)))));
    return holder;
  }

  discardButton() {
    const discard = () => {
      this.draft.restore(this.untouched);
      refresh();
    };
    return button(t("draft.discard"), discard, { disabled: () => !this.hasChanges });
  }

  /**
   * Begins a game, and drops the draft only once that game is on the table.
   * @param {Fresh | null} fresh Null if the draft came to the puzzle that is there already.
   */
  async use(fresh) {
    this.isUsed = true;
    const before = state.table?.game;
    if (fresh) await begin(fresh);
    if (!fresh || state.table?.game !== before) this.slot.clear();
  }
}
