// The lesson: what a tab's Lab is set to and where it stands. It is kept with the saved games, so that a reload, a
// link or a return from another tab brings it back.

import { fingerprint } from "../shell/fingerprint.js";
import { savedLab, saveLab } from "../shell/mode.js";
import { earnsStars } from "../shell/stars.js";
import { state, subscribe } from "../shell/store.js";
import { algorithmsOf } from "./algorithms.js";
import { conventions } from "./conventions.js";
import { hasTab, INITIAL_LESSON, INITIAL_PROGRESS, lab } from "./state.js";

/** @import { Lesson, Session } from "../shell/types.js" */

/** A longer output of a student's program is not kept, since the saved games need the room. */
const MAX_SAVED_EXPANSIONS = 100_000;

/** The lesson that was last saved from here, as JSON. */
let lastSaved = "";

/** A lesson's own fields, each with its initial value if it is missing. @param {Partial<Lesson>} from */
function partsOf(from) {
  const entries = Object.entries(INITIAL_LESSON).map(([part, initial]) => {
    const value = Reflect.get(from, part);
    return [part, value === undefined ? initial : value];
  });
  return /** @type {typeof INITIAL_LESSON} */ (Object.fromEntries(entries));
}

/** Saves the lesson if it has changed. @param {Session} session */
function saveLesson({ id, family, game }) {
  const lesson = { family: family.name, puzzle: fingerprint(game.puzzle), ...partsOf(lab) };
  if (lesson.expansions.length > MAX_SAVED_EXPANSIONS) lesson.expansions = "";
  const json = JSON.stringify(lesson);
  if (json === lastSaved) return;
  lastSaved = json;
  saveLab(id, { conventions: conventions(), lesson });
}

/** What carries over to another puzzle in the same tab. @type {(lesson: Lesson, session: Session) => Lesson} */
function forNewPuzzle(lesson, { family, inspection, game }) {
  const isName = /^[a-z-]+$/.test(lesson.heuristic);
  const isOffered = !isName || family.heuristics(inspection).includes(lesson.heuristic);
  const depth = earnsStars(game.category) ? null : lesson.depth;
  return { ...lesson, ...INITIAL_PROGRESS, heuristic: isOffered ? lesson.heuristic : "", depth };
}

/** @type {(session: Session) => Partial<Lesson>} */
function lessonFor(session) {
  const { family, game } = session;
  const lesson = savedLab()?.lesson;
  const fits = lesson?.family === family.name && algorithmsOf(family).includes(lesson.algorithm);
  if (!fits) return {};
  const isSamePuzzle = lesson.puzzle === undefined || lesson.puzzle === fingerprint(game.puzzle);
  return isSamePuzzle ? lesson : forNewPuzzle(lesson, session);
}

/** Takes up the lesson of a session's tab. @param {Session} session */
export function resumeLesson(session) {
  Object.assign(lab, partsOf(lessonFor(session)), { selected: null });
  if (!hasTab(session.family, lab.tab)) lab.tab = "search";
  lastSaved = "";
  saveLesson(session);
}

// Until the Lab has taken up the new table's lesson, what it holds is another's.
subscribe(() => lab.session !== null && lab.session === state.session && saveLesson(lab.session));
