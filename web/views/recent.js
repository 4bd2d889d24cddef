// The list of games that others took the place of.

import { titleOf } from "../shell/campaign.js";
import { h } from "../shell/dom.js";
import { request } from "../shell/engine.js";
import { describeCategory, familyNamed } from "../shell/families.js";
import { enqueue } from "../shell/jobs.js";
import { formatTime, language, t } from "../shell/language.js";
import { MAX_RECENT, recentGames } from "../shell/recent.js";
import { restoreRecent } from "../shell/session.js";
import { button, openDialog } from "./controls.js";

/** @import { Game, RecentGame } from "../shell/types.js" */

/** The puzzle's start, once the engine has read it. One that it refuses has no picture. @param {Game} game */
function picture(game) {
  const holder = h("span", { class: "picture", "aria-hidden": true });
  const family = familyNamed(game.puzzle.family);
  request(game.puzzle, { kind: "inspect" }).then(
    (inspection) => family && holder.append(family.thumbnail({ inspection, game }, inspection.start)),
    () => {},
  );
  return holder;
}

/**
 * @param {[string, RecentGame]} entry
 * @param {() => void} close
 */
function item([key, { date, game }], close) {
  const when = new Date(date).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  const progress = t("win.score", { count: game.cursor, time: formatTime(game.milliseconds) });
  const words = h(
    "span",
    { class: "words" },
    h("strong", {}, () => titleOf(game.category) ?? describeCategory(game.puzzle.family, game.category)),
    h("span", {}, game.moves.length > 0 ? progress : t("recent.unplayed")),
    h("small", {}, when),
  );
  const open = () => {
    close();
    enqueue(() => restoreRecent(key));
  };
  return h("li", {}, button([picture(game), words], open));
}

export function openRecent() {
  /** @param {() => void} close */
  const list = (close) => {
    const items = recentGames().map((entry) => item(entry, close));
    return items.length > 0 ? h("ul", { class: "recent" }, items) : h("p", {}, t("recent.none"));
  };
  openDialog(t("recent.title"), (close) => [
    list(close),
    h("p", { class: "muted" }, t("recent.rules", { count: MAX_RECENT })),
  ]);
}
