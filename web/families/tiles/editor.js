// Sets the start and the goal: by swapping, tapping in, typing, naming or shuffling.

import { h, refresh, region } from "../../shell/dom.js";
import { explain } from "../../shell/jobs.js";
import { t } from "../../shell/language.js";
import { begin } from "../../shell/session.js";
import { button, field, openDialog, segmented } from "../../views/controls.js";
import { place, readGrid, tileElement, tray, writeGrid } from "./drawing.js";
import { inspect, source } from "./engine.js";
import { anyBoard, category, LEVELS, LONGEST_SIDE, shuffle, sizeFields } from "./shuffle.js";

/** @import { Family } from "../../shell/family.js" */
/** @import { TilesInspection } from "./engine.js" */
/** @typedef {"start" | "goal"} Part */

/** The puzzle being edited. It always holds the last sound one, beside the fault in what came after. */
class Draft {
  /** @param {TilesInspection} inspection @param {Part} part */
  constructor(inspection, part) {
    this.inspection = inspection;
    this.part = part;
    this.fault = "";
    /** The tiles tapped in so far, or null while swapping. @type {number[] | null} */
    this.tapped = null;
    /** The cell picked for a swap. @type {number | null} */
    this.picked = null;
    this.box = h("textarea", { rows: 4, spellcheck: "false", oninput: () => this.type(this.box.value) });
    this.latest = 0;
    /** Settles when the last change has been read. */
    this.reading = Promise.resolve();
    this.fillBox();
  }

  get grid() {
    return readGrid(this.inspection[this.part]);
  }

  fillBox() {
    this.box.value = this.inspection[this.part].replaceAll("/", "\n");
  }

  /** Takes what `read` gives, unless something newer has been asked for. @param {() => Promise<TilesInspection>} read */
  take(read, keepText = false) {
    const own = ++this.latest;
    this.reading = read()
      .catch(explain)
      .then((result) => {
        if (own === this.latest) this.accept(result, keepText);
      });
  }

  /** @param {TilesInspection | string} result @param {boolean} keepText */
  accept(result, keepText) {
    const { width, height } = readGrid(typeof result === "string" ? "" : result.start);
    const outcome =
      Math.max(width, height) > LONGEST_SIDE ? t("tiles.too-large-to-play", { most: LONGEST_SIDE }) : result;
    if (typeof outcome === "string") this.fault = outcome;
    else Object.assign(this, { inspection: outcome, fault: "", tapped: null, picked: null });
    if (!keepText) this.fillBox();
    refresh();
  }

  /** @param {{ start?: string, goal?: string }} boards */
  set(boards) {
    const { start, goal } = { ...this.inspection, ...boards };
    return this.take(() => inspect(source(start, goal)));
  }

  /** A typed start may be of another size, or bring a goal of its own. @param {string} text */
  type(text) {
    const { start, goal } = this.inspection;
    const read = async () => {
      if (this.part === "goal") return await inspect(source(start, text));
      return await inspect(source(text, goal)).catch(() => inspect({ family: "tiles", text }));
    };
    return this.take(read, true);
  }

  /** @param {number} cell */
  pick(cell) {
    const { grid, picked } = this;
    this.picked = picked === null ? cell : null;
    if (picked === null || picked === cell) return refresh();
    [grid.tiles[picked], grid.tiles[cell]] = [grid.tiles[cell], grid.tiles[picked]];
    this.set({ [this.part]: writeGrid(grid) });
  }

  /** @param {number[] | null} tapped */
  tap(tapped) {
    const { grid } = this;
    const left = grid.tiles.filter((tile) => !tapped?.includes(tile));
    this.tapped = tapped;
    if (tapped && left.length === 1)
      this.set({ [this.part]: writeGrid({ ...grid, tiles: [...tapped, ...left] }) });
    refresh();
  }
}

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
    class: "tiles editable",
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
    draft.take(async () =>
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
export function edit({ inspection }, part) {
  const draft = new Draft(inspection, part);
  /** @param {Part} chosen */
  const switchTo = (chosen) => {
    Object.assign(draft, { part: chosen, fault: "", tapped: null, picked: null });
    draft.fillBox();
  };
  /** @type {(width: number, height: number) => void} */
  const resize = (width, height) =>
    draft.take(async () => inspect((await shuffle(anyBoard(width, height), "ordered", "easy")).puzzle));
  /** @param {TilesInspection} current */
  const verdict = ({ reachable, explanation, repairs, notes }) =>
    h(
      "div",
      { class: reachable ? "verdict" : "verdict warning" },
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
      await draft.reading;
      if (draft.fault) return;
      const { start, goal } = draft.inspection;
      if (start !== inspection.start || goal !== inspection.goal)
        begin({ puzzle: source(start, goal), category: category(start, "custom") });
      close();
    };
    /** @type {[Part, string][]} */
    const parts = [
      ["start", t("board.start")],
      ["goal", t("board.goal")],
    ];
    return [
      segmented(t("board.ends"), parts, () => draft.part, switchTo),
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
          h("p", { class: "quiet" }, () => t(draft.tapped ? "tiles.tap-in-help" : "tiles.swap-help")),
        ),
        h(
          "div",
          { class: "stack" },
          field(t("tiles.type"), draft.box),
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
            () => draft.fault || (draft.tapped ? null : draft.inspection),
            (shown) => (typeof shown === "string" ? h("p", { class: "warning" }, shown) : verdict(shown)),
          ),
        ),
        h(
          "div",
          { class: "row end-aligned" },
          button(t("action.cancel"), close),
          button(t("action.use"), apply, {
            class: "primary",
            disabled: () => draft.fault !== "" || draft.tapped !== null,
          }),
        ),
      ),
    ];
  };
  openDialog(t("board.edit"), content, "wide");
}
