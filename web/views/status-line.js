// The line that says what is going on, with a bar and a Cancel button while a job runs.

import { h, region } from "../shell/dom.js";
import { cancelJob } from "../shell/jobs.js";
import { t } from "../shell/language.js";
import { state } from "../shell/store.js";
import { button } from "./controls.js";

/** The bar is full where the job's size is not known. */
function fractionDone() {
  const progress = state.job?.progress;
  return progress?.total ? progress.done / progress.total : 1;
}

/**
 * @param {() => string} text
 * @param {() => "busy" | "error" | null} tone
 * @param {HTMLElement} action What can be done about it.
 */
export function statusLine(text, tone, action) {
  return h(
    "div",
    { class: "status", "data-tone": tone, "--share": fractionDone },
    // Progress changes ten times a second, which is too much to read aloud.
    h("p", { role: "status", "aria-busy": () => Boolean(state.job?.progress) }, text),
    region(
      () => state.job !== null,
      () => button(t("action.cancel"), cancelJob),
    ),
    action,
  );
}
