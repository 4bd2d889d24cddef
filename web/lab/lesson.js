// The lesson: what the Lab is set to and where it stands, kept with the saved games so that a reload or a link
// brings it back.

import { canBeWatched } from "../shell/machine.js";
import { isLabChosen, isLabOpen } from "../shell/mode.js";
import { state, subscribe } from "../shell/store.js";
import { conventions } from "./conventions.js";
import { lab } from "./state.js";

/** @import { Lesson, Session } from "../shell/types.js" */

/** The lesson that was last saved from here, as JSON. */
let lastSaved = "";

/** The fields of the Lab's state that make up a lesson. */
const LESSON_FIELDS =
  "tab algorithm heuristic weight depth nodes recorded runs step beat byLine picks owesValues slips".split(
    " ",
  );

/** Where a search and an exercise begin. A lesson that was saved without some of these has them from here. */
export const INITIAL_PROGRESS = { step: 0, beat: null, picks: [], owesValues: false, slips: 0 };

/** @param {Omit<Lesson, "family">} from */
const partsOf = (from) =>
  /** @type {typeof from} */ (
    Object.fromEntries(LESSON_FIELDS.map((part) => [part, Reflect.get(from, part)]))
  );

/** Saves the lesson if it has changed. */
export function saveLesson() {
  if (!lab.session) return;
  // While the Lab is closed the puzzle may change, and the step would then be another search's.
  const place = isLabOpen() ? {} : INITIAL_PROGRESS;
  const lesson = { family: lab.session.family.name, ...partsOf(lab), ...place };
  const json = JSON.stringify(lesson);
  if (json === lastSaved) return;
  lastSaved = json;
  state.saved.lab = { open: isLabChosen(), conventions: conventions(), lesson };
}

/**
 * Takes up a lesson that came from elsewhere: an earlier visit, a link or a file.
 * @param {Session} session
 */
export function resumeLesson({ family }) {
  const lesson = state.saved.lab?.lesson;
  if (lesson?.family !== family.name || JSON.stringify(lesson) === lastSaved) return;
  if (!family.algorithms.filter(canBeWatched).includes(lesson.algorithm)) return;
  Object.assign(lab, partsOf({ ...INITIAL_PROGRESS, ...lesson }), { selected: null });
  if (lab.tab === "audit" && !family.lab.canAudit) lab.tab = "search";
}

/** @param {boolean} open */
export function saveOpen(open) {
  state.saved.lab = { ...state.saved.lab, open, conventions: conventions() };
}

// A lesson that has just arrived is left alone until the Lab has taken it up.
subscribe(() => lab.session === state.session && saveLesson());
