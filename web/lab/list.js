// OPEN or CLOSED as a row of small boards. Only those in view exist as elements.

import { h, onChange } from "../shell/dom.js";
import { listPane, listTitle } from "./list-pane.js";
import { smallBoard, sumOf } from "./node-card.js";
import { selectNode } from "./player.js";
import { lab } from "./state.js";

/** @import { Miniature } from "../shell/family.js" */
/** @import { Replay } from "./replay.js" */

/** Browsers cap an element's width, so a longer list scrolls faster instead. */
const MAX_WIDTH_PIXELS = 4_000_000;
const CARD_REMS = 4.75;

/**
 * @param {"open" | "closed"} kind
 * @param {Replay} replay
 * @param {Miniature} miniature
 * @param {() => Uint32Array} read
 * @param {"forward" | "backward"} [half] Of a search that has two.
 */
export function nodeList(kind, replay, miniature, read, half) {
  let nodes = read();
  /** @type {Map<number, HTMLElement>} */
  let cards = new Map();
  const row = h("div", { class: "card-row" });
  const track = h("div", { class: "track" }, row);
  const title = listTitle(kind, half);
  const list = h(
    "div",
    { class: "strip", role: "listbox", tabindex: 0, "aria-label": title, onscroll: draw, onkeydown },
    track,
  );

  /** @param {number} node */
  const card = (node) =>
    h(
      "div",
      {
        class: replay.isBackward(node) ? "card backward" : "card",
        role: "option",
        id: `${kind}-${node}`,
        onclick: () => selectNode(node),
      },
      h("b", {}, replay.name(node)),
      smallBoard(miniature, replay.stateOf(node)),
      h("small", {}, sumOf(replay, node)),
    );

  function measure() {
    const pitch = CARD_REMS * Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    const view = list.clientWidth;
    const whole = nodes.length * pitch;
    const width = Math.min(whole, MAX_WIDTH_PIXELS);
    return { pitch, view, width, scrollRatio: whole > width ? (whole - view) / (width - view) : 1 };
  }

  function draw() {
    const { pitch, view, scrollRatio } = measure();
    const offset = list.scrollLeft * scrollRatio;
    const first = Math.floor(offset / pitch);
    const shown = [...nodes.slice(first, first + Math.ceil(view / pitch) + 1)];
    cards = new Map(shown.map((node) => [node, cards.get(node) ?? card(node)]));
    const taken = replay.currentNode(lab);
    [...cards].forEach(([node, element], index) => {
      element.setAttribute("aria-selected", String(node === lab.selected));
      element.setAttribute("aria-posinset", String(first + index + 1));
      element.setAttribute("aria-setsize", String(nodes.length));
      element.classList.toggle("taken", node === taken);
      element.classList.toggle("fresh", kind === "open" && replay.nodes.made[node] === lab.step);
    });
    row.replaceChildren(...cards.values());
    row.style.left = `${list.scrollLeft - (offset - first * pitch)}px`;
    const active = cards.get(lab.selected ?? -1);
    if (active) list.setAttribute("aria-activedescendant", active.id);
    else list.removeAttribute("aria-activedescendant");
  }

  /** @param {number} index */
  function scrollTo(index) {
    const { pitch, view, width, scrollRatio } = measure();
    track.style.width = `${width}px`;
    list.scrollLeft = ((index + 0.5) * pitch - view / 2) / scrollRatio;
    draw();
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const at = nodes.indexOf(lab.selected ?? -1);
    const wanted = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: Infinity }[event.key];
    if (wanted === undefined || nodes.length === 0) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(nodes.length - 1, wanted));
    selectNode(nodes[index]);
    scrollTo(index);
  }

  // What matters is the front of OPEN, which is taken next, and the end of CLOSED, which just came.
  const scrollToLatest = () => scrollTo(kind === "open" ? 0 : nodes.length);
  onChange(list, read, (current) => {
    nodes = current;
    scrollToLatest();
  });
  onChange(list, () => lab.selected, draw);
  new ResizeObserver(scrollToLatest).observe(list);
  const pane = listPane(kind, replay, read, half, list);
  pane.style.setProperty("--pitch", `${CARD_REMS}rem`);
  return pane;
}
