// Sheets to print: the solution move by move, and homework with its answers.

import { randomSeed } from "../engine/client.js";
import { h, refresh } from "../shell/dom.js";
import { download } from "../shell/download.js";
import { markAnswerSeen } from "../shell/help.js";
import { errorMessage, isAbort, runJob } from "../shell/jobs.js";
import { t } from "../shell/language.js";
import { describeProgress } from "../shell/reports.js";
import { state } from "../shell/store.js";
import { button, field, openDialog, select } from "./controls.js";

/** @import { Command, Recipe } from "../engine/types.js" */
/** @import { Session } from "../shell/types.js" */

/** @param {Session} session */
export function openPrint({ game, family, inspection }) {
  let outcome = "";
  let isWorking = false;
  /** @type {(name: string, command: Extract<Command, { kind: "sheet" | "homework" }>) => Promise<void>} */
  const save = async (name, command) => {
    isWorking = true;
    try {
      const page = await runJob("solve", game.puzzle, command);
      download(`huarong-${name}.html`, new Blob([page], { type: "text/html;charset=utf-8" }));
      outcome = t("print.saved");
    } catch (error) {
      outcome = isAbort(error) ? "" : errorMessage(error);
    }
    isWorking = false;
    refresh();
  };
  const saveSolution = () => {
    markAnswerSeen();
    save("solution", { kind: "sheet" });
  };
  const levels = family.homeworkLevels?.(inspection) ?? [];
  let level = "0";
  const count = h("input", { type: "number", min: 1, max: 200, value: 6, required: true });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const recipe = { ...levels[Number(level)].recipe, seed: randomSeed() };
    save("homework", { kind: "homework", recipe, count: count.valueAsNumber });
  };
  /** @param {string} chosen */
  const choose = (chosen) => {
    level = chosen;
  };
  const dialog = openDialog(t("print.title"), () => [
    button(t("print.solution"), saveSolution, { disabled: () => isWorking }),
    levels.length > 0 &&
      h(
        "form",
        { class: "stack", onsubmit },
        h(
          "div",
          { class: "row entry" },
          field(t("print.count"), count),
          field(
            t("print.level"),
            select(
              levels.map(({ label }, index) => [String(index), label]),
              () => level,
              choose,
            ),
          ),
        ),
        h("button", { type: "submit", disabled: () => isWorking }, t("print.homework")),
      ),
    h("p", { role: "status" }, () => (isWorking ? describeProgress(state.job?.progress ?? null) : outcome)),
  ]);
  dialog.addEventListener("close", () => isWorking && state.job?.cancel());
}

/**
 * Homework at each of these distances from the goal.
 * @param {number[]} distances
 * @param {Partial<Recipe>} [rest] What else the puzzles should be like.
 */
export const levelsByDistance = (distances, rest) =>
  distances.map((distance) => ({
    label: t("print.distance", { count: distance }),
    recipe: { ...rest, distance },
  }));
