// A layout that is entered on an empty board, with one stroke for each piece: for Solve mine, and for a new car park.

import { divertingPhotos } from "../../photo/entry.js";
import { h, region } from "../../shell/dom.js";
import { t } from "../../shell/language.js";
import { button, openDialog, segmented } from "../../views/controls.js";
import { DraftAutosave } from "../../views/draft-autosave.js";
import { listenForFiles } from "../../views/files.js";
import { Draft } from "./draft.js";
import { validateDraft } from "./draft-schema.js";
import { appearanceOf, picture } from "./drawing.js";
import { verdict } from "./editor.js";
import { editorCanvas } from "./editor-canvas.js";
import { custom, loadLevels, tabFor } from "./levels.js";
import { car, erase, rectangle, wall } from "./sketch.js";

/** @import { OwnPuzzle } from "../../shell/family.js" */

const KINDS = {
  blocks: {
    example: { start: "BAAC/BAAC/DEEF/DGHF/I..J", goal: "..../..../..../.AA./.AA.", lanes: false },
    tools: { rectangle },
  },
  cars: {
    example: {
      start: "BB...C/D..E.C/DAAE.C/D..E../F...GG/F.HHH.",
      goal: "....../....../....AA/....../....../......",
      lanes: true,
    },
    tools: { car, erase, wall },
  },
};

/**
 * @param {keyof typeof KINDS} kind
 * @param {boolean} following Whether it is to be solved, and not played.
 */
export async function enterOwn(kind, following) {
  // A layout that is a level gets that level's name.
  await loadLevels();
  const { example, tools } = KINDS[kind];
  const empty = example.start.replace(/[^/]/g, ".");
  const draft = new Draft({ start: empty, goal: empty, lanes: example.lanes, pieces: [] }, "start");
  const autosave = new DraftAutosave("blocks", `own-${kind}`, draft, validateDraft);
  const choices = Object.entries(tools);
  draft.tool = choices[0][1];
  const help = () => t(`blocks.help-${choices.find(([, tool]) => tool === draft.tool)?.[0] ?? "move"}`);
  const needsCaoCao = () => kind === "blocks" && draft.typed === null && draft.error !== "";
  const isReady = () => draft.inspection !== null && draft.report?.status !== "unsolvable";
  /** @param {() => void} close */
  const content = (close) => {
    const apply = () => {
      const made = draft.inspection;
      if (made) autosave.use({ ...custom(made), tab: tabFor(made), following });
      close();
    };
    return [
      autosave.note(),
      choices.length > 1 &&
        segmented(
          t("blocks.tool"),
          choices.map(([name, tool]) => [tool, t(`blocks.tool-${name}`)]),
          () => draft.tool,
          (tool) => Object.assign(draft, { tool }),
        ),
      h("p", { class: "muted help" }, help),
      region(
        () => `${draft.sketch.start.width}x${draft.sketch.start.height}`,
        () => editorCanvas(draft),
      ),
      h(
        "div",
        { class: "stack footer" },
        h("p", { role: "status", class: () => (isReady() ? "verdict" : "verdict warning") }, () =>
          needsCaoCao() ? t("blocks.draw-cao-cao") : verdict(draft),
        ),
        h(
          "div",
          { class: "row end-aligned" },
          button(t("action.undo"), () => draft.undo(), {
            icon: "undo",
            disabled: () => draft.history.length === 0,
          }),
          autosave.discardButton(),
          button(t(following ? "door.solve" : "action.use"), apply, {
            class: "primary",
            disabled: () => !isReady(),
          }),
        ),
      ),
    ];
  };
  const dialog = openDialog(t(`game.${kind}`), content, "blocks-editor own-layout own-entry");
  dialog.addEventListener("close", () => draft.abortController.abort());
  listenForFiles(
    dialog,
    divertingPhotos(
      () => dialog.close(),
      (file) => draft.open(file),
    ),
    (text) => draft.type(text),
  );
}

/** @returns {OwnPuzzle[]} */
export const ownPuzzles = () =>
  /** @type {const} */ (["blocks", "cars"]).map((kind) => {
    const appearance = appearanceOf(KINDS[kind].example);
    return {
      title: t(`game.${kind}`),
      picture: picture(appearance, appearance.start),
      enter: () => enterOwn(kind, true),
    };
  });
