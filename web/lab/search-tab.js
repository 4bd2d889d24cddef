// The search, step by step.

import { h, onChange } from "../shell/dom.js";
import { nodeList } from "./list.js";
import { nodePane } from "./node.js";
import { playerControls } from "./player-controls.js";
import { pseudocodePane } from "./pseudocode.js";
import { lab } from "./state.js";
import { stepPane } from "./step.js";
import { treePane } from "./tree/pane.js";

/** @import { BoardView, Scene } from "../shell/family.js" */
/** @import { Session } from "../shell/types.js" */
/** @import { Replay } from "./replay.js" */
/** @import { Results } from "./state.js" */

/** @type {(session: Session, replay: Replay, step: number) => Scene} */
function sceneAt({ inspection }, replay, step) {
  const { recording, report, end } = replay;
  const still = { choices: [], moves: [], hint: null, solved: false, watch: null };
  const at = Math.min(step, end - 1);
  const watch = at > 0 ? { recording, at } : null;
  const isFound = step === end && report.status === "solved";
  if (isFound) return { ...still, state: inspection.goal, moves: report.moves ?? [], solved: true, watch };
  const taken = replay.taken(at);
  const state = taken === undefined ? inspection.start : replay.stateOf(taken);
  return { ...still, state, watch };
}

/**
 * Shows the search on the puzzle itself, for a family whose states are places.
 * @type {(session: Session, replay: Replay, map: Pick<BoardView, "element" | "show">) => HTMLElement}
 */
function mapPane(session, replay, map) {
  const pane = h("div", { class: "pane map" }, map.element);
  onChange(
    pane,
    () => lab.step,
    (step) => map.show(sceneAt(session, replay, step)),
  );
  return pane;
}

/** @param {Replay} replay */
function listsNow(replay) {
  const { open, closed } = replay.lists(lab);
  const forward = open.filter((node) => !replay.isBackward(node));
  return { step: lab.step, beat: lab.beat, forward, backward: open.subarray(forward.length), closed };
}

/** @type {(session: Session, study: Results["study"]) => HTMLElement} */
export function searchTab(session, study) {
  const { replay, pseudocode } = study;
  const miniature = session.family.lab.miniature(session.inspection);
  const map = session.family.lab.createMap?.(session);
  let known = listsNow(replay);
  const lists = () => {
    if (lab.step !== known.step || lab.beat !== known.beat) known = listsNow(replay);
    return known;
  };
  return h(
    "div",
    { class: map ? "search-tab with-map" : "search-tab" },
    playerControls(replay),
    stepPane(session, replay, miniature),
    map && mapPane(session, replay, map),
    treePane(study, miniature),
    h(
      "div",
      { class: "lists" },
      nodeList("open", replay, miniature, () => lists().forward, replay.hasTwoHalves ? "forward" : undefined),
      replay.hasTwoHalves && nodeList("open", replay, miniature, () => lists().backward, "backward"),
      nodeList("closed", replay, miniature, () => lists().closed),
    ),
    h("div", { class: "side" }, pseudocodePane(pseudocode, replay), nodePane(session, replay)),
  );
}
