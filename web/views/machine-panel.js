// The Machine's controls: what to search with, and a player for the result.

import { effect, h, onChange, region } from "../shell/dom.js";
import { joinSentences, t } from "../shell/language.js";
import {
  canBeWatched,
  changeSearch,
  countedTimeline,
  methodOf,
  nextMove,
  runLength,
  seek,
  showReplay,
  solve,
  timeline,
  togglePlaying,
  usesHeuristic,
} from "../shell/machine.js";
import { SPEEDS } from "../shell/playback-speed.js";
import { changeSettings, state } from "../shell/store.js";
import { button, checkbox, field, iconButton, select } from "./controls.js";
import { icon } from "./icons.js";

/** @import { Algorithm, Caption } from "../engine/types.js" */
/** @import { Game, Session } from "../shell/types.js" */

/** The move list shows a page of this many, around the current move. */
const MOVES_PER_PAGE = 400;
/** @type {[string, string][]} */
const NO_HEURISTIC = [["", "–"]];

/** @param {Session} session */
function searchForm({ game, family, inspection }) {
  const { search } = game;
  /** @type {[Algorithm, string][]} */
  const algorithms = family.algorithms.map((name) => [name, t(`algorithm.${name}`)]);
  /** @type {[string, string][]} */
  const heuristics = family
    .heuristics(inspection)
    .map((name, index) => [index ? name : "", t(`heuristic.${name}`)]);
  /** @type {HTMLInputElement} */
  const depth = h("input", {
    type: "number",
    min: 0,
    max: 1_000_000,
    placeholder: t("machine.no-limit"),
    value: search.depth ?? "",
    onchange: () =>
      depth.reportValidity() && changeSearch({ depth: depth.value === "" ? null : depth.valueAsNumber }),
  });
  /** @param {boolean} watch In place of a search that cannot be watched, watching means A*. */
  const setWatch = (watch) =>
    changeSearch({ watch, algorithm: watch && !canBeWatched(search.algorithm) ? "astar" : search.algorithm });
  return h(
    "div",
    { class: "form search-form" },
    field(
      t("machine.algorithm"),
      select(
        algorithms,
        () => search.algorithm,
        (algorithm) =>
          changeSearch({ algorithm, watch: search.watch && canBeWatched(algorithm), chosen: true }),
      ),
    ),
    field(
      t("machine.heuristic"),
      region(
        () => (usesHeuristic(search.algorithm) ? heuristics : NO_HEURISTIC),
        (options) =>
          select(
            options,
            () => (options === NO_HEURISTIC ? "" : search.heuristic),
            (heuristic) => changeSearch({ heuristic, chosen: true }),
            { disabled: options === NO_HEURISTIC },
          ),
      ),
    ),
    h("label", { class: "field depth" }, h("span", {}, t("machine.depth")), depth),
    checkbox(t("machine.watch"), () => search.watch, setWatch),
    button(t("machine.from-start"), () => solve("start")),
    button(t("machine.from-here"), () => solve("here")),
    button(t("machine.replay"), showReplay, { hidden: () => !game.replay || game.demo?.report === null }),
  );
}

/** @param {Session} session The move to make next, large enough to follow on a real puzzle. */
export function callout({ game, family }) {
  const watched = () => {
    if (!state.watch) return "";
    const { recording, at } = state.watch;
    const { nodes, steps } = recording;
    const node = steps.node[at - 1];
    return t("machine.node", {
      number: at,
      g: nodes.g[node],
      h: nodes.h[node],
      f: nodes.f[node],
      open: steps.open[at - 1],
      closed: steps.closed[at - 1],
    });
  };
  const heading = () => {
    const { at, length } = countedTimeline();
    return at < 0
      ? t(`machine.next-${game.demo?.joining}`)
      : t("machine.next", { number: at + 1, total: length });
  };
  const repeats = () => {
    const count = game.following ? runLength(timeline().at, 1) : 1;
    return count > 1 ? ` × ${count}` : "";
  };
  /** @param {Caption} caption */
  const move = (caption) => [
    icon(family.arrowOf?.(caption) ?? caption.path[0]),
    h("div", {}, h("small", {}, heading), h("strong", {}, caption.text, repeats)),
  ];
  const isAtEnd = () => !state.watch && timeline().length > 0 && !nextMove();
  return h(
    "div",
    { class: "callout", hidden: () => timeline().length === 0 },
    region(nextMove, move),
    region(isAtEnd, () => [icon("flag"), h("strong", {}, t("machine.end"))]),
    region(
      () => state.watch !== null,
      () => h("p", { class: "node" }, watched),
    ),
  );
}

function player() {
  const atStart = () => timeline().at === 0;
  const atEnd = () => timeline().at === timeline().length;
  /** @type {HTMLInputElement} */
  const slider = h("input", {
    type: "range",
    min: 0,
    max: () => timeline().length,
    "aria-label": t("machine.place"),
    oninput: () => seek(() => slider.valueAsNumber),
  });
  onChange(
    slider,
    // Dragging from a search's first step to its end lands on the solution's first, with `at` unchanged.
    () => `${timeline().at} ${timeline().length}`,
    () => {
      slider.valueAsNumber = timeline().at;
    },
  );
  /** @type {[string, string][]} */
  const speeds = SPEEDS.map((speed) => [String(speed), t("machine.per-second", { speed })]);
  const label = () => t(state.playing ? "machine.pause" : "machine.play");
  return h(
    "div",
    {
      class: "player",
      role: "group",
      "aria-label": t("machine.stepping"),
      hidden: () => timeline().length === 0,
    },
    h(
      "div",
      { class: "row" },
      iconButton("first", t("machine.first"), () => seek(() => 0), { class: null, disabled: atStart }),
      iconButton("back", t("machine.back"), () => seek((at) => at - 1), { class: null, disabled: atStart }),
      h(
        "button",
        { type: "button", class: "primary", onclick: togglePlaying },
        region(() => (state.playing ? "pause" : "play"), icon),
        label,
      ),
      iconButton("forward", t("machine.forward"), () => seek((at) => at + 1), {
        class: null,
        disabled: atEnd,
      }),
      iconButton("last", t("machine.last"), () => seek(() => Infinity), { class: null, disabled: atEnd }),
    ),
    h(
      "div",
      { class: "row" },
      slider,
      select(
        speeds,
        () => String(state.saved.settings.speed),
        (speed) => changeSettings({ speed: Number(speed) }),
        { "aria-label": t("machine.speed") },
      ),
    ),
  );
}

/**
 * @param {Caption[]} captions
 * @param {number} first The index of the first move to list.
 */
function moveList(captions, first) {
  const free = timeline().length - countedTimeline().length;
  /** @type {(caption: Caption, index: number) => HTMLElement} */
  const item = ({ text }, index) =>
    h(
      "li",
      {},
      button([h("small", {}, first + index + 1 - free || "·"), text], () => seek(() => first + index + 1), {
        tabindex: index ? -1 : 0,
      }),
    );
  const list = h(
    "ol",
    { class: "move-list", "aria-label": t("machine.moves") },
    captions.slice(first, first + MOVES_PER_PAGE).map(item),
  );
  effect(list, () => {
    const current = list.children[timeline().at - 1 - first];
    if (current?.hasAttribute("aria-current")) return;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "step");
    if (current instanceof HTMLElement) list.scrollTop = current.offsetTop - list.clientHeight / 2;
  });
  return list;
}

/** Says which settings made the result on show, if the form has been changed since. @param {Game} game */
function earlierSettings({ demo, search }) {
  const used = demo?.search;
  if (!used || JSON.stringify(methodOf(used)) === JSON.stringify(methodOf(search))) return "";
  return t("machine.earlier", {
    algorithm: t(`algorithm.${used.algorithm}`),
    depth: used.depth ?? t("machine.no-limit"),
  });
}

/** @param {Session} session */
export function machinePanel(session) {
  const { game } = session;
  const page = () =>
    state.watch || timeline().length === 0
      ? null
      : Math.floor(Math.max(0, timeline().at - 1) / MOVES_PER_PAGE);
  const work = () => {
    const report = game.demo?.report;
    if (!report) return "";
    if (!report.stats || report.algorithm === "parity") return session.inspection.explanation ?? "";
    const { expanded, generated, seconds } = report.stats;
    return t(report.algorithm === "table" ? "machine.looked-up" : "machine.work", {
      expanded,
      generated,
      time: seconds * 1000,
    });
  };
  return [
    callout(session),
    player(),
    region(
      () => state.demoCaptions,
      (captions) =>
        region(page, (number) => moveList(captions.slice(game.demo?.from), number * MOVES_PER_PAGE)),
    ),
    searchForm(session),
    h("p", { class: "muted" }, () => joinSentences(work(), earlierSettings(game))),
  ];
}
