// Sets the start and the goal: by swapping, tapping in, typing, naming or shuffling.

import { divertingPhotos } from "../../photo/entry.js";
import { h, region } from "../../shell/dom.js";
import { t } from "../../shell/language.js";
import { button, field, fileButton, openDialog, segmented } from "../../views/controls.js";
import { DraftAutosave } from "../../views/draft-autosave.js";
import { listenForFiles, readOptionFields } from "../../views/files.js";
import { whenRead } from "../../views/when-read.js";
import { Draft } from "./draft.js";
import { validateDraft } from "./draft-schema.js";
import { editableBoard, setupOf, verdictPane } from "./editor-parts.js";
import { inspect } from "./engine.js";
import { anyBoard, LEVELS, shuffle, sizeFields } from "./shuffle.js";

/** @import { Family } from "../../shell/family.js" */
/** @import { Part } from "./draft.js" */
/** @import { TilesInspection } from "./engine.js" */

const FORMATS = ["board", "stacked", "side-by-side", "json"];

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
        button(label, () => draft.chooseGoal(draft.inspection.goals[index].goal)),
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
  const draft = new Draft(inspection, part, session.game.goalChosen === true);
  const autosave = new DraftAutosave("tiles", session.id, draft, validateDraft);
  const openFile = divertingPhotos(
    () => dialog.close(),
    (file) => draft.open(file),
  );
  /** @type {(width: number, height: number) => void} */
  const resize = (width, height) =>
    draft.replace(async () => inspect((await shuffle(anyBoard(width, height), "ordered", "easy")).puzzle));

  /** @param {() => void} close */
  const content = (close) => {
    const apply = async () => {
      await whenRead(draft);
      if (draft.error) return;
      const { start, goal } = draft.inspection;
      const isNew = start !== inspection.start || goal !== inspection.goal;
      autosave.use(isNew ? setupOf(draft) : null);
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
          fileButton(t("files.open"), openFile),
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
        verdictPane(draft, true),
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
  listenForFiles(dialog, openFile, (text) => draft.paste(text));
}
