// The three things that people come for: their own puzzle solved, a lesson, or levels to play.

import { openTextbook } from "./lab/index.js";
import { openPhoto } from "./photo/dialog.js";
import { photoEntry } from "./photo/entry.js";
import { h } from "./shell/dom.js";
import { families } from "./shell/families.js";
import { showError } from "./shell/jobs.js";
import { t } from "./shell/language.js";
import { openGame, startGame } from "./shell/session.js";
import { gameModeButton, openLevels } from "./views/campaign.js";
import { button, openDialog } from "./views/controls.js";
import { listenForFiles } from "./views/files.js";

/** @import { OwnPuzzle } from "./shell/family.js" */

function openSolveMine() {
  /** @type {(own: OwnPuzzle, close: () => void) => HTMLElement} */
  const choice = ({ title, picture, enter }, close) =>
    button([h("span", { class: "picture", "aria-hidden": true }, picture), h("b", {}, title)], () => {
      close();
      enter().catch(showError);
    });
  const offered = families().flatMap((family) => family.ownPuzzles?.() ?? []);
  /** @param {File} file */
  const readPhoto = (file) => {
    dialog.close();
    openPhoto(file);
  };
  const dialog = openDialog(t("door.which"), (close) => [
    photoEntry(close, readPhoto),
    h("h3", {}, t("door.enter-by-hand")),
    h(
      "div",
      { class: "own-puzzles" },
      offered.map((own) => choice(own, close)),
    ),
  ]);
  listenForFiles(dialog, readPhoto);
}

function openLearn() {
  const lessons = families().flatMap((family) => family.lessons?.() ?? []);
  const studied = families().flatMap((family) => (family.createBoard ? [] : family.games));
  openDialog(t("door.learn"), (close) => [
    h("h3", {}, t("door.by-hand")),
    h(
      "div",
      { class: "game-modes lessons" },
      lessons.map(({ title, about, setup }) => gameModeButton(title, about, close, () => startGame(setup))),
    ),
    h("h3", {}, t("door.search")),
    h(
      "div",
      { class: "game-modes lessons" },
      gameModeButton(t("door.watch"), t("door.about-watch"), close, () => openTextbook("search")),
      gameModeButton(t("door.exercise"), t("door.about-exercise"), close, () => openTextbook("exercise")),
      studied.map(({ id }) =>
        gameModeButton(t(`game.${id}`), t(`game.about-${id}`), close, () => openGame(id)),
      ),
    ),
  ]);
}

export const frontDoor = () =>
  h(
    "div",
    { class: "front-door" },
    button(t("door.solve-mine"), openSolveMine, { icon: "hint", class: "primary" }),
    button(t("door.learn"), openLearn, { icon: "book" }),
    button(t("door.levels"), () => openLevels(), { icon: "star" }),
  );
