// Judges what a student's own program printed.

import { h, region, scrolledTo } from "../shell/dom.js";
import { runJob } from "../shell/jobs.js";
import { t } from "../shell/language.js";
import { update } from "../shell/store.js";
import { button, field } from "../views/controls.js";
import { documentView } from "./document-view.js";
import { showLabError } from "./runner.js";
import { lab, method } from "./state.js";

/** @import { Block } from "../engine/types.js" */
/** @import { Session } from "../shell/types.js" */

/** @param {Session} session */
export function gradingPane(session) {
  /** @type {{ request: string, findings: Block[] } | null} */
  let verdict = null;
  const command = () =>
    /** @type {const} */ ({ kind: "grade", method: method(), expansions: lab.expansions });
  const grade = async () => {
    lab.error = null;
    const sent = command();
    verdict = { request: JSON.stringify(sent), findings: await runJob("solve", session.game.puzzle, sent) };
    update();
  };
  const oninput = () => {
    lab.expansions = box.value;
    update();
  };
  /** @type {HTMLTextAreaElement} */
  const box = h("textarea", {
    rows: 4,
    value: lab.expansions,
    spellcheck: "false",
    autocapitalize: "off",
    oninput,
  });
  return h(
    "div",
    { class: "pane stack" },
    field(t("exercise.program"), box),
    h("p", { class: "muted" }, t("exercise.about-program")),
    button(t("exercise.grade"), () => grade().catch(showLabError), {
      disabled: () => lab.expansions.trim() === "",
    }),
    region(
      () => (verdict?.request === JSON.stringify(command()) ? verdict.findings : null),
      (findings) => scrolledTo(documentView(session, findings)),
    ),
  );
}
