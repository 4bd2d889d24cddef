// The current position, and the status line under it.

import { levelIn, titleOf } from "../shell/campaign.js";
import { coachedMove, isCoaching, setCoach } from "../shell/coach.js";
import { effect, h, region } from "../shell/dom.js";
import { inTurn } from "../shell/jobs.js";
import { steer } from "../shell/keys.js";
import { t } from "../shell/language.js";
import { needsAnotherAlgorithm, nextMove, useTunedSolver } from "../shell/machine.js";
import { openChoices, play } from "../shell/manual.js";
import { bringBack, openEditor } from "../shell/session.js";
import { drawStars, starsIn } from "../shell/stars.js";
import { statusText } from "../shell/status.js";
import { state } from "../shell/store.js";
import { button } from "./controls.js";
import { statusLine } from "./status-line.js";
import { winCard } from "./win-card.js";

/** @import { Scene } from "../shell/family.js" */
/** @import { Table } from "../shell/types.js" */

/** Above this many moves a second, a slide is shortened so that it ends before the next. */
const FASTEST_FULL_SLIDE = 5;

const markedMove = () => state.hint?.next ?? coachedMove()?.next ?? nextMove();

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
      stage: state.coaching?.game === table.game ? state.coaching.stage : undefined,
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

/** A level's name, par and stars, or a daily puzzle's date. @param {Table} table */
export function levelBanner({ game: { category }, family }) {
  const par = levelIn(category)?.par;
  if (!titleOf(category) || family.hasPlaque) return [];
  return h(
    "p",
    { class: "level-banner" },
    h("b", {}, titleOf(category)),
    par ? t("campaign.par", { count: par }) : null,
    h("span", { class: "stars" }, () => drawStars(starsIn(state.saved.progress, category))),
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
    const inputs = [table.position, state.watch, markedMove(), state.coaching];
    if (inputs.some((input, index) => input !== drawn[index])) board.show(sceneOf(table));
    drawn = inputs;
  });
  return h(
    "section",
    {
      class: () => (isCoaching(table) ? "stage coached" : "stage"),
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
  "action.repair": () => openEditor("start"),
  "action.use-fastest": useTunedSolver,
  "coach.start": () => setCoach("aims"),
  "action.bring-back": () => inTurn(() => bringBack(state.replaced ?? "")),
};

/** @returns {keyof typeof OFFERS | null} */
function offer() {
  const { table, job, replaced, hint } = state;
  if (!table || job) return null;
  if (table.inspection.reachable === false) return "action.repair";
  if (needsAnotherAlgorithm(table.game)) return "action.use-fastest";
  if (hint && table.family.isCoached && !table.game.coach) return "coach.start";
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
