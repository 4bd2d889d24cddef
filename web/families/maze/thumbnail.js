// A small picture of the neighbourhood of one cell: all of a small maze, and a corner of a large one.

import { clamp } from "../../shell/clamp.js";
import { h, svg } from "../../shell/dom.js";
import { hasFog } from "./fog.js";
import { cellNamed, gridOf, KINDS, locate, WALL, WATER } from "./grid.js";
import { FLAG } from "./markers.js";
import { terrainOpacity } from "./terrain.js";

/** @import { Family } from "../../shell/family.js" */
/** @import { MazeInspection } from "./engine.js" */

const MAX_CELLS_PER_SIDE = 21;

/** @type {Family<MazeInspection>["thumbnail"]} */
export function thumbnail({ inspection, game }, name) {
  const grid = gridOf(inspection);
  const [x, y] = locate(grid, cellNamed(grid, name));
  const [width, height] = [grid.width, grid.height].map((side) => Math.min(side, MAX_CELLS_PER_SIDE));
  const left = clamp(x - (width >> 1), 0, grid.width - width);
  const top = clamp(y - (height >> 1), 0, grid.height - height);
  /** The squares of each cost. */
  const outlines = Array(KINDS).fill("");
  for (let row = top; row < top + height; row++)
    for (let column = left; column < left + width; column++)
      outlines[grid.costs[row * grid.width + column]] += `M${column} ${row}h1v1h-1z`;
  /** @type {(d: string, cost: number) => SVGElement} */
  const squares = (d, cost) =>
    cost === WALL || cost === WATER
      ? svg("path", { d, class: cost === WALL ? "wall" : "water" })
      : svg("path", { d, class: "terrain", opacity: terrainOpacity(cost) });
  const isGoal = name === inspection.goal;
  const mark = svg(
    "g",
    {
      class: isGoal ? "flag" : "walker",
      transform: `translate(${x + 0.5} ${y + 0.5}) scale(${Math.max(1, width / 7, height / 7)})`,
    },
    svg("circle", { r: 0.43 }),
    svg("path", { d: isGoal ? FLAG : "M-.13 0a.13.13 0 1 0 0-.01z" }),
  );
  return h(
    "div",
    {
      class: "maze small",
      role: "img",
      "aria-label": name,
      "--ratio": width / height,
      "data-fog": () => hasFog(game),
    },
    svg("svg", { viewBox: `${left} ${top} ${width} ${height}` }, outlines.map(squares), mark),
  );
}
