// What a win is told: the score beside par, its stars, and the way on.

import { levelIn } from "../shell/campaign.js";
import { setCoach } from "../shell/coach.js";
import { isSameCost } from "../shell/costs.js";
import { h, refresh } from "../shell/dom.js";
import { exportSaved, shouldOfferExport } from "../shell/import-export.js";
import { formatTime, t } from "../shell/language.js";
import { restart } from "../shell/manual.js";
import { byCost } from "../shell/reports.js";
import { startNextGame } from "../shell/session.js";
import { dailyIn, drawStars, MAX_STARS, streakOf } from "../shell/stars.js";
import { state, update } from "../shell/store.js";
import { button, iconButton } from "./controls.js";
import { openReview } from "./review.js";

/** @import { State, Session } from "../shell/types.js" */

/** The coach would count as help from the first move. */
function tryAgain() {
  setCoach(undefined);
  restart();
}

/**
 * A line that tells of a daily puzzle and gives nothing away.
 * @type {(session: Session, daily: { kind: string, date: string }, stars: number) => HTMLElement}
 */
function dailySummary({ game }, { kind, date }, stars) {
  const line = t("daily.line", {
    game: t(`game.${kind}`),
    date,
    stars: drawStars(stars),
    score: t("win.score", { count: game.cursor, time: formatTime(game.milliseconds) }),
    streak: t("daily.streak", { count: streakOf(state.saved.progress, kind, date) }),
  });
  const text = h("p", { class: "muted" }, line);
  let label = t("daily.copy");
  const copy = async () => {
    getSelection()?.selectAllChildren(text);
    await navigator.clipboard?.writeText(line).then(
      () => {
        label = t("share.copied");
      },
      // It is selected, to be copied by hand.
      () => {},
    );
    refresh();
  };
  return h(
    "div",
    { class: "daily-summary" },
    text,
    button(() => label, copy, { icon: "share" }),
  );
}

/**
 * @param {Session} session
 * @param {NonNullable<State["win"]>} win
 */
export function winCard(session, { isRecord, counted, stars }) {
  const { cursor: count, milliseconds, category } = session.game;
  const own = session.position.cost;
  const daily = dailyIn(category);
  const isPerfect = () =>
    state.par?.optimal === true && isSameCost(state.par.cost ?? 0, own, session.game.cursor);
  const comparison = () => {
    if (!state.par?.moves) return "";
    return t(isPerfect() ? "win.perfect" : byCost(state.par.optimal ? "win.par" : "win.best-known"), {
      count: state.par.length,
      cost: state.par.cost,
      own,
    });
  };
  const starsLabel = { class: "stars", role: "img", "aria-label": t("campaign.stars", { stars }) };
  const isLesson = category === "lesson";
  const isSpoilt = daily !== undefined && session.game.answerSeen === true;
  const canEarnMore = stars && stars < MAX_STARS && !isSpoilt;
  const starsHelpKey = isSpoilt ? "daily.seen" : "campaign.helped";
  // A second tap may come before the next puzzle does, and would skip it.
  const next = () => {
    if (state.win) startNextGame();
    update({ win: null });
  };
  return h(
    "div",
    { class: "win", role: "group", "aria-label": t("win.title") },
    h("span", { class: "seal", "aria-hidden": true }, () => (isPerfect() ? "妙" : "成")),
    h(
      "div",
      {},
      h(
        "h2",
        {},
        t(isRecord ? "win.record" : "win.title"),
        stars ? h("span", starsLabel, drawStars(stars)) : null,
      ),
      h("p", {}, t("win.score", { count, time: formatTime(milliseconds, true) })),
      h("p", {}, isLesson ? t("coach.lesson-done") : comparison),
      !counted && !isLesson && h("p", { class: "muted" }, t(stars ? starsHelpKey : "win.unrecorded")),
      daily && stars ? dailySummary(session, daily, stars) : null,
      h(
        "p",
        { class: "muted export-offer", hidden: () => !shouldOfferExport() },
        t("storage.may-be-cleared"),
        button(t("storage.export"), exportSaved),
      ),
    ),
    iconButton("close", t("action.close"), () => update({ win: null })),
    h(
      "div",
      { class: "row" },
      canEarnMore
        ? button(t("campaign.again"), tryAgain, { icon: "restart" })
        : button(t("action.review"), () => openReview(session), { icon: "review" }),
      levelIn(category)
        ? button(t("campaign.next"), next, { icon: "forward", class: "primary" })
        : button(t("action.next"), next, { icon: "shuffle", class: "primary" }),
    ),
  );
}
