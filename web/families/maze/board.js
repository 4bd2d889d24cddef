// The maze that is played, and on which a search is watched.

import { h, onChange, region } from "../../shell/dom.js";
import { t } from "../../shell/language.js";
import { isLabOpen } from "../../shell/mode.js";
import { changeSettings, state } from "../../shell/store.js";
import { button, checkbox } from "../../views/controls.js";
import { DistanceField } from "./distance-field.js";
import { canBeFoggy, Fog, hasFog } from "./fog.js";
import { cellNamed, centreOf, gridOf, offsetOf, walk } from "./grid.js";
import { drawGoal, drawHint, drawLine, drawPlayer, drawStart } from "./markers.js";
import { choiceInDirection, MoveInput } from "./move-input.js";
import { MIN_SCALE_ALL_LABELS, SearchView } from "./search-view.js";
import { Terrain } from "./terrain.js";
import { Trail } from "./trail.js";
import { Viewport } from "./viewport.js";

/** @import { Choice, Direction } from "../../engine/types.js" */
/** @import { Play, Scene } from "../../shell/family.js" */
/** @import { Session } from "../../shell/types.js" */
/** @import { MazeInspection } from "./engine.js" */
/** @import { Point } from "./grid.js" */
/** @import { Frame } from "./viewport.js" */

/** A maze whose cells would be smaller than this many pixels opens zoomed in. */
const MIN_PLAY_SCALE = 9;
/** From afar the marks are larger than the cells, so the hint keeps this far from the player. */
const HINT_PIXELS = 15;
/** The number pad's ring. @type {Record<string, string | undefined>} */
const NUMBER_KEYS = { 7: "UL", 8: "U", 9: "UR", 4: "L", 6: "R", 1: "DL", 2: "D", 3: "DR" };

/** @param {string} move */
export const directionName = (move) => t(move.length > 1 ? `maze.way-${move}` : `way.${move}`);

const followsCorridors = () => state.saved.settings.runs === true;

export class Board {
  /**
   * @param {Session<MazeInspection>} session
   * @param {Play} play
   * @param {{ alwaysShowsLegend?: boolean }} [options]
   */
  constructor({ inspection, game }, play, { alwaysShowsLegend = false } = {}) {
    const grid = gridOf(inspection);
    this.grid = grid;
    this.game = game;
    this.play = play;
    this.alwaysShowsLegend = alwaysShowsLegend;
    this.start = cellNamed(grid, inspection.start);
    this.goal = cellNamed(grid, inspection.goal);
    this.terrain = new Terrain(grid);
    /** The cells of a solution that is being followed, from here on. @type {number[]} */
    this.wayAhead = [];
    this.trail = new Trail(grid);
    this.fog = new Fog(grid);
    this.field = new DistanceField(grid, inspection);
    this.moveInput = new MoveInput(grid, play);
    /** @type {SearchView | null} */
    this.search = null;
    /** The Machine's line that the search belongs to. @type {Session["game"]["demo"]} */
    this.searchedFor = null;
    /** @type {Scene | null} */
    this.scene = null;
    /** @type {Viewport} */
    this.viewport = new Viewport(grid, this, { class: "maze hero", role: "img" });
    const description = t("maze.described", {
      width: grid.width,
      height: grid.height,
      goal: inspection.goal,
    });
    this.viewport.element.setAttribute("aria-label", description);
    this.labelsButton = button("f = g + h", () => this.viewport.centre(MIN_SCALE_ALL_LABELS * 1.3), {
      title: t("maze.figures"),
      class: "bare",
    });
    this.legend = h(
      "div",
      { class: "legend", hidden: !alwaysShowsLegend },
      h("span", { class: "open" }, "OPEN"),
      h("span", { class: "closed" }, "CLOSED"),
      this.labelsButton,
    );
    this.liveRegion = h("p", { class: "live-region", "aria-live": "polite" });
    const error = h("p", { class: "warning", hidden: () => !this.field.error }, () => this.field.error);
    this.element = h(
      "div",
      { class: "maze-board" },
      this.viewport.element,
      this.bar(),
      error,
      this.liveRegion,
    );
    for (const shown of [() => this.isFoggy, () => this.hasField])
      onChange(this.element, shown, () => this.viewport.redraw());
  }

  /** The field gives the way, so it is not for playing by hand. */
  get hasField() {
    return this.field.isWanted && this.field.found !== null && !canBeFoggy(this.game);
  }

  get isFoggy() {
    return hasFog(this.game) && !this.scene?.solved;
  }

  bar() {
    const fog = () =>
      checkbox(
        t("maze.fog"),
        () => state.saved.settings.fog === true,
        (fog) => changeSettings({ fog }),
      );
    const field = () =>
      checkbox(
        t("maze.field"),
        () => this.field.isWanted,
        (isWanted) => this.field.setWanted(isWanted),
      );
    return h(
      "div",
      { class: "maze-bar" },
      region(
        () => (canBeFoggy(this.game) ? "fog" : "field"),
        (shown) => (shown === "fog" ? fog() : field()),
      ),
      this.legend,
      this.viewport.buttons(),
    );
  }

  /** A search that has ended stays on the maze for as long as the Machine shows what it found. @param {Scene} scene */
  showSearch({ watch, moment, solved, moves }) {
    const { grid, viewport } = this;
    const { demo, mode } = this.game;
    if (watch && watch.recording !== this.search?.frontier.recording) {
      if (viewport.camera.scale < MIN_SCALE_ALL_LABELS) viewport.showAll();
      Object.assign(this, { search: new SearchView(grid, watch.recording), searchedFor: demo });
    }
    const isStillShown = demo !== null && demo === this.searchedFor && mode === "machine" && !isLabOpen();
    if (watch && solved) this.search?.finish(walk(grid, this.start, moves));
    else if (watch) this.search?.seek(watch.at, moment);
    else if (!isStillShown) this.search = null;
    else if (!this.search?.path) this.search?.finish(walk(grid, this.start, demo.moves).slice(demo.from));
    this.legend.hidden = !(this.alwaysShowsLegend || this.search);
    this.labelsButton.textContent = this.search?.isSum === false ? "f, g, h" : "f = g + h";
  }

  /** The search that is still going on, if any. */
  get running() {
    return this.search?.path === null ? this.search : null;
  }

  /** @param {Scene} scene */
  show(scene) {
    const { grid, viewport } = this;
    const { watch, moves, choices } = scene;
    this.scene = scene;
    this.moveInput.cell = cellNamed(grid, scene.state);
    this.trail.set(walk(grid, this.start, moves));
    const { following, demo } = this.game;
    this.wayAhead = following && demo ? walk(grid, this.start, demo.moves).slice(moves.length) : [];
    this.showSearch(scene);
    // A running search leaps about too much to be followed.
    viewport.isFollowing = !(watch && state.playing);
    viewport.redraw();
    viewport.element.dataset.state = scene.state;
    const directions = choices
      .filter(({ steps }) => steps === 1)
      .map((choice) => directionName(choice.moves[0]));
    const where = t(directions.length ? "maze.where" : "maze.at", {
      cell: scene.state,
      ways: directions.join(t("maze.comma")),
    });
    this.liveRegion.textContent = state.playing ? "" : where;
  }

  open() {
    if (this.viewport.camera.scale < MIN_PLAY_SCALE && !this.search) this.viewport.centre();
  }

  focus() {
    return this.running ? centreOf(this.grid, this.running.frontier.branch[0]) : this.trail.player;
  }

  /** @param {number} fraction */
  animate(fraction) {
    return this.trail.advance(fraction);
  }

  /** @param {Frame} frame */
  paint(frame) {
    const { grid, terrain, search, running, trail } = this;
    /** @param {number} cell */
    const isCovered = (cell) => search?.hasLabels(frame, cell) === true;
    terrain.draw(frame);
    if (this.hasField) this.field.drawHeat(frame, search !== null);
    search?.drawLists(frame);
    terrain.drawRelief(frame);
    drawLine(frame, this.wayAhead, { colour: frame.colours.goal, width: 0.26, opacity: 0.8 });
    if (!search) trail.draw(frame);
    if (this.hasField) this.field.drawArrows(frame, isCovered);
    else terrain.drawCosts(frame, isCovered);
    search?.drawNodes(frame);
    if (search && !running && !isLabOpen()) trail.draw(frame);
    if (this.isFoggy) this.fog.draw(frame, trail.walked);
    if (!running) drawStart(frame, centreOf(grid, this.start));
    if (!running?.hasLabels(frame, this.goal)) drawGoal(frame, centreOf(grid, this.goal));
    if (!running?.hasLabels(frame, trail.route[trail.end])) drawPlayer(frame, trail.player);
    if (!this.scene?.hint) return;
    const [x, y] = trail.player;
    const [dx, dy] = offsetOf(this.scene.hint.path.join(""));
    const gap = Math.max(1, HINT_PIXELS / frame.camera.scale);
    drawHint(frame, [x + dx * gap, y + dy * gap], [dx, dy]);
  }

  /**
   * @param {Point} point
   * @param {PointerEvent} event
   */
  press(point, event) {
    return this.scene?.choices.length ? this.moveInput.press(point, event, this.viewport) : null;
  }

  /**
   * @param {Choice[]} choices
   * @param {Direction} direction
   */
  choose(choices, direction) {
    return choiceInDirection(choices, direction, followsCorridors());
  }

  /**
   * @param {string} key
   * @param {Direction | undefined} direction
   * @param {boolean} shifted
   */
  actionFor(key, direction, shifted) {
    const move = direction ?? NUMBER_KEYS[key];
    if (!move || this.game.mode !== "manual") return this.viewport.actionFor(key);
    // Shift does whichever the setting does not.
    const runs = shifted ? !followsCorridors() : followsCorridors();
    return () => this.play((choices) => choiceInDirection(choices, move, runs));
  }
}
