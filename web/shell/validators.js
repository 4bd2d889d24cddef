// Small checks of parsed JSON, which combine into a check of a whole format.

/** @typedef {(value: any) => string | null} Validator Gives the path to a fault, or null. */

/** @type {(test: (value: any) => boolean) => Validator} */
export const is = (test) => (value) => (test(value) ? null : "");
export const text = is((value) => typeof value === "string");
export const flag = is((value) => typeof value === "boolean");
export const count = is((value) => Number.isSafeInteger(value) && value >= 0);
/** @type {(...choices: unknown[]) => Validator} */
export const oneOf = (...choices) => is((value) => choices.includes(value));
/** @type {(validate: Validator) => Validator} */
export const orNull = (validate) => (value) => (value === null ? null : validate(value));
/** @type {(validate: Validator) => Validator} */
export const optional = (validate) => (value) => (value === undefined ? null : validate(value));
/** @type {(first: Validator, second: Validator) => Validator} */
export const both = (first, second) => (value) => first(value) ?? second(value);

/**
 * @param {any} value
 * @param {(value: object) => [string, Validator][]} checks
 */
function checkFields(value, checks) {
  if (typeof value !== "object" || value === null) return "";
  for (const [key, validate] of checks(value)) {
    const errorPath = key === "__proto__" ? "" : validate(value[key]);
    if (errorPath !== null) return `.${key}${errorPath}`;
  }
  return null;
}

/** @type {(shape: Record<string, Validator>) => Validator} */
export const fields = (shape) => (value) => checkFields(value, () => Object.entries(shape));
/** @type {(validate: Validator) => Validator} */
export const each = (validate) => (value) =>
  checkFields(value, (all) => Object.keys(all).map((key) => [key, validate]));
/** @type {(validate: Validator) => Validator} */
export const list = (validate) => both(is(Array.isArray), each(validate));
