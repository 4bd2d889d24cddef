// The player's records, and moving everything saved in and out.

import { h, refresh, region } from "../shell/dom.js";
import { describeCategory } from "../shell/families.js";
import { exportSaved, importSaved } from "../shell/import-export.js";
import { errorMessage } from "../shell/jobs.js";
import { formatTime, t } from "../shell/language.js";
import { resultsIn, summarise } from "../shell/records.js";
import { state } from "../shell/store.js";
import { button, fileButton, openDialog } from "./controls.js";

/** @import { Result } from "../shell/types.js" */

const COLUMNS = ["puzzle", "games", "time", "moves", "pace", "average", "average-of-twelve"];

/** @param {Result} result */
function row({ family, category }) {
  const { games, time, moves, pace, averageOfFive, averageOfTwelve } = summarise(resultsIn(family, category));
  // A family may have to ask the engine for the name, so it can come late.
  const name = () => describeCategory(family, category);
  const cells = [
    games,
    formatTime(time, true),
    moves,
    pace.toFixed(2),
    ...[averageOfFive, averageOfTwelve].map((average) =>
      average === null ? "–" : formatTime(average, true),
    ),
  ];
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, name),
    cells.map((cell) => h("td", {}, cell)),
  );
}

/** @param {Result[]} results */
function resultsTable(results) {
  if (results.length === 0) return h("p", {}, t("records.none"));
  const kinds = new Map(results.map((result) => [`${result.family} ${result.category}`, result]));
  const rows = [...kinds]
    .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))
    .map(([, result]) => row(result));
  const head = h(
    "tr",
    {},
    COLUMNS.map((name) => h("th", { scope: "col" }, t(`records.${name}`))),
  );
  return h(
    "div",
    { class: "scroller", tabindex: 0 },
    h("table", {}, h("thead", {}, head), h("tbody", {}, rows)),
  );
}

export function openRecords() {
  let outcome = "";
  /** @param {File} file */
  const importFile = async (file) => {
    outcome = await importSaved(file).then(
      () => t("records.imported"),
      (error) => t("records.refused", { cause: errorMessage(error) }),
    );
    refresh();
  };
  const content = () => [
    region(() => state.saved.results, resultsTable),
    h("p", { class: "muted" }, t("records.rules")),
    h(
      "div",
      { class: "row" },
      button(t("records.export"), exportSaved),
      fileButton(t("records.import"), importFile),
    ),
    h("p", { role: "alert" }, () => outcome),
  ];
  openDialog(t("records.title"), content, "wide");
}
