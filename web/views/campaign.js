// The campaign's map, and the ways to play that stand at the top of every New game.

import { chapterTitle, dailySetup, firstUnsolved, levelSetup, numberOf, starsAt } from "../shell/campaign.js";
import { h } from "../shell/dom.js";
import { gameKinds } from "../shell/families.js";
import { showError } from "../shell/jobs.js";
import { t } from "../shell/language.js";
import { LEVELS } from "../shell/levels.js";
import { visibleMode } from "../shell/mode.js";
import { recallWin } from "../shell/records.js";
import { startGame } from "../shell/session.js";
import { dailyCategory, drawStars, MAX_STARS, starsIn, streakOf, today } from "../shell/stars.js";
import { state, update } from "../shell/store.js";
import { button, openDialog } from "./controls.js";

/** @import { CampaignLevel, Session } from "../shell/types.js" */

/** @param {CampaignLevel[]} levels */
const starCount = (levels) =>
  t("campaign.tally", {
    stars: levels.reduce((sum, level) => sum + starsAt(level), 0),
    most: MAX_STARS * levels.length,
  });

function openCampaign() {
  const next = firstUnsolved();
  const dialog = openDialog(
    t("campaign.title"),
    (close) => {
      /** @param {CampaignLevel} level */
      const choose = (level) => {
        close();
        startGame(levelSetup(level));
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
      const chapterSection = (chapter) => {
        const levels = LEVELS.filter((level) => level.chapter === chapter);
        const heading = h("h3", {}, chapterTitle(chapter), h("small", { class: "muted" }, starCount(levels)));
        return h("section", {}, heading, h("ul", {}, levels.map(tile)));
      };
      return [
        h("p", { class: "muted" }, t("campaign.rules")),
        ...[...new Set(LEVELS.map(({ chapter }) => chapter))].map(chapterSection),
        h(
          "div",
          { class: "row spread footer" },
          h("span", {}, starCount(LEVELS)),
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
export const gameModeButton = (title, about, close, choose) =>
  button([h("b", {}, title), h("small", {}, about)], () => {
    close();
    choose();
  });

/** @type {(session: Session, close: () => void, ...own: HTMLElement[]) => HTMLElement} */
export function gameModeButtons(session, close, ...own) {
  const kind = gameKinds().find(({ id }) => id === session.id) ?? session.family.games[0];
  const stars = starsIn(state.saved.progress, dailyCategory(kind.id, today()));
  const streak = t("daily.streak", { count: streakOf(state.saved.progress, kind.id, today()) });
  const beginDaily = () => {
    const isOnTable =
      session.game.category === dailyCategory(kind.id, today()) && visibleMode(session.game) === "manual";
    if (!isOnTable) dailySetup(kind).then((setup) => setup && startGame(setup), showError);
    else if (session.position.solved) update({ win: recallWin(session) });
  };
  return h(
    "div",
    { class: "game-modes" },
    gameModeButton(t("campaign.title"), starCount(LEVELS), close, openCampaign),
    gameModeButton(t("daily.title"), stars ? `${drawStars(stars)} ${streak}` : streak, close, beginDaily),
    own,
  );
}
