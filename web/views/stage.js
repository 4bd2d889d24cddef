// The current position, and the status line under it.

import { effect, h, region } from "../shell/dom.js";
import { inTurn } from "../shell/jobs.js";
import { steer } from "../shell/keys.js";
import { formatTime, t } from "../shell/language.js";
import { needsAnotherAlgorithm, nextMove, useTunedSolver } from "../shell/machine.js";
import { openChoices, play } from "../shell/manual.js";
import { byCost } from "../shell/reports.js";
import { beginNext, bringBack } from "../shell/session.js";
import { statusText } from "../shell/status.js";
import { state, update } from "../shell/store.js";
import { button, iconButton } from "./controls.js";
import { openReview } from "./review.js";
import { statusLine } from "./status-line.js";

/** @import { Scene } from "../shell/family.js" */
/** @import { State, Table } from "../shell/types.js" */

/** Costs that are summed in another order differ by up to this. */
const ROUNDING = 1e-6;
/** Above this many moves a second, a slide is shortened so that it ends before the next. */
const FASTEST_FULL_SLIDE = 5;

const markedMove = () => state.hint?.next ?? nextMove();

/**
 * @param {Table} table
 * @returns {Scene}
 */
function sceneOf(table) {
  const { position, shown } = table;
  const { watch } = state;
  if (!watch)
    return {
      state: position.state,
      choices: openChoices(table),
      moves: shown,
      hint: markedMove(),
      solved: position.solved,
      watch,
    };
  const { states, nodes, steps } = watch.recording;
  return {
    state: states[nodes.state[steps.node[watch.at - 1]]],
    choices: [],
    moves: shown,
    hint: null,
    solved: false,
    watch,
  };
}

/**
 * @param {Table} table
 * @param {NonNullable<State["win"]>} win
 */
function winCard(table, { isRecord, counted }) {
  const { cursor: count, milliseconds } = table.game;
  const own = table.position.cost;
  const isPerfect = () => state.par?.optimal === true && Math.abs((state.par.cost ?? 0) - own) < ROUNDING;
  const comparison = () => {
    if (!state.par?.moves) return "";
    return t(isPerfect() ? "win.perfect" : byCost(state.par.optimal ? "win.par" : "win.best-known"), {
      count: state.par.length,
      cost: state.par.cost,
      own,
    });
  };
  return h(
    "div",
    { class: "win", role: "group", "aria-label": t("win.title") },
    h("span", { class: "seal", "aria-hidden": true }, () => (isPerfect() ? "妙" : "成")),
    h(
      "div",
      {},
      h("h2", {}, t(isRecord ? "win.record" : "win.title")),
      h("p", {}, t("win.score", { count, time: formatTime(milliseconds, true) })),
      h("p", {}, comparison),
      !counted && h("p", { class: "quiet" }, t("win.unrecorded")),
    ),
    iconButton("close", t("action.close"), () => update({ win: null })),
    h(
      "div",
      { class: "row" },
      button(t("action.review"), () => openReview(table), { icon: "review" }),
      button(t("action.next"), beginNext, { icon: "shuffle", class: "primary" }),
    ),
  );
}

/** @param {Table} table */
export function stage(table) {
  const board = table.family.createBoard?.(table, play);
  if (!board) return [];
  steer(board);
  /** @type {unknown[]} */
  let drawn = [];
  effect(board.element, () => {
    const inputs = [table.position, state.watch, markedMove()];
    if (inputs.some((input, index) => input !== drawn[index])) board.show(sceneOf(table));
    drawn = inputs;
  });
  return h(
    "section",
    {
      class: "stage",
      "aria-label": t("board.current"),
      "--pace": () => (state.playing ? Math.min(1, FASTEST_FULL_SLIDE / state.saved.settings.speed) : 1),
    },
    board.element,
    region(
      () => state.win,
      (win) => winCard(table, win),
    ),
  );
}

/** The one thing that the status line offers to do, by the key of its label. */
const OFFERS = {
  "action.repair": () => state.table?.family.edit(state.table, "start"),
  "action.use-fastest": useTunedSolver,
  "action.bring-back": () => inTurn(() => bringBack(state.replaced ?? "")),
};

/** @returns {keyof typeof OFFERS | null} */
function offer() {
  const { table, job, replaced, hint } = state;
  if (!table || job) return null;
  if (table.inspection.reachable === false) return "action.repair";
  if (needsAnotherAlgorithm(table.game)) return "action.use-fastest";
  return replaced && !hint && table.game.mode === "manual" ? "action.bring-back" : null;
}

export function gameStatus() {
  const tone = () => {
    if (!state.online) return "trouble";
    return state.job ? "busy" : null;
  };
  return statusLine(
    statusText,
    tone,
    region(offer, (key) => button(t(key), OFFERS[key])),
  );
}
