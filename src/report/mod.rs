//! Results as words, tables, SVG and documents, and as the command line's JSON. It knows no family.
//!
//! ```
//! use huarong::lab::Lab;
//! use huarong::report::{Format, Report};
//! use huarong::{Language, Solver, tiles};
//!
//! let puzzle: tiles::Puzzle = "283164705 -> spiral".parse()?;
//! let solver = Solver::new();
//! let lab = Lab::new(&puzzle, &solver);
//! let report = Report::new(Language::English).trace(&lab.trace()?).comparison(&lab.compare(&lab.usual_runs()?)?);
//! assert!(report.render(Format::Markdown).contains("Solved in 5 moves at a cost of 5, proved optimal."));
//! # Ok::<(), huarong::Error>(())
//! ```

mod animation;
mod audit;
mod board;
mod chart;
mod comparison;
mod coursework;
mod document;
mod export;
mod findings;
mod flow;
mod grade;
pub(crate) mod layout;
mod live;
mod marks;
mod paths;
pub(crate) mod playback;
pub(crate) mod pseudocode;
mod record;
pub(crate) mod sentences;
mod sheet;
mod titles;
mod trace;
mod tree;
mod word;
mod written_moves;

pub use animation::animate;
pub use coursework::{Coursework, Section};
pub use document::{Block, Card, Report, Table};
pub use export::Format;
pub use live::{ChildNarration, LiveStep, Narration};
pub use playback::Playback;
pub use record::{ErrorRecord, Record, StageRecord, Status};
pub(crate) use sheet::check_homework_size;
pub use tree::{TreeFormat, draw_tree, draw_tree_after};
pub use written_moves::WrittenMoves;

pub use crate::base::figure::Figure;
pub use crate::base::number::Number;
