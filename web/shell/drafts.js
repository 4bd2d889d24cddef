// Keeps what an editor holds until it is used or discarded. Each draft has a key of its own in the browser's
// storage, so that it can neither damage the saved games nor be written over with them.

import { count, fields, oneOf } from "./validators.js";

/** @import { Validator } from "./validators.js" */
/** @typedef {Record<string, string | boolean | null>} Content */
/** @typedef {{ version: 1, changed: number, content: object | null }} Entry Null content is a draft that was dropped. */

const VERSION = 1;
/** Enough for the largest puzzle that the page plays. More would take the room that the saved games need. */
const MAX_CHARACTERS = 1_200_000;

/** What storage would not take, by key. It lasts as long as the page. @type {Map<string, Entry>} */
const unstored = new Map();

/** @type {(first: Content, second: Content) => boolean} */
export const isSame = (first, second) => Object.keys(first).every((name) => first[name] === second[name]);

/**
 * The place of one editor's draft. It is written only at a change, so the newer change wins between tabs.
 * @template {object} C
 */
export class DraftSlot {
  /**
   * @param {string} name
   * @param {Validator} validate What sound content looks like.
   */
  constructor(name, validate) {
    this.key = `huarong-draft-v${VERSION}:${name}`;
    this.check = fields({ version: oneOf(VERSION), changed: count, content: validate });
    /** When the draft that was last read or written here was changed. */
    this.changed = 0;
  }

  /** Null if there is none, or it cannot be read. @returns {Entry | null} */
  stored() {
    try {
      const entry = JSON.parse(localStorage.getItem(this.key) ?? "null");
      return this.check(entry) === null ? entry : null;
    } catch {
      return null;
    }
  }

  newest() {
    const stored = this.stored();
    const held = unstored.get(this.key);
    if (!held) return stored;
    return stored && stored.changed > held.changed ? stored : held;
  }

  read() {
    const entry = this.newest();
    this.changed = entry?.changed ?? 0;
    return /** @type {C | null} */ (entry?.content ?? null);
  }

  /** Gives whether the draft will outlast the page. @param {C} content */
  write(content) {
    this.changed = Math.max(Date.now(), this.changed + 1);
    /** @type {Entry} */
    const entry = { version: VERSION, changed: this.changed, content };
    unstored.set(this.key, entry);
    const json = JSON.stringify(entry);
    if (json.length > MAX_CHARACTERS) return false;
    try {
      localStorage.setItem(this.key, json);
    } catch {
      return false;
    }
    unstored.delete(this.key);
    return true;
  }

  /** Drops the draft, unless another editor has changed it since. */
  clear() {
    if ((this.newest()?.changed ?? this.changed) !== this.changed) return;
    try {
      localStorage.removeItem(this.key);
      unstored.delete(this.key);
    } catch {
      unstored.set(this.key, { version: VERSION, changed: this.changed, content: null });
    }
  }
}
