// The algorithm, with the lines that this step runs highlighted.

import { h, onChange } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { lab } from "./state.js";

/** @import { Study } from "../engine/types.js" */
/** @import { Replay } from "./replay.js" */

/** @type {(lines: Study["pseudocode"], replay: Replay) => HTMLElement} */
export function pseudocodePane(lines, replay) {
  /** @param {string} wanted */
  const hasRun = (wanted) => replay.ran(lab).some(({ phase }) => phase === wanted);
  // Where a whole step goes by at once, its heart is the expansion.
  const current = () =>
    !lab.byLine && replay.isExpansion(lab.step) ? "expand" : replay.ran(lab).at(-1)?.phase;
  const items = lines.map(({ text, indent, phase }) =>
    h(
      "li",
      {
        "--indent": indent,
        "data-phase": phase,
        class: () => hasRun(phase) && "ran",
        "aria-current": () => (current() === phase ? "step" : null),
      },
      text,
    ),
  );
  const listing = h("ol", { tabindex: 0, "aria-label": t("labview.pseudocode") }, items);
  onChange(listing, current, (currentPhase) => {
    const item = items[lines.findIndex(({ phase }) => phase === currentPhase)];
    if (item) listing.scrollTop = item.offsetTop - (listing.clientHeight - item.offsetHeight) / 2;
  });
  return h(
    "section",
    { class: "pane code" },
    h("div", { class: "pane-head" }, h("h3", {}, t("labview.pseudocode"))),
    listing,
  );
}
