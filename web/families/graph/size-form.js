// The numbers of a classic problem, such as how many missionaries there are.

import { h } from "../../shell/dom.js";
import { errorMessage, showError } from "../../shell/jobs.js";
import { t } from "../../shell/language.js";
import { startGame } from "../../shell/session.js";
import { field } from "../../views/controls.js";
import { inspect, setupFromText } from "./engine.js";

/** @import { Level } from "../../engine/types.js" */

/** @type {(level: Level, close: () => void) => HTMLElement} */
export function sizeForm({ id, start, size }, close) {
  const boxes = (size ?? "")
    .split(",")
    .map((value) => h("input", { type: "number", value, min: 0, required: true }));
  const objection = h("p", { class: "warning", role: "alert", hidden: true });

  /** A size that is refused leaves the dialog open, with the reason. @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const text = `${start}:${boxes.map(({ value }) => Number(value)).join(",")}`;
    try {
      await inspect(text, {});
    } catch (error) {
      Object.assign(objection, { textContent: errorMessage(error), hidden: false });
      return;
    }
    close();
    startGame(setupFromText(text)).catch(showError);
  }

  return h(
    "form",
    { "aria-label": t(`graph.title-${id}`), onsubmit },
    boxes.map((box, index) => field(t(`graph.size-${id}-${index + 1}`), box)),
    h("button", { type: "submit" }, t("graph.use-size")),
    objection,
  );
}
