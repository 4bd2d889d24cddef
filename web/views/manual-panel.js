// The controls for playing by hand.

import { elapsed } from "../shell/clock.js";
import { adviceOnShow } from "../shell/coach.js";
import { h } from "../shell/dom.js";
import { showHint } from "../shell/hints.js";
import { press } from "../shell/keys.js";
import { formatNumber, formatTime, t } from "../shell/language.js";
import { redo, restart, undo } from "../shell/manual.js";
import { hasCosts } from "../shell/reports.js";
import { state } from "../shell/store.js";
import { button, iconButton } from "./controls.js";
import { openReview } from "./review.js";

/** @import { Direction } from "../engine/types.js" */
/** @import { Session } from "../shell/types.js" */

/** @type {Direction[]} */
const DIRECTIONS = ["U", "L", "D", "R"];

/**
 * @param {string} name
 * @param {() => string | number} value
 * @param {import("../shell/dom.js").Attributes} [attributes]
 */
const counter = (name, value, attributes) =>
  h("div", { class: name, ...attributes }, h("dt", {}, t(`counter.${name}`)), h("dd", {}, value));

/** @param {Session} session */
export function manualPanel(session) {
  const { game, family } = session;
  const hintedArrow = () => {
    const advice = adviceOnShow();
    return advice && family.arrowToPress?.(advice.next, "button");
  };
  /** @param {Direction} direction */
  const arrow = (direction) =>
    iconButton(
      direction,
      t(`${family.name}.pad`, { way: t(`way.${direction}`) }),
      () => press(direction, "button"),
      { class: direction, "data-hinted": () => hintedArrow() === direction },
    );
  const isSolved = () => session.position.solved;
  const extraButtons = family.padButtons?.(session.inspection) ?? [];
  return h(
    "div",
    { class: "manual-panel" },
    h(
      "dl",
      { class: "counters" },
      counter("moves", () => session.shown.length),
      family.countPushes &&
        counter("pushes", () => family.countPushes?.(session.shown) ?? 0, {
          hidden: () => !state.saved.settings.pushes,
        }),
      hasCosts() && counter("cost", () => formatNumber(session.position.cost)),
      counter("time", () => formatTime(elapsed())),
    ),
    h(
      "div",
      {
        class: extraButtons.length > 0 ? "pad extended" : "pad",
        role: "group",
        "aria-label": t(`${family.name}.pad-title`),
      },
      DIRECTIONS.map(arrow),
      extraButtons,
      h("small", {}, t(`${family.name}.pad-title`)),
    ),
    h(
      "div",
      { class: "actions" },
      button(t("action.undo"), undo, { icon: "undo", disabled: () => game.cursor === 0 && !state.replaced }),
      button(t("action.redo"), redo, { icon: "redo", disabled: () => game.cursor === game.moves.length }),
      button(t("action.restart"), restart, { icon: "restart", disabled: () => game.moves.length === 0 }),
      button(t("action.hint"), () => showHint("move"), { icon: "hint", disabled: isSolved }),
      button(t("action.distance"), () => showHint("distance"), { icon: "flag", disabled: isSolved }),
      button(t("action.review"), () => openReview(session), {
        icon: "review",
        disabled: () => game.cursor === 0,
      }),
    ),
  );
}
