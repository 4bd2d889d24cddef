// Buttons, fields and dialogs.

import { h, refresh } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { icon } from "./icons.js";

/** @import { Attributes, Child } from "../shell/dom.js" */
/** @import { IconName } from "./icons.js" */

/**
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {Attributes & { icon?: IconName }} [options]
 */
export function button(label, onclick, { icon: name, ...attributes } = {}) {
  return h(
    "button",
    { type: "button", onclick: () => onclick(), ...attributes },
    name && icon(name),
    label && h("span", {}, label),
  );
}

/**
 * A button that shows only its icon.
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} [attributes]
 */
export const iconButton = (name, label, onclick, attributes) =>
  button(null, onclick, { icon: name, class: "bare", "aria-label": label, title: label, ...attributes });

/**
 * A row of buttons, one of which is pressed.
 * @template T
 * @param {string} label
 * @param {[T, string][]} options
 * @param {() => T} current
 * @param {(value: T) => unknown} choose
 */
export function segmented(label, options, current, choose) {
  /** @param {[T, string]} option */
  const segment = ([value, text]) => {
    const onclick = () => {
      choose(value);
      refresh();
    };
    return button(text, onclick, { "aria-pressed": () => current() === value });
  };
  return h("div", { class: "segmented", role: "group", "aria-label": label }, options.map(segment));
}

/**
 * A segmented choice with its label showing.
 * @type {typeof segmented}
 */
export const choiceField = (label, ...rest) =>
  h("div", { class: "field" }, h("span", {}, label), segmented(label, ...rest));

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

/**
 * @template {string} T
 * @param {[T, string][]} options
 * @param {() => T} current
 * @param {(value: T) => unknown} choose
 * @param {Attributes} [attributes]
 */
export function select(options, current, choose, attributes) {
  const onchange = () => choose(options[element.selectedIndex][0]);
  const items = options.map(([value, text]) => h("option", { value }, text));
  /** @type {HTMLSelectElement} */
  const element = h("select", { value: current, onchange, ...attributes }, items);
  return element;
}

/**
 * @param {string} label
 * @param {() => boolean} checked
 * @param {(checked: boolean) => unknown} change
 * @param {Attributes} [attributes]
 */
export function checkbox(label, checked, change, attributes) {
  /** @type {HTMLInputElement} */
  const box = h("input", { type: "checkbox", checked, onchange: () => change(box.checked), ...attributes });
  return h("label", { class: "check" }, box, label);
}

/**
 * A button that asks for a file.
 * @param {string} label
 * @param {(file: File) => unknown} onFile
 * @param {Attributes & { icon?: IconName, accept?: string, capture?: string }} [options] The last two are the input's.
 */
export function fileButton(label, onFile, { accept, capture, ...options } = {}) {
  /** @type {HTMLInputElement} */
  const input = h("input", { type: "file", hidden: true, accept, capture });
  input.addEventListener("change", () => {
    if (input.files?.[0]) onFile(input.files[0]);
    input.value = "";
  });
  return h(
    "span",
    {},
    button(label, () => input.click(), options),
    input,
  );
}

/**
 * A click on the backdrop closes a dialog. A drag that ends there does not, nor does the second half of the
 * double click that opened it.
 * @param {HTMLDialogElement} dialog
 */
function closeFromOutside(dialog) {
  /** @param {MouseEvent} event */
  const isOutside = ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    return target === dialog && (x < left || x > right || y < top || y > bottom);
  };
  let beganOutside = false;
  dialog.addEventListener("pointerdown", (event) => {
    beganOutside = isOutside(event);
  });
  dialog.addEventListener("click", (event) => {
    if (beganOutside && isOutside(event) && event.detail < 2) dialog.close();
  });
}

/**
 * Opens a modal dialog.
 * @param {string} title
 * @param {(close: () => void) => (HTMLElement | SVGElement | null | false)[]} build
 * @param {string} [kind] A class for its layout.
 */
export function openDialog(title, build, kind = "") {
  const dialog = h("dialog", {
    class: kind,
    "aria-label": title,
    onclose: () => dialog.remove(),
  });
  const close = () => dialog.close();
  const heading = h(
    "div",
    { class: "heading" },
    h("h2", {}, title),
    iconButton("close", t("action.close"), close),
  );
  dialog.append(heading, h("div", { class: "content" }, build(close)));
  dialog.classList.toggle("with-footer", dialog.querySelector(".footer") !== null);
  closeFromOutside(dialog);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
