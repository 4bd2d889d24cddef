// The algorithm, with the lines that this step runs lit.

import { h } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { lab } from "./state.js";

/** @import { Study } from "../engine/types.js" */
/** @import { Replay } from "./replay.js" */

/** @type {(lines: Study["pseudocode"], replay: Replay) => HTMLElement} */
export function pseudocodePane(lines, replay) {
  const ran = () => {
    const phases = replay.phases(lab.step).slice(0, (lab.beat ?? Infinity) + 1);
    return replay.rounds.some(({ step }) => step === lab.step) ? ["round", ...phases] : phases;
  };
  // Where a whole step goes by at once, its heart is the expansion.
  const current = () => (!lab.byLine && replay.isExpansion(lab.step) ? "expand" : ran().at(-1));
  return h(
    "section",
    { class: "pane code" },
    h("div", { class: "pane-head" }, h("h3", {}, t("labview.pseudocode"))),
    h(
      "ol",
      { tabindex: 0, "aria-label": t("labview.pseudocode") },
      lines.map(({ text, indent, phase }) =>
        h(
          "li",
          {
            "--indent": indent,
            "data-phase": phase,
            class: () => ran().includes(phase) && "ran",
            "aria-current": () => (current() === phase ? "step" : null),
          },
          text,
        ),
      ),
    ),
  );
}
