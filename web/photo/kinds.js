// The kinds of puzzle that the families can take from a photo.

import { families } from "../shell/families.js";

export const photoBoards = () => families().flatMap((family) => family.photoBoards?.() ?? []);

export const photoEditors = () => families().flatMap((family) => family.photoEditor?.() ?? []);

/** @param {unknown} kind */
export const boardOf = (kind) => photoBoards().find((board) => board.kind === kind);

/** @param {unknown} kind */
export const editorOf = (kind) => photoEditors().find((editor) => editor.kind === kind);
