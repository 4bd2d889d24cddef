// A game beside the optimum.

import { h, refresh, region } from "../shell/dom.js";
import { requestReview } from "../shell/hints.js";
import { showError } from "../shell/jobs.js";
import { formatTime, t } from "../shell/language.js";
import { retryFrom } from "../shell/manual.js";
import { byCost } from "../shell/reports.js";
import { button, openDialog } from "./controls.js";
import { distanceChart } from "./distance-chart.js";

/** @import { Caption, Review, Mistake } from "../engine/types.js" */
/** @import { Session } from "../shell/types.js" */

/**
 * @param {string} title
 * @param {HTMLElement[]} items
 */
const column = (title, items) =>
  h("div", {}, h("h3", {}, title), h("ol", { class: "move-list", tabindex: 0, "aria-label": title }, items));

/** The moves and the time that each part of a finished game took. @param {Session} session */
function splits({ family, inspection, game }) {
  const parts = family.splits?.(inspection, game.moves.slice(0, game.cursor)) ?? [];
  /** @param {number} moves */
  const timeAfter = (moves) => game.times?.[moves - 1] ?? 0;
  const entries = parts.map(({ name, moves }, index) => {
    const before = parts[index - 1]?.moves ?? 0;
    const time = formatTime(Math.max(0, timeAfter(moves) - timeAfter(before)), true);
    const took = game.times ? t("win.score", { count: moves - before, time }) : moves - before;
    return h("div", {}, h("dt", { class: "muted" }, name), h("dd", {}, took));
  });
  return entries.length > 0 && h("dl", { class: "splits" }, entries);
}

/**
 * @param {Session} session
 * @param {Review} review
 * @param {() => void} close
 */
function content(session, review, close) {
  const { played, best, mistakes, exact, distances } = review;
  if (distances[0] === null) return [h("p", {}, t("report.unsolvable"))];
  const mistakesByMove = new Map(mistakes.map((mistake) => [mistake.number, mistake]));
  let selected = mistakes.at(0);
  /** @param {Mistake} mistake */
  const select = (mistake) => {
    selected = mistake;
    refresh();
  };
  /** @type {(caption: Caption, index: number) => HTMLElement} */
  const plain = ({ text }, index) => h("li", {}, h("span", {}, h("small", {}, index + 1), text));
  /** @type {typeof plain} */
  const reviewedMove = (caption, index) => {
    const mistake = mistakesByMove.get(index + 1);
    if (!mistake) return plain(caption, index);
    const label = [
      h("small", {}, index + 1),
      `${caption.text} ✗`,
      mistake.better && h("em", {}, `${mistake.better.text} ✓`),
    ];
    return h(
      "li",
      { class: "mistake", "aria-current": () => selected === mistake },
      button(label, () => select(mistake)),
    );
  };
  /** @param {Mistake} mistake */
  const detail = ({ number, state, better }) => {
    const retry = () => retryFrom(number).then(close);
    const verdict = t(better ? "review.slip" : "review.past-goal", {
      number,
      played: played[number - 1].text,
      better: better?.text,
    });
    return h(
      "div",
      { class: "detail" },
      h("div", { class: "picture" }, session.family.thumbnail(session, state)),
      h(
        "div",
        {},
        h("p", {}, verdict),
        button(t("review.retry"), retry, { icon: "restart", class: "primary" }),
      ),
    );
  };
  return [
    h(
      "p",
      {},
      t(`review.${mistakes.length ? "summary" : "flawless"}${exact ? "" : "-unproved"}`, {
        count: played.length,
        wasted: mistakes.length,
      }),
    ),
    splits(session),
    !exact && h("p", { class: "warning" }, t("review.inexact")),
    h(
      "figure",
      {},
      distanceChart(review, () => selected, select),
      h("figcaption", { class: "muted" }, t("review.chart")),
    ),
    region(() => selected, detail),
    h(
      "div",
      { class: "columns" },
      column(t("review.yours", { count: played.length }), played.map(reviewedMove)),
      column(
        t(exact ? byCost("review.optimum") : "review.best-known", { count: best.length }),
        best.map(plain),
      ),
    ),
  ];
}

/** @param {Session} session */
export function openReview(session) {
  requestReview(session).then(
    (review) => openDialog(t("action.review"), (close) => content(session, review, close), "wide review"),
    showError,
  );
}
