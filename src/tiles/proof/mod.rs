//! One optimal search as pieces of work, for a cluster and for checkpoints.

mod ledger;
mod piece;
mod run;

pub use ledger::Proof;
pub use piece::{Finding, Piece};
