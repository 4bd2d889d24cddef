//! Puzzles and games whose family is known only when the program runs. This is the list of the families.

use serde::{Deserialize, Serialize};

use crate::play::game::Game;
use crate::{blocks, graph, maze, tiles};

macro_rules! families {
    ($($(#[$doc:meta])* $variant:ident($puzzle:ty) in $family:literal,)+) => {
        /// A puzzle of any family. [`match_family!`](crate::match_family) runs generic code on it.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "lowercase")]
        pub enum AnyPuzzle {
            $($(#[$doc])* $variant($puzzle),)+
        }

        /// A game of any family.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "lowercase")]
        pub enum AnyGame {
            $($(#[$doc])* $variant(Game<$puzzle>),)+
        }

        impl AnyPuzzle {
            /// The name of its family, as the command line has it.
            pub fn family(&self) -> &'static str {
                match self {
                    $(Self::$variant(_) => $family,)+
                }
            }
        }

        $(
            impl From<$puzzle> for AnyPuzzle {
                fn from(puzzle: $puzzle) -> Self {
                    Self::$variant(puzzle)
                }
            }

            impl From<Game<$puzzle>> for AnyGame {
                fn from(game: Game<$puzzle>) -> Self {
                    Self::$variant(game)
                }
            }

            impl<'a> TryFrom<&'a AnyPuzzle> for &'a $puzzle {
                /// The name of the family that it is of instead.
                type Error = &'static str;

                fn try_from(any: &'a AnyPuzzle) -> Result<Self, Self::Error> {
                    match any {
                        AnyPuzzle::$variant(puzzle) => Ok(puzzle),
                        other => Err(other.family()),
                    }
                }
            }
        )+
    };
}

// Stored values hold the variants' names.
families! {
    /// Numbered tiles, where a move slides one.
    Tiles(tiles::Puzzle) in "tiles",
    /// Numbered tiles, where a move pushes any number in one line.
    Multi(tiles::MultiPuzzle) in "tiles",
    /// Sliding blocks.
    Blocks(blocks::Puzzle) in "blocks",
    /// A maze or a map of costs.
    Maze(maze::Puzzle) in "maze",
    /// A weighted graph.
    Graph(graph::Puzzle) in "graph",
}

/// Evaluates the same expression for whichever family an [`AnyPuzzle`] or an [`AnyGame`] is of.
///
/// ```
/// use huarong::jobs::Job;
/// use huarong::{AnyPuzzle, Language, Solver, match_family, maze, tiles};
///
/// let puzzles = [AnyPuzzle::from("123456078".parse::<tiles::Puzzle>()?), "S..G".parse::<maze::Puzzle>()?.into()];
/// let job = Job::new(Solver::new(), Language::English);
/// for (any, length) in puzzles.iter().zip([2, 3]) {
///     let record = match_family!(any, AnyPuzzle(puzzle) => job.solve(puzzle)?.record);
///     assert_eq!(record.length, Some(length));
/// }
/// # Ok::<(), huarong::Error>(())
/// ```
#[macro_export]
macro_rules! match_family {
    ($value:expr, $any:ident($name:pat) => $body:expr) => {
        match $value {
            $crate::$any::Tiles($name) => $body,
            $crate::$any::Multi($name) => $body,
            $crate::$any::Blocks($name) => $body,
            $crate::$any::Maze($name) => $body,
            $crate::$any::Graph($name) => $body,
        }
    };
}

impl AnyGame {
    /// A game with no moves yet.
    pub fn new(puzzle: AnyPuzzle) -> Self {
        match_family!(puzzle, AnyPuzzle(puzzle) => Game::new(puzzle).into())
    }

    /// The puzzle that is left to solve.
    pub fn remainder(&self) -> AnyPuzzle {
        match_family!(self, AnyGame(game) => game.remainder().into())
    }
}
