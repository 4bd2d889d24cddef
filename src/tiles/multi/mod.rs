//! The multi-tile metric: a push of any number of tiles in one line is one move.

mod build;
mod colouring;
mod family;
mod lines;
mod model;
mod play;
mod puzzle;
mod read;
mod search;
mod table;
mod tuned;

pub use puzzle::{MultiPuzzle, Push};
pub(super) use {puzzle::pushes, tuned::prove};
