// The families in use. They build on the shell, so it is handed them and imports none.

import { t } from "./language.js";
import { state } from "./store.js";

/** @import { Family } from "./family.js" */

/** @type {Family[]} */
let registered = [];

/** @param {Family[]} list A first visit opens the first game of the first of them. */
export function registerFamilies(list) {
  registered = list;
  state.saved.active = gameKinds()[0].id;
}

export const families = () => registered;

/** @param {string} name */
export const familyNamed = (name) => registered.find((family) => family.name === name);

export const gameKinds = () =>
  registered.flatMap(({ name, games }) => games.map((kind) => ({ ...kind, family: name })));

/**
 * @param {string} family
 * @param {string} category
 */
export const describeCategory = (family, category) =>
  category === "shared" ? t("game.shared") : (familyNamed(family)?.describeCategory?.(category) ?? category);
