// What a family gives the page. `I` is its own inspection: the common one with the family's details.

import type {
  Algorithm,
  BoardKind,
  Caption,
  Choice,
  Direction,
  Inspection,
  Recipe,
  Sighting,
  Size,
  Source,
  Stage,
} from "../engine/types.js";
import type { Conventions, Game, Session, State } from "./types.js";

export interface Family<I extends Inspection = Inspection> extends Partial<PlaySupport<I>> {
  name: Source["family"];
  games: GameKind[];
  algorithms: Algorithm[];
  /** The first is the default. */
  heuristics(inspection: I): string[];
  /** Whether a textbook search would run out of memory on most puzzles like this one. */
  needsTunedSolver?(inspection: I): boolean;
  /** Whether moves differ in cost, so that the best way need not be the shortest. */
  hasCosts?(inspection: I): boolean;
  /** A small picture of a state, or of the goal. */
  thumbnail(session: Pick<Session<I>, "inspection" | "game">, state: string): HTMLElement;
  /** Another puzzle like this one. */
  next(game: Game, inspection: I): Promise<GameSetup>;
  /** Opens the dialog for choosing a new game. */
  chooseNew(session: Session<I>): void;
  edit(session: Session<I>, part: "start" | "goal"): void;
  /** What Solve mine offers of this family. */
  ownPuzzles?(): OwnPuzzle[];
  /** Its boards that the recogniser reads from a photo. */
  photoBoards?(): PhotoBoard[];
  /** Its editor, if that reads photos by itself. */
  photoEditor?(): PhotoEditor;
  /** What Learn offers of it. */
  lessons?(): { title: string; about: string; setup: GameSetup }[];
  /** The kinds of homework that can be printed for puzzles like this one. */
  homeworkLevels?(inspection: I): { label: string; recipe: Omit<Recipe, "seed"> }[];
  /** The family's own rows in the settings. */
  settings(): HTMLElement[];
  lab: LabSupport<I>;
}

/** A kind of puzzle that a person may have in their hand. */
export interface OwnPuzzle {
  title: string;
  picture: Element;
  /** Opens the dialog in which it is entered. */
  enter(): Promise<void>;
}

/** A user's picture, upright and at its full size. */
export interface Photo {
  file: File;
  canvas: HTMLCanvasElement;
}

/** How the reading of one kind of board is shown on its photo, corrected and judged. */
export interface PhotoBoard {
  kind: BoardKind;
  title: string;
  /** How to correct the selected cell. */
  help: string;
  sizes: Size[];
  /** The marks on the straightened picture. Their unit is a cell. */
  draw(reading: Sighting): SVGElement[];
  /** What is in a cell, in words. */
  describe(reading: Sighting, cell: number): string;
  /** The cells that are right if this one is. */
  cellsWith(reading: Sighting, cell: number): number[];
  corrections(size: Size): Correction[];
  /** Asks the engine whether it is a puzzle that can be solved. */
  judge(reading: Sighting, signal: AbortSignal): Promise<PhotoVerdict>;
}

/** A key that says what is in the selected cell. */
export interface Correction {
  label: string;
  /** Shown in place of the label. */
  picture?: SVGElement;
  apply(reading: Sighting, cell: number): Pick<Sighting, "cells" | "doubts">;
}

export interface PhotoVerdict {
  text: string;
  /** Whether the board seems to be turned, which is to be put right before any doubt. */
  needsTurn?: boolean;
  /** The game to solve, if there is one. */
  setup?: GameSetup;
  /** Another that the user may have meant. */
  alternative?: { label: string; setup: GameSetup };
}

/** An editor that takes the photos in which there is no board. */
export interface PhotoEditor {
  kind: string;
  title: string;
  /** What to say while it examines one. */
  progress: string;
  /** `open` shows the photo in the editor, whether or not its puzzle was found. */
  examine(photo: Photo, signal: AbortSignal): Promise<{ isFound: boolean; open(): Promise<void> }>;
  /** Opens it on the photo that it kept. */
  resume(): Promise<void>;
}

/** What Manual, the Machine and the records need. A family without it is only ever in the Lab. */
export interface PlaySupport<I extends Inspection> {
  /** Whether playing a puzzle again can set a record. */
  replaysCount: boolean;
  createBoard(session: Session<I>, play: Play): BoardView;
  /** Buttons to go beside the four arrows. */
  padButtons?(inspection: I): HTMLElement[];
  /** The arrow that stands for a move, if not that of its first step. */
  arrowOf?(caption: Caption): Direction | "UL" | "UR" | "DL" | "DR";
  /** The arrow to press for a move, where that may point the other way. */
  arrowToPress?(caption: Caption, by: "key" | "button"): Direction;
  describeCategory(category: string): string;
  /** Whether a person who follows a solution takes equal moves in a row as one. */
  followsRuns?: boolean;
  /** Whether the engine can teach it. */
  isCoached?: boolean;
  /** Whether its board has a title of its own above it. */
  hasHeader?: boolean;
  /** The moves as speed-solvers count them. */
  countPushes?(moves: string[]): number;
  /** The parts of a finished game, each with the number of moves after which it was done. */
  splits?(inspection: I, moves: string[]): { name: string; moves: number }[];
}

/** What the Lab needs. It leaves out whatever a family does not supply. */
export interface LabSupport<I extends Inspection> {
  miniature(inspection: I): Miniature;
  /** A pane that shows the search on the puzzle itself. It takes the place of the node's thumbnail. */
  createMap?(session: Session<I>): Pick<BoardView, "element" | "show">;
  /** The attribute that names each piece of a thumbnail, so that its share of h can be written on it. */
  pieceAttribute?: string;
  /** Whether a comparison can be averaged over random puzzles like this one. */
  canSample?: boolean;
  /** Whether there is a tab that lists every path. */
  listsPaths?: boolean;
  /** Whether this puzzle is small enough to audit. Without it there is no Audit tab. */
  canAudit?(inspection: I): boolean;
  /** Whether moves are tried in the puzzle's own order, and not by direction. */
  hasOwnOrder?: boolean;
  conventions?: FamilyConvention[];
  /** Whether h may be infinite. */
  hasInfiniteH?: boolean;
  /** An example of a heuristic written as a formula. */
  formula?: string;
  /** The puzzle that courses begin with, and the game whose tab it opens in. */
  textbook?: GameSetup & { game: GameKind["id"]; title: string };
}

/** Paints states on a canvas, since a tree shows too many at once to make elements of them. */
export interface Miniature {
  /** Width over height. */
  ratio: number;
  /** Paints from the origin. */
  paint(ctx: CanvasRenderingContext2D, state: string, width: number): void;
}

/** A convention that only this family has. It is off until the user ticks it. */
export interface FamilyConvention {
  name: keyof Conventions;
  label(): string;
}

/** What a board shows. It knows no rules: `choices` are the moves that it may offer. */
export interface Scene {
  state: string;
  choices: Choice[];
  moves: string[];
  hint: Caption | null;
  solved: boolean;
  watch: State["watch"];
  /** In the Lab, where each node of `watch` stands. Line by line, that is partway through the step. */
  moment?: { isMidStep: boolean; current: number | undefined; statusOf(node: number): string };
  /** What the coach is after. */
  stage?: Stage;
}

export interface BoardView {
  element: HTMLElement;
  show(scene: Scene): void;
  /** The choice that a key or an on-screen button stands for. */
  choose(choices: Choice[], direction: Direction, by: "key" | "button"): Choice | undefined;
  /** What a key does, if the board has its own use for it. `key` is in lower case. */
  actionFor?(key: string, direction: Direction | undefined, shifted: boolean): (() => void) | undefined;
}

/** Picks a choice when its turn comes, since earlier gestures may still be on their way. */
export type Play = (pick: (choices: Choice[]) => Choice | undefined) => void;

export interface GameSetup {
  puzzle: Source;
  category: string;
  /** The game whose tab it belongs in, if not the open one. */
  tab?: GameKind["id"];
  coach?: Game["coach"];
  following?: boolean;
  goalChosen?: boolean;
}

/** One of the names that people know, with a tab and a saved game of its own. */
export interface GameKind {
  id: string;
  algorithm: Algorithm;
  first(): Promise<GameSetup>;
  /** The puzzle of a day. What a seed gives must never change. */
  daily?(seed: number): Promise<Source>;
  /** Whether one of the campaign's puzzles belongs in this tab, in a family that has several. */
  accepts?(puzzle: Source): boolean;
}
