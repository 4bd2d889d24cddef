// The shape of what is saved, exported and shared. Anything else is refused, with the path of its fault.

import { familyNamed } from "./families.js";
import { t } from "./language.js";

/** @import { Source } from "../engine/types.js" */
/** @import { Saved } from "./types.js" */
/** @typedef {(value: any) => string | null} Check Gives the path to a fault, or null. */

/** @type {(test: (value: any) => boolean) => Check} */
const is = (test) => (value) => (test(value) ? null : "");
const text = is((value) => typeof value === "string");
const flag = is((value) => typeof value === "boolean");
const count = is((value) => Number.isSafeInteger(value) && value >= 0);
/** @type {(...choices: unknown[]) => Check} */
const oneOf = (...choices) => is((value) => choices.includes(value));
/** @type {(check: Check) => Check} */
const orNull = (check) => (value) => (value === null ? null : check(value));
/** @type {(check: Check) => Check} */
const optional = (check) => (value) => (value === undefined ? null : check(value));
/** @type {(first: Check, second: Check) => Check} */
const both = (first, second) => (value) => first(value) ?? second(value);

/**
 * @param {any} value
 * @param {(value: object) => [string, Check][]} checks
 */
function checkFields(value, checks) {
  if (typeof value !== "object" || value === null) return "";
  for (const [key, check] of checks(value)) {
    const fault = key === "__proto__" ? "" : check(value[key]);
    if (fault !== null) return `.${key}${fault}`;
  }
  return null;
}

/** @type {(shape: Record<string, Check>) => Check} */
const fields = (shape) => (value) => checkFields(value, () => Object.entries(shape));
/** @type {(check: Check) => Check} */
const each = (check) => (value) => checkFields(value, (all) => Object.keys(all).map((key) => [key, check]));
/** @type {(check: Check) => Check} */
const list = (check) => both(is(Array.isArray), each(check));

const puzzle = fields({ family: is((name) => familyNamed(name) !== undefined), text });
/** @type {(shape: Record<string, Check>) => Check} */
const line = (shape) =>
  both(
    fields({ moves: list(text), cursor: count, ...shape }),
    is((value) => value.cursor <= value.moves.length),
  );

const game = line({
  puzzle,
  category: text,
  milliseconds: count,
  counts: flag,
  mode: oneOf("manual", "machine"),
  search: fields({ algorithm: text, heuristic: text, depth: orNull(count), watch: flag }),
  demo: orNull(
    line({ from: count, report: orNull(fields({ status: oneOf("solved", "unsolvable", "limit") })) }),
  ),
});

const conventions = fields({
  order: text,
  ties: oneOf("deep", "fifo"),
  goal_test: oneOf("expand", "generate"),
  reopen: flag,
  count_blank: flag,
});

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
    speed: is((value) => typeof value === "number" && value > 0 && value <= 100),
  }),
  active: text,
  games: each(game),
  lab: optional(fields({ open: flag, conventions })),
  results: list(fields({ family: text, category: text, date: count, milliseconds: count, moves: count })),
});

/**
 * @param {string} json
 * @param {Check} check
 */
function parse(json, check) {
  let value;
  try {
    value = JSON.parse(json.replace(/^\uFEFF/, ""));
  } catch {
    throw new Error(t("format.not-json"));
  }
  if (typeof value?.version === "number" && value.version > 1) throw new Error(t("format.newer"));
  const fault = check(value);
  if (fault !== null) throw new Error(t("format.damaged", { place: fault.slice(1, 80) || "/" }));
  return value;
}

/** @type {(json: string) => Saved} */
export const parseSaved = (json) => parse(json, saved);

/** @type {(json: string) => { puzzle: Source, moves: string }} */
export const parseShared = (json) => parse(json, fields({ version: oneOf(1), puzzle, moves: text }));
