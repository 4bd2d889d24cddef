// The page's words, from the same kind of catalogue as the command line's.

import page from "../../locales/page.json.js";
import { state } from "./store.js";

/** @type {Record<string, { en: string, zh: string }>} */
const catalogue = { ...page };

/** @param {typeof catalogue} messages */
export const addMessages = (messages) => Object.assign(catalogue, messages);

/** @returns {"en" | "zh"} */
export function language() {
  const chosen = state.saved.settings.language;
  if (chosen !== "auto") return chosen;
  return navigator.languages.find((tag) => /^(en|zh)/i.test(tag))?.startsWith("zh") ? "zh" : "en";
}

/** A number with two decimals or, since a map's costs may be tiny, three figures. @param {number} value */
export const formatNumber = (value) =>
  value.toLocaleString(
    "en",
    Math.abs(value) < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 2 },
  );

/**
 * The sentence for `key`. `{count}` is a value, and `{count|move|moves}` the word that agrees with it.
 * @param {string} key
 * @param {Record<string, string | number | undefined>} [values]
 */
export function t(key, values = {}) {
  const template = catalogue[key]?.[language()];
  if (template === undefined) console.error(`no words for ${key}`);
  return (template ?? key).replace(/\{(\w+)(?:\|([^|]*)\|([^}]*))?\}/g, (_, name, one, many) => {
    const value = values[name];
    if (one !== undefined) return value === 1 ? one : many;
    return typeof value === "number" ? formatNumber(value) : String(value);
  });
}

/**
 * Sentences in a row, less the empty ones. A Chinese full stop brings its own space.
 * @param {(string | false)[]} parts
 */
export const joinSentences = (...parts) => parts.filter(Boolean).join(language() === "zh" ? "" : " ");

/**
 * `1:05`, or `1:05.3` when `precise`.
 * @param {number} milliseconds
 */
export function formatTime(milliseconds, precise = false) {
  const seconds = String(Math.floor(milliseconds / 1000) % 60).padStart(2, "0");
  const tenths = precise ? `.${Math.floor(milliseconds / 100) % 10}` : "";
  return `${Math.floor(milliseconds / 60_000)}:${seconds}${tenths}`;
}
