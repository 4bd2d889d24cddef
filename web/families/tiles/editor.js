// Sets the start and the goal: by swapping, tapping in, typing, naming or shuffling.

import { h, region } from "../../shell/dom.js";
import { t } from "../../shell/language.js";
import { button, field, fileButton, openDialog, segmented } from "../../views/controls.js";
import { DraftAutosave } from "../../views/draft-autosave.js";
import { listenForFiles, readOptionFields } from "../../views/files.js";
import { Draft } from "./draft.js";
import { validateDraft } from "./draft-schema.js";
import { place, readGrid, tileElement, tray } from "./drawing.js";
import { inspect, source } from "./engine.js";
import { anyBoard, category, LEVELS, shuffle, sizeFields } from "./shuffle.js";

/** @import { Family } from "../../shell/family.js" */
/** @import { Part } from "./draft.js" */
/** @import { TilesInspection } from "./engine.js" */

const FORMATS = ["board", "stacked", "side-by-side", "json"];

/** @param {number} tile */
const tileName = (tile) => (tile === 0 ? t("tiles.blank") : String(tile));

/** @param {Draft} draft */
function editableBoard(draft) {
  const goal = readGrid(draft.inspection.goal);
  const cells = goal.tiles.map((_, cell) => {
    const tile = () => (draft.tapped ?? draft.grid.tiles)[cell];
    const element = h(
      "button",
      {
        type: "button",
        class: "slot",
        onclick: () => (draft.tapped ? draft.tap(draft.tapped.slice(0, cell)) : draft.pick(cell)),
        "aria-label": () => (tile() === undefined ? t("tiles.unfilled") : tileName(tile())),
        "aria-pressed": () => (draft.tapped ? draft.tapped.length : draft.picked) === cell,
      },
      region(tile, (number) => number !== 0 && tileElement(number, goal)),
    );
    place(element, cell, goal.width);
    return element;
  });
  const board = tray(goal, {
    class: () => (draft.tapped ? "tiles editable tapping" : "tiles editable"),
    role: "group",
    "aria-label": () => t(`board.${draft.part}`),
  });
  board.append(...cells);
  /** @param {number} tile */
  const key = (tile) =>
    button(tileName(tile), () => draft.tap([...(draft.tapped ?? []), tile]), {
      disabled: () => draft.tapped?.includes(tile),
    });
  const keypad = () =>
    h(
      "div",
      { class: "keypad", role: "group", "aria-label": t("tiles.tap-in") },
      goal.tiles.map((_, index) => key((index + 1) % goal.tiles.length)),
    );
  return [board, region(() => draft.tapped !== null, keypad)];
}

/** @param {Draft} draft */
function presets(draft) {
  /** @param {string} level */
  const reshuffle = (level) =>
    draft.replace(async () =>
      inspect((await shuffle(draft.inspection.goal, draft.inspection.goal, level)).puzzle),
    );
  const isStart = draft.part === "start";
  const buttons = isStart
    ? LEVELS.map((level) => button(t(`tiles.level-${level}`), () => reshuffle(level)))
    : draft.inspection.goals.map(({ label }, index) =>
        button(label, () => draft.set({ goal: draft.inspection.goals[index].goal })),
      );
  return h(
    "div",
    { class: "field" },
    h("span", {}, t(isStart ? "tiles.shuffle" : "tiles.named-goals")),
    h("div", { class: "row" }, buttons),
  );
}

/** @type {Family<TilesInspection>["edit"]} */
export function edit(session, part) {
  const { inspection } = session;
  const draft = new Draft(inspection, part);
  const autosave = new DraftAutosave(session, draft, validateDraft);
  /** @type {(width: number, height: number) => void} */
  const resize = (width, height) =>
    draft.replace(async () => inspect((await shuffle(anyBoard(width, height), "ordered", "easy")).puzzle));
  /** @param {TilesInspection} current */
  const verdict = ({ reachable, explanation, repairs, notes }) =>
    h(
      "div",
      { class: reachable === false ? "verdict warning" : "verdict" },
      reachable === false && h("p", {}, h("strong", {}, t("tiles.cannot-be-solved"))),
      [...notes, explanation].map((text) => h("p", {}, text)),
      repairs.length > 0 &&
        h(
          "div",
          { class: "row" },
          repairs.map((repair) => button(repair.label, () => draft.set(repair))),
        ),
    );

  /** @param {() => void} close */
  const content = (close) => {
    const apply = async () => {
      await draft.pendingRead;
      if (draft.error) return;
      const { start, goal } = draft.inspection;
      const isNew = start !== inspection.start || goal !== inspection.goal;
      autosave.use(isNew ? { puzzle: source(start, goal), category: category(start, "custom") } : null);
      close();
    };
    /** @type {[Part, string][]} */
    const parts = [
      ["start", t("board.start")],
      ["goal", t("board.goal")],
    ];
    return [
      autosave.note(),
      segmented(
        t("board.ends"),
        parts,
        () => draft.part,
        (chosen) => draft.switchPart(chosen),
      ),
      h(
        "div",
        { class: "columns" },
        h(
          "div",
          { class: "stack" },
          segmented(
            t("tiles.by-hand"),
            [
              [false, t("tiles.swap-cells")],
              [true, t("tiles.tap-in")],
            ],
            () => draft.tapped !== null,
            (tapping) => draft.tap(tapping ? [] : null),
          ),
          region(
            () => draft.inspection.goal,
            () => editableBoard(draft),
          ),
          h("p", { class: "muted" }, () => t(draft.tapped ? "tiles.tap-in-help" : "tiles.swap-help")),
        ),
        h(
          "div",
          { class: "stack" },
          field(t("tiles.type"), draft.box),
          readOptionFields(draft, FORMATS),
          fileButton(t("files.open"), (file) => draft.open(file)),
          region(
            () => draft.part,
            () => presets(draft),
          ),
          h(
            "div",
            { class: "form" },
            sizeFields(() => draft.grid, resize),
          ),
        ),
      ),
      h(
        "div",
        { class: "stack footer" },
        h(
          "div",
          { role: "status" },
          region(
            // The verdict is about the old board until the last tile is tapped in.
            () => draft.error || (draft.tapped ? null : draft.inspection),
            (shown) => (typeof shown === "string" ? h("p", { class: "warning" }, shown) : verdict(shown)),
          ),
        ),
        h(
          "div",
          { class: "row end-aligned" },
          autosave.discardButton(),
          button(t("action.use"), apply, {
            class: "primary",
            disabled: () => draft.error !== "" || draft.tapped !== null,
          }),
        ),
      ),
    ];
  };
  const dialog = openDialog(t("board.edit"), content, "wide tiles-editor");
  listenForFiles(
    dialog,
    (file) => draft.open(file),
    (text) => draft.paste(text),
  );
}
