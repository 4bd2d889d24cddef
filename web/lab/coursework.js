// The report to hand in: which parts it has, and saving it for Word or as a page.

import { EngineError } from "../engine/client.js";
import { h } from "../shell/dom.js";
import { download } from "../shell/download.js";
import { runJob } from "../shell/jobs.js";
import { t } from "../shell/language.js";
import { update } from "../shell/store.js";
import { button, checkbox } from "../views/controls.js";
import { numberField } from "./method-form.js";
import { saveInTurn } from "./runner.js";
import { COMMANDS, lab, method, SECTIONS } from "./state.js";

/** @import { Section } from "../engine/types.js" */
/** @import { Session } from "../shell/types.js" */

const WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";

/** @type {(session: Session, runs: string[], for_word: boolean) => Promise<string>} */
function write({ game, family }, runs, for_word) {
  const sample = (family.lab.canSample && lab.sample) || undefined;
  const paper = { runs, sections: lab.sections, steps: lab.reportSteps, sample, for_word };
  // Runs that are named say all but the conventions themselves.
  const common = runs.length > 0 ? COMMANDS.compare().method : method();
  return runJob("solve", game.puzzle, { kind: "coursework", method: common, paper });
}

/** @type {(session: Session, for_word: boolean) => Promise<void>} */
async function save(session, for_word) {
  lab.error = null;
  const text = await write(session, lab.runs, for_word).catch(async (error) => {
    if (!(error instanceof EngineError) || lab.runs.length === 0) throw error;
    const fallback = await write(session, [], for_word);
    update({ notice: () => t("labview.saved-usual") });
    return fallback;
  });
  if (!for_word)
    return download("huarong-report.html", new Blob([text], { type: "text/html;charset=utf-8" }));
  const bytes = Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));
  download("huarong-report.docx", new Blob([bytes], { type: WORD_TYPE }));
}

/** @param {Session} session */
export function courseworkControls(session) {
  /** @param {Section} section */
  const box = (section) =>
    checkbox(
      t(`labview.section-${section}`),
      () => lab.sections.includes(section),
      (ticked) => {
        lab.sections = SECTIONS.filter((each) => (each === section ? ticked : lab.sections.includes(each)));
        update();
      },
    );
  /** @param {number | null} count */
  const setSteps = (count) => {
    lab.reportSteps = count;
    update();
  };
  return [
    button(t("labview.save-docx"), () => saveInTurn(() => save(session, true)), { class: "primary" }),
    button(t("labview.save-html"), () => saveInTurn(() => save(session, false))),
    h("p", { class: "muted" }, t("labview.about-coursework")),
    h(
      "details",
      {},
      h("summary", {}, t("labview.sections")),
      SECTIONS.map(box),
      numberField(t("labview.steps"), lab.reportSteps, setSteps, { min: 1, max: 2000, placeholder: "2–6" }),
    ),
  ];
}
