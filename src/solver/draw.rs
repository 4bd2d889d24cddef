//! A puzzle and its solution as pictures.

use super::{Diagram, Notate};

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

    /// The puzzle and a solution as SVG, where a state's diagram is no picture of it.
    fn illustrate(&self, _moves: &[Self::SolutionMove]) -> Option<String> {
        None
    }

    /// As `illustrate`, in black and white for a sheet of paper.
    fn illustrate_for_print(&self, moves: &[Self::SolutionMove]) -> Option<String> {
        self.illustrate(moves)
    }

    /// As `illustrate`, with the way drawn as it is walked.
    fn illustrate_moving(&self, _moves: &[Self::SolutionMove]) -> Option<String> {
        None
    }

    /// The puzzle as SVG, with what an audit found marked on it.
    fn illustrate_flaws(&self, _flaws: &Flaws) -> Option<String> {
        None
    }
}
