// New game, in the car parks' tab.

import { h } from "../../shell/dom.js";
import { showError } from "../../shell/jobs.js";
import { t } from "../../shell/language.js";
import { makeAndStart } from "../../shell/session.js";
import { gameModeButton, gameModeButtons } from "../../views/campaign.js";
import { button, choiceField, openDialog } from "../../views/controls.js";
import { generateCarPark, PARK_DISTANCES, parkDistanceIn } from "./levels.js";
import { enterOwn } from "./own.js";

/** @import { Session } from "../../shell/types.js" */

/** @param {Session} session */
export function chooseCarPark(session) {
  let distance = parkDistanceIn(session.game.category) || PARK_DISTANCES.medium;
  openDialog(t("action.new"), (close) => {
    const start = () => {
      close();
      makeAndStart(() => generateCarPark(distance));
    };
    const design = () => enterOwn("cars", false).catch(showError);
    return [
      gameModeButtons(
        session,
        close,
        gameModeButton(t("blocks.design"), t("blocks.about-design"), close, design),
      ),
      choiceField(
        t("blocks.difficulty"),
        Object.entries(PARK_DISTANCES).map(([name, moves]) => [moves, t(`blocks.park-${name}`)]),
        () => distance,
        (chosen) => {
          distance = chosen;
        },
      ),
      h("p", { class: "muted" }, () => t("blocks.park-exactly", { count: distance })),
      button(t("blocks.generate"), start, { class: "primary", icon: "shuffle", autofocus: true }),
    ];
  });
}
