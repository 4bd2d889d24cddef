//! Replaying moves and reviewing a game, for any family.
//!
//! ```
//! use huarong::play::Game;
//! use huarong::{Solver, tiles};
//!
//! let puzzle: tiles::Puzzle = "283164705 -> spiral".parse()?;
//! let game = Game::replay(&puzzle, "L R U2 L D R")?;
//! assert!(game.is_solved());
//! let review = game.review(&Solver::new())?;
//! assert_eq!(review.distances, [5.0, 6.0, 5.0, 4.0, 3.0, 2.0, 1.0, 0.0]);
//! assert_eq!(review.mistakes[0].number, 1);
//! # Ok::<(), huarong::JobError>(())
//! ```

mod game;
mod review;

pub use game::Game;
pub use review::{Mistake, Review};
