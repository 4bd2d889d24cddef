//! The ways to search, and what each kind keeps and promises.

use std::str::FromStr;

use crate::base::choice::unknown_choice;
use crate::base::error::Error;
use crate::base::named::named_enum;

named_enum! {
    /// A way to search: one of the textbook searches, or a family's tuned solver.
    #[derive(Default)]
    pub enum Algorithm {
        /// A family's tuned solver. A generic [`Search`](super::Search) takes it for A*.
        // Version 1 of stored strategies may name the tuned solver of mazes.
        #[serde(alias = "jps")]
        #[default]
        Auto = "auto",
        /// Best first by f = g + W·h.
        AStar = "astar",
        /// Depth first under a rising bound on f.
        IdaStar = "idastar",
        /// Breadth first.
        Bfs = "bfs",
        /// Depth first.
        Dfs = "dfs",
        /// Depth first under a rising bound on depth.
        Iddfs = "iddfs",
        /// Best first by g, which is also called uniform-cost search. It parses from `ucs` too.
        Dijkstra = "dijkstra",
        /// Best first by h.
        Greedy = "greedy",
        /// Best first by g from both ends, until they meet.
        Bidirectional = "bidirectional",
        /// Recursive best-first search: the order of A*, in memory that grows only with the path.
        Rbfs = "rbfs",
        /// Breadth first, keeping only the few nodes of each depth that have the least f.
        Beam = "beam",
        /// Always to the neighbour with the least h.
        HillClimbing = "hill-climbing",
        /// To a random neighbour, and ever more rarely to one with a greater h.
        Annealing = "annealing",
    }
}

impl Algorithm {
    /// The textbook search that stands in for a tuned solver.
    pub(crate) fn or_astar(self) -> Self {
        if self == Self::Auto { Self::AStar } else { self }
    }

    /// Whether it searches depth first in rounds.
    pub(crate) fn is_deepening(self) -> bool {
        matches!(self, Self::IdaStar | Self::Iddfs)
    }

    /// Whether it remembers only the current path, which stands for CLOSED, and the children waiting along it.
    pub(crate) fn keeps_path(self) -> bool {
        self.is_deepening() || self == Self::Rbfs
    }

    /// Whether it walks from neighbour to neighbour, with neither OPEN nor CLOSED.
    pub(crate) fn is_local(self) -> bool {
        matches!(self, Self::HillClimbing | Self::Annealing)
    }

    /// Whether it may give up although there is a solution.
    pub(crate) fn may_give_up(self) -> bool {
        self.is_local() || self == Self::Beam
    }

    /// Whether its f is g + W·h.
    pub(crate) fn uses_weight(self) -> bool {
        matches!(self, Self::Auto | Self::AStar | Self::IdaStar | Self::Rbfs | Self::Beam)
    }

    pub(crate) fn uses_heuristic(self) -> bool {
        self.uses_weight() || self.is_local() || self == Self::Greedy
    }
}

impl FromStr for Algorithm {
    type Err = Error;

    /// Reads its name, or what books call it: `A*`, `IDA*` or `UCS`.
    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.trim().to_lowercase().replace(['*', '＊'], "star").replace([' ', '_'], "-");
        let name = match name.as_str() {
            "ucs" => "dijkstra",
            "simulated-annealing" => "annealing",
            name => name,
        };
        let names = || Vec::from_iter(Self::ALL.iter().map(|algorithm| algorithm.name()));
        let found = Self::ALL.iter().copied().find(|algorithm| algorithm.name() == name);
        found.ok_or_else(|| unknown_choice("algorithm", text, &names()))
    }
}
