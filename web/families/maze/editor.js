// Sets the maze: by painting, dragging its ends, generating, typing or dropping a file.

import { openPhoto } from "../../photo/dialog.js";
import { OWN } from "../../photo/slot.js";
import { h, onChange, refresh, region } from "../../shell/dom.js";
import { request } from "../../shell/engine.js";
import { markAnswerSeen } from "../../shell/help.js";
import { t } from "../../shell/language.js";
import {
  button,
  checkbox,
  field,
  fileButton,
  iconButton,
  openDialog,
  segmented,
  select,
} from "../../views/controls.js";
import { DraftAutosave } from "../../views/draft-autosave.js";
import { listenForFiles, readOptionFields } from "../../views/files.js";
import { whenRead } from "../../views/when-read.js";
import { Draft } from "./draft.js";
import { DIAGONAL_RULES, validateDraft, WALL_DIGITS } from "./draft-schema.js";
import { EditorCanvas } from "./editor-canvas.js";
import { source } from "./engine.js";
import { cellsOf, hasCost, joinNumbers, locate } from "./grid.js";
import { PictureAutosave, READER } from "./picture-autosave.js";
import { pictureActions, pictureCanvas, saveButton } from "./picture-canvas.js";
import { PictureMaze } from "./picture-maze.js";
import { generate, recipeFields, recipeOf } from "./recipes.js";

/** @import { Family, PhotoEditor } from "../../shell/family.js" */
/** @import { MazeInspection } from "./engine.js" */
/** @import { End } from "./draft.js" */
/** @import { Brush } from "./editor-canvas.js" */
/** @import { Recipe } from "./recipes.js" */

const TOOLS = /** @type {const} */ (["wall", "floor", "terrain", "start", "goal", "pan"]);
const FORMATS = ["text", "matrix", "costs", "symbols", "pacman", "lines", "micromouse", "moving-ai", "esri"];
/** A larger maze is not written into the text box, which would slow every stroke. */
const MAX_TEXT_BOX_CELLS = 10_500;
/** The side of the empty grid on which one's own maze is drawn. */
const OWN_SIDE = 15;

/** @type {<T extends string>(names: readonly T[], prefix: string) => [T, string][]} */
const labelledOptions = (names, prefix) => names.map((name) => [name, t(`${prefix}-${name}`)]);

/** An end that stands on terrain is not marked, since its letter would take the place of the cost. @param {Draft} draft */
function textBoxContent({ text, maze: { grid, start, goal } }) {
  if (grid.costs.length > MAX_TEXT_BOX_CELLS) return "";
  const rows = cellsOf(text);
  /** @type {(cell: number, letter: string) => void} */
  const mark = (cell, letter) => {
    const [x, y] = locate(grid, cell);
    if (hasCost(grid, cell, 1)) rows[y][x] = letter;
  };
  mark(goal, "G");
  mark(start, "S");
  return text.includes(",") ? joinNumbers(rows) : rows.map((row) => row.join("")).join("\n");
}

/** @param {Draft} draft */
function paintPane(draft) {
  /** @type {Brush} */
  const brush = { tool: "wall", cost: 5 };
  /** @param {Partial<Brush>} changes */
  const choose = (changes) => {
    Object.assign(brush, changes);
    refresh();
  };
  /** @type {[string, string][]} */
  const costs = [..."23456789"].map((cost) => [cost, t("maze.cost-of", { cost })]);
  const editorCanvas = () => {
    const { viewport, liveRegion } = new EditorCanvas(draft, brush);
    const bar = h(
      "div",
      { class: "maze-bar" },
      select(
        costs,
        () => String(brush.cost),
        (cost) => choose({ tool: "terrain", cost: Number(cost) }),
        { "aria-label": t("maze.terrain-cost") },
      ),
      iconButton("undo", t("action.undo"), () => draft.undo(), {
        disabled: () => !draft.canUndo,
      }),
      viewport.buttons(),
    );
    return [viewport.element, bar, liveRegion];
  };
  return h(
    "div",
    { class: "stack" },
    segmented(
      t("maze.tool"),
      labelledOptions(TOOLS, "maze.tool"),
      () => brush.tool,
      (tool) => choose({ tool }),
    ),
    region(() => draft.maze.grid, editorCanvas),
  );
}

/** The ends and the rule for diagonals. @param {Draft} draft */
function rules(draft) {
  /** @param {End} end */
  const cell = (end) => {
    const onchange = () => draft.nameEnd(end, input.value);
    /** @type {HTMLInputElement} */
    const input = h("input", { value: () => draft.endName(end), onchange });
    return field(t(`maze.${end}-cell`), input);
  };
  const diagonals = select(
    labelledOptions(DIAGONAL_RULES, "maze.diagonals"),
    () => draft.maze.diagonals,
    (diagonals) => draft.setDiagonals(diagonals),
  );
  return h(
    "div",
    { class: "form rules" },
    cell("start"),
    cell("goal"),
    field(t("maze.diagonals"), diagonals),
    checkbox(
      t("maze.line"),
      () => draft.wantsLine,
      (isChecked) => draft.showLine(isChecked),
    ),
  );
}

/** @type {(draft: Draft, recipe: Recipe) => HTMLElement} */
function generatorPane(draft, recipe) {
  const blank = () => {
    const width = 2 * recipe.width + 1;
    const height = 2 * recipe.height + 1;
    const grid = { width, height, costs: new Uint8Array(width * height).fill(1) };
    draft.remember();
    draft.change({ grid, start: width + 1, goal: width * (height - 1) - 2 });
  };
  const buttons = [
    button(t("maze.generate"), () => draft.load(() => generate(recipe)), { icon: "shuffle" }),
    button(t("maze.blank"), blank),
  ];
  return h("div", { class: "stack" }, recipeFields(recipe), h("div", { class: "form" }, buttons));
}

/** The text box and the file button. @param {Draft} draft */
function importPane(draft) {
  /** @type {HTMLTextAreaElement} */
  const box = h("textarea", {
    rows: 4,
    wrap: "off",
    spellcheck: "false",
    placeholder: t("maze.formats"),
    oninput: () => draft.type(box.value),
  });
  onChange(
    box,
    () => draft.input?.typed ?? (draft.picture ? "" : draft.version),
    (shown) => {
      const text = typeof shown === "string" ? shown : textBoxContent(draft);
      if (box.value !== text) box.value = text;
    },
  );
  const digit = select(
    labelledOptions(WALL_DIGITS, "maze.wall"),
    () => draft.wall,
    (chosen) => draft.setWall(chosen),
    { "aria-label": t("maze.wall"), hidden: () => draft.picture !== null },
  );
  const opener = fileButton(t("maze.open-file"), (file) => draft.open(file));
  return h(
    "div",
    { class: "stack" },
    field(t("maze.type"), box),
    h("div", { class: "form" }, opener, digit),
    readOptionFields(draft, FORMATS, {
      legend: "wall=X,open=O,start=A,goal=B",
      labels: ["none", "header", "index", "both"],
    }),
  );
}

/** @param {Draft} draft */
function verdict({ error, notes, route, line, wantsLine, picture, input }) {
  if (input?.typed === null && !input.isAccepted && !error) return t("maze.reading");
  if (picture) return picture.verdict;
  if (error || !route) return error;
  const { moves, cost } = route.report;
  const found = t(!moves ? "maze.no-way" : cost === moves.length ? "maze.shortest" : "maze.cheapest", {
    count: moves?.length,
    cost,
  });
  const length = line?.report.cost?.toFixed(2);
  const straight =
    wantsLine && moves ? [length ? t("maze.line-length", { length }) : t("maze.line-on-terrain")] : [];
  return [...notes, [found, ...straight].join(" ")].join("\n");
}

/** @type {Family<MazeInspection>["edit"]} */
export function edit(session) {
  // The editor shows the way through the maze.
  if (!session.position.solved) markAnswerSeen();
  openEditor(session.id, session.game.category, session.inspection);
}

/**
 * Takes a maze that the user has, as a photo, a file or a drawing, and has it solved.
 * @param {PictureMaze} [pictureMaze] To begin with, in place of the one that was kept.
 */
export async function enterOwn(pictureMaze) {
  const rows = Array.from({ length: OWN_SIDE }, () => ".".repeat(OWN_SIDE)).join("\n");
  const blank = await request({ family: "maze", text: `S${rows.slice(1, -1)}G` }, { kind: "inspect" });
  openEditor(OWN, "custom", /** @type {MazeInspection} */ (blank), pictureMaze);
}

/** @returns {PhotoEditor} */
export const photoEditor = () => ({
  kind: READER,
  title: t("game.maze"),
  progress: t("maze.looking"),
  async examine(photo, signal) {
    const pictureMaze = await PictureMaze.of(photo, signal);
    return { isFound: pictureMaze.isFound, open: () => enterOwn(pictureMaze) };
  },
  resume: enterOwn,
});

/** @type {(place: string, category: string, inspection: MazeInspection, pictureMaze?: PictureMaze) => void} */
function openEditor(place, category, inspection, pictureMaze) {
  const isOwn = place === OWN;
  const draft = new Draft(inspection);
  const autosave = new DraftAutosave("maze", place, draft, validateDraft);
  const pictureAutosave = new PictureAutosave(place, draft);
  /** @param {() => void} close */
  const content = (close) => {
    const apply = async () => {
      await whenRead(draft);
      await draft.takeRooms();
      if (draft.picture || draft.error) return;
      const { puzzle } = draft;
      const { width, height } = draft.maze.grid;
      const isNew = JSON.stringify(puzzle) !== JSON.stringify(source(inspection));
      const setup = {
        puzzle,
        category: `${width}x${height} custom`,
        ...(isOwn && { tab: "maze", following: true }),
      };
      autosave.use(isNew || isOwn ? setup : null);
      close();
    };
    /** @param {PictureMaze} picture */
    const readAsBoard = ({ photo }) => {
      draft.restore(autosave.initial);
      close();
      openPhoto(photo.file, { boardsOnly: true });
    };
    const hasPath = () => draft.picture?.isSolved ?? (!draft.error && draft.route?.cells.length !== 0);
    const tone = () => (hasPath() ? "verdict" : "warning");
    const recipe = recipeOf({ category }, inspection);
    const shown = () => draft.picture ?? "grid";
    return [
      autosave.note(),
      pictureAutosave.note(),
      isOwn &&
        h(
          "div",
          { class: "own-picture", hidden: () => draft.picture !== null },
          fileButton(t("maze.own-picture"), (file) => draft.open(file)),
        ),
      h(
        "div",
        { class: "columns" },
        region(shown, (picture) => (picture === "grid" ? paintPane(draft) : pictureCanvas(draft, picture))),
        h(
          "div",
          { class: "stack parts" },
          region(shown, (picture) =>
            picture === "grid"
              ? [rules(draft), generatorPane(draft, recipe)]
              : pictureActions(draft, picture, () => readAsBoard(picture)),
          ),
          importPane(draft),
        ),
      ),
      h(
        "div",
        { class: "row end-aligned footer" },
        h("p", { role: "status", class: tone }, () => verdict(draft)),
        autosave.discardButton(),
        region(
          () => draft.picture,
          (picture) => saveButton(picture),
        ),
        button(t(isOwn ? "door.solve" : "action.use"), apply, {
          class: "primary",
          disabled: () => !draft.isUsable || (isOwn && !hasPath()),
        }),
      ),
    ];
  };
  const dialog = openDialog(t(isOwn ? "maze.own" : "board.edit"), content, "maze-editor");
  listenForFiles(
    dialog,
    (file) => draft.open(file),
    (text) => draft.type(text),
  );
  dialog.addEventListener("close", () => {
    draft.abortController.abort();
    draft.picture?.abortController.abort();
  });
  if (pictureMaze) draft.openPicture(pictureMaze);
  else pictureAutosave.restore();
}
