// In an exercise, the g, h and f of each child of the node just taken.

import { h, refresh, scrolledTo } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { update } from "../shell/store.js";
import { button } from "../views/controls.js";
import { formatCost } from "./node-card.js";
import { isInformed, lab } from "./state.js";

/** @import { ExerciseNode } from "../engine/types.js" */
/** @import { Picture } from "./exercise.js" */
/** @typedef {"g" | "h" | "f"} Value */

/** A value is shown to two decimals, so a sum of two such may be out by this. */
const TOLERANCE = 0.0101;

/** @type {(text: string, value: number | null) => boolean} A null value is infinite. */
function isRight(text, value) {
  const typed = text.normalize("NFKC").trim().replace(",", ".");
  return value === null
    ? ["inf", "∞"].includes(typed)
    : typed !== "" && Math.abs(Number(typed) - value) < TOLERANCE;
}

/** @type {(value: Value, child: ExerciseNode, parent: ExerciseNode) => string} */
function advice(value, { name }, parent) {
  const sum = lab.weight === 1 ? "g + h" : `g + ${lab.weight}·h`;
  const formula = lab.algorithm === "greedy" ? "h" : sum;
  return t(`exercise.wrong-${value}`, { name, parent: parent.name, g: formatCost(parent.g), formula });
}

/** @type {(parent: ExerciseNode, children: ExerciseNode[], picture: Picture, offersInfinity: boolean) => HTMLElement} */
export function valuesForm(parent, children, picture, offersInfinity) {
  /** @type {Value[]} */
  const valueNames = isInformed() ? ["g", "h", "f"] : ["g"];
  const boxes = children.flatMap((child) =>
    valueNames.map((value) => {
      const input = h("input", {
        inputmode: "decimal",
        autocomplete: "off",
        "aria-label": `${value} ${child.name}`,
      });
      return { child, value, input };
    }),
  );
  let feedback = "";
  /** @param {number} mistakes */
  const finish = (mistakes) => {
    Object.assign(lab, { owesValues: false, slips: lab.slips + mistakes });
    update();
  };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const wrong = boxes.filter(({ child, value, input }) => !isRight(input.value, child[value]));
    if (wrong.length === 0) return finish(0);
    for (const box of boxes) box.input.setAttribute("aria-invalid", String(wrong.includes(box)));
    const [{ child, value, input }] = wrong;
    const isBlank = input.value.trim() === "";
    feedback = isBlank ? t("exercise.fill-in") : advice(value, child, parent);
    lab.slips += Number(!isBlank);
    input.select();
    refresh();
    scrolledTo(warning);
  };
  const warning = h("p", { class: "warning", role: "alert", hidden: () => feedback === "" }, () => feedback);
  /** A phone's keypad for numbers has no such key. @param {(typeof boxes)[number]} box */
  const infinityButton = ({ child, value, input }) =>
    button("∞", () => Object.assign(input, { value: "∞" }), {
      "aria-label": `${value} ${child.name} = ∞`,
      tabindex: -1,
    });
  /** @param {ExerciseNode} child */
  const card = (child) =>
    h(
      "div",
      { class: "exercise-card" },
      h("b", {}, child.name),
      picture(child),
      boxes
        .filter((box) => box.child === child)
        .map((box) =>
          h(
            "div",
            { class: "value-box" },
            `${box.value} =`,
            box.input,
            offersInfinity && box.value !== "g" && infinityButton(box),
          ),
        ),
    );
  return h(
    "form",
    { class: "stack", onsubmit },
    h("p", { class: "task" }, t("exercise.values", { name: parent.name, g: formatCost(parent.g) })),
    h("div", { class: "cards" }, children.map(card)),
    warning,
    h(
      "div",
      { class: "row" },
      h("button", { type: "submit", class: "primary" }, t("exercise.check")),
      button(t("exercise.show"), () => finish(1)),
    ),
  );
}
