// What to search with, and the conventions that decide the counts.

import { h } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { canBeWatched } from "../shell/machine.js";
import { button, checkbox, field, openDialog, select } from "../views/controls.js";
import { conventions, defaultConventions } from "./conventions.js";
import { change, changeConventions } from "./runner.js";
import { isInformed, isWeighted, lab } from "./state.js";

/** @import { Attributes } from "../shell/dom.js" */
/** @import { FamilyConvention } from "../shell/family.js" */
/** @import { Session } from "../shell/types.js" */

const FORMULA = "formula";

/** @type {(letters: string) => string[]} */
const orders = (letters) =>
  letters
    ? [...letters].flatMap((first) => orders(letters.replace(first, "")).map((rest) => first + rest))
    : [""];

/**
 * @param {string} label
 * @param {number | null} value
 * @param {(value: number | null) => void} onValue Given null for an empty box.
 * @param {Attributes} attributes
 */
export function numberField(label, value, onValue, attributes) {
  /** @type {HTMLInputElement} */
  const input = h("input", {
    type: "number",
    value: value ?? "",
    onchange: () => input.reportValidity() && onValue(input.value === "" ? null : input.valueAsNumber),
    ...attributes,
  });
  return field(label, input);
}

/** @param {FamilyConvention} convention */
const conventionCheckbox = ({ name, label }) =>
  checkbox(
    label(),
    () => conventions()[name] === true,
    (ticked) => changeConventions({ [name]: ticked }),
  );

/** @param {Session} session */
function openConventions({ family }) {
  const limit = { placeholder: t("machine.no-limit"), max: 1e9 };
  openDialog(t("labview.conventions"), (close) => [
    h("p", { class: "muted" }, t("labview.about-conventions")),
    !family.lab.hasOwnOrder &&
      field(
        t("labview.order"),
        select(
          orders(defaultConventions().order).map((order) => [
            order,
            [...order].map((direction) => t(`way.${direction}`)).join(" → "),
          ]),
          () => conventions().order,
          (order) => changeConventions({ order }),
        ),
      ),
    field(
      t("labview.ties"),
      select(
        [
          ["deep", t("labview.ties-deep")],
          ["fifo", t("labview.ties-fifo")],
          ["lifo", t("labview.ties-lifo")],
          ["name", t("labview.ties-name")],
        ],
        () => conventions().ties,
        (ties) => changeConventions({ ties }),
      ),
    ),
    field(
      t("labview.goal-test"),
      select(
        [
          ["expand", t("labview.goal-test-expand")],
          ["generate", t("labview.goal-test-generate")],
        ],
        () => conventions().goal_test,
        (goal_test) => changeConventions({ goal_test }),
      ),
    ),
    checkbox(
      t("labview.reopen"),
      () => conventions().reopen,
      (reopen) => changeConventions({ reopen }),
    ),
    ...(family.lab.conventions ?? []).map(conventionCheckbox),
    h(
      "div",
      { class: "row entry" },
      numberField(t("machine.depth"), lab.depth, (depth) => change({ depth }), { ...limit, min: 0 }),
      numberField(t("labview.most-nodes"), lab.nodes, (nodes) => change({ nodes }), { ...limit, min: 1 }),
      numberField(t("labview.recorded"), lab.recorded, (count) => change({ recorded: count ?? 1 }), {
        min: 1,
        max: 200_000,
        required: true,
      }),
    ),
    h(
      "div",
      { class: "row end-aligned" },
      button(t("labview.usual"), () => changeConventions(defaultConventions())),
      button(t("labview.done"), close, { class: "primary" }),
    ),
  ]);
}

/** @param {Session} session */
function heuristicFields({ family, inspection }) {
  const names = family.heuristics(inspection);
  /** @type {[string, string][]} */
  const options = names.map((name, index) => [index ? name : "", t(`heuristic.${name}`)]);
  let isFormula = lab.heuristic !== "" && !names.includes(lab.heuristic);
  const disabled = () => !isInformed() && lab.tab !== "audit";
  /** @type {HTMLInputElement} */
  const formula = h("input", {
    value: isFormula ? lab.heuristic : "",
    placeholder: family.lab.formula ?? `2 * ${names[0]}`,
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
    onchange: () => change({ heuristic: formula.value.trim() }),
  });
  /** @param {string} choice */
  const choose = (choice) => {
    isFormula = choice === FORMULA;
    if (!isFormula) return change({ heuristic: choice });
    formula.value ||= formula.placeholder;
    change({ heuristic: formula.value });
    formula.select();
  };
  return [
    field(
      t("machine.heuristic"),
      select([...options, [FORMULA, t("labview.own")]], () => (isFormula ? FORMULA : lab.heuristic), choose, {
        disabled,
      }),
    ),
    h(
      "div",
      { class: "formula", hidden: () => !isFormula || disabled() },
      field(t("labview.formula"), formula),
    ),
  ];
}

/** How many of the settings in the dialog would change the usual counts. */
function countNonDefault() {
  const defaults = defaultConventions();
  const changed = Object.entries(conventions()).filter(
    ([name, value]) => value !== Reflect.get(defaults, name),
  );
  return changed.length + Number(lab.depth !== null);
}

/** @param {Session} session */
export function methodForm(session) {
  const algorithms = session.family.algorithms.filter(canBeWatched);
  const weightField = numberField(
    t("labview.weight"),
    lab.weight,
    (weight) => change({ weight: weight ?? 1 }),
    {
      min: 0,
      max: 1000,
      step: "any",
      disabled: () => !isWeighted(),
    },
  );
  weightField.classList.add("weight");
  return h(
    "div",
    { class: "method" },
    field(
      t("machine.algorithm"),
      select(
        algorithms.map((name) => [name, t(`algorithm.${name}`)]),
        () => lab.algorithm,
        (algorithm) => change({ algorithm }),
      ),
    ),
    heuristicFields(session),
    weightField,
    button(
      [
        t("labview.conventions"),
        h("span", { class: "count", hidden: () => countNonDefault() === 0 }, countNonDefault),
      ],
      () => openConventions(session),
      { icon: "settings" },
    ),
  );
}
