//! What a family implements, and the solver that takes one puzzle or many. It knows no family.

mod batch;
mod diagram;
mod distance_range;
mod draw;
mod family;
mod formula;
mod heuristic;
mod model;
mod named_search;
mod notate;
mod own;
mod path;
mod reading;
mod repeat;
mod settings;
mod shortest;
mod solve;
pub(crate) mod textbook;

pub use diagram::Diagram;
pub use distance_range::DistanceRange;
pub(crate) use draw::{Draw, Flaws};
pub(crate) use family::Family;
pub use family::Solvable;
pub(crate) use formula::Formula;
pub use heuristic::{Guided, Heuristic};
pub(crate) use model::Model;
pub use named_search::NamedSearch;
pub use notate::Notate;
pub use own::Describe;
pub(crate) use path::moves_through_states;
pub use reading::{Readable, Reading};
pub(crate) use repeat::repeat;
pub(crate) use settings::{FamilyOption, Settings};
pub use shortest::{Count, Shortest, Solutions};
pub use solve::Solver;
pub(crate) use solve::solve;
