//! The estimates of how far a cell is from the goal.

use super::Diagonals;
use crate::base::choice::choice_enum;
use crate::base::message::Message;

choice_enum! {
    /// Distances over open ground. `docs/maze.md` defines them.
    pub(crate) enum Heuristic as "heuristic" {
        Manhattan = "manhattan",
        Euclidean = "euclidean",
        Octile = "octile",
        Chebyshev = "chebyshev",
        Zero = "zero",
    }
}

impl Heuristic {
    /// The best that never overestimates.
    pub(super) fn best(rule: Diagonals) -> Self {
        if rule == Diagonals::Never { Self::Manhattan } else { Self::Octile }
    }

    pub(super) fn definition(self) -> Message {
        Message::new(match self {
            Self::Manhattan => "define.maze-manhattan",
            Self::Euclidean => "define.maze-euclidean",
            Self::Octile => "define.octile",
            Self::Chebyshev => "define.chebyshev",
            Self::Zero => "define.zero",
        })
    }

    pub fn overestimates(self, rule: Diagonals) -> bool {
        self == Self::Manhattan && rule != Diagonals::Never
    }
}
