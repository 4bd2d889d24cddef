// A game beside the optimum.

import { h, refresh, region } from "../shell/dom.js";
import { review } from "../shell/hints.js";
import { showError } from "../shell/jobs.js";
import { formatTime, t } from "../shell/language.js";
import { retryFrom } from "../shell/manual.js";
import { byCost } from "../shell/reports.js";
import { button, openDialog } from "./controls.js";
import { distanceChart } from "./distance-chart.js";

/** @import { Caption, Critique, Slip } from "../engine/types.js" */
/** @import { Table } from "../shell/types.js" */

/**
 * @param {string} title
 * @param {HTMLElement[]} items
 */
const column = (title, items) =>
  h("div", {}, h("h3", {}, title), h("ol", { class: "move-list", tabindex: 0, "aria-label": title }, items));

/** The moves and the time that each part of a finished game took. @param {Table} table */
function splits({ family, inspection, game }) {
  const parts = family.splits?.(inspection, game.moves.slice(0, game.cursor)) ?? [];
  /** @param {number} moves */
  const timeAfter = (moves) => game.times?.[moves - 1] ?? 0;
  const entries = parts.map(({ name, moves }, index) => {
    const before = parts[index - 1]?.moves ?? 0;
    const time = formatTime(Math.max(0, timeAfter(moves) - timeAfter(before)), true);
    const took = game.times ? t("win.score", { count: moves - before, time }) : moves - before;
    return h("div", {}, h("dt", { class: "quiet" }, name), h("dd", {}, took));
  });
  return entries.length > 0 && h("dl", { class: "splits" }, entries);
}

/**
 * @param {Table} table
 * @param {Critique} critique
 * @param {() => void} close
 */
function content(table, critique, close) {
  const { played, best, mistakes, exact, distances } = critique;
  if (distances[0] === null) return [h("p", {}, t("report.unsolvable"))];
  const slips = new Map(mistakes.map((slip) => [slip.number, slip]));
  let selected = mistakes.at(0);
  /** @param {Slip} slip */
  const select = (slip) => {
    selected = slip;
    refresh();
  };
  /** @type {(caption: Caption, index: number) => HTMLElement} */
  const plain = ({ text }, index) => h("li", {}, h("span", {}, h("small", {}, index + 1), text));
  /** @type {typeof plain} */
  const judged = (caption, index) => {
    const slip = slips.get(index + 1);
    if (!slip) return plain(caption, index);
    const label = [
      h("small", {}, index + 1),
      `${caption.text} ✗`,
      slip.better && h("em", {}, `${slip.better.text} ✓`),
    ];
    return h(
      "li",
      { class: "slip", "aria-current": () => selected === slip },
      button(label, () => select(slip)),
    );
  };
  /** @param {Slip} slip */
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
      h("div", { class: "picture" }, table.family.thumbnail(table, state)),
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
      t(mistakes.length ? "review.summary" : "review.flawless", {
        count: played.length,
        wasted: mistakes.length,
      }),
    ),
    splits(table),
    !exact && h("p", { class: "warning" }, t("review.inexact")),
    h(
      "figure",
      {},
      distanceChart(critique, () => selected, select),
      h("figcaption", { class: "quiet" }, t("review.chart")),
    ),
    region(() => selected, detail),
    h(
      "div",
      { class: "columns" },
      column(t("review.yours", { count: played.length }), played.map(judged)),
      column(
        t(exact ? byCost("review.optimum") : "review.best-known", { count: best.length }),
        best.map(plain),
      ),
    ),
  ];
}

/** @param {Table} table */
export function openReview(table) {
  review(table).then(
    (critique) => openDialog(t("action.review"), (close) => content(table, critique, close), "wide review"),
    showError,
  );
}
