// Where a graph's costs and names go, so that they cover neither one another nor the edges. All sizes are in pixels.

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {Point & { width: number, height: number }} Box Its point is its middle. */
/** @typedef {[Point, Point]} Segment */

export const LINE_HEIGHT = 15;
/** How far along its edge a cost may stand, the best first. Edges that cross often do so at their middles. */
const SHARES_OF_EDGE = [0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73];
/** The sides of a node on which its caption may stand, the best first. */
const SIDES = [
  [0, -1],
  [0, 1],
  [1, 0],
  [-1, 0],
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
];
/** Lying across an edge is as bad as covering this many square pixels of a label. */
const CROSSING_PENALTY = 40;
/** A label that is cut off is worse than one that is covered. */
const OUTSIDE_PENALTY = 3;

/** About how wide a text is at 13 pixels. @param {string} text */
export const widthOf = (text) =>
  [...text].reduce((width, letter) => width + (/[\u2e80-\uffff]/.test(letter) ? 13.5 : 8.2), 2);

/** @type {(one: Box, other: Box) => number} The area that two boxes share. */
function overlap(one, other) {
  const across = (one.width + other.width) / 2 - Math.abs(one.x - other.x);
  const down = (one.height + other.height) / 2 - Math.abs(one.y - other.y);
  if (across <= 0 || down <= 0) return 0;
  return Math.min(across, one.width, other.width) * Math.min(down, one.height, other.height);
}

/** @type {(segment: Segment, box: Box) => boolean} */
function crosses([from, to], box) {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const span = { x: from.x + dx / 2, y: from.y + dy / 2, width: Math.abs(dx) + 1, height: Math.abs(dy) + 1 };
  const offLine = Math.abs(dx * (box.y - from.y) - dy * (box.x - from.x));
  return offLine < (Math.abs(dx) * box.height + Math.abs(dy) * box.width) / 2 && overlap(span, box) > 0;
}

/**
 * Each label in turn takes the place where it is least in the way. A second round lets the first labels make room
 * for the later ones.
 * @param {Box[][]} choices Each label's places, the best first.
 * @param {(box: Box, label: number) => number} penalty For what is in the way besides other labels.
 */
function choosePlaces(choices, penalty) {
  const fixed = choices.map((places, label) => places.map((box) => penalty(box, label)));
  /** @type {Box[]} */
  const chosen = [];
  for (const label of [...choices.keys(), ...choices.keys()]) {
    const costs = choices[label].map((box, rank) =>
      chosen.reduce(
        (sum, other, index) => (index === label ? sum : sum + overlap(box, other)),
        fixed[label][rank] + rank,
      ),
    );
    chosen[label] = choices[label][costs.indexOf(Math.min(...costs))];
  }
  return chosen;
}

/**
 * @param {(Point & { radius: number, lines: string[] })[]} nodes
 * @param {{ segment: Segment, text: string, pointAt(share: number): Point }[]} edges
 * @param {Box} room What labels should stay within.
 * @returns {{ costs: Box[], captions: Box[] }}
 */
export function placeLabels(nodes, edges, room) {
  const discs = nodes.map(({ x, y, radius }) => ({ x, y, width: 2 * radius, height: 2 * radius }));
  const costChoices = edges.map(({ text, pointAt }) =>
    SHARES_OF_EDGE.map((share) => ({ ...pointAt(share), width: widthOf(text), height: LINE_HEIGHT })),
  );
  const captionChoices = nodes.map(({ x, y, radius, lines }) => {
    const width = Math.max(0, ...lines.map(widthOf));
    const height = lines.length * LINE_HEIGHT;
    return SIDES.map(([dx, dy]) => {
      const gap = (radius + 3) / Math.hypot(dx, dy);
      return { x: x + dx * (gap + width / 2), y: y + dy * (gap + height / 2), width, height };
    });
  });
  const places = choosePlaces([...costChoices, ...captionChoices], (box, label) => {
    const covered = discs.reduce((sum, disc) => sum + overlap(box, disc), 0);
    const crossed = edges.filter(({ segment }, edge) => edge !== label && crosses(segment, box));
    const outside = box.width * box.height - overlap(box, room);
    return covered + OUTSIDE_PENALTY * outside + CROSSING_PENALTY * crossed.length;
  });
  return { costs: places.slice(0, edges.length), captions: places.slice(edges.length) };
}
