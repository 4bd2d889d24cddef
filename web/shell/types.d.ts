import type {
  Algorithm,
  Caption,
  Choice,
  Direction,
  Inspection,
  Method,
  Position,
  Progress,
  Recording,
  Report,
  Source,
} from "../engine/types.js";
import type { IconName } from "../views/icons.js";

export interface Settings {
  language: "auto" | "en" | "zh";
  theme: "auto" | "light" | "dark";
  keysMove: "blank" | "tile";
  colours: boolean;
  /** Moves a second in auto-play. */
  speed: number;
  /** Mazes: whether to hide what has not been seen, and whether a key follows a whole corridor. */
  fog?: boolean;
  runs?: boolean;
}

/** What the Machine is told to search with. An empty heuristic is the family's default. */
export interface SearchChoice {
  algorithm: Algorithm;
  heuristic: string;
  depth: number | null;
  watch: boolean;
}

/** Moves that the Machine shows, from the puzzle's start. Those before `from` were the player's. */
export interface Demo {
  moves: string[];
  from: number;
  cursor: number;
  /** Null for a shared replay. */
  report: Report | null;
}

/** A game is a puzzle and its moves. Those from `cursor` on have been undone. */
export interface Game {
  puzzle: Source;
  /** Which records it competes in. The family words it. */
  category: string;
  moves: string[];
  cursor: number;
  milliseconds: number;
  /** False once it has been helped or recorded. */
  counts: boolean;
  mode: "manual" | "machine";
  search: SearchChoice;
  demo: Demo | null;
}

export interface Result {
  family: string;
  category: string;
  date: number;
  milliseconds: number;
  moves: number;
}

/** The choices that decide a search's counts, which differ from course to course. */
export type Conventions = Required<Pick<Method, "order" | "ties" | "goal_test" | "reopen" | "count_blank">>;

/** All that is kept between visits. `docs/page.md` describes it; it must stay readable for good. */
export interface Saved {
  format: "huarong";
  version: 1;
  settings: Settings;
  active: string;
  games: Record<string, Game>;
  results: Result[];
  lab?: { open: boolean; conventions: Conventions };
}

/** The game on show, with what the engine has said about it. */
export interface Table {
  id: string;
  game: Game;
  family: Family;
  inspection: Inspection;
  position: Position;
  /** The moves that lead to `position`. */
  shown: string[];
}

export interface State {
  saved: Saved;
  table: Table | null;
  online: boolean;
  job: { kind: "solve" | "hint" | "review" | "new"; progress: Progress | null; cancel(): void } | null;
  /** Shown on the status line until the next move. */
  notice: (() => string) | null;
  /** The best known way from the start, once the engine has found it. */
  par: Report | null;
  /** A way to the goal that begins with the moves played. */
  advice: { moves: string[]; captions: Caption[]; optimal: boolean } | null;
  hint: "move" | "distance" | null;
  demoCaptions: Caption[];
  /** The search being watched, and how many of its steps have been shown. */
  watch: { recording: Recording; at: number } | null;
  playing: boolean;
  win: { isRecord: boolean; counted: boolean } | null;
  /** When the clock was last started, or null while it stands. */
  runningSince: number | null;
}

/** What a board shows. It knows no rules: `choices` are the moves that it may offer. */
export interface Scene {
  state: string;
  choices: Choice[];
  moves: string[];
  hint: Caption | null;
  solved: boolean;
  watch: State["watch"];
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

export interface Fresh {
  puzzle: Source;
  category: string;
}

/** One of the names that people know, with a tab and a saved game of its own. */
export interface GameKind {
  id: string;
  algorithm: Algorithm;
  first(): Promise<Fresh>;
}

export interface Family {
  name: Source["family"];
  games: GameKind[];
  algorithms: Algorithm[];
  heuristics(inspection: Inspection): string[];
  /** Whether playing a puzzle again can set a record. */
  replaysCount: boolean;
  /** Whether moves differ in cost, so that the best way need not be the shortest. */
  hasCosts?(inspection: Inspection): boolean;
  createBoard(table: Table, play: Play): BoardView;
  /** Buttons to go beside the four arrows. */
  padButtons?(inspection: Inspection): HTMLElement[];
  /** The arrow that stands for a move, if not that of its first step. */
  arrowOf?(caption: Caption): IconName;
  /** A small picture of a state, or of the goal. */
  thumbnail(table: Pick<Table, "inspection" | "game">, state: string): HTMLElement;
  /** Another puzzle like this one. */
  next(game: Game, inspection: Inspection): Promise<Fresh>;
  /** Opens the dialog for choosing a new game. */
  chooseNew(table: Table): void;
  edit(table: Table, part: "start" | "goal"): void;
  describeCategory(category: string): string;
  /** The family's own rows in the settings. */
  settings(): HTMLElement[];
}
