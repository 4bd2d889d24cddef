// Keeps a photo while its dialog is closed. The file goes into the photos' database once, and what the user has done
// with it is a draft, which is written at each change.

import { randomSeed } from "../engine/client.js";
import { refresh } from "../shell/dom.js";
import { DraftSlot } from "../shell/drafts.js";
import { deletePhoto, getPhoto, putPhoto } from "../shell/photo-store.js";
import { count, fields, is, text } from "../shell/validators.js";

/** @typedef {{ id: number, reader: string, work: unknown }} Content The `id` ties it to its file. */

/** The place that all of Solve mine shares, so that it has one last photo. */
export const OWN = "own";

const VERSION = 1;
const validateContent = fields({ id: count, reader: text, work: is((work) => typeof work === "object") });

/** The files of this visit, which last even if storage refuses them. @type {Map<string, { id: number, file: File }>} */
const held = new Map();

export class PhotoSlot {
  /** @param {string} place */
  constructor(place) {
    this.key = `draft:${place}`;
    /** @type {DraftSlot<Content>} */
    this.draft = new DraftSlot(`photo:${place}`, validateContent);
    /** Whether what was saved will outlast the page. */
    this.isStored = true;
  }

  /** Who is reading the photo, and their work so far, which they must validate. Null if there is no photo. */
  async load() {
    const content = this.draft.read();
    if (!content) return null;
    if (held.get(this.key)?.id !== content.id) {
      const stored = await getPhoto(this.key).catch(() => null);
      if (stored?.version !== VERSION || stored.id !== content.id) return null;
      held.set(this.key, {
        id: stored.id,
        file: new File([stored.bytes], stored.name, { type: stored.type }),
      });
    }
    const file = held.get(this.key)?.file;
    return file ? { file, reader: content.reader, work: content.work } : null;
  }

  /** @type {(file: File, reader: string, work: object) => void} */
  save(file, reader, work) {
    const known = held.get(this.key);
    // Another tab of the browser may have put its own photo here.
    const isKept = known?.file === file && known.id === this.draft.read()?.id;
    const id = isKept ? known.id : randomSeed();
    if (!isKept) {
      held.set(this.key, { id, file });
      this.isStored = true;
      this.storeFile(id, file).catch(() => {
        this.isStored = false;
        refresh();
      });
    }
    if (!this.draft.write({ id, reader, work })) this.isStored = false;
  }

  /** @type {(id: number, file: File) => Promise<void>} */
  async storeFile(id, file) {
    const bytes = await file.arrayBuffer();
    const isStillWanted = held.get(this.key)?.id === id;
    if (isStillWanted)
      await putPhoto(this.key, { version: VERSION, id, name: file.name, type: file.type, bytes });
  }

  /** Drops the photo, if it is this file. @param {File} file */
  clear(file) {
    const known = held.get(this.key);
    if (known?.file !== file || known.id !== this.draft.read()?.id) return;
    this.draft.clear();
    held.delete(this.key);
    // A browser that has no database has nothing to delete.
    deletePhoto(this.key).catch(() => {});
  }
}
