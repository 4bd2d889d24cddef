// Sets the maze: by painting, dragging its ends, generating, typing or dropping a file.

import { h, onChange, refresh, region } from "../../shell/dom.js";
import { t } from "../../shell/language.js";
import { begin } from "../../shell/session.js";
import {
  button,
  field,
  fileButton,
  iconButton,
  openDialog,
  segmented,
  select,
} from "../../views/controls.js";
import { Draft } from "./draft.js";
import { Easel } from "./easel.js";
import { source } from "./engine.js";
import { locate, nameOf, writeGrid } from "./grid.js";
import { contentOf, readMaze } from "./reading.js";
import { generate, recipeFields, recipeOf } from "./recipes.js";

/** @import { Family } from "../../shell/family.js" */
/** @import { MazeInspection } from "./engine.js" */
/** @import { End } from "./draft.js" */
/** @import { Brush } from "./easel.js" */
/** @import { Given } from "./reading.js" */
/** @import { Recipe } from "./recipes.js" */

const TOOLS = /** @type {const} */ (["wall", "floor", "terrain", "start", "goal", "pan"]);
const RULES = /** @type {const} */ (["never", "clear", "one-side", "always"]);
/** A larger maze is not written into the text box, which would slow every stroke. */
const MOST_WRITTEN = 10_500;

/** @type {<T extends string>(names: readonly T[], prefix: string) => [T, string][]} */
const worded = (names, prefix) => names.map((name) => [name, t(`${prefix}-${name}`)]);

/** @param {Draft} draft */
function written({ maze: { grid, start, goal } }) {
  if (grid.costs.length > MOST_WRITTEN) return "";
  const symbols = [...writeGrid(grid)];
  // Each row before a cell adds a line break.
  symbols[goal + locate(grid, goal)[1]] = "G";
  symbols[start + locate(grid, start)[1]] = "S";
  return symbols.join("");
}

/** @param {Draft} draft */
function painting(draft) {
  /** @type {Brush} */
  const brush = { tool: "wall", cost: 5 };
  /** @param {Partial<Brush>} changes */
  const choose = (changes) => {
    Object.assign(brush, changes);
    refresh();
  };
  /** @type {[string, string][]} */
  const costs = [..."23456789"].map((cost) => [cost, t("maze.cost-of", { cost })]);
  const easel = () => {
    const { viewport, spoken } = new Easel(draft, brush);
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
        disabled: () => draft.history.length === 0,
      }),
      viewport.buttons(),
    );
    return [viewport.element, bar, spoken];
  };
  return h(
    "div",
    { class: "stack" },
    segmented(
      t("maze.tool"),
      worded(TOOLS, "maze.tool"),
      () => brush.tool,
      (tool) => choose({ tool }),
    ),
    region(() => draft.maze.grid, easel),
  );
}

/** The ends and the rule for diagonals. @param {Draft} draft */
function rules(draft) {
  /** @param {End} end */
  const cell = (end) => {
    const onchange = () =>
      draft.take(() => readMaze({ ...draft.puzzle, [end === "start" ? "from" : "to"]: input.value }));
    /** @type {HTMLInputElement} */
    const input = h("input", { value: () => nameOf(draft.maze.grid, draft.maze[end]), onchange });
    return field(t(`maze.${end}-cell`), input);
  };
  const diagonals = select(
    worded(RULES, "maze.diagonals"),
    () => draft.maze.diagonals,
    (diagonals) => {
      draft.remember();
      draft.change({ diagonals });
    },
  );
  return h(
    "div",
    { class: "form rules" },
    cell("start"),
    cell("goal"),
    field(t("maze.diagonals"), diagonals),
  );
}

/** @type {(draft: Draft, recipe: Recipe) => HTMLElement} */
function making(draft, recipe) {
  const blank = () => {
    const width = 2 * recipe.width + 1;
    const height = 2 * recipe.height + 1;
    const grid = { width, height, costs: new Uint8Array(width * height).fill(1) };
    draft.remember();
    draft.change({ grid, start: width + 1, goal: width * (height - 1) - 2 });
  };
  const buttons = [
    button(t("maze.generate"), () => draft.take(() => generate(recipe)), { icon: "shuffle" }),
    button(t("maze.blank"), blank),
  ];
  return h("div", { class: "stack" }, recipeFields(recipe), h("div", { class: "form" }, buttons));
}

/** The text box and the file button, and what takes a file from anywhere else. @param {Draft} draft */
function importing(draft) {
  let wall = "1";
  /** What was last given, to be read again if the wall's digit changes. @type {(() => Promise<Given>) | null} */
  let given = null;
  let isTyped = false;
  const read = () => {
    const content = given;
    if (content) draft.take(async () => readMaze({ ...(await content()), wall: Number(wall) }), isTyped);
  };
  /** @param {File} file */
  const takeFile = (file) => {
    [given, isTyped] = [() => contentOf(file), false];
    read();
  };
  const oninput = () => {
    [given, isTyped] = [async () => ({ text: box.value }), true];
    read();
  };
  /** @type {HTMLTextAreaElement} */
  const box = h("textarea", {
    rows: 4,
    wrap: "off",
    spellcheck: "false",
    placeholder: t("maze.formats"),
    oninput,
  });
  onChange(
    box,
    () => draft.version,
    () => {
      if (!draft.isTyped) box.value = written(draft);
    },
  );
  const digit = select(
    worded(["1", "0"], "maze.wall"),
    () => wall,
    (chosen) => {
      wall = chosen;
      read();
    },
    { "aria-label": t("maze.wall") },
  );
  const row = h("div", { class: "form" }, fileButton(t("maze.open-file"), takeFile), digit);
  return { element: h("div", { class: "stack" }, field(t("maze.type"), box), row), takeFile };
}

/** @param {Draft} draft */
function verdict({ fault, notes, route }) {
  if (fault || !route) return fault;
  const { moves, cost } = route.report;
  const found = t(!moves ? "maze.no-way" : cost === moves.length ? "maze.shortest" : "maze.cheapest", {
    count: moves?.length,
    cost,
  });
  return [...notes, found].join("\n");
}

/** @type {Family<MazeInspection>["edit"]} */
export function edit({ game, inspection }) {
  const draft = new Draft(inspection);
  const { element: imports, takeFile } = importing(draft);
  /** @param {() => void} close */
  const content = (close) => {
    const apply = async () => {
      await draft.reading;
      if (draft.fault) return;
      const { puzzle } = draft;
      const { width, height } = draft.maze.grid;
      if (JSON.stringify(puzzle) !== JSON.stringify(source(inspection)))
        begin({ puzzle, category: `${width}x${height} custom` });
      close();
    };
    const tone = () => (draft.fault || draft.route?.cells.length === 0 ? "warning" : "verdict");
    return [
      h(
        "div",
        { class: "columns" },
        painting(draft),
        h("div", { class: "stack parts" }, rules(draft), making(draft, recipeOf(game, inspection)), imports),
      ),
      h(
        "div",
        { class: "row end-aligned footer" },
        h("p", { role: "status", class: tone }, () => verdict(draft)),
        button(t("action.cancel"), close),
        button(t("action.use"), apply, { class: "primary", disabled: () => draft.fault !== "" }),
      ),
    ];
  };
  const dialog = openDialog(t("board.edit"), content, "maze-editor");
  /** @type {(event: Event, transfer: DataTransfer | null) => void} */
  const receive = (event, transfer) => {
    if (!transfer?.files.length) return;
    event.preventDefault();
    takeFile(transfer.files[0]);
  };
  dialog.addEventListener("dragover", (event) => event.preventDefault());
  dialog.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  dialog.addEventListener("paste", (event) => receive(event, event.clipboardData));
  dialog.addEventListener("close", () => draft.closing.abort());
}
