// The search, step by step.

import { h, onChange } from "../shell/dom.js";
import { heightsPane } from "./heights.js";
import { nodeList } from "./list.js";
import { plainList } from "./list-pane.js";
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

/** @type {(session: Session, replay: Replay) => Scene} */
function sceneNow({ inspection }, replay) {
  const { recording, report, end } = replay;
  const at = Math.min(lab.step, end - 1);
  const isMidStep = replay.ran(lab).length < replay.beats(lab.step).length;
  const current = replay.currentNode(lab);
  const moment = { isMidStep, current, statusOf: replay.statuses({ step: lab.step, beat: lab.beat }) };
  const watch = at > 0 ? { recording, at } : null;
  const still = { choices: [], moves: [], hint: null, solved: false, watch, moment };
  const isFound = lab.step === end && !isMidStep && report.status === "solved";
  if (isFound) return { ...still, state: inspection.goal, moves: report.moves ?? [], solved: true };
  const taken = current ?? replay.taken(at);
  return { ...still, state: taken === undefined ? inspection.start : replay.stateOf(taken) };
}

/**
 * Shows the search on the puzzle itself, for a family whose states are places.
 * @type {(session: Session, replay: Replay, map: Pick<BoardView, "element" | "show">) => HTMLElement}
 */
function mapPane(session, replay, map) {
  const pane = h("div", { class: "pane map" }, map.element);
  onChange(
    pane,
    () => `${lab.step} ${lab.beat}`,
    () => map.show(sceneNow(session, replay)),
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
  const hasNames = replay.notes.has_names;
  /** @type {(kind: "open" | "closed", read: () => Uint32Array, half?: "forward" | "backward") => HTMLElement} */
  const list = (kind, read, half) =>
    hasNames ? plainList(kind, replay, read, half) : nodeList(kind, replay, miniature, read, half);
  return h(
    "div",
    { class: ["search-tab", map && "with-map", hasNames && "with-names"].filter(Boolean).join(" ") },
    playerControls(replay),
    stepPane(session, replay, miniature),
    map && mapPane(session, replay, map),
    treePane(study, miniature),
    h(
      "div",
      { class: "lists" },
      replay.isLocal && heightsPane(replay),
      !replay.isLocal && list("open", () => lists().forward, replay.hasTwoHalves ? "forward" : undefined),
      replay.hasTwoHalves && list("open", () => lists().backward, "backward"),
      replay.hasClosed && list("closed", () => lists().closed),
    ),
    h("div", { class: "side" }, pseudocodePane(pseudocode, replay), nodePane(session, replay)),
  );
}
