//! Playing a [`Game`](crate::Game) of any family: moves, hints, reviews and the coach.
//!
//! ```
//! use huarong::play::Hint;
//! use huarong::{Direction, Game, Solver, tiles};
//!
//! let puzzle: tiles::Puzzle = "283164705 -> spiral".parse()?;
//! let solver = Solver::new();
//! let mut game = Game::new(puzzle);
//! game.push(Direction::Left)?;
//! while let Hint::Play { next, .. } = game.hint(&solver)? {
//!     game.push(next)?;
//! }
//! assert!(game.is_solved());
//! let review = game.review(&solver)?;
//! assert_eq!(review.distances, [5.0, 6.0, 5.0, 4.0, 3.0, 2.0, 1.0, 0.0]);
//! assert_eq!(review.mistakes[0].number, 1);
//! # Ok::<(), huarong::JobError>(())
//! ```

mod answer;
mod coach;
mod episodes;
pub(crate) mod game;
mod hint;
mod mark;
mod review;
mod rules;
mod score;

pub use episodes::{Environment, Episodes, Transition};
pub use hint::Hint;
pub(crate) use hint::solve_for_game;
pub use mark::Mark;
pub use review::{Mistake, Review};
pub(crate) use rules::{BadMove, Rules, check_count};
pub use rules::{Join, Puzzle, Stage};
pub use score::{Ending, Score};

pub use crate::input::{Answer, Answers};
