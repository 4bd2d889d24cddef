//! The page's JSON protocol: requests in, events out. The library does the work.

mod blocks;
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

pub use engine::Engine;
#[cfg(feature = "cli")]
pub(crate) use engine::Request;
