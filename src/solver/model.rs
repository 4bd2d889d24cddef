//! A puzzle as the textbook searches and the lab see it.

use std::borrow::Cow;

use super::Diagram;
use crate::search::Problem;

/// A [`Problem`] whose states and solutions can be put in its family's terms.
pub trait Model: Problem {
    type Position: Clone;
    type SolutionMove;

    fn heuristic_name(&self) -> Cow<'static, str>;

    fn position<'s>(&self, state: &'s Self::State) -> Cow<'s, Self::Position>;

    fn write_state(&self, state: &Self::State) -> String;

    fn write_action(&self, from: &Self::State, action: &Self::Action) -> String;

    fn draw_state(&self, state: &Self::State) -> Diagram;

    /// The moves of a solution that was found as actions.
    fn solution(&self, actions: Vec<Self::Action>) -> Vec<Self::SolutionMove>;

    /// Whether every move can be taken back.
    fn is_reversible(&self) -> bool {
        false
    }

    /// The value of each term of the heuristic.
    fn terms(&self, _state: &Self::State) -> Vec<(&'static str, f64)> {
        Vec::new()
    }

    /// Each piece's share of the heuristic's first term, where it is a sum over pieces.
    fn shares(&self, _state: &Self::State) -> Vec<(String, f64)> {
        Vec::new()
    }
}
