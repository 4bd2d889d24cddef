//! Additive pattern databases that know the blank's region, at one bit an entry, and IDA* over them.
//!
//! A pattern is a few of the tiles. Its table gives the number of moves *of those tiles* that brings them
//! home, so the values of disjoint patterns add up to a lower bound. An entry is indexed by the cells that
//! the tiles occupy, the region of other cells that holds the blank, and the tiles' order:
//!
//! ```text
//!   a  .  b  *      occupied: four cells
//!   .  .  .  c      regions:  `.` and `*`, which the blank cannot cross between without moving b or c
//!   .  d  .  .      order:    a b c d, read along a snake through the board
//! ```
//!
//! Moving a pattern tile changes the value by exactly one, so an entry stores only the value's second bit.
//! That tells up from down given a neighbour's value, and a first value is found by walking downhill.

mod batch;
mod build;
mod catalogue;
mod covers;
mod database;
mod directory;
mod exact;
mod expansion;
mod frame;
mod iteration;
mod layout;
mod lookup;
mod node;
mod order;
mod partition;
mod placing;
mod pruner;
mod root;
mod sample;
mod scout;
mod selection;
mod table;
mod tile_moves;

pub(super) use catalogue::{Catalogue, TileSets};
pub(super) use database::Database;
pub(super) use iteration::Iteration;
pub(super) use lookup::Lookup;
pub(super) use node::RECORDED_MOVES;
pub(super) use partition::{MAX_CELLS, Plan, Tier};
pub(super) use root::Root;
pub(super) use scout::Scouts;
pub(super) use selection::Selection;
