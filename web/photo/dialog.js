// The dialog that takes a photo as far as Solve: the picture, what was read in it, and the ways to put that right.

import { h, onChange, region } from "../shell/dom.js";
import { showError } from "../shell/jobs.js";
import { t } from "../shell/language.js";
import { startGame } from "../shell/session.js";
import { button, field, fileButton, openDialog, select } from "../views/controls.js";
import { listenForFiles } from "../views/files.js";
import { cornerPicker } from "./corner-picker.js";
import { middleOf } from "./corners.js";
import { PhotoDraft } from "./draft.js";
import { outlineLayer, photoFrame, pinnedAt } from "./frame.js";
import { boardOf, photoBoards, photoEditors } from "./kinds.js";
import { correctionKeys, readingView } from "./reading-view.js";
import { OWN, PhotoSlot } from "./slot.js";

/** @import { Size } from "../engine/types.js" */
/** @import { GameSetup } from "../shell/family.js" */

/** This dialog's name in the slot that it shares with the families' editors. */
const READER = "board";

/** @type {(draft: PhotoDraft, picture: HTMLCanvasElement) => HTMLElement} */
function boardChooser(draft, picture) {
  const choices = draft.candidates.map((candidate, index) =>
    button(String(index + 1), () => draft.change(candidate), {
      class: "primary pinned",
      "aria-label": t("photo.board-number", { number: index + 1 }),
      ...pinnedAt(picture, () => middleOf(candidate.corners)),
    }),
  );
  const outlines = () => draft.candidates.map(({ corners }) => `M${corners.join(" ")}z`).join("");
  return photoFrame(picture, outlineLayer(picture, outlines), choices);
}

/** The picture as the stage shows it, and the keys that go with it. @param {PhotoDraft} draft */
function stageView(draft) {
  const { picture, reading, stage } = draft;
  const board = boardOf(reading?.kind);
  if (!picture) return null;
  if (stage === "placing") return cornerPicker(picture, draft);
  if (stage === "choosing") return boardChooser(draft, picture);
  if (stage === "looking" || !reading || !board) return photoFrame(picture);
  return [readingView(draft, picture, board, reading), correctionKeys(draft, board, reading)];
}

/** What the stage's view is built for. A correction changes none of it. @param {PhotoDraft} draft */
function stageKey({ stage, reading }) {
  const area = stage === "confirming" && reading && [reading.kind, reading.size, reading.corners];
  return JSON.stringify([stage, area]);
}

/** @param {PhotoDraft} draft */
function kindFields(draft) {
  /** @type {[string, string]} */
  const automatic = ["", t("files.any-form")];
  /** @type {[string, string][]} */
  const kinds = [...photoBoards(), ...photoEditors()].map(({ kind, title }) => [kind, title]);
  /** @param {Size | null} size */
  const nameOf = (size) => (size ? `${size.width} × ${size.height}` : "");
  /** @param {Size[]} sizes */
  const sizeField = (sizes) =>
    field(
      t("photo.size"),
      select(
        [automatic, ...sizes.map((size) => /** @type {[string, string]} */ ([nameOf(size), nameOf(size)]))],
        () => nameOf(draft.lattice),
        (name) => draft.chooseSize(sizes.find((size) => nameOf(size) === name) ?? null),
        { disabled: sizes.length < 2 },
      ),
    );
  /** @type {HTMLSelectElement} */
  const kindSelect = select(
    [automatic, ...kinds],
    () => draft.kind ?? "",
    (kind) => {
      draft.chooseKind(kind);
      // An editor's kind is never the draft's, and must not stay chosen if it is cancelled.
      kindSelect.value = draft.kind ?? "";
    },
  );
  return h(
    "div",
    { class: "form kinds", hidden: () => !draft.picture },
    field(t("photo.kind"), kindSelect),
    region(
      () => draft.kind ?? "",
      (kind) => sizeField(boardOf(kind)?.sizes ?? []),
    ),
  );
}

/** @type {(draft: PhotoDraft, discard: () => void) => HTMLElement} */
function tools(draft, discard) {
  const whileConfirming = { hidden: () => draft.stage !== "confirming" };
  return h(
    "div",
    { class: "photo-tools" },
    button(t("photo.turn"), () => draft.rotate(), { icon: "turn", ...whileConfirming }),
    button(t("photo.corners"), () => draft.placeCorners(), {
      icon: "whole",
      hidden: () => draft.stage === "placing" || !draft.picture,
    }),
    button(t("action.undo"), () => draft.undo(), {
      icon: "undo",
      disabled: () => draft.history.length === 0,
      ...whileConfirming,
    }),
    fileButton(t("photo.another"), (file) => draft.open(file), { accept: "image/*", icon: "camera" }),
    button(t("draft.discard"), discard, { icon: "close", hidden: () => !draft.picture }),
  );
}

/** What is going on, or what to do next. @type {(draft: PhotoDraft) => { text: string, isWarning?: boolean }} */
function status({ progress, error, stage, reading, verdict, hasOutline, picture }) {
  if (progress) return { text: progress };
  if (stage === "placing" && !hasOutline) return { text: t("photo.not-convex"), isWarning: true };
  if (error) return { text: error, isWarning: true };
  if (!picture) return { text: t("limit.cancelled") };
  if (stage === "choosing") return { text: t("photo.two") };
  if (stage !== "confirming" || !reading) return { text: t("photo.drag") };
  if (!reading.is_board) return { text: t("photo.unlike"), isWarning: true };
  const count = reading.doubts.length;
  if (count > 0 && !verdict?.needsTurn) return { text: t("photo.doubts", { count }), isWarning: true };
  return verdict ? { text: verdict.text, isWarning: !verdict.setup } : { text: t("photo.judging") };
}

/** @type {(draft: PhotoDraft, solve: (setup?: GameSetup) => void) => HTMLElement} */
function footer(draft, solve) {
  /** @param {PhotoDraft["stage"]} stage */
  const isWaitingAt = (stage) => draft.stage === stage && !draft.progress;
  return h(
    "div",
    { class: "footer" },
    h(
      "div",
      { class: () => (status(draft).isWarning ? "verdict warning" : "verdict") },
      h("p", { role: "status" }, () => status(draft).text),
      h("progress", { "aria-label": () => draft.progress, hidden: () => !draft.progress }),
    ),
    h(
      "div",
      { class: "row end-aligned" },
      button(t("action.cancel"), () => draft.cancel(), { hidden: () => !draft.progress }),
      region(
        () => draft.failedTask,
        (task) => button(t("photo.retry"), () => draft.run(task), { class: "primary" }),
      ),
      region(
        () => (isWaitingAt("placing") ? draft.reading : null),
        (reading) => button(t("follow.back"), () => draft.show(reading)),
      ),
      button(t("photo.read"), () => draft.readOutline(), {
        class: "primary",
        hidden: () => !isWaitingAt("placing") || draft.failedTask !== null,
        disabled: () => !draft.hasOutline,
      }),
      region(
        () =>
          isWaitingAt("confirming") && draft.reading?.doubts.length === 0 ? draft.verdict?.alternative : null,
        ({ label, setup }) => button(label, () => solve(setup)),
      ),
      button(t("door.solve"), () => solve(draft.verdict?.setup), {
        class: "primary",
        hidden: () => !isWaitingAt("confirming"),
        disabled: () => !draft.verdict?.setup,
      }),
    ),
  );
}

/** @type {PhotoDraft["open"]} */
export function openPhoto(file, options) {
  const slot = new PhotoSlot(OWN);
  const draft = new PhotoDraft((open) => {
    dialog.close();
    open().catch(showError);
  });
  /** @param {() => void} close */
  const content = (close) => {
    /** @param {GameSetup} [setup] */
    const solve = (setup) => {
      if (setup) startGame({ ...setup, following: true });
      close();
    };
    const discard = () => {
      if (draft.photo) slot.clear(draft.photo.file);
      close();
    };
    const stage = () =>
      region(
        () => stageKey(draft),
        () => stageView(draft),
      );
    return [
      h("p", { class: "muted", role: "note", hidden: () => slot.isStored }, t("draft.unstored")),
      h(
        "div",
        { class: "photo-layout", "data-stage": () => draft.stage },
        region(() => draft.picture, stage),
        kindFields(draft),
        tools(draft, discard),
      ),
      footer(draft, solve),
    ];
  };
  const dialog = openDialog(t("photo.title"), content, "photo-dialog");
  const save = () => draft.photo && slot.save(draft.photo.file, READER, draft.work);
  onChange(dialog, () => draft.photo, save);
  onChange(dialog, () => JSON.stringify(draft.work), save);
  dialog.addEventListener("close", () => draft.close());
  listenForFiles(dialog, (next) => draft.open(next));
  draft.open(file, options);
}
