// The built-in pictures. Each has something of its own in every part, so that no two tiles look alike.

/** @type {(count: number, draw: (index: number) => string) => string} */
const repeated = (count, draw) => Array.from({ length: count }, (_, index) => draw(index)).join("");

/** @type {(colours: string[], content: string) => string} */
function canvas(colours, content) {
  const stops = colours.map(
    (colour, index) => `<stop offset="${index / (colours.length - 1)}" stop-color="${colour}"/>`,
  );
  const background = `<linearGradient id="g" x2=".6" y2="1">${stops.join("")}</linearGradient>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 120 120">${background}<path d="M0 0h120v120H0z" fill="url(#g)"/>${content}</svg>`;
}

/** @type {(x: number, y: number, size: number) => string} */
const bird = (x, y, size) =>
  `<path d="M-5 0q3-3 5 1q2-4 5-1" transform="translate(${x} ${y}) scale(${size})" fill="none" stroke="#3b2819" stroke-width=".8"/>`;

const river = () =>
  canvas(
    ["#f7e3b5", "#f0a868", "#d9694a"],
    `<circle cx="82" cy="34" r="19" fill="#c8321e"/>
    <path d="M0 52 14 30 27 46 42 16 62 54 76 44 96 62 110 40 120 50V120H0z" fill="#7f8f88"/>
    <path d="M42 16 35 30l5-2 3 5 3-5 4 3z" fill="#fbf3df"/>
    <path d="M0 66Q14 48 30 66T64 66 120 70V120H0z" fill="#3f6659"/>
    <path d="M0 88Q50 74 120 82V120H0z" fill="#2c5577"/>
    ${repeated(9, (index) => `<path d="M${4 + ((index * 37) % 100)} ${90 + index * 3.2}q4-3 8 0t8 0" fill="none" stroke="#cfe3e8" stroke-width=".8"/>`)}
    ${repeated(3, (floor) => `<path d="M${99 + floor} ${80 - floor * 7}h${10 - 2 * floor}v-5h4l-${9 - floor}-4-${9 - floor} 4h4z" fill="#8c2415"/>`)}
    <path d="M34 104h34l-7 7H40z" fill="#3b2819"/><path d="M50 102V76q16 8 14 26z" fill="#fbf3df"/>
    ${bird(14, 12, 1.2)}${bird(24, 20, 0.8)}${bird(66, 9, 1)}${bird(108, 14, 1.1)}`,
  );

/** @type {(x: number, y: number, size: number, colour: string) => string} */
const lantern = (x, y, size, colour) =>
  `<path d="M${x} 0V${y}" stroke="#d9b25f" stroke-width=".5"/><g transform="translate(${x} ${y}) scale(${size})" stroke="#f3dca0" stroke-width=".4" fill="${colour}">
  <path d="M-4-10h8v20h-8zM0 10v8" fill="#d9b25f" stroke-width="1"/><ellipse rx="11" ry="9"/><ellipse rx="7" ry="9"/><ellipse rx="2.5" ry="9"/></g>`;

const lanterns = () =>
  canvas(
    ["#141f45", "#47306b", "#a4465e"],
    `${repeated(40, (index) => `<circle cx="${(index * 47) % 120}" cy="${(index * index * 7) % 100}" r=".6" fill="#fff"/>`)}
    <circle cx="100" cy="19" r="14" fill="#fbf3df"/>
    <path d="M0 120V102l14-9 20 13h14l16-9 16 9h8l20-16 12 8v22z" fill="#10131f"/>
    ${repeated(7, (index) => `<path d="M${8 + index * 16} ${108 + (index % 3) * 2}h${3 + (index % 2) * 3}v5h-${3 + (index % 2) * 3}z" fill="#f5c451"/>`)}
    ${lantern(16, 76, 1, "#3f8f73")}${lantern(104, 58, 0.9, "#3d79b0")}${lantern(42, 66, 0.7, "#c9578c")}
    ${lantern(74, 72, 1.4, "#e08a2c")}${lantern(66, 24, 1, "#d9b030")}${lantern(28, 30, 1.7, "#c8321e")}`,
  );

/** @type {(x: number, y: number, turn: number, colour: string, patch: string) => string} */
const carp = (x, y, turn, colour, patch) =>
  `<g transform="translate(${x} ${y}) rotate(${turn})" fill="${colour}"><path d="M22 0Q14-11-6-5q-10 4-14 3l-9-7 3 9-4 8 10-6q6 0 14 4Q14 11 22 0M8 6l-7 9-1-9M8-6l-7-9-1 9"/>
  <ellipse cx="6" rx="6" ry="4" fill="${patch}"/><circle cx="-7" r="2.5" fill="${patch}"/><path d="M17-3h0M17 3h0" stroke="#000" stroke-width="1.6" stroke-linecap="round"/></g>`;

/** @type {(x: number, y: number, radius: number) => string} */
const leaf = (x, y, radius) =>
  `<path d="M0 0 10-2A10.200 10.200 0 1 0 10 2z" transform="translate(${x} ${y}) rotate(${x * y}) scale(${radius / 10})" fill="#5f9e55" stroke="#2f5f34" stroke-width=".4"/>`;

const pond = () =>
  canvas(
    ["#8fd0c9", "#2f8391", "#173f5f"],
    `${repeated(7, (ring) => `<circle cx="58" cy="56" r="${6 + ring * 11}" fill="none" stroke="#fff" stroke-opacity=".3" stroke-width=".7"/>`)}
    ${leaf(14, 16, 17)}${leaf(106, 102, 19)}${leaf(12, 106, 10)}${leaf(108, 12, 8)}
    ${repeated(8, (petal) => `<ellipse cx="6" rx="6" ry="2.600" transform="translate(100 96) rotate(${petal * 45})" fill="#f4b6c6"/>`)}
    <circle cx="100" cy="96" r="3" fill="#f5c451"/>
    ${carp(66, 26, 15, "#fbf3df", "#c8321e")}${carp(94, 60, 110, "#f5c451", "#3b2819")}${carp(54, 96, 190, "#e0662c", "#fbf3df")}${carp(26, 60, 285, "#2a2a33", "#e08a2c")}`,
  );

/** Each as the text of an SVG. @type {Record<string, (() => string) | undefined>} */
export const BUILT_IN_PICTURES = { river, lanterns, pond };
