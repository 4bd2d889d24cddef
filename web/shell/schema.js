// The shape of what is saved, exported and shared. Anything else is refused, with the path of its fault.

import { familyNamed } from "./families.js";
import { t } from "./language.js";
import { both, count, each, fields, flag, is, list, oneOf, optional, orNull, text } from "./validators.js";

/** @import { Source } from "../engine/types.js" */
/** @import { Validator } from "./validators.js" */
/** @import { Saved, SavedLab, SharedLesson } from "./types.js" */

/** The fault's path holds keys from the file, which may be of any length. */
const MAX_PATH_LENGTH = 80;

const puzzle = fields({ family: is((name) => familyNamed(name) !== undefined), text });
/** @type {(shape: Record<string, Validator>) => Validator} */
const line = (shape) =>
  both(
    fields({ moves: list(text), cursor: count, ...shape }),
    is((value) => value.cursor <= value.moves.length),
  );

const search = fields({
  algorithm: text,
  heuristic: text,
  depth: orNull(count),
  watch: flag,
  chosen: optional(flag),
});

const demo = line({
  from: count,
  report: orNull(fields({ status: oneOf("solved", "unsolvable", "limit") })),
  search: optional(search),
  joining: optional(oneOf("goes-on", "takes-back")),
});

const span = both(
  list(count),
  is((ends) => ends.length === 2 && ends[0] < ends[1]),
);

const game = line({
  puzzle,
  category: text,
  milliseconds: count,
  counts: flag,
  answerSeen: optional(flag),
  mode: oneOf("manual", "machine"),
  search,
  demo: orNull(demo),
  gestures: optional(list(span)),
  replay: optional(list(text)),
  coach: optional(oneOf("aims", "moves")),
  times: optional(list(count)),
  following: optional(flag),
  goalChosen: optional(flag),
  won: optional(
    fields({
      line: text,
      milliseconds: count,
      counted: flag,
      isRecord: flag,
      stars: optional(oneOf(1, 2, 3)),
    }),
  ),
});

const result = fields({
  family: text,
  category: text,
  date: count,
  milliseconds: count,
  moves: count,
  puzzle: optional(text),
});

const conventions = fields({
  order: text,
  ties: oneOf("deep", "fifo", "lifo", "name"),
  goal_test: oneOf("expand", "generate"),
  reopen: flag,
  count_blank: flag,
});

const lesson = fields({
  family: text,
  tab: oneOf("search", "exercise", "compare", "audit", "paths", "report"),
  algorithm: text,
  heuristic: text,
  weight: is(Number.isFinite),
  depth: orNull(count),
  nodes: orNull(count),
  recorded: count,
  runs: list(text),
  step: count,
  beat: orNull(count),
  byLine: flag,
  picks: optional(list(count)),
  owesValues: optional(flag),
  slips: optional(count),
  puzzle: optional(text),
  sample: optional(orNull(count)),
  sections: optional(list(text)),
  reportSteps: optional(orNull(count)),
  expansions: optional(text),
  treeSearch: optional(flag),
  parameters: optional(each(is(Number.isFinite))),
  cells: optional(oneOf("xy", "rc", "rc1")),
});
const sharedLesson = optional(both(lesson, fields({ conventions })));
const lab = fields({ open: flag, conventions: optional(conventions), lesson: optional(lesson) });

const saved = fields({
  format: oneOf("huarong"),
  version: oneOf(1),
  settings: fields({
    language: oneOf("auto", "en", "zh"),
    theme: oneOf("auto", "light", "dark"),
    keysMove: oneOf("blank", "tile"),
    colours: flag,
    fog: optional(flag),
    runs: optional(flag),
    sound: optional(flag),
    vibration: optional(flag),
    hover: optional(flag),
    pushes: optional(flag),
    picture: optional(text),
    numbers: optional(flag),
    exportedWins: optional(count),
    speed: is((value) => typeof value === "number" && value > 0 && value <= 100),
  }),
  helped: optional(list(text)),
  progress: optional(list(text)),
  recent: optional(each(fields({ tab: text, date: count, game }))),
  active: text,
  games: each(game),
  labs: optional(each(lab)),
  lab: optional(lab),
  results: list(result),
});

/**
 * @param {string} json
 * @param {Validator} validate
 */
function parse(json, validate) {
  let value;
  try {
    value = JSON.parse(json.replace(/^\uFEFF/, ""));
  } catch {
    throw new Error(t("format.not-json"));
  }
  if (typeof value?.version === "number" && value.version > 1) throw new Error(t("format.newer"));
  const errorPath = validate(value);
  if (errorPath !== null)
    throw new Error(t("format.damaged", { place: errorPath.slice(1, MAX_PATH_LENGTH) || "/" }));
  return value;
}

/**
 * Gives each tab a Lab of its own, in a file that has one for all. Every tab keeps the conventions, and the lesson
 * goes to the open tab or else to the first of its family.
 * @param {Saved & { lab?: SavedLab }} stored
 * @returns {Saved}
 */
function withLabPerTab({ lab, ...rest }) {
  if (!lab) return rest;
  const { active, games } = rest;
  const tabs = Object.keys(games);
  const owner = [active, ...tabs].find((tab) => games[tab]?.puzzle.family === lab.lesson?.family);
  /** @param {string} tab */
  const labOf = (tab) => ({
    ...lab,
    open: lab.open && tab === active,
    lesson: tab === owner ? lab.lesson : undefined,
  });
  return { ...rest, labs: { ...Object.fromEntries(tabs.map((tab) => [tab, labOf(tab)])), ...rest.labs } };
}

/** @type {(json: string) => Saved} */
export const parseSaved = (json) => withLabPerTab(parse(json, saved));

/** @type {(json: string) => { puzzle: Source, moves: string, lesson?: SharedLesson }} */
export const parseShared = (json) =>
  parse(json, fields({ version: oneOf(1), puzzle, moves: text, lesson: sharedLesson }));
