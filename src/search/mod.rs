//! The textbook searches, over any [`Problem`].
//!
//! A [`Search`] can [run](Search::try_run) to its end, or [step](Search::try_step) one expansion at a time and
//! tell an [`Observer`] what it did. `examples/ferry.rs` plugs in a problem with fractional costs.
//!
//! ```
//! use huarong::search::{Algorithm, Limits, Problem, Search, Strategy};
//!
//! /// From 1 to 10 by adding one or doubling.
//! struct Count;
//!
//! impl Problem for Count {
//!     type State = u32;
//!     type Action = &'static str;
//!     type Cost = u32;
//!
//!     fn start(&self) -> u32 { 1 }
//!     fn is_goal(&self, number: &u32) -> bool { *number == 10 }
//!     fn successors(&self, number: &u32, mut visit: impl FnMut(&'static str, u32, u32)) {
//!         visit("add", number + 1, 1);
//!         visit("double", number * 2, 1);
//!     }
//! }
//!
//! let outcome = Search::new(&Count, Strategy::new(Algorithm::Dijkstra), &Limits::new())?.try_run()?;
//! let solution = outcome.solution().unwrap();
//! assert_eq!(solution.moves, ["add", "double", "add", "double"]);
//! assert!(solution.optimal);
//! # Ok::<(), huarong::Error>(())
//! ```

mod algorithm;
mod best_first;
mod bidirectional;
mod cancel;
mod context;
mod cores;
mod cost;
mod deepening;
mod driver;
mod frame;
mod in_order;
mod limit;
mod limits;
mod local;
mod memory;
mod meter;
mod observer;
mod open_closed;
mod outcome;
mod parameters;
mod problem;
mod progress;
mod recursive;
mod strategy;

pub use algorithm::Algorithm;
pub use cancel::Cancel;
pub(crate) use cores::Cores;
pub use cost::Cost;
pub(crate) use cost::{BadCost, CostSum, PathCost, extend_path, is_cheaper};
pub use driver::Search;
pub use in_order::in_order;
pub use limit::{JobError, Limit};
pub use limits::Limits;
pub(crate) use memory::{ALLOCATION_BYTES, Keeper, Reservation};
pub(crate) use meter::Meter;
pub use observer::{Child, ChildStatus, Cutoff, Decision, Node, Observer, Step};
pub(crate) use open_closed::widen;
pub use outcome::{Outcome, Solution, Stats, Verdict};
pub use parameters::Parameters;
pub use problem::{Guarantee, Problem};
pub use progress::{Progress, Task};
pub(crate) use strategy::sortable;
pub use strategy::{GoalTest, Strategy, Ties};
