//! What the page asks about a puzzle.

use huarong::jobs::{Job, Options};
use huarong::report::{Block, Format, Section, TreeFormat};
use huarong::{Error, Size};
use serde::Deserialize;

/// `moves` are the moves played so far, joined by spaces.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Command {
    Inspect,
    /// The text of the puzzle's file, whether or not it is a puzzle.
    Decode,
    Levels,
    /// `pushed` are played after `moves`, and each may join the move before it.
    Play {
        moves: String,
        #[cfg_attr(test, ts(optional))]
        pushed: Option<String>,
    },
    /// Each of the moves in words.
    Narrate {
        moves: String,
    },
    New {
        recipe: Recipe,
    },
    /// `watch` is the number of expansions to record.
    Solve {
        moves: String,
        method: Options,
        watch: usize,
    },
    /// As `Solve`, but a first move that joins the last one played is free, and so is preferred.
    Continue {
        moves: String,
        method: Options,
        watch: usize,
    },
    /// The next move of `advice`, which was given after the moves `given_after`. Null if it no longer holds.
    Follow {
        moves: String,
        given_after: String,
        advice: String,
    },
    Review {
        moves: String,
    },
    /// The stage that the coach is at. Null at the goal, and where that is out of reach.
    Coach {
        moves: String,
    },
    /// The moves as an SVG that plays them.
    Animation {
        moves: String,
    },
    /// A sheet of `count` new puzzles and their answers, as HTML.
    Homework {
        recipe: Recipe,
        count: usize,
    },
    /// A sheet of the solution, as HTML.
    Sheet,
    /// The cost to go from every cell of a map.
    Field,
    /// The shortest line across a map, at any angle.
    Line,
    /// A document of a maze's path as triples, and of every path that visits no cell twice.
    Paths {
        method: Options,
        cells: huarong::maze::Cells,
    },
    /// Every position of a layout, if they can be gone through in moments.
    Census,
    /// The puzzle in a picture, and the way through it. `taps` put the start and the goal near these pixels.
    Picture {
        taps: [Option<(u16, u16)>; 2],
    },
    #[serde(untagged)]
    Lab(LabCommand),
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum LabCommand {
    Study {
        method: Options,
        steps: usize,
    },
    Compare {
        method: Options,
        runs: Vec<String>,
        sample: Option<usize>,
    },
    Audit {
        method: Options,
    },
    Estimate {
        method: Options,
        state: String,
    },
    Render {
        document: Vec<Block>,
        format: Format,
    },
    Tree {
        method: Options,
        format: TreeFormat,
    },
    /// `picks` are the ids of the nodes that a student has taken from OPEN.
    Exercise {
        method: Options,
        picks: Vec<usize>,
    },
    /// `expansions` is what a student's program printed: its states, or only their number.
    Grade {
        method: Options,
        expansions: String,
    },
    Coursework {
        method: Options,
        paper: Paper,
    },
}

/// A report to hand in.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Paper {
    pub runs: Vec<String>,
    pub sections: Vec<Section>,
    pub steps: Option<usize>,
    #[cfg_attr(test, ts(optional))]
    pub sample: Option<usize>,
    pub for_word: bool,
}

/// The job for the options of a request. The page cannot choose large tables, memory or threads: it must not fill the
/// disk, and its requests share what the engine was given.
pub(super) fn job_for(options: &Options, base: &Job) -> Result<Job, Error> {
    let mut options = options.clone();
    options.tables = None;
    options.max_memory = None;
    options.threads = None;
    Ok(Job::new(options.solver(base.solver())?, base.language()))
}

/// What a new puzzle should be like. A family takes what applies to it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Recipe {
    pub seed: u32,
    pub distance: Option<usize>,
    pub size: Option<Size>,
    pub generator: Option<huarong::maze::Generator>,
    pub loops: Option<f64>,
    pub difficulty: Option<huarong::maze::Difficulty>,
}
