// Shows a document that the engine wrote.

import { h } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { button } from "../views/controls.js";
import { copyTable, saveDocument } from "./exports.js";
import { showLabError } from "./runner.js";

/** @import { Block } from "../engine/types.js" */
/** @import { Session } from "../shell/types.js" */

/** @type {(session: Session, block: Extract<Block, { kind: "table" }>, title: string) => HTMLElement} */
function tableOf(session, block, title) {
  /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
  const row = (tag, cells) =>
    h(
      "tr",
      {},
      cells.map((text) => h(tag, { class: text.includes("\n") && "lines" }, text)),
    );
  const grid = h(
    "table",
    {},
    h("thead", {}, row("th", block.headers)),
    h(
      "tbody",
      {},
      block.rows.map((cells) => row("td", cells)),
    ),
  );
  const scroller = h("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": title }, grid);
  scroller.classList.toggle("long", grid.querySelector(".lines, tr:nth-child(40)") !== null);
  /** @param {"markdown" | "csv"} format */
  const saveAs = (format) => () => saveDocument(session, block.id, [block], format).catch(showLabError);
  return h(
    "div",
    { class: "table-block", "data-table": block.id },
    scroller,
    h(
      "div",
      { class: "row end-aligned" },
      button(t("labview.copy"), () => copyTable(session, block, scroller)),
      button("Markdown", saveAs("markdown")),
      button("CSV", saveAs("csv")),
    ),
  );
}

/** @type {(session: Session, content: Block[]) => HTMLElement} */
export function documentView(session, content) {
  let title = t("mode.lab");
  /** @param {Block} block */
  function show(block) {
    if (block.kind === "heading") {
      title = block.text;
      return h("h2", {}, title);
    }
    if (block.kind === "paragraph") return h("p", {}, block.text);
    if (block.kind === "table") return tableOf(session, block, title);
    if (block.kind !== "figure") return null;
    // The engine escapes all that it draws, and the page's policy would run no script in any case.
    const drawing = new DOMParser().parseFromString(block.svg, "image/svg+xml").documentElement;
    drawing.setAttribute("aria-hidden", "true");
    return h(
      "figure",
      { class: "scroller", tabindex: 0, "aria-label": title, "data-figure": block.id },
      drawing,
    );
  }
  return h("article", { class: "pane document-view" }, content.map(show));
}
