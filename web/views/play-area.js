// The current position, and the status line under it.

import { levelIn, titleOf } from "../shell/campaign.js";
import { adviceOnShow, isCoaching, setCoach } from "../shell/coach.js";
import { effect, h, region } from "../shell/dom.js";
import { enqueue } from "../shell/jobs.js";
import { setActiveBoard } from "../shell/keys.js";
import { t } from "../shell/language.js";
import { needsAnotherAlgorithm, nextMove, useTunedSolver } from "../shell/machine.js";
import { legalChoices, play } from "../shell/manual.js";
import { openEditor, restoreRecent, startNextGame } from "../shell/session.js";
import { drawStars, starsIn } from "../shell/stars.js";
import { statusText } from "../shell/status.js";
import { state } from "../shell/store.js";
import { button } from "./controls.js";
import { statusLine } from "./status-line.js";
import { winCard } from "./win-card.js";

/** @import { Scene } from "../shell/family.js" */
/** @import { Session } from "../shell/types.js" */

/** Above this many moves a second, a slide is shortened so that it ends before the next. */
const MAX_FULL_SLIDE_SPEED = 5;

const markedMove = () => adviceOnShow()?.next ?? nextMove();

/**
 * @param {Session} session
 * @returns {Scene}
 */
function sceneOf(session) {
  const { position, shown } = session;
  const { watch } = state;
  if (!watch)
    return {
      state: position.state,
      choices: legalChoices(session),
      moves: shown,
      hint: markedMove(),
      solved: position.solved,
      stage: state.coaching?.game === session.game ? state.coaching.stage : undefined,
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

/** A level's name, par and stars, or a daily puzzle's date. @param {Session} session */
export function levelBanner({ game: { category }, family }) {
  const par = levelIn(category)?.par;
  if (!titleOf(category) || family.hasHeader) return [];
  return h(
    "p",
    { class: "level-banner" },
    h("b", {}, titleOf(category)),
    par ? t("campaign.par", { count: par }) : null,
    h("span", { class: "stars" }, () => drawStars(starsIn(state.saved.progress, category))),
  );
}

/** @param {Session} session */
export function boardSection(session) {
  const board = session.family.createBoard?.(session, play);
  if (!board) return h("section");
  setActiveBoard(board);
  /** @type {unknown[]} */
  let drawn = [];
  effect(board.element, () => {
    const inputs = [session.position, state.watch, markedMove(), state.coaching];
    if (inputs.some((input, index) => input !== drawn[index])) board.show(sceneOf(session));
    drawn = inputs;
  });
  return h(
    "section",
    {
      class: () => (isCoaching(session) ? "stage coached" : "stage"),
      "aria-label": t("board.current"),
      "--duration-scale": () =>
        state.playing ? Math.min(1, MAX_FULL_SLIDE_SPEED / state.saved.settings.speed) : 1,
    },
    board.element,
    region(
      () => state.win,
      (win) => winCard(session, win),
    ),
  );
}

/** The one thing that the status line offers to do, by the key of its label. */
const SUGGESTED_ACTIONS = {
  "action.repair": () => openEditor("start"),
  "action.use-fastest": useTunedSolver,
  "campaign.next": startNextGame,
  "coach.start": () => setCoach("aims"),
  "action.bring-back": () => enqueue(() => restoreRecent(state.replaced ?? "")),
};

/** @returns {keyof typeof SUGGESTED_ACTIONS | null} */
function suggestedAction() {
  const { session, job, replaced, hint } = state;
  if (!session || job) return null;
  if (session.inspection.reachable === false) return "action.repair";
  if (needsAnotherAlgorithm(session.game)) return "action.use-fastest";
  if (session.position.solved && levelIn(session.game.category) && !state.win) return "campaign.next";
  if (hint && session.family.isCoached && !session.game.coach) return "coach.start";
  return replaced && !hint && session.game.mode === "manual" ? "action.bring-back" : null;
}

export function gameStatus() {
  const tone = () => {
    if (!state.online) return "error";
    return state.job ? "busy" : null;
  };
  return statusLine(
    statusText,
    tone,
    region(suggestedAction, (key) => button(t(key), SUGGESTED_ACTIONS[key])),
  );
}
