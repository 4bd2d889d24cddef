// What to search with, and the conventions that decide the counts.

import { h, region } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { button, checkbox, field, openDialog, select } from "../views/controls.js";
import { algorithmsOf, canSearchTree, hasPlainOpen, parametersOf } from "./algorithms.js";
import { conventions, defaultConventions } from "./conventions.js";
import { change, changeConventions } from "./runner.js";
import { isInformed, isTreeSearch, isWeighted, lab } from "./state.js";

/** @import { Attributes } from "../shell/dom.js" */
/** @import { FamilyConvention } from "../shell/family.js" */
/** @import { Parameter, Session } from "../shell/types.js" */

const FORMULA = "formula";

/** @type {Record<Parameter, Attributes>} An empty box stands for the engine's default, which it shows. */
const PARAMETER_BOXES = {
  width: { min: 1, max: 1e9, placeholder: "10" },
  sideways: { min: 0, max: 1e9, placeholder: "0" },
  restarts: { min: 0, max: 1e9, placeholder: "0" },
  temperature: { min: 0, max: 1e9, step: "any" },
  cooling: { min: 0, max: 1, step: "any", placeholder: "0.9999" },
  seed: { min: 0, max: 1e15, placeholder: "1" },
};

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
  // A comparison has other searches besides the one that is chosen.
  const hasOpenOrder = lab.tab === "compare" || hasPlainOpen(lab.algorithm);
  const reset = () => {
    change({ treeSearch: false });
    changeConventions(defaultConventions());
  };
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
    hasOpenOrder &&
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
    hasOpenOrder &&
      checkbox(
        t("labview.reopen"),
        () => conventions().reopen,
        (reopen) => changeConventions({ reopen }),
        { disabled: () => isTreeSearch() && lab.tab !== "compare" },
      ),
    canSearchTree(lab.algorithm) &&
      checkbox(
        t("labview.tree-search"),
        () => lab.treeSearch,
        (treeSearch) => change({ treeSearch }),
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
      button(t("labview.usual"), reset),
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
  return changed.length + Number(lab.depth !== null) + Number(isTreeSearch());
}

/** @param {Parameter} name */
function parameterField(name) {
  /** @param {number | null} value */
  const set = (value) => {
    const { [name]: _, ...others } = lab.parameters;
    change({ parameters: value === null ? others : { ...others, [name]: value } });
  };
  const attributes = { placeholder: t("labview.automatic"), ...PARAMETER_BOXES[name] };
  return numberField(t(`labview.${name}`), lab.parameters[name] ?? null, set, attributes);
}

/** The numbers that the chosen search takes, and no others. */
function numberFields() {
  const fields = parametersOf(lab.algorithm).map(parameterField);
  if (isWeighted()) {
    /** @param {number | null} weight */
    const set = (weight) => change({ weight: weight ?? 1 });
    fields.unshift(numberField(t("labview.weight"), lab.weight, set, { min: 0, max: 1000, step: "any" }));
  }
  return fields.length > 0 && h("div", { class: "numbers" }, fields);
}

/** @param {Session} session */
export function methodForm(session) {
  const algorithms = algorithmsOf(session.family);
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
    region(() => lab.algorithm, numberFields),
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
