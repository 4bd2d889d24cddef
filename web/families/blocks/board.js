// The board that is played on. One piece is picked at a time, and keys and buttons move that one.

import { titleOf } from "../../shell/campaign.js";
import { h } from "../../shell/dom.js";
import { t } from "../../shell/language.js";
import { drawStars, earnsStars, starsIn } from "../../shell/stars.js";
import { state } from "../../shell/store.js";
import { button } from "../../views/controls.js";
import { onDrag, VECTORS } from "../../views/gestures.js";
import { icon } from "../../views/icons.js";
import { appearanceOf, block, describePiece, extent, marking, nameOf, pieceLabel, tray } from "./drawing.js";
import { openGallery } from "./gallery.js";
import { boxOf, distanceBetween, piecesOf, plus, pointOf, readGrid } from "./grid.js";
import { describeCategory, levelOf } from "./levels.js";
import { PieceView } from "./piece-view.js";
import { minBy, Track } from "./track.js";

/** @import { Caption, Choice, Direction } from "../../engine/types.js" */
/** @import { Play, Scene } from "../../shell/family.js" */
/** @import { Session } from "../../shell/types.js" */
/** @import { Appearance } from "./drawing.js" */
/** @import { BlocksInspection } from "./engine.js" */
/** @import { Grid, Piece, Point } from "./grid.js" */

export class Board {
  /** @param {Session<BlocksInspection>} session @param {Play} play */
  constructor(session, play) {
    this.play = play;
    this.appearance = appearanceOf(session.inspection);
    /** @type {Choice[]} */
    this.choices = [];
    /** @type {PieceView | null} */
    this.picked = null;
    /** The piece under the pointer, which a new scene must leave where it is. @type {PieceView | null} */
    this.held = null;
    this.pieceViews = new Map(
      piecesOf(this.appearance.start).map((piece) => [piece.label, this.createPieceView(piece)]),
    );
    this.tray = tray(this.appearance.start, {
      class: "blocks hero",
      role: "group",
      "aria-label": t("blocks.board"),
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (event.key !== " " || session.game.mode !== "manual") return;
        event.preventDefault();
        this.pickNext(event.shiftKey ? -1 : 1);
      },
    });
    this.hints = h("div", { class: "region" });
    const pieces = [...this.pieceViews.values()].map(({ element }) => element);
    this.tray.append(...goalMarks(this.appearance, session.inspection.lanes), ...pieces, this.hints);
    this.element = h(
      "div",
      { class: "blocks-board", "data-mode": () => session.game.mode },
      boardHeader(session),
      this.tray,
    );
    listenForPointer(this);
  }

  /** @param {Piece} piece */
  createPieceView(piece) {
    const element = block(this.appearance, piece, {
      role: "button",
      onfocus: () => this.pick(view),
      onkeydown: (/** @type {KeyboardEvent} */ { key }) => key === "Enter" && this.nudge(view),
      // A screen reader clicks with no pointer.
      onclick: (/** @type {MouseEvent} */ { detail }) => detail === 0 && this.pick(view),
    });
    /** @type {PieceView} */
    const view = new PieceView(element, piece);
    return view;
  }

  /** @param {PieceView} view */
  choicesOf({ piece }, choices = this.choices) {
    return choices.filter((choice) => choice.piece === piece.label);
  }

  /** @param {PieceView} view */
  trackOf(view) {
    const places = this.choicesOf(view).map(({ cell }) => pointOf(cell, this.appearance.start.width));
    return new Track([view.piece.at, ...places]);
  }

  /** @param {PieceView} view */
  pick(view, takesFocus = false) {
    this.picked?.element.setAttribute("aria-pressed", "false");
    this.picked = view;
    view.element.setAttribute("aria-pressed", "true");
    if (takesFocus) view.element.focus({ preventScroll: true });
  }

  /** Picks the next piece that can move. @param {1 | -1} direction */
  pickNext(direction) {
    const movable = [...this.pieceViews.values()].filter(
      (view) => view === this.picked || this.choicesOf(view).length > 0,
    );
    const at = this.picked ? movable.indexOf(this.picked) : -1;
    const next = movable.at((at + direction) % movable.length);
    if (next) this.pick(next, true);
  }

  /** @param {PieceView} view @param {(track: Track) => Point | undefined} where */
  move(view, where) {
    this.play((choices) => {
      const place = String(where(this.trackOf(view)));
      const choice = this.choicesOf(view, choices).find(
        ({ cell }) => String(pointOf(cell, this.appearance.start.width)) === place,
      );
      if (!choice && view !== this.held) view.slide(view.piece.at, view.piece.at, null);
      return choice;
    });
  }

  /** Moves a piece that has only one place to go. @param {PieceView} view */
  nudge(view) {
    this.move(view, ({ places }) => (places.length === 2 ? places[1] : undefined));
  }

  /** Moves the picked piece onto a cell, by the fewest steps. @param {Point} cell */
  sendTo(cell) {
    const { picked } = this;
    if (!picked) return;
    this.move(picked, (track) => {
      const covering = track.places.filter((at) =>
        picked.piece.shape.some((part) => distanceBetween(plus(at, part), cell) === 0),
      );
      return covering[0] && minBy(covering, (at) => track.route(picked.piece.at, at)?.length ?? 0);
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
    const view = step && this.pieceViews.get(step.piece);
    if (view) this.pick(view, by === "key");
    return own || steps.length === 1 ? step : undefined;
  }

  /** @param {Caption | null} hint */
  showHint(hint) {
    this.hints.replaceChildren();
    this.tray.querySelector(".block > .icon")?.remove();
    const view = hint && this.pieceViews.get(hint.piece);
    for (const other of this.pieceViews.values()) other.element.classList.toggle("advised", other === view);
    if (!view) return;
    const at = hint.path.reduce((point, direction) => plus(point, VECTORS[direction]), view.piece.at);
    this.hints.append(marking("hinted", { ...view.piece, at }, 0.07));
    view.element.appendChild(icon(hint.path[0])).dataset.hint = hint.path[0];
    this.pick(view);
  }

  /** @param {PieceView} view */
  describe(view) {
    const directions = this.choicesOf(view).flatMap(({ steps, direction }) =>
      steps === 1 ? [t(`way.${direction}`)] : [],
    );
    const mobility =
      directions.length > 0 ? t("blocks.can-go", { ways: directions.join(", ") }) : t("blocks.stuck");
    view.element.setAttribute("aria-label", `${describePiece(this.appearance, view.piece)}; ${mobility}`);
    view.element.setAttribute("aria-pressed", String(view === this.picked));
    Object.assign(view.element, {
      tabIndex: directions.length > 0 ? 0 : -1,
      title: nameOf(this.appearance, view.piece.label),
    });
  }

  /** @param {Scene} scene */
  show({ state, choices, hint, solved, moves, watch }) {
    for (const piece of piecesOf(readGrid(state))) {
      const view = this.pieceViews.get(piece.label);
      if (!view) continue;
      if (watch || !this.tray.dataset.state) view.put(piece.at, piece.at);
      else if (view !== this.held) view.slide(piece.at, piece.at, this.trackOf(view));
      view.piece = piece;
    }
    this.choices = choices;
    for (const view of this.pieceViews.values()) this.describe(view);
    this.showHint(hint);
    this.tray.classList.toggle("won", solved && moves.length > 0);
    this.tray.classList.toggle("watching", watch !== null);
    this.tray.dataset.state = state;
  }
}

/** A press that never strays further than this many pixels is a tap. */
const TAP_THRESHOLD = 6;

/** Handles dragging and tapping pieces. @param {Board} board */
function listenForPointer(board) {
  onDrag(board.tray, (target, press) => {
    const frame = board.tray.getBoundingClientRect();
    const cell = frame.width / board.appearance.start.width;
    const view = board.pieceViews.get(target.closest(".block")?.getAttribute("data-piece") ?? "");
    if (!view) {
      board.sendTo([
        Math.floor((press.clientX - frame.x) / cell),
        Math.floor((press.clientY - frame.y) / cell),
      ]);
      return undefined;
    }
    const origin = view.place;
    let isTap = true;
    /** @type {(dx: number, dy: number) => Point} */
    const wanted = (dx, dy) => plus(origin, [dx / cell, dy / cell]);
    /** @param {Point} place */
    const drop = (place) => {
      board.held = null;
      view.slide(place, place, board.trackOf(view));
    };
    board.held = view;
    board.pick(view);
    return {
      move(dx, dy) {
        isTap &&= Math.hypot(dx, dy) < TAP_THRESHOLD;
        const track = board.trackOf(view);
        const { point, place } = track.follow(wanted(dx, dy));
        if (distanceBetween(place, view.place) > 1) view.slide(point, place, track);
        else view.put(point, place);
      },
      end(dx, dy) {
        drop(board.trackOf(view).follow(wanted(dx, dy)).rest);
        if (isTap) board.nudge(view);
        // Worked out again in its turn, since the move before it may not have come back yet.
        else board.move(view, (track) => track.follow(wanted(dx, dy)).rest);
      },
      cancel: () => drop(view.piece.at),
    };
  });
}

/**
 * A gap in the frame beside the piece, if it touches the frame.
 * @param {Grid} goal
 * @param {Piece} piece
 * @param {boolean} lanes
 */
function exitGap({ width, height }, { at, shape }, lanes) {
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
 * @param {Appearance} appearance
 * @param {boolean} lanes
 */
function goalMarks(appearance, lanes) {
  const pieces = piecesOf(appearance.goal);
  if (pieces.length === 1)
    return [marking("target", pieces[0], 0.1), ...exitGap(appearance.goal, pieces[0], lanes)];
  return pieces.map((piece) => {
    const mark = marking("target", piece, 0.1);
    const text = appearance.pieces.find(({ label }) => label === piece.label)?.carving;
    if (text) mark.appendChild(pieceLabel(text, piece.shape)).setAttribute("aria-hidden", "true");
    return mark;
  });
}

/**
 * What stands above the board: the layout's name, the story, and the button that opens the other levels.
 * @param {Session<BlocksInspection>} session
 */
function boardHeader(session) {
  const { inspection, game } = session;
  const level = () => levelOf(inspection, game.category);
  const par = () => {
    const count = level()?.par ?? (state.par?.optimal ? state.par.length : undefined);
    return count === undefined ? "" : t("blocks.par-moves", { count });
  };
  const hasCaoCao = inspection.pieces.some(({ carving }) => carving === "曹操");
  const story = () => {
    if (level()?.par === null) return level()?.note ?? "";
    if (hasCaoCao) return t("blocks.story");
    if (!inspection.lanes) return t("blocks.task");
    return t(
      piecesOf(readGrid(inspection.goal)).length === 1 ? "blocks.task-red-car" : "blocks.task-in-lanes",
    );
  };
  return h(
    "div",
    { class: "board-header" },
    h(
      "div",
      { class: "title" },
      h("h2", {}, () => titleOf(game.category) ?? level()?.name ?? describeCategory(game.category)),
      h("span", { class: "muted" }, () => [level()?.other_name, par()].filter(Boolean).join(" · ")),
      earnsStars(game.category) &&
        h("span", { class: "stars" }, () => drawStars(starsIn(state.saved.progress, game.category))),
    ),
    !session.inspection.lanes && button(t("blocks.levels"), () => openGallery(session, true)),
    h("p", { class: "story" }, story),
  );
}
