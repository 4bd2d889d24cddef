//! A puzzle and its solution as pictures.

use super::{Diagram, Notate};
use crate::base::figure::Figure;

/// What an audit found among states that have names.
pub struct Flaws<'a> {
    /// Each state's name and h.
    pub estimates: &'a [(String, f64)],
    /// The states whose h is above their distance.
    pub overestimated: Vec<&'a str>,
    /// The ends of each move that lowers h by more than it costs.
    pub inconsistent: Vec<[&'a str; 2]>,
}

/// How a puzzle is drawn.
pub trait Draw: Notate {
    /// The start, then the goal.
    fn draw_ends(&self) -> [Diagram; 2];

    /// The puzzle and a solution, where a state's diagram is no picture of it.
    fn illustrate(&self, _moves: &[Self::SolutionMove]) -> Option<Figure> {
        None
    }

    /// As `illustrate`, in black and white for a sheet of paper.
    fn illustrate_for_print(&self, moves: &[Self::SolutionMove]) -> Option<Figure> {
        self.illustrate(moves)
    }

    /// As `illustrate`, with the way drawn as it is walked.
    fn illustrate_moving(&self, _moves: &[Self::SolutionMove]) -> Option<Figure> {
        None
    }

    /// The puzzle, with what an audit found marked on it.
    fn illustrate_flaws(&self, _flaws: &Flaws) -> Option<Figure> {
        None
    }
}
