// Where the families are listed.

import { blocks } from "../families/blocks/index.js";
import { maze } from "../families/maze/index.js";
import { tiles } from "../families/tiles/index.js";

/** @import { Family } from "./types.js" */

/** @returns {Family[]} */
export const families = () => [tiles, blocks, maze];

/** @param {string} name */
export const familyNamed = (name) => families().find((family) => family.name === name);

export const gameKinds = () => families().flatMap((family) => family.games);
