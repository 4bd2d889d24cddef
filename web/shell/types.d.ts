import type {
  Advice,
  Algorithm,
  Caption,
  Cells,
  Inspection,
  Joining,
  Method,
  Position,
  Progress,
  Recording,
  ResultRecord,
  Section,
  Source,
  Stage,
} from "../engine/types.js";
import type { Family } from "./family.js";

export interface Settings {
  language: "auto" | "en" | "zh";
  theme: "auto" | "light" | "dark";
  keysMove: "blank" | "tile";
  colours: boolean;
  /** Moves a second in auto-play. */
  speed: number;
  /** Whether to hide what has not been seen, and whether a key follows a whole corridor. */
  fog?: boolean;
  runs?: boolean;
  /** Both are on unless they are false. */
  sound?: boolean;
  vibration?: boolean;
  /** For the fast: whether pointing at a tile moves it, and whether pushes are counted too. */
  hover?: boolean;
  pushes?: boolean;
  /** The name of the picture that the pieces carry, and whether they keep their numbers over it. */
  picture?: string;
  numbers?: boolean;
  /** How many wins there were at the last export. */
  exportedWins?: number;
}

/** What the Machine is told to search with. An empty heuristic is the family's default. */
export interface SearchSettings {
  algorithm: Algorithm;
  heuristic: string;
  depth: number | null;
  watch: boolean;
  /** Whether the user picked the algorithm. If not, each new puzzle gets one that suits it. */
  chosen?: boolean;
}

/** Moves that the Machine shows, from the start. Those before `from` were the player's, and the next may join them. */
export interface Demo {
  moves: string[];
  from: number;
  cursor: number;
  /** Null for a shared replay. */
  report: ResultRecord | null;
  /** The settings that made the report. */
  search?: SearchSettings;
  joining?: Joining;
}

/** A game is a puzzle and its moves. Those from `cursor` on have been undone. */
export interface Game {
  puzzle: Source;
  /** Which records it competes in. The family words it. */
  category: string;
  moves: string[];
  cursor: number;
  /** Where each gesture of several moves begins and ends in `moves`. */
  gestures?: [number, number][];
  milliseconds: number;
  /** False once it has been helped or recorded. */
  counts: boolean;
  /** Whether its answer has been on show, which a restart does not put right. */
  answerSeen?: boolean;
  mode: "manual" | "machine";
  search: SearchSettings;
  demo: Demo | null;
  /** The moves that were shared with it, kept while the player tries their own. */
  replay?: string[];
  /** Whether the coach is on, and whether it shows each move unasked. */
  coach?: "aims" | "moves";
  /** The time on the clock at each of `moves`, in a family that has splits. */
  times?: number[];
  /** Whether the Machine's solution is shown one large move at a time. */
  following?: boolean;
  /** Whether the user picked its goal, which must then not be changed for them. */
  goalChosen?: boolean;
  /** Its latest win. */
  won?: Win;
}

export interface Win {
  /** A digest of the moves that won. */
  line: string;
  milliseconds: number;
  /** Whether it was won without help. */
  counted: boolean;
  isRecord: boolean;
  stars?: number;
}

export interface CampaignLevel {
  id: string;
  chapter: string;
  /** The proved least number of moves. */
  par: number;
  puzzle: Source;
}

/** A game that another took the place of. */
export interface RecentGame {
  /** Its key in `games`. */
  tab: string;
  date: number;
  game: Game;
}

export interface Result {
  family: string;
  category: string;
  date: number;
  milliseconds: number;
  moves: number;
  /** The puzzle's fingerprint. */
  puzzle?: string;
}

/** The choices that decide a search's counts, which differ from course to course. */
export type Conventions = Required<Pick<Method, "order" | "ties" | "goal_test" | "reopen" | "count_blank">>;

/** What the Lab is set to, and where it stands in its search. */
export interface Lesson {
  family: string;
  tab: "search" | "exercise" | "compare" | "audit" | "paths" | "report";
  algorithm: Algorithm;
  heuristic: string;
  weight: number;
  depth: number | null;
  nodes: number | null;
  recorded: number;
  runs: string[];
  step: number;
  beat: number | null;
  byLine: boolean;
  /** Where the exercise stands. */
  picks?: number[];
  owesValues?: boolean;
  slips?: number;
  /** The fingerprint of the puzzle that the step and the exercise belong to. */
  puzzle?: string;
  sample?: number | null;
  /** The report's parts, and the steps that it shows of each run. */
  sections?: Section[];
  reportSteps?: number | null;
  /** What the student's own program printed. */
  expansions?: string;
  treeSearch?: boolean;
  /** Those that are not at their defaults. */
  parameters?: Partial<Record<Parameter, number>>;
  /** How the cells of a path are written. */
  cells?: Cells;
}

/** A number that steers a beam or a local search. */
export type Parameter = "width" | "sideways" | "restarts" | "temperature" | "cooling" | "seed";

/** One tab's Lab. */
export interface SavedLab {
  open: boolean;
  conventions?: Conventions;
  lesson?: Lesson;
}

/** A lesson as a link carries it. */
export type SharedLesson = Lesson & { conventions: Conventions };

/** All that is kept between visits. `docs/page-formats.md` describes it; it must stay readable for good. */
export interface Saved {
  format: "huarong";
  version: 1;
  settings: Settings;
  active: string;
  games: Record<string, Game>;
  recent?: Record<string, RecentGame>;
  results: Result[];
  /** The family and category of each win that set no record, with a space between them. */
  helped?: string[];
  /** The stars of levels and daily puzzles. See `stars.js`. */
  progress?: string[];
  /** By the keys of `games`. */
  labs?: Record<string, SavedLab>;
}

/** The game on show, with what the engine has said about it. */
export interface Session<I extends Inspection = Inspection> {
  id: string;
  game: Game;
  family: Family;
  inspection: I;
  position: Position;
  /** The moves that lead to `position`. */
  shown: string[];
}

export interface State {
  saved: Saved;
  session: Session | null;
  online: boolean;
  /** Whether the browser has promised not to clear what is saved. */
  isStoragePersistent: boolean;
  job: { kind: "solve" | "hint" | "review" | "new"; progress: Progress | null; cancel(): void } | null;
  /** Shown on the status line until the next move. */
  notice: (() => string) | null;
  /** The best known way from the start, once the engine has found it. */
  par: ResultRecord | null;
  /** The latest way to the goal, and the moves after which it was given. The engine says whether it still holds. */
  advice: { givenAfter: string; moves: string; optimal: boolean } | null;
  /** The hint for the position on the board. */
  hint: (Advice & { optimal: boolean; showsDistance: boolean }) | null;
  /** The key in `recent` of the game that has just been replaced, until the next move. */
  replaced: string | null;
  demoCaptions: Caption[];
  /** The search being watched, and how many of its steps have been shown. */
  watch: { recording: Recording; at: number } | null;
  playing: boolean;
  win: Win | null;
  /** The coach's latest stage, and the position that it is for. */
  coaching: { game: Game; position: Position; stage: Stage } | null;
  /** When the clock was last started, or null while it stands. */
  runningSince: number | null;
}
