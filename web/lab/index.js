// The Lab: the puzzle on the table, studied rather than played.

import engineMessages from "../../locales/lab.json.js";
import messages from "../../locales/page-lab.json.js";
import { h, region } from "../shell/dom.js";
import { families } from "../shell/families.js";
import { fingerprint } from "../shell/fingerprint.js";
import { addMessages, t } from "../shell/language.js";
import { openEditor, openGame, openNewGame, startGame } from "../shell/session.js";
import { state } from "../shell/store.js";
import { button, segmented } from "../views/controls.js";
import { openRecent } from "../views/recent.js";
import { auditTab, compareTab, pathsTab, reportTab } from "./document-tabs.js";
import { exerciseTab } from "./exercise.js";
import { methodForm } from "./method-form.js";
import { attach, change, setOpen } from "./runner.js";
import { searchTab } from "./search-tab.js";
import { hasTab, lab, result } from "./state.js";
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
  paths: pathsTab,
  report: reportTab,
};

/** A family with no textbook puzzle of its own offers another's. */
function textbookPuzzle() {
  const own = state.session?.family.lab.textbook;
  return own ?? families().find(({ lab }) => lab.textbook)?.lab.textbook;
}

/**
 * Opens the Lab on the puzzle that courses begin with.
 * @param {Tab} [tab] By default, the one that was open there.
 */
export async function openTextbook(tab) {
  const textbook = textbookPuzzle();
  if (!textbook) return;
  const current = state.saved.games[textbook.game];
  const isThere = current && fingerprint(current.puzzle) === fingerprint(textbook.puzzle);
  await (isThere ? openGame(textbook.game) : startGame({ ...textbook, tab: textbook.game }));
  setOpen(true);
  if (tab) change({ tab });
}

/**
 * @param {Session} session
 * @param {HTMLElement | null} modes The way back to Manual and Machine, for a puzzle that can be played.
 * @param {HTMLElement} ends The start and the goal.
 */
export function labView(session, modes, ends) {
  attach(session);
  const tabs = /** @type {Tab[]} */ (Object.keys(TABS)).filter((tab) => hasTab(session.family, tab));
  return [
    h(
      "div",
      { class: "setup" },
      h(
        "div",
        { class: "setup-actions" },
        modes,
        button(t(modes ? "action.new" : "labview.choose"), openNewGame),
        modes
          ? button(t("labview.textbook"), () => openTextbook(), { title: textbookPuzzle()?.title })
          : button(t("labview.edit"), () => openEditor("start")),
        !modes && button(t("recent.title"), openRecent, { class: "whole-row" }),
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
