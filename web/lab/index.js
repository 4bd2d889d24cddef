// The Lab: the puzzle on the table, studied rather than played.

import engineWords from "../../locales/lab.json.js";
import words from "../../locales/page-lab.json.js";
import { h, region } from "../shell/dom.js";
import { families } from "../shell/families.js";
import { addWords, t } from "../shell/language.js";
import { begin, openEditor, openGame, openNewGame } from "../shell/session.js";
import { button, segmented } from "../views/controls.js";
import { auditTab, compareTab, reportTab } from "./document-tabs.js";
import { exerciseTab } from "./exercise.js";
import { methodForm } from "./method-form.js";
import { attach, change } from "./runner.js";
import { searchTab } from "./search-tab.js";
import { lab, result } from "./state.js";
import { labStatus } from "./status.js";

/** @import { Table } from "../shell/types.js" */
/** @import { Tab } from "./state.js" */

addWords({ ...engineWords, ...words });

/** @type {Record<Tab, (table: Table) => HTMLElement>} */
const TABS = {
  search: (table) =>
    region(
      () => result("study"),
      (study) => searchTab(table, study),
    ),
  exercise: exerciseTab,
  compare: compareTab,
  audit: auditTab,
  report: reportTab,
};

/** @param {Table} table A family with no textbook puzzle of its own offers another's. */
function textbookButton({ family }) {
  const textbook = [family, ...families()].find(({ lab }) => lab.textbook)?.lab.textbook;
  if (!textbook) return null;
  const load = () => {
    openGame(textbook.game);
    begin(textbook);
  };
  return button(t("labview.textbook"), load, { title: textbook.title });
}

/**
 * @param {Table} table
 * @param {HTMLElement | null} modes The way back to Manual and Machine, for a puzzle that can be played.
 * @param {HTMLElement} ends The start and the goal.
 */
export function labView(table, modes, ends) {
  attach(table);
  const tabs = /** @type {Tab[]} */ (Object.keys(TABS)).filter(
    (tab) => tab !== "audit" || table.family.lab.canAudit,
  );
  return [
    h(
      "div",
      { class: "set-up" },
      h(
        "div",
        { class: "ways" },
        modes,
        button(t(modes ? "action.new" : "labview.choose"), openNewGame),
        modes ? textbookButton(table) : button(t("labview.edit"), () => openEditor("start")),
      ),
      ends,
      methodForm(table),
    ),
    h(
      "div",
      { class: "tab-bar" },
      segmented(
        t("mode.lab"),
        tabs.map((tab) => [tab, t(`labview.tab-${tab}`)]),
        () => lab.tab,
        (tab) => change({ tab }),
      ),
      labStatus(table),
    ),
    region(
      () => lab.tab,
      (tab) => TABS[tab](table),
    ),
  ];
}
