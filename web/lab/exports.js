// Saving reports, tables and the tree, and copying a table.

import { EngineError } from "../engine/client.js";
import { h } from "../shell/dom.js";
import { download } from "../shell/download.js";
import { request } from "../shell/engine.js";
import { runJob } from "../shell/jobs.js";
import { t } from "../shell/language.js";
import { update } from "../shell/store.js";
import { resultOrRun } from "./runner.js";
import { COMMANDS, lab, method, result } from "./state.js";

/** @import { Block, DocumentTable } from "../engine/types.js" */
/** @import { Session } from "../shell/types.js" */

const FILES = {
  html: ["html", "text/html"],
  markdown: ["md", "text/markdown"],
  csv: ["csv", "text/csv"],
  svg: ["svg", "image/svg+xml"],
  dot: ["dot", "text/vnd.graphviz"],
};

/** Every browser can make a canvas of this size. */
const MAX_SIDE = 16_000;
const MAX_PIXELS = 16_000_000;
/** Pixels to a unit of the drawing: enough to print sharply, and the least at which labels can be read. */
const SHARP_SCALE = 2;
const LEGIBLE_SCALE = 0.75;

/** @type {(name: string, format: keyof typeof FILES, text: string) => void} */
function save(name, format, text) {
  const [ending, type] = FILES[format];
  download(`huarong-${name}.${ending}`, new Blob([text], { type: `${type};charset=utf-8` }));
}

/** @type {(session: Session, document: Block[], format: "html" | "markdown" | "csv") => Promise<string>} */
const render = ({ game }, document, format) => request(game.puzzle, { kind: "render", document, format });

/** @type {(session: Session, name: string, content: Block[], format: "html" | "markdown" | "csv") => Promise<void>} */
export const saveDocument = async (session, name, content, format) =>
  save(name, format, await render(session, content, format));

/** @param {Session} session The comparison that is set up, or the usual one if the engine refuses that. */
async function comparisonFor(session) {
  try {
    return await resultOrRun("compare", session);
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    const fallback = await runJob("solve", session.game.puzzle, {
      ...COMMANDS.compare(),
      runs: [],
      sample: null,
    });
    update({ notice: () => t("labview.saved-usual") });
    return fallback;
  }
}

/** @type {(session: Session, format: "html" | "markdown" | "csv") => Promise<void>} */
export async function saveReport(session, format) {
  lab.error = null;
  const { document, report } = await resultOrRun("study", session);
  // A puzzle with no solution has nothing to compare, but its report still says why.
  const comparison = report.status === "unsolvable" ? [] : await comparisonFor(session);
  await saveDocument(session, "report", [...document, ...comparison, ...(result("audit") ?? [])], format);
}

/** @param {string} drawing */
async function rasterise(drawing) {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([drawing], { type: "image/svg+xml" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const { naturalWidth: width, naturalHeight: height } = image;
  const scale = Math.min(
    SHARP_SCALE,
    MAX_SIDE / Math.max(width, height),
    Math.sqrt(MAX_PIXELS / (width * height)),
  );
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  const ctx = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  ctx.fillStyle = "#fff";
  ctx.fillRect(0, 0, canvas.width, canvas.height);
  ctx.drawImage(image, 0, 0, canvas.width, canvas.height);
  if (scale < LEGIBLE_SCALE) update({ notice: () => t("labview.png-shrunk") });
  return await canvas.convertToBlob();
}

/** @type {(session: Session, format: "svg" | "dot" | "png") => Promise<void>} */
export async function saveTree({ game }, format) {
  const written = format === "png" ? "svg" : format;
  const text = await runJob("solve", game.puzzle, { kind: "tree", method: method(), format: written });
  if (format === "png") download("huarong-tree.png", await rasterise(text));
  else save("tree", format, text);
}

/**
 * A table with no style sheet: the browser checks what is copied against the page's policy, which refuses one.
 * @param {DocumentTable} session
 */
function plainMarkup({ headers, rows }) {
  /** @param {string} text */
  const lines = (text) => text.split("\n").flatMap((line, index) => (index ? [h("br"), line] : [line]));
  /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
  const row = (tag, cells) =>
    h(
      "tr",
      {},
      cells.map((text) => h(tag, { valign: "top" }, lines(text))),
    );
  const attributes = { border: 1, cellspacing: 0, cellpadding: 4 };
  return h(
    "table",
    attributes,
    row("th", headers),
    rows.map((cells) => row("td", cells)),
  ).outerHTML;
}

/**
 * Copies a table as HTML, which Word pastes as a table, and as Markdown for plain editors.
 * @type {(session: Session, block: Block & DocumentTable, shown: HTMLElement) => Promise<void>}
 */
export async function copyTable(session, block, shown) {
  try {
    // Safari wants the item made during the click, so it is given a promise.
    const item = new ClipboardItem({
      "text/html": new Blob([plainMarkup(block)], { type: "text/html" }),
      "text/plain": render(session, [block], "markdown").then(
        (text) => new Blob([text], { type: "text/plain" }),
      ),
    });
    await navigator.clipboard.write([item]);
    update({ notice: () => t("labview.copied") });
  } catch {
    getSelection()?.selectAllChildren(shown);
    update({ notice: () => t("labview.copy-by-hand") });
  }
}
