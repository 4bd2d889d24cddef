// Files for an editor: dropped, pasted or chosen, and what a person may have to say about their form.

import { h } from "../shell/dom.js";
import { ask } from "../shell/engine.js";
import { t } from "../shell/language.js";
import { field, select } from "./controls.js";

/** @import { Source } from "../engine/types.js" */
/** @typedef {"legend" | "columns" | "no_edge" | "labels"} Option One of the command line's, with a text for its value. */
/** @typedef {{ format?: string } & Partial<Record<Option, string>>} Said What a person has said about a text. */

/** A request may be 4 MB, and a byte takes up to four characters in it. */
const MOST_BYTES = 1_000_000;

/** A file's text, decoded by the engine as the command line would. @type {(file: File, family: Source["family"]) => Promise<string>} */
export async function textOf(file, family) {
  if (file.size > MOST_BYTES) throw new Error(t("files.too-large"));
  const bytes = [...new Uint8Array(await file.arrayBuffer())];
  return await ask({ family, text: "", bytes }, { kind: "decode" });
}

/** What the engine assumed, as a sentence. @param {string} note */
export const asNote = (note) => t("files.note", { note });

/**
 * Hands on each file that is dropped on a dialog or pasted into it, until it closes.
 * @param {HTMLElement} dialog
 * @param {(file: File) => unknown} take
 * @param {(text: string) => unknown} type Takes a text that is not meant for one of the dialog's fields.
 */
export function takeFiles(dialog, take, type) {
  /** @type {(event: Event, transfer: DataTransfer | null) => void} */
  const receive = (event, transfer) => {
    const text = transfer?.getData("text/plain");
    // A spreadsheet's cells are copied with a picture of them, and a file with its name.
    const file = text?.includes("\t") ? undefined : transfer?.files[0];
    const isForField = event.target instanceof Element && event.target.matches("input, textarea");
    if (file) take(file);
    else if (text && !isForField) type(text);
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
 * @param {{ fault: string, said: Said, say(said: Said): unknown }} draft
 * @param {string[]} formats
 * @param {Partial<Record<Option, string | string[]>>} [options] The family's own, each with an example or its choices.
 */
export function formFields(draft, formats, options = {}) {
  const all = /** @type {[keyof Said, string | string[]][]} */ (
    Object.entries({ format: formats, ...options })
  );
  /** @param {keyof Said} name */
  const flagOf = (name) => name.replace("_", "-");
  const isWanted = () => all.some(([name]) => draft.fault.includes(`--${flagOf(name)}`) || draft.said[name]);
  /** @param {[keyof Said, string | string[]]} option */
  const control = ([name, values]) => {
    const value = () => draft.said[name] ?? "";
    /** @param {string} text */
    const say = (text) => draft.say({ ...draft.said, [name]: text.trim() || undefined });
    if (Array.isArray(values)) {
      const choices = values.map((choice) => /** @type {[string, string]} */ ([choice, choice]));
      return select([["", t("files.any-form")], ...choices], value, say);
    }
    /** @type {HTMLInputElement} */
    const input = h("input", {
      type: "text",
      spellcheck: "false",
      autocapitalize: "off",
      placeholder: values,
      value,
      onchange: () => say(input.value),
    });
    return input;
  };
  return h(
    "div",
    { class: "form", hidden: () => !isWanted() },
    all.map((option) => field(t(`files.${flagOf(option[0])}`), control(option))),
  );
}
