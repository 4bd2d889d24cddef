// The fields of the node or the edge that is selected.

import { h, region } from "../../shell/dom.js";
import { t } from "../../shell/language.js";
import { button, checkbox, field } from "../../views/controls.js";
import { makeStart, removeNode } from "./edits.js";

/** @import { GraphDrawing } from "../../engine/types.js" */
/** @import { Draft } from "./draft.js" */

/**
 * @param {string} label
 * @param {string | number} value
 * @param {(text: string) => string} validate Empty for a text that will do.
 * @param {(text: string) => void} onValue
 * @param {boolean} [takesFocus]
 */
function textField(label, value, validate, onValue, takesFocus) {
  const onchange = () => {
    if (input.reportValidity()) onValue(input.value.trim());
  };
  /** @type {HTMLInputElement} */
  const input = h("input", { value, onchange, autocomplete: "off", onfocus: () => input.select() });
  input.addEventListener("input", () => input.setCustomValidity(validate(input.value.trim())));
  // The press that made the field would otherwise take the focus back.
  if (takesFocus) setTimeout(() => input.focus());
  return field(label, input);
}

/** Says why a field's value was refused, and gives whether one was. It must be mended before the selection changes. */
export function reportRefusedField() {
  /** @type {HTMLInputElement | null} */
  const refused = document.querySelector(".graph-fields input:invalid");
  if (refused) setTimeout(() => refused.reportValidity());
  return refused !== null;
}

/** @param {string} text */
const isCost = (text) => text !== "" && Number.isFinite(Number(text)) && Number(text) >= 0;

/** @type {(draft: Draft, change: (drawing: GraphDrawing) => unknown) => HTMLElement} */
const removeButton = (draft, change) =>
  button(t("graph.remove"), () => {
    draft.selected = null;
    draft.draw(change);
  });

/** @type {(draft: Draft, drawing: GraphDrawing, index: number) => HTMLElement[]} */
function nodeFields(draft, { nodes }, index) {
  const node = nodes[index];
  /** @param {Partial<typeof node>} changes */
  const change = (changes) => draft.draw(() => Object.assign(node, changes));
  /** @param {string} name */
  const isFree = (name) =>
    name !== "" && !name.includes('"') && nodes.every((other) => other === node || other.name !== name);
  /** @param {string} text */
  const isEstimate = (text) => ["", "inf", "∞"].includes(text) || isCost(text);
  return [
    textField(
      t("graph.name"),
      node.name,
      (name) => (isFree(name) ? "" : t("graph.name-taken")),
      (name) => change({ name }),
    ),
    textField(
      "h",
      node.h,
      (text) => (isEstimate(text) ? "" : t("graph.not-a-cost")),
      (text) => change({ h: text }),
    ),
    checkbox(
      t("board.start"),
      () => node.is_start,
      (is_start) => (is_start ? draft.draw((drawing) => makeStart(drawing, index)) : change({ is_start })),
    ),
    checkbox(
      t("board.goal"),
      () => node.is_goal,
      (is_goal) => change({ is_goal }),
    ),
    removeButton(draft, (drawing) => removeNode(drawing, index)),
  ];
}

/** @type {(draft: Draft, drawing: GraphDrawing, index: number) => HTMLElement[]} */
function edgeFields(draft, { edges }, index) {
  const edge = edges[index];
  /** @param {Partial<typeof edge>} changes */
  const change = (changes) => draft.draw(() => Object.assign(edge, changes));
  return [
    textField(
      t("graph.cost"),
      edge.cost,
      (text) => (isCost(text) ? "" : t("graph.not-a-cost")),
      (text) => change({ cost: Number(text) }),
      draft.selected !== null && "isNew" in draft.selected,
    ),
    checkbox(
      t("graph.one-way"),
      () => edge.is_one_way,
      (is_one_way) => change({ is_one_way }),
    ),
    button(t("graph.reverse"), () => change({ from: edge.to, to: edge.from }), {
      disabled: () => !edge.is_one_way,
    }),
    removeButton(draft, () => edges.splice(index, 1)),
  ];
}

/** @param {Draft} draft */
export function inspector(draft) {
  const fields = () => {
    const { drawing, selected } = draft;
    if (!drawing || !selected) return [];
    return "node" in selected
      ? nodeFields(draft, drawing, selected.node)
      : edgeFields(draft, drawing, selected.edge);
  };
  return h(
    "div",
    { class: "row entry graph-fields" },
    region(() => draft.selected, fields),
  );
}
