//! What a student's program printed. A family finds the states in it, and the words around them tell which are the
//! expansions and which the path.
//!
//! ```text
//!   Start: S                  an echo of the start
//!   Expanding S (g=0, h=3)    an expansion, with two values
//!   Frontier: [A, B]          states that wait
//!   Expanding A (g=1, h=2)    the same kind of line again
//!   Path: S -> A -> G         the closing path
//!   Nodes expanded: 2         a statistic
//! ```

mod boards;
mod clauses;
mod lines;
mod listing;
mod ownership;
mod values;
mod vocabulary;

pub(crate) use boards::{BoardReader, find_boards};
pub(crate) use lines::{Log, LogLine, Mention, Mentions, without_colours};
pub(crate) use listing::{Listed, Listing, Listings, Purpose};
pub(crate) use values::{Printed, Term};
pub(crate) use vocabulary::{Role, role_of};
