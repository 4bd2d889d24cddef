// What stands above the board: the layout's name, the story, and the way to the other levels.

import { titleOf } from "../../shell/campaign.js";
import { h } from "../../shell/dom.js";
import { t } from "../../shell/language.js";
import { drawStars, earnsStars, starsIn } from "../../shell/stars.js";
import { state } from "../../shell/store.js";
import { button } from "../../views/controls.js";
import { openGallery } from "./gallery.js";
import { describeCategory, levelOf } from "./levels.js";

/** @import { Session } from "../../shell/types.js" */
/** @import { BlocksInspection } from "./engine.js" */

/** @param {Session<BlocksInspection>} session */
export function boardHeader(session) {
  const { inspection, game } = session;
  const level = () => levelOf(inspection, game.category);
  const par = () => {
    const count = level()?.par ?? (state.par?.optimal ? state.par.length : undefined);
    return count === undefined ? "" : t("blocks.par-moves", { count });
  };
  const hasCaoCao = inspection.pieces.some(({ carving }) => carving === "曹操");
  const story = () => {
    if (level()?.par === null) return level()?.note ?? "";
    if (hasCaoCao) return t("blocks.story");
    return t(inspection.lanes ? "blocks.task-in-lanes" : "blocks.task");
  };
  return h(
    "div",
    { class: "board-header" },
    h(
      "div",
      { class: "title" },
      h("h2", {}, () => titleOf(game.category) ?? level()?.name ?? describeCategory(game.category)),
      h("span", { class: "muted" }, () => [level()?.other_name, par()].filter(Boolean).join(" · ")),
      earnsStars(game.category) &&
        h("span", { class: "stars" }, () => drawStars(starsIn(state.saved.progress, game.category))),
    ),
    button(t("blocks.levels"), () => openGallery(session, true)),
    h("p", { class: "story" }, story),
  );
}
