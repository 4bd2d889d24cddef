// The board that is played on. One piece is picked at a time, and keys and buttons move that one.

import { h } from "../../shell/dom.js";
import { t } from "../../shell/language.js";
import { onDrag, VECTORS } from "../../views/gestures.js";
import { icon } from "../../views/icons.js";
import { block, carving, castOf, describePiece, extent, marking, nameOf, tray } from "./drawing.js";
import { apart, boxOf, piecesOf, plus, pointOf, readGrid } from "./grid.js";
import { plaque } from "./header.js";
import { Slider } from "./piece-view.js";
import { cheapest, Track } from "./track.js";

/** @import { Caption, Choice, Direction } from "../../engine/types.js" */
/** @import { Play, Scene } from "../../shell/family.js" */
/** @import { Table } from "../../shell/types.js" */
/** @import { Cast } from "./drawing.js" */
/** @import { BlocksInspection } from "./engine.js" */
/** @import { Grid, Piece, Point } from "./grid.js" */

export class Board {
  /** @param {Table<BlocksInspection>} table @param {Play} play */
  constructor(table, play) {
    this.play = play;
    this.cast = castOf(table.inspection);
    /** @type {Choice[]} */
    this.choices = [];
    /** @type {Slider | null} */
    this.picked = null;
    /** The piece under the pointer, which a new scene must leave where it is. @type {Slider | null} */
    this.held = null;
    this.sliders = new Map(piecesOf(this.cast.start).map((piece) => [piece.label, this.createSlider(piece)]));
    this.tray = tray(this.cast.start, {
      class: "blocks hero",
      role: "group",
      "aria-label": t("blocks.board"),
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (event.key !== " " || table.game.mode !== "manual") return;
        event.preventDefault();
        this.pickNext(event.shiftKey ? -1 : 1);
      },
    });
    this.hints = h("div", { class: "region" });
    const pieces = [...this.sliders.values()].map(({ element }) => element);
    this.tray.append(...goalMarks(this.cast, table.inspection.lanes), ...pieces, this.hints);
    this.element = h(
      "div",
      { class: "blocks-table", "data-mode": () => table.game.mode },
      plaque(table),
      this.tray,
    );
    listenForPointer(this);
  }

  /** @param {Piece} piece */
  createSlider(piece) {
    const element = block(this.cast, piece, {
      role: "button",
      onfocus: () => this.pick(slider),
      onkeydown: (/** @type {KeyboardEvent} */ { key }) => key === "Enter" && this.nudge(slider),
      // A screen reader clicks with no pointer.
      onclick: (/** @type {MouseEvent} */ { detail }) => detail === 0 && this.pick(slider),
    });
    /** @type {Slider} */
    const slider = new Slider(element, piece);
    return slider;
  }

  /** @param {Slider} slider */
  choicesOf({ piece }, choices = this.choices) {
    return choices.filter((choice) => choice.piece === piece.label);
  }

  /** @param {Slider} slider */
  trackOf(slider) {
    const places = this.choicesOf(slider).map(({ cell }) => pointOf(cell, this.cast.start.width));
    return new Track([slider.piece.at, ...places]);
  }

  /** @param {Slider} slider */
  pick(slider, takesFocus = false) {
    this.picked?.element.setAttribute("aria-pressed", "false");
    this.picked = slider;
    slider.element.setAttribute("aria-pressed", "true");
    if (takesFocus) slider.element.focus({ preventScroll: true });
  }

  /** Picks the next piece that can move. @param {1 | -1} way */
  pickNext(way) {
    const ring = [...this.sliders.values()].filter(
      (slider) => slider === this.picked || this.choicesOf(slider).length > 0,
    );
    const at = this.picked ? ring.indexOf(this.picked) : -1;
    const next = ring.at((at + way) % ring.length);
    if (next) this.pick(next, true);
  }

  /** @param {Slider} slider @param {(track: Track) => Point | undefined} where */
  move(slider, where) {
    this.play((choices) => {
      const place = String(where(this.trackOf(slider)));
      const choice = this.choicesOf(slider, choices).find(
        ({ cell }) => String(pointOf(cell, this.cast.start.width)) === place,
      );
      if (!choice && slider !== this.held) slider.slide(slider.piece.at, slider.piece.at, null);
      return choice;
    });
  }

  /** Moves a piece that has only one place to go. @param {Slider} slider */
  nudge(slider) {
    this.move(slider, ({ places }) => (places.length === 2 ? places[1] : undefined));
  }

  /** Moves the picked piece onto a cell, by the fewest steps. @param {Point} cell */
  sendTo(cell) {
    const { picked } = this;
    if (!picked) return;
    this.move(picked, (track) => {
      const covering = track.places.filter((at) =>
        picked.piece.shape.some((part) => apart(plus(at, part), cell) === 0),
      );
      return covering[0] && cheapest(covering, (at) => track.route(picked.piece.at, at)?.length ?? 0);
    });
  }

  /**
   * A step of the picked piece, or else of the only piece that can take it. Among several, one is only picked.
   * @param {Choice[]} choices
   * @param {Direction} direction
   * @param {"key" | "button"} by
   */
  choose(choices, direction, by) {
    const steps = choices.filter((choice) => choice.steps === 1 && choice.direction === direction);
    const own = this.picked ? this.choicesOf(this.picked, steps).at(0) : undefined;
    const step = own ?? steps.at(0);
    const slider = step && this.sliders.get(step.piece);
    if (slider) this.pick(slider, by === "key");
    return own || steps.length === 1 ? step : undefined;
  }

  /** @param {Caption | null} hint */
  showHint(hint) {
    this.hints.replaceChildren();
    this.tray.querySelector(".block > .icon")?.remove();
    const slider = hint && this.sliders.get(hint.piece);
    for (const other of this.sliders.values()) other.element.classList.toggle("advised", other === slider);
    if (!slider) return;
    const at = hint.path.reduce((point, way) => plus(point, VECTORS[way]), slider.piece.at);
    this.hints.append(marking("hinted", { ...slider.piece, at }, 0.07));
    slider.element.appendChild(icon(hint.path[0])).dataset.hint = hint.path[0];
    this.pick(slider);
  }

  /** @param {Slider} slider */
  describe(slider) {
    const ways = this.choicesOf(slider).flatMap(({ steps, direction }) =>
      steps === 1 ? [t(`way.${direction}`)] : [],
    );
    const freedom = ways.length > 0 ? t("blocks.can-go", { ways: ways.join(", ") }) : t("blocks.stuck");
    slider.element.setAttribute("aria-label", `${describePiece(this.cast, slider.piece)}; ${freedom}`);
    slider.element.setAttribute("aria-pressed", String(slider === this.picked));
    Object.assign(slider.element, {
      tabIndex: ways.length > 0 ? 0 : -1,
      title: nameOf(this.cast, slider.piece.label),
    });
  }

  /** @param {Scene} scene */
  show({ state, choices, hint, solved, moves, watch }) {
    for (const piece of piecesOf(readGrid(state))) {
      const slider = this.sliders.get(piece.label);
      if (!slider) continue;
      if (watch || !this.tray.dataset.state) slider.put(piece.at, piece.at);
      else if (slider !== this.held) slider.slide(piece.at, piece.at, this.trackOf(slider));
      slider.piece = piece;
    }
    this.choices = choices;
    for (const slider of this.sliders.values()) this.describe(slider);
    this.showHint(hint);
    this.tray.classList.toggle("won", solved && moves.length > 0);
    this.tray.classList.toggle("watching", watch !== null);
    this.tray.dataset.state = state;
  }
}

/** A press that never strays further than this many pixels is a tap. */
const TAP = 6;

/** Handles dragging and tapping pieces. @param {Board} board */
function listenForPointer(board) {
  onDrag(board.tray, (target, press) => {
    const frame = board.tray.getBoundingClientRect();
    const cell = frame.width / board.cast.start.width;
    const slider = board.sliders.get(target.closest(".block")?.getAttribute("data-piece") ?? "");
    if (!slider) {
      board.sendTo([
        Math.floor((press.clientX - frame.x) / cell),
        Math.floor((press.clientY - frame.y) / cell),
      ]);
      return undefined;
    }
    const origin = slider.place;
    let isTap = true;
    /** @type {(dx: number, dy: number) => Point} */
    const wanted = (dx, dy) => plus(origin, [dx / cell, dy / cell]);
    /** @param {Point} place */
    const drop = (place) => {
      board.held = null;
      slider.slide(place, place, board.trackOf(slider));
    };
    board.held = slider;
    board.pick(slider);
    return {
      move(dx, dy) {
        isTap &&= Math.hypot(dx, dy) < TAP;
        const track = board.trackOf(slider);
        const { point, place } = track.follow(wanted(dx, dy));
        if (apart(place, slider.place) > 1) slider.slide(point, place, track);
        else slider.put(point, place);
      },
      end(dx, dy) {
        drop(board.trackOf(slider).follow(wanted(dx, dy)).rest);
        if (isTap) board.nudge(slider);
        // Worked out again in its turn, since the move before it may not have come back yet.
        else board.move(slider, (track) => track.follow(wanted(dx, dy)).rest);
      },
      cancel: () => drop(slider.piece.at),
    };
  });
}

/**
 * A gap in the frame beside the piece, if it touches the frame.
 * @param {Grid} goal
 * @param {Piece} piece
 * @param {boolean} lanes
 */
function gate({ width, height }, { at, shape }, lanes) {
  const points = shape.map((offset) => plus(at, offset));
  const sides = Object.entries({
    bottom: points.filter(([, y]) => y === height - 1),
    right: points.filter(([x]) => x === width - 1),
    left: points.filter(([x]) => x === 0),
    top: points.filter(([, y]) => y === 0),
  });
  // A piece that keeps to its lane leaves end first.
  const found = sides.find(([, touching]) => (lanes ? touching.length === 1 : touching.length > 0));
  if (!found) return [];
  const [side, touching] = found;
  const attributes = { class: `exit ${side}`, "aria-hidden": true, ...extent(boxOf(touching)) };
  return [h("div", attributes, t("blocks.exit"))];
}

/**
 * The outline of each place that the goal names, with an exit if there is just one, or names if there are more.
 * @param {Cast} cast
 * @param {boolean} lanes
 */
function goalMarks(cast, lanes) {
  const pieces = piecesOf(cast.goal);
  if (pieces.length === 1) return [marking("target", pieces[0], 0.1), ...gate(cast.goal, pieces[0], lanes)];
  return pieces.map((piece) => {
    const mark = marking("target", piece, 0.1);
    const text = cast.pieces.find(({ label }) => label === piece.label)?.carving;
    if (text) mark.appendChild(carving(text, piece.shape)).setAttribute("aria-hidden", "true");
    return mark;
  });
}
