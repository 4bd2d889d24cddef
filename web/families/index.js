// The one list of families, in the order of their tabs. `index.css` lists their styles.

import { blocks } from "./blocks/index.js";
import { graph } from "./graph/index.js";
import { maze } from "./maze/index.js";
import { tiles } from "./tiles/index.js";

/** @type {import("../shell/family.js").Family[]} */
export const FAMILIES = [tiles, blocks, maze, graph];
