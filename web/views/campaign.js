// The levels and the daily puzzles, and the ways to play that stand at the top of every New game.

import {
  chapterTitle,
  dailySetup,
  gameOf,
  levelSetup,
  levelToContinue,
  numberOf,
  starsAt,
} from "../shell/campaign.js";
import { h, region } from "../shell/dom.js";
import { gameKinds } from "../shell/families.js";
import { t } from "../shell/language.js";
import { LEVELS } from "../shell/levels.js";
import { makeAndStart, startGame } from "../shell/session.js";
import { dailyCategory, drawStars, MAX_STARS, starsIn, streakOf, today } from "../shell/stars.js";
import { state } from "../shell/store.js";
import { button, openDialog, segmented } from "./controls.js";

/** @import { GameKind } from "../shell/family.js" */
/** @import { CampaignLevel, Session } from "../shell/types.js" */

/** @param {CampaignLevel[]} levels */
const starCount = (levels) =>
  t("campaign.tally", {
    stars: levels.reduce((sum, level) => sum + starsAt(level), 0),
    most: MAX_STARS * levels.length,
  });

/**
 * A button with a line of small print, which closes its dialog first.
 * @type {(title: string, about: string, close: () => void, choose: () => unknown) => HTMLElement}
 */
export const gameModeButton = (title, about, close, choose) =>
  button([h("b", {}, title), h("small", {}, about)], () => {
    close();
    choose();
  });

/** @type {(title: string, kind: GameKind, close: () => void) => HTMLElement} */
function dailyButton(title, kind, close) {
  const stars = starsIn(state.saved.progress, dailyCategory(kind.id, today()));
  const days = streakOf(state.saved.progress, kind.id, today());
  const about = days > 0 ? `${drawStars(stars)} ${t("daily.streak", { count: days })}` : drawStars(stars);
  return gameModeButton(title, about, close, () => makeAndStart(() => dailySetup(kind)));
}

/** @type {(levels: CampaignLevel[], close: () => void) => HTMLElement[]} */
function levelList(levels, close) {
  const next = levelToContinue(levels);
  /** @param {CampaignLevel} level */
  const choose = (level) => {
    close();
    startGame(levelSetup(level));
  };
  /** @param {CampaignLevel} level */
  const levelButton = (level) => {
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
    const own = levels.filter((level) => level.chapter === chapter);
    const heading = h("h3", {}, chapterTitle(chapter), h("small", { class: "muted" }, starCount(own)));
    return h("section", {}, heading, h("ul", {}, own.map(levelButton)));
  };
  return [
    ...[...new Set(levels.map(({ chapter }) => chapter))].map(chapterSection),
    h(
      "div",
      { class: "row spread footer" },
      h("span", {}, starCount(levels)),
      button(t("campaign.continue", { number: numberOf(next) }), () => choose(next), { class: "primary" }),
    ),
  ];
}

/** @param {string} game The campaign's name for it, or empty for all. */
const levelsOf = (game) => LEVELS.filter((level) => game === "" || gameOf(level) === game);

/** @param {string} game The one whose levels are listed at first. */
export function openLevels(game = "") {
  let shown = game;
  /** @type {[string, string][]} */
  const games = [...new Set(LEVELS.map(gameOf))].map((name) => [name, t(`campaign.game-${name}`)]);
  /** @param {() => void} close */
  const content = (close) => [
    h("h3", {}, t("daily.title")),
    h(
      "div",
      { class: "game-modes dailies" },
      gameKinds().map((kind) => kind.daily && dailyButton(t(`game.${kind.id}`), kind, close)),
    ),
    h("h3", {}, t("campaign.title")),
    h("p", { class: "muted" }, t("campaign.rules")),
    segmented(
      t("app.games"),
      [["", t("campaign.all")], ...games],
      () => shown,
      (chosen) => {
        shown = chosen;
      },
    ),
    region(
      () => shown,
      (chosen) => levelList(levelsOf(chosen), close),
    ),
  ];
  openDialog(t("door.levels"), content, "wide campaign");
}

/** @type {(session: Session, close: () => void, ...own: HTMLElement[]) => HTMLElement} */
export function gameModeButtons({ id, family, game }, close, ...own) {
  const { games } = family;
  const kind =
    games.find((kind) => kind.id === id) ?? games.find((kind) => kind.accepts?.(game.puzzle)) ?? games[0];
  const level = LEVELS.find((level) => levelSetup(level).tab === kind.id);
  const campaignGame = level ? gameOf(level) : "";
  return h(
    "div",
    { class: "game-modes" },
    gameModeButton(t("campaign.title"), starCount(levelsOf(campaignGame)), close, () =>
      openLevels(campaignGame),
    ),
    dailyButton(t("daily.title"), kind, close),
    own,
  );
}
