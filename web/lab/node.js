// The selected node, and how its h is made up.

import { h, region } from "../shell/dom.js";
import { request } from "../shell/engine.js";
import { errorMessage, isAbort } from "../shell/jobs.js";
import { t } from "../shell/language.js";
import { button } from "../views/controls.js";
import { formatCost, valuesOf } from "./node-card.js";
import { seek } from "./player.js";
import { isInformed, lab, method } from "./state.js";

/** @import { Session } from "../shell/types.js" */
/** @import { Replay } from "./replay.js" */

let abortController = new AbortController();

/**
 * Fills in the terms of h, and writes each piece's share on the picture.
 * @param {Session} session
 * @param {string} state
 * @param {HTMLElement | null} picture
 */
function heuristicTerms({ game, family }, state, picture) {
  const holder = h("div", { class: "heuristic-terms" });
  abortController.abort();
  abortController = new AbortController();
  request(
    game.puzzle,
    { kind: "estimate", method: method(), state },
    { signal: abortController.signal },
  ).then(
    ({ terms, shares }) => {
      const counted = shares.filter(({ value }) => value !== 0);
      const sum = counted.map(({ value }) => formatCost(value)).join(" + ");
      holder.append(
        h(
          "p",
          { class: "terms" },
          terms.map(({ name, value }) => h("span", {}, `${name} = ${formatCost(value)}`)),
        ),
        sum && h("p", { class: "muted" }, t("labview.shares", { shares: sum })),
      );
      const { pieceAttribute } = family.lab;
      if (!picture || !pieceAttribute) return;
      for (const { piece, value } of counted) {
        const name = CSS.escape(String(piece));
        const owner = picture.querySelector(`[${pieceAttribute}="${name}"]`);
        owner?.append(h("i", { class: "share" }, formatCost(value)));
      }
    },
    (error) => isAbort(error) || holder.append(h("p", { class: "muted" }, errorMessage(error))),
  );
  return holder;
}

/** @type {(session: Session, replay: Replay, node: number) => HTMLElement} */
function details(session, replay, node) {
  const state = replay.stateOf(node);
  const isOnMap = session.family.lab.createMap !== undefined;
  const picture = isOnMap ? null : h("div", { class: "picture" }, session.family.thumbnail(session, state));
  const parent = replay.nodes.parent[node];
  const step = replay.expandedAt[node];
  return h(
    "div",
    { class: "details" },
    picture,
    h(
      "div",
      {},
      h("p", {}, h("b", {}, replay.name(node)), !picture && !replay.notes.has_names && ` (${state})`),
      h("p", {}, valuesOf(replay, node)),
      parent !== null && h("p", { class: "muted" }, t("labview.parent", { name: replay.name(parent) })),
      step > 0 && step !== lab.step && button(t("labview.go-to-step", { number: step }), () => seek(step)),
    ),
    // Auto-play would ask the engine thirty times a second for something that nobody can read.
    isInformed() && !lab.playing && heuristicTerms(session, state, picture),
  );
}

/** @type {(session: Session, replay: Replay) => HTMLElement} */
export function nodePane(session, replay) {
  const node = () => lab.selected ?? replay.currentNode(lab) ?? replay.taken(Math.max(1, lab.step));
  return h(
    "section",
    { class: "pane node" },
    h(
      "div",
      { class: "pane-head" },
      h("h3", {}, t("labview.node")),
      h("span", { class: "muted" }, t("labview.node-hint")),
    ),
    region(
      () => `${node()} ${lab.playing} ${lab.step}`,
      () => {
        const shown = node();
        return shown !== undefined && details(session, replay, shown);
      },
    ),
  );
}
