//! Studying a search, as data: traces, comparisons, audits and grades, of any family's puzzle or of your own problem.
//! [`report`](crate::report) turns them into documents.
//!
//! ```
//! use huarong::lab::{Heuristic, Lab};
//! use huarong::{Solver, tiles};
//!
//! let puzzle: tiles::Puzzle = "283164705 -> spiral".parse()?;
//! let solver = Solver::new().heuristic("misplaced");
//! let lab = Lab::new(&puzzle, &solver);
//!
//! let trace = lab.trace()?;
//! assert_eq!(trace.open_after(1).unwrap()[0].state, "2 8 3/1 0 4/7 6 5");
//!
//! let blank_row = Heuristic::new("blank-row", |board: &tiles::Board| (board.blank() / 3) as f64);
//! let runs = [lab.run("bfs")?, lab.run("astar:manhattan")?, lab.run("astar")?.guided_by(&blank_row)];
//! assert_eq!(lab.compare(&runs)?.rows[1].outcome.stats.expanded, 5);
//!
//! let audit = Lab::new(&blank_row.guide(&puzzle), &solver).audit()?;
//! assert!(!audit.admissible);
//! # Ok::<(), huarong::JobError>(())
//! ```

mod audit;
mod compare;
mod conventions;
mod count_check;
mod distances;
mod estimate;
mod exercise;
mod grade;
mod heights;
mod recorder;
mod recording;
mod referee;
mod run;
mod sample;
mod selection;
mod span;
mod subject;
mod trace;

pub(crate) use audit::Presentation;
pub use audit::{Audit, Inconsistency, Layer, Overestimate};
pub use compare::{Comparison, Row};
pub use conventions::Conventions;
pub use count_check::{CountCheck, Match};
pub use estimate::{Estimate, PieceContribution, TermValue};
pub use exercise::{Exercise, ExerciseNode};
pub use grade::Grade;
pub(crate) use recorder::{DRAWN_STEPS, PathNode};
pub(crate) use recording::{Meeting, Pass, Reason, Recording};
pub(crate) use recording::{RecordedNode, RecordedStep};
pub(crate) use run::MAX_RUNS;
pub use run::Run;
pub use sample::{Mean, Sample};
pub use selection::Selection;
pub use subject::Lab;
pub(crate) use trace::Expansion;
pub use trace::Trace;

pub use crate::solver::{Describe, Diagram, DistanceRange, Guided, Heuristic};
