// The keyboard.

import { showHint } from "./hints.js";
import { cancelJob } from "./jobs.js";
import { followBy, seek, setMode, togglePlaying } from "./machine.js";
import { play, redo, restart, undo } from "./manual.js";
import { isFollowing, isLabOpen } from "./mode.js";
import { startNextGame } from "./session.js";
import { state } from "./store.js";

/** @import { Direction } from "../engine/types.js" */
/** @import { BoardView } from "./family.js" */
/** @typedef {(key: string) => (() => unknown) | undefined} Keymap Given a direction, or a key's name in lower case. */

/** @type {Record<string, Direction | undefined>} */
const DIRECTIONS = {
  arrowleft: "L",
  a: "L",
  arrowup: "U",
  w: "U",
  arrowright: "R",
  d: "R",
  arrowdown: "D",
  s: "D",
};

/** @type {Record<string, (() => unknown) | undefined>} */
const MANUAL = { z: undo, y: redo, r: restart, h: () => showHint("move"), m: () => setMode("machine") };

/** @type {Record<string, (() => unknown) | undefined>} */
const MACHINE = {
  L: () => seek((at) => at - 1),
  R: () => seek((at) => at + 1),
  home: () => seek(() => 0),
  end: () => seek(() => Infinity),
  " ": togglePlaying,
  m: () => setMode("manual"),
};

/** @type {Record<string, (() => unknown) | undefined>} */
const ALWAYS = { n: startNextGame, escape: cancelJob };

/** @type {Record<string, (() => unknown) | undefined>} */
const FOLLOWING = { L: () => followBy(-1), R: () => followBy(1), " ": () => followBy(1), home: MACHINE.home };

/** @type {BoardView | undefined} */
let board;

/**
 * The control that the keyboard went to, where Space must press it. One that was clicked leaves Space to auto-play.
 * @type {Element | null}
 */
let tabbedTo = null;

/** @param {BoardView} view The board that directions go to from now on. */
export function setActiveBoard(view) {
  board = view;
}

/**
 * @param {Direction} direction
 * @param {"key" | "button"} by
 */
export const press = (direction, by) => play((choices) => board?.choose(choices, direction, by));

/**
 * @param {KeyboardEvent} event
 * @param {Keymap} labAction
 */
function actionFor(event, labAction) {
  // With a Chinese input method on, `key` is "Process"; the key's place still tells.
  const key = (event.key === "Process" ? event.code.replace("Key", "") : event.key).toLowerCase();
  const direction = DIRECTIONS[key];
  const isManual = !isLabOpen() && state.session?.game.mode === "manual";
  if (event.ctrlKey || event.metaKey) return isManual && { z: event.shiftKey ? redo : undo, y: redo }[key];
  if (key === " " && event.target === tabbedTo) return undefined;
  if (isLabOpen()) return labAction(direction ?? key) ?? ALWAYS[key];
  const own = board?.actionFor?.(key, direction, event.shiftKey);
  if (own) return own;
  if (isFollowing()) return key === "escape" ? cancelJob : FOLLOWING[direction ?? key];
  if (!isManual) return MACHINE[direction ?? key] ?? ALWAYS[key];
  return direction ? () => press(direction, "key") : (MANUAL[key] ?? ALWAYS[key]);
}

/** @param {Keymap} labAction What keys do while the Lab is open. */
export function listenForKeys(labAction) {
  addEventListener("focusin", ({ target }) => {
    tabbedTo = target instanceof Element && target.matches(":focus-visible") ? target : null;
  });
  addEventListener("keydown", (event) => {
    const isTyping =
      event.target instanceof Element && event.target.closest("input:not([type=checkbox]), textarea, select");
    // No field has a use for Esc, unless it is to leave an input method's half-typed word.
    const isCancelling = event.key === "Escape" && !event.isComposing;
    const isForOthers = event.defaultPrevented || event.altKey || (isTyping && !isCancelling);
    if (isForOthers || document.querySelector("dialog[open]")) return;
    const action = actionFor(event, labAction);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
