//! What a user asks for, from a puzzle to a result that is ready to show. The command line, the page and Python fill
//! in [`Options`], make one call on a [`Job`], and show what comes back, so they cannot disagree.
//!
//! ```
//! use huarong::jobs::{Job, Options};
//! use huarong::{Language, Solver, tiles};
//!
//! let options: Options = serde_json::from_str(r#"{"algorithm": "astar", "heuristic": "misplaced"}"#).unwrap();
//! let job = Job::new(options.solver(&Solver::new())?, Language::English);
//! let puzzle: tiles::Puzzle = "283164705 -> spiral".parse()?;
//! let record = job.solve(&puzzle)?.record;
//! assert_eq!((record.length, record.optimal), (Some(5), Some(true)));
//! # Ok::<(), huarong::Error>(())
//! ```

mod check;
#[cfg(feature = "files")]
mod checkpoint;
mod compare;
#[cfg(feature = "files")]
mod files;
mod grade;
mod job;
mod options;
mod paths;
mod route;
mod sheets;
mod solve;
mod watch;

pub use check::{Assignment, Checked, Checks, ScoreRecord};
#[cfg(feature = "files")]
pub use checkpoint::Checkpoint;
pub use compare::{Compared, ReportOptions, RowRecord, Runs};
#[cfg(feature = "files")]
pub use files::{Files, REPORT_ENDINGS, file_ending};
pub use grade::{Graded, Submission};
pub use job::Job;
pub use options::Options;
pub use paths::PathForms;
pub use route::{Route, RouteOptions};
pub use solve::{Extras, Solved, SolvedWithExtras};
pub use watch::{Plan, Study, Watched};
