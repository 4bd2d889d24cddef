// A solution one large move at a time, for a person whose other hand holds the puzzle.

import { h } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { followBy, seek, solve, timeline } from "../shell/machine.js";
import { openEditor } from "../shell/session.js";
import { update } from "../shell/store.js";
import { button } from "./controls.js";
import { callout } from "./machine-panel.js";
import { boardSection, gameStatus } from "./play-area.js";

/** @import { Session } from "../shell/types.js" */

/** @param {Session} session */
export function followView(session) {
  const { game } = session;
  if (!game.demo) solve("start");
  const isAtStart = () => timeline().at === 0;
  const isAtEnd = () => timeline().at === timeline().length;
  const leave = () => {
    delete game.following;
    update();
  };
  return [
    boardSection(session),
    h(
      "section",
      { class: "follow-panel", "aria-label": t("follow.title") },
      callout(session),
      h(
        "div",
        { class: "steps" },
        button(t("follow.back"), () => followBy(-1), { icon: "back", disabled: isAtStart }),
        button(t("follow.next"), () => followBy(1), {
          icon: "forward",
          class: "primary",
          disabled: isAtEnd,
        }),
      ),
      gameStatus(),
      h(
        "div",
        { class: "row" },
        button(t("follow.restart"), () => seek(() => 0), { icon: "first", disabled: isAtStart }),
        button(t("follow.edit"), () => openEditor("start"), { icon: "edit" }),
        button(t("follow.leave"), leave, { icon: "close" }),
      ),
    ),
  ];
}
