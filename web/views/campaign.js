// The campaign's map, and the ways to play that stand at the top of every New game.

import { chapterTitle, firstUnsolved, freshDaily, freshLevel, numberOf, starsAt } from "../shell/campaign.js";
import { h } from "../shell/dom.js";
import { gameKinds } from "../shell/families.js";
import { showError } from "../shell/jobs.js";
import { t } from "../shell/language.js";
import { LEVELS } from "../shell/levels.js";
import { modeOnShow } from "../shell/mode.js";
import { recallWin } from "../shell/records.js";
import { begin } from "../shell/session.js";
import { dailyCategory, drawStars, MOST_STARS, starsIn, streakOf, today } from "../shell/stars.js";
import { state, update } from "../shell/store.js";
import { button, openDialog } from "./controls.js";

/** @import { CampaignLevel, Table } from "../shell/types.js" */

/** @param {CampaignLevel[]} levels */
const tally = (levels) =>
  t("campaign.tally", {
    stars: levels.reduce((sum, level) => sum + starsAt(level), 0),
    most: MOST_STARS * levels.length,
  });

function openCampaign() {
  const next = firstUnsolved();
  const dialog = openDialog(
    t("campaign.title"),
    (close) => {
      /** @param {CampaignLevel} level */
      const choose = (level) => {
        close();
        begin(freshLevel(level));
      };
      /** @param {CampaignLevel} level */
      const tile = (level) => {
        const values = { number: numberOf(level), par: level.par, stars: starsAt(level) };
        const label = [h("b", {}, values.number), h("small", { class: "stars" }, drawStars(values.stars))];
        const attributes = {
          "aria-label": t("campaign.level-label", values),
          "aria-current": level === next || null,
          "data-stars": values.stars,
        };
        return h(
          "li",
          {},
          button(label, () => choose(level), attributes),
        );
      };
      /** @param {string} chapter */
      const shelf = (chapter) => {
        const levels = LEVELS.filter((level) => level.chapter === chapter);
        const heading = h("h3", {}, chapterTitle(chapter), h("small", { class: "quiet" }, tally(levels)));
        return h("section", {}, heading, h("ul", {}, levels.map(tile)));
      };
      return [
        h("p", { class: "quiet" }, t("campaign.rules")),
        ...[...new Set(LEVELS.map(({ chapter }) => chapter))].map(shelf),
        h(
          "div",
          { class: "row spread footer" },
          h("span", {}, tally(LEVELS)),
          button(t("campaign.continue", { number: numberOf(next) }), () => choose(next), {
            class: "primary",
          }),
        ),
      ];
    },
    "wide campaign",
  );
  dialog.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
}

/**
 * A button with a line of small print, which closes its dialog first.
 * @type {(title: string, about: string, close: () => void, choose: () => unknown) => HTMLElement}
 */
export const way = (title, about, close, choose) =>
  button([h("b", {}, title), h("small", {}, about)], () => {
    close();
    choose();
  });

/** @type {(table: Table, close: () => void, ...own: HTMLElement[]) => HTMLElement} */
export function waysToPlay(table, close, ...own) {
  const kind = gameKinds().find(({ id }) => id === table.id) ?? table.family.games[0];
  const stars = starsIn(state.saved.progress, dailyCategory(kind.id, today()));
  const streak = t("daily.streak", { count: streakOf(state.saved.progress, kind.id, today()) });
  const beginDaily = () => {
    const isOnTable =
      table.game.category === dailyCategory(kind.id, today()) && modeOnShow(table.game) === "manual";
    if (!isOnTable) freshDaily(kind).then((fresh) => fresh && begin(fresh), showError);
    else if (table.position.solved) update({ win: recallWin(table) });
  };
  return h(
    "div",
    { class: "ways-to-play" },
    way(t("campaign.title"), tally(LEVELS), close, openCampaign),
    way(t("daily.title"), stars ? `${drawStars(stars)} ${streak}` : streak, close, beginDaily),
    own,
  );
}
