//! The page's JSON protocol: requests in, events out. The library does the work.

#![allow(clippy::field_reassign_with_default, reason = "outside the crate, options are built in that way")]

mod blocks;
#[cfg(feature = "cli")]
mod boards;
mod bytes;
mod command;
mod engine;
mod families;
mod family;
mod graph;
mod job;
mod lab;
mod maze;
mod reply;
mod tiles;
#[cfg(test)]
mod types;
mod view;

#[cfg(feature = "cli")]
pub(crate) use boards::boards_in;
pub use engine::Engine;
#[cfg(feature = "cli")]
pub(crate) use engine::Request;
