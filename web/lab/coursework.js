// The report to hand in: which parts it has, and saving it for Word or as a page.

import { h } from "../shell/dom.js";
import { download } from "../shell/download.js";
import { runJob } from "../shell/jobs.js";
import { t } from "../shell/language.js";
import { button, checkbox } from "../views/controls.js";
import { showLabError } from "./experiments.js";
import { numberField } from "./form.js";
import { lab, method, QUESTIONS } from "./state.js";

/** @import { Section } from "../engine/types.js" */
/** @import { Table } from "../shell/types.js" */

/** @type {Section[]} */
const SECTIONS = [
  "problem",
  "comparison",
  "algorithm",
  "heuristics",
  "steps",
  "solution",
  "check",
  "findings",
  "conclusion",
];
const WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";

const chosen = new Set(SECTIONS);
chosen.delete("check");
/** @type {number | null} */
let steps = null;

/** @type {(table: Table, for_word: boolean) => Promise<void>} */
async function save({ game }, for_word) {
  lab.error = null;
  const paper = { runs: lab.runs, sections: [...chosen], steps, for_word };
  // Runs that are named say all but the conventions themselves.
  const common = lab.runs.length > 0 ? QUESTIONS.compare().method : method();
  const text = await runJob("solve", game.puzzle, { kind: "coursework", method: common, paper });
  if (!for_word)
    return download("huarong-report.html", new Blob([text], { type: "text/html;charset=utf-8" }));
  const bytes = Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));
  download("huarong-report.docx", new Blob([bytes], { type: WORD_TYPE }));
}

/** @param {Table} table */
export function courseworkControls(table) {
  /** @param {Section} section */
  const box = (section) =>
    checkbox(
      t(`labview.section-${section}`),
      () => chosen.has(section),
      (ticked) => (ticked ? chosen.add(section) : chosen.delete(section)),
    );
  /** @param {number | null} count */
  const setSteps = (count) => {
    steps = count;
  };
  return [
    button(t("labview.save-docx"), () => save(table, true).catch(showLabError), { class: "primary" }),
    button(t("labview.save-html"), () => save(table, false).catch(showLabError)),
    h("p", { class: "quiet" }, t("labview.about-coursework")),
    h(
      "details",
      {},
      h("summary", {}, t("labview.sections")),
      SECTIONS.map(box),
      numberField(t("labview.steps"), steps, setSteps, { min: 1, max: 2000, placeholder: "2–6" }),
    ),
  ];
}
