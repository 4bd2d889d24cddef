// The Lab: the puzzle on the table, studied rather than played.

import engineMessages from "../../locales/lab.json.js";
import messages from "../../locales/page-lab.json.js";
import { h, region } from "../shell/dom.js";
import { families } from "../shell/families.js";
import { addMessages, t } from "../shell/language.js";
import { openEditor, openGame, openNewGame, startGame } from "../shell/session.js";
import { button, segmented } from "../views/controls.js";
import { auditTab, compareTab, reportTab } from "./document-tabs.js";
import { exerciseTab } from "./exercise.js";
import { methodForm } from "./method-form.js";
import { attach, change } from "./runner.js";
import { searchTab } from "./search-tab.js";
import { lab, result } from "./state.js";
import { labStatus } from "./status.js";

/** @import { Session } from "../shell/types.js" */
/** @import { Tab } from "./state.js" */

addMessages({ ...engineMessages, ...messages });

/** @type {Record<Tab, (session: Session) => HTMLElement>} */
const TABS = {
  search: (session) =>
    region(
      () => result("study"),
      (study) => searchTab(session, study),
    ),
  exercise: exerciseTab,
  compare: compareTab,
  audit: auditTab,
  report: reportTab,
};

/** @param {Session} session A family with no textbook puzzle of its own offers another's. */
function textbookButton({ family }) {
  const textbook = [family, ...families()].find(({ lab }) => lab.textbook)?.lab.textbook;
  if (!textbook) return null;
  const load = () => {
    openGame(textbook.game);
    startGame(textbook);
  };
  return button(t("labview.textbook"), load, { title: textbook.title });
}

/**
 * @param {Session} session
 * @param {HTMLElement | null} modes The way back to Manual and Machine, for a puzzle that can be played.
 * @param {HTMLElement} ends The start and the goal.
 */
export function labView(session, modes, ends) {
  attach(session);
  const tabs = /** @type {Tab[]} */ (Object.keys(TABS)).filter(
    (tab) => tab !== "audit" || session.family.lab.canAudit,
  );
  return [
    h(
      "div",
      { class: "setup" },
      h(
        "div",
        { class: "setup-actions" },
        modes,
        button(t(modes ? "action.new" : "labview.choose"), openNewGame),
        modes ? textbookButton(session) : button(t("labview.edit"), () => openEditor("start")),
      ),
      ends,
      methodForm(session),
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
      labStatus(session),
    ),
    region(
      () => lab.tab,
      (tab) => TABS[tab](session),
    ),
  ];
}
