// Files for an editor: dropped, pasted or chosen, and what a person may have to say about their form.

import { h } from "../shell/dom.js";
import { ask } from "../shell/engine.js";
import { t } from "../shell/language.js";
import { field, select } from "./controls.js";

/** @import { Source } from "../engine/types.js" */
/** @typedef {{ format?: string, legend?: string }} Said What a person has said about a text. */

/** A request may be 4 MB, and a byte takes up to four characters in it. */
const MOST_BYTES = 1_000_000;

/** A file's text, decoded by the engine as the command line would. @type {(file: File, family: Source["family"]) => Promise<string>} */
export async function textOf(file, family) {
  if (file.size > MOST_BYTES) throw new Error(t("files.too-large"));
  const bytes = [...new Uint8Array(await file.arrayBuffer())];
  return await ask({ family, text: "", bytes }, { kind: "decode" });
}

/** Hands on each file that is dropped on a dialog or pasted into it. @type {(dialog: HTMLElement, take: (file: File) => unknown) => void} */
export function takeFiles(dialog, take) {
  /** @type {(event: Event, transfer: DataTransfer | null) => void} */
  const receive = (event, transfer) => {
    // A spreadsheet puts a picture of its cells on the clipboard beside their text.
    const isText =
      event.type === "paste" &&
      transfer?.types.includes("text/plain") &&
      transfer.types.includes("text/html");
    if (!transfer?.files.length || isText) return;
    event.preventDefault();
    take(transfer.files[0]);
  };
  dialog.addEventListener("dragover", (event) => event.preventDefault());
  dialog.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  dialog.addEventListener("paste", (event) => receive(event, event.clipboardData));
}

/**
 * The page's `--format` and `--legend`. They stay out of the way until a refusal names one of them.
 * @param {{ fault: string, said: Said, say(said: Said): unknown }} draft
 * @param {string[]} formats
 * @param {string} [exampleLegend] Left out where the family has no legend.
 */
export function formFields(draft, formats, exampleLegend) {
  const isWanted = () =>
    /--(format|legend)/.test(draft.fault) || Boolean(draft.said.format || draft.said.legend);
  /** @type {[string, string][]} */
  const choices = [
    ["", t("files.any-form")],
    ...formats.map((name) => /** @type {[string, string]} */ ([name, name])),
  ];
  const format = select(
    choices,
    () => draft.said.format ?? "",
    (name) => draft.say({ ...draft.said, format: name || undefined }),
  );
  /** @type {HTMLInputElement} */
  const legend = h("input", {
    type: "text",
    spellcheck: "false",
    autocapitalize: "off",
    placeholder: exampleLegend,
    value: () => draft.said.legend ?? "",
    onchange: () => draft.say({ ...draft.said, legend: legend.value.trim() || undefined }),
  });
  return h(
    "div",
    { class: "form", hidden: () => !isWanted() },
    field(t("files.format"), format),
    exampleLegend !== undefined && field(t("files.legend"), legend),
  );
}
