// Your turn: the student takes each node from OPEN and gives its children's values, and the engine is the referee.

import { h, region, scrolledTo } from "../shell/dom.js";
import { request } from "../shell/engine.js";
import { t } from "../shell/language.js";
import { update } from "../shell/store.js";
import { button } from "../views/controls.js";
import { openShare } from "../views/share.js";
import { gradingPane } from "./grading.js";
import { formatCost, smallBoard } from "./node-card.js";
import { change, showLabError } from "./runner.js";
import { COMMANDS, isInformed, lab, result } from "./state.js";
import { valuesForm } from "./values-form.js";

/** @import { Exercise, ExerciseNode } from "../engine/types.js" */
/** @import { Session } from "../shell/types.js" */

/** @typedef {(node: ExerciseNode) => HTMLElement | false} Picture */

/** Why the last pick was wrong, and the exercise as it then stood. @type {{ text: string, at: Exercise } | null} */
let objection = null;

/** @type {(session: Session, at: Exercise, node: ExerciseNode) => Promise<void>} */
async function pick(session, at, { id }) {
  const picks = [...lab.picks, id];
  const command = { ...COMMANDS.exercise(), picks };
  const reply = await request(session.game.puzzle, command);
  // A second click, or a change of settings, may have come first.
  if (result("exercise") !== at) return;
  if (reply.objection) {
    objection = { text: reply.objection, at };
    lab.slips += 1;
    return update();
  }
  lab.results.exercise = { command: JSON.stringify(command), reply };
  change({ picks, owesValues: reply.children.length > 0 });
}

/** @param {ExerciseNode} node */
const valuesOf = ({ g, h: estimate, f }) =>
  (isInformed() ? Object.entries({ g, h: estimate, f }) : Object.entries({ g, f }))
    .map(([name, value]) => `${name}=${formatCost(value)}`)
    .join(" ");

/** @type {(node: ExerciseNode, picture: Picture) => (HTMLElement | false)[]} */
const card = (node, picture) => [h("b", {}, node.name), picture(node), h("small", {}, valuesOf(node))];

/** @type {(title: string, cards: HTMLElement[]) => HTMLElement} */
const cardSection = (title, cards) =>
  h(
    "section",
    { class: "card-row", "aria-label": title },
    h("h3", {}, title),
    h("div", { class: "cards" }, cards),
  );

/** What became of the last node's children, or why it has none. @param {Exercise} exercise */
const childStatuses = ({ children, cutoff }) =>
  h(
    "ul",
    { class: "muted" },
    cutoff && h("li", {}, cutoff),
    children.map(({ name, reason }) => h("li", {}, t(`exercise.fate-${reason}`, { name }))),
  );

/** @param {Exercise} exercise */
function ending({ path }) {
  const cost = formatCost(path.at(-1)?.g ?? 0);
  const outcome =
    path.length > 0
      ? t("exercise.solved", { path: path.map(({ name }) => name).join(" → "), cost })
      : t("exercise.no-path");
  return [
    scrolledTo(h("p", { class: "task" }, outcome)),
    h("p", {}, t("exercise.score", { count: lab.picks.length, slips: lab.slips })),
  ];
}

/** @type {(session: Session, exercise: Exercise, picture: Picture) => (HTMLElement | false)[]} */
function choosing(session, exercise, picture) {
  const { open, closed, bound, has_ended } = exercise;
  /** @param {ExerciseNode} node */
  const pickButton = (node) =>
    h(
      "button",
      {
        type: "button",
        class: "exercise-card",
        disabled: has_ended,
        onclick: () => pick(session, exercise, node).catch(showLabError),
      },
      card(node, picture),
    );
  return [
    childStatuses(exercise),
    ...(has_ended
      ? ending(exercise)
      : [h("p", { class: "task" }, t("exercise.pick", { step: lab.picks.length + 1 }))]),
    bound !== null && h("p", {}, t("exercise.bound", { bound })),
    cardSection("OPEN", open.map(pickButton)),
    region(
      () => (objection?.at === exercise ? objection : null),
      ({ text }) => scrolledTo(h("p", { class: "warning", role: "alert" }, text)),
    ),
    cardSection(
      "CLOSED",
      closed.map((node) => h("div", { class: "exercise-card" }, card(node, picture))),
    ),
  ];
}

/** @param {Session} session */
export function exerciseTab(session) {
  const { family, inspection } = session;
  const miniature = family.lab.miniature(inspection);
  /** @type {Picture} */
  const picture = ({ name, state }) => name !== state && smallBoard(miniature, state);
  const map = family.lab.createMap?.(session);
  /** @param {Exercise} exercise */
  const work = (exercise) => {
    const state = exercise.taken?.state ?? inspection.start;
    queueMicrotask(() =>
      map?.show({ state, choices: [], moves: [], hint: null, solved: false, watch: null }),
    );
    return region(
      () => (lab.owesValues && exercise.taken) || "choosing",
      (taken) =>
        typeof taken === "string"
          ? choosing(session, exercise, picture)
          : valuesForm(taken, exercise.children, picture, family.lab.hasInfiniteH === true),
    );
  };
  const isAtStart = () => lab.picks.length === 0;
  return h(
    "div",
    { class: map ? "exercise with-map" : "exercise" },
    h(
      "div",
      { class: "pane stack" },
      region(() => result("exercise"), work),
      h(
        "div",
        { class: "row" },
        button(t("exercise.back"), () => change({ picks: lab.picks.slice(0, -1), owesValues: false }), {
          disabled: isAtStart,
        }),
        button(t("action.restart"), () => change({ picks: [], owesValues: false, slips: 0 }), {
          disabled: isAtStart,
        }),
        button(t("exercise.send"), openShare, { icon: "share" }),
      ),
    ),
    map && h("div", { class: "pane map" }, map.element),
    gradingPane(session),
  );
}
