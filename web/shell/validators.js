// Small checks of parsed JSON, which combine into a check of a whole format.

/** @typedef {(value: any) => string | null} Check Gives the path to a fault, or null. */

/** @type {(test: (value: any) => boolean) => Check} */
export const is = (test) => (value) => (test(value) ? null : "");
export const text = is((value) => typeof value === "string");
export const flag = is((value) => typeof value === "boolean");
export const count = is((value) => Number.isSafeInteger(value) && value >= 0);
/** @type {(...choices: unknown[]) => Check} */
export const oneOf = (...choices) => is((value) => choices.includes(value));
/** @type {(check: Check) => Check} */
export const orNull = (check) => (value) => (value === null ? null : check(value));
/** @type {(check: Check) => Check} */
export const optional = (check) => (value) => (value === undefined ? null : check(value));
/** @type {(first: Check, second: Check) => Check} */
export const both = (first, second) => (value) => first(value) ?? second(value);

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
export const fields = (shape) => (value) => checkFields(value, () => Object.entries(shape));
/** @type {(check: Check) => Check} */
export const each = (check) => (value) =>
  checkFields(value, (all) => Object.keys(all).map((key) => [key, check]));
/** @type {(check: Check) => Check} */
export const list = (check) => both(is(Array.isArray), each(check));
