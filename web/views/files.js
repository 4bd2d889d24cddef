// Files for an editor: dropped, pasted or chosen, and what a person may have to say about their form.

import { h } from "../shell/dom.js";
import { request } from "../shell/engine.js";
import { t } from "../shell/language.js";
import { field, select } from "./controls.js";

/** @import { Source } from "../engine/types.js" */
/** @typedef {"legend" | "columns" | "no_edge" | "labels"} Option One of the command line's, with a text for its value. */
/** @typedef {{ format?: string } & Partial<Record<Option, string>>} ReadOptions What a person has said about a text. */

/** A request may be 4 MB, and a byte takes up to four characters in it. */
const MAX_BYTES = 1_000_000;

/** A file's text, decoded by the engine as the command line would. @type {(file: File, family: Source["family"]) => Promise<string>} */
export async function textOf(file, family) {
  if (file.size > MAX_BYTES) throw new Error(t("files.too-large"));
  const bytes = [...new Uint8Array(await file.arrayBuffer())];
  return await request({ family, text: "", bytes }, { kind: "decode" });
}

/** What the engine assumed, as a sentence. @param {string} note */
export const asNote = (note) => t("files.note", { note });

/**
 * Hands on each file that is dropped on a dialog or pasted into it, until it closes.
 * @param {HTMLElement} dialog
 * @param {(file: File) => unknown} onFile
 * @param {(text: string) => unknown} [onText] Takes a text that is not meant for one of the dialog's fields.
 */
export function listenForFiles(dialog, onFile, onText) {
  /** @type {(event: Event, transfer: DataTransfer | null) => void} */
  const receive = (event, transfer) => {
    const text = transfer?.getData("text/plain");
    // A spreadsheet's cells are copied with a picture of them, and a file with its name.
    const file = text?.includes("\t") ? undefined : transfer?.files[0];
    const isForField = event.target instanceof Element && event.target.matches("input, textarea");
    if (file) onFile(file);
    else if (text && !isForField) onText?.(text);
    // Left to the browser, a link that is dropped would lead away from the page.
    if (file || !isForField) event.preventDefault();
  };
  const closing = new AbortController();
  dialog.addEventListener("dragover", (event) => event.preventDefault());
  dialog.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  // A paste goes to the body when the control that had the focus has been replaced.
  document.addEventListener("paste", (event) => receive(event, event.clipboardData), {
    signal: closing.signal,
  });
  dialog.addEventListener("close", () => closing.abort());
}

/**
 * The page's `--format` and other options for reading. They stay out of the way until a refusal names one of them.
 * @param {{ error: string, readOptions: ReadOptions, setReadOptions(readOptions: ReadOptions): unknown }} draft
 * @param {string[]} formats
 * @param {Partial<Record<Option, string | string[]>>} [options] The family's own, each with an example or its choices.
 */
export function readOptionFields(draft, formats, options = {}) {
  const all = /** @type {[keyof ReadOptions, string | string[]][]} */ (
    Object.entries({ format: formats, ...options })
  );
  /** @param {keyof ReadOptions} name */
  const flagOf = (name) => name.replace("_", "-");
  const isWanted = () =>
    all.some(([name]) => draft.error.includes(`--${flagOf(name)}`) || draft.readOptions[name]);
  /** @param {[keyof ReadOptions, string | string[]]} option */
  const control = ([name, values]) => {
    const value = () => draft.readOptions[name] ?? "";
    /** @param {string} text */
    const setOption = (text) =>
      draft.setReadOptions({ ...draft.readOptions, [name]: text.trim() || undefined });
    if (Array.isArray(values)) {
      const choices = values.map((choice) => /** @type {[string, string]} */ ([choice, choice]));
      return select([["", t("files.any-form")], ...choices], value, setOption);
    }
    /** @type {HTMLInputElement} */
    const input = h("input", {
      type: "text",
      spellcheck: "false",
      autocapitalize: "off",
      placeholder: values,
      value,
      onchange: () => setOption(input.value),
    });
    return input;
  };
  return h(
    "div",
    { class: "form", hidden: () => !isWanted() },
    all.map((option) => field(t(`files.${flagOf(option[0])}`), control(option))),
  );
}
