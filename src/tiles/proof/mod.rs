//! One optimal search as pieces of work. Threads, checkpoints and clusters all run it this way.

mod chores;
mod forecast;
mod ledger;
mod piece;
mod planning;
mod reporting;
mod run;
mod saving;
mod searcher;

pub use ledger::Proof;
pub use piece::{Finding, Piece};
