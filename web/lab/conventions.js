// The choices that decide a search's counts: those of every search, and those that a family adds.

import { families } from "../shell/families.js";
import { savedLab } from "../shell/mode.js";

/** @import { Family } from "../shell/family.js" */
/** @import { Conventions } from "../shell/types.js" */

const COMMON = { order: "LURD", ties: "deep", goal_test: "expand", reopen: true };

/** @param {Family} family */
const familyConventionNames = (family) => (family.lab.conventions ?? []).map(({ name }) => name);

/** Every family's own conventions, turned off. */
function allOff() {
  const names = families().flatMap(familyConventionNames);
  return Object.fromEntries(names.map((name) => [name, false]));
}

export const defaultConventions = () => /** @type {Conventions} */ ({ ...COMMON, ...allOff() });

/** Those of the open tab. */
export const conventions = () => savedLab()?.conventions ?? defaultConventions();

/** @type {(family: Family) => Partial<Conventions>} */
export const familyConventions = (family) =>
  Object.fromEntries(familyConventionNames(family).map((name) => [name, conventions()[name]]));

/** @type {(family: Family) => Conventions} Those of the other families do not apply. */
export const conventionsFor = (family) => ({ ...conventions(), ...allOff(), ...familyConventions(family) });
