// Solve mine, for numbered tiles: the numbers are tapped in as they stand.

import { divertingPhotos } from "../../photo/entry.js";
import { h, region } from "../../shell/dom.js";
import { t } from "../../shell/language.js";
import { button, openDialog } from "../../views/controls.js";
import { DraftAutosave } from "../../views/draft-autosave.js";
import { listenForFiles } from "../../views/files.js";
import { Draft } from "./draft.js";
import { validateDraft } from "./draft-schema.js";
import { picture, readGrid, writeGrid } from "./drawing.js";
import { editableBoard, setupOf, verdictPane } from "./editor-parts.js";
import { inspect, source } from "./engine.js";

/** @import { GameSetup, OwnPuzzle } from "../../shell/family.js" */

/** The sizes that toys come in. The editor takes any other. */
const SIDES = [3, 4, 5];

/** @param {number} side */
function orderedBoard(side) {
  const cells = side * side;
  return writeGrid({
    width: side,
    height: side,
    tiles: Array.from({ length: cells }, (_, cell) => (cell + 1) % cells),
  });
}

/** A board's game, in the tab for its size. @type {(start: string, goal: string, isGoalChosen: boolean) => GameSetup} */
export const ownSetup = (start, goal, isGoalChosen) => ({
  ...setupOf({ inspection: { start, goal }, isGoalChosen }),
  tab: readGrid(start).tiles.length > 9 ? "fifteen" : "eight",
});

/** @param {number} side */
async function enter(side) {
  const ordered = orderedBoard(side);
  const draft = new Draft(await inspect(source(ordered, ordered)), "start", false);
  const autosave = new DraftAutosave("tiles", `own-${side}`, draft, validateDraft);
  if (!autosave.isRestored) draft.tap([]);
  const isReady = () => !draft.error && draft.tapped === null && draft.inspection.reachable === true;
  /** @param {() => void} close */
  const content = (close) => {
    const solve = () => {
      const { start, goal } = draft.inspection;
      autosave.use({ ...ownSetup(start, goal, draft.isGoalChosen), following: true });
      close();
    };
    return [
      autosave.note(),
      h("p", { class: "muted" }, () => t(draft.tapped ? "tiles.tap-in-help" : "tiles.swap-help")),
      region(
        () => draft.inspection.goal,
        () => editableBoard(draft),
      ),
      h(
        "div",
        { class: "stack footer" },
        verdictPane(draft, false),
        h(
          "div",
          { class: "row end-aligned" },
          button(t("tiles.enter-again"), () => draft.tap([]), { disabled: () => draft.tapped?.length === 0 }),
          button(t("door.solve"), solve, { class: "primary", disabled: () => !isReady() }),
        ),
      ),
    ];
  };
  const dialog = openDialog(t("tiles.own-title"), content, "tiles-editor own-entry");
  listenForFiles(
    dialog,
    divertingPhotos(
      () => dialog.close(),
      (file) => draft.open(file),
    ),
    (text) => draft.paste(text),
  );
}

/** @returns {OwnPuzzle[]} */
export const ownPuzzles = () =>
  SIDES.map((side) => ({
    title: t("tiles.own", { side }),
    picture: picture(orderedBoard(side), orderedBoard(side)),
    enter: () => enter(side),
  }));
