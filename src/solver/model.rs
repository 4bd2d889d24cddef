//! A puzzle as the textbook searches and the lab see it.

use std::borrow::Cow;

use super::Diagram;
use crate::base::error::{Error, error};
use crate::base::message::Message;
use crate::input::log::{Log, Mentions};
use crate::search::Problem;

/// A [`Problem`] whose states and solutions can be put in its family's terms.
pub trait Model: Problem {
    type Position: Clone;
    type SolutionMove;

    fn heuristic_name(&self) -> Cow<'static, str>;

    fn position<'s>(&self, state: &'s Self::State) -> Cow<'s, Self::Position>;

    /// The state of a position, in a family that has a shortcut.
    fn state_at(&self, _position: Self::Position) -> Option<Self::State> {
        None
    }

    fn format_state(&self, state: &Self::State) -> String;

    fn format_action(&self, from: &Self::State, action: &Self::Action) -> String;

    fn draw_state(&self, state: &Self::State) -> Diagram;

    /// The moves of a solution that was found as actions.
    fn solution(&self, actions: Vec<Self::Action>) -> Vec<Self::SolutionMove>;

    /// Whether every move can be taken back.
    fn is_reversible(&self) -> bool {
        false
    }

    /// The goal states, if they can be listed.
    fn goals(&self) -> Vec<Self::State> {
        Vec::from_iter(self.goal())
    }

    /// The goals that are still to be reached or visited from a state. There is none at a goal.
    fn goals_left(&self, state: &Self::State) -> Vec<Self::Position> {
        let goals = if self.is_goal(state) { Vec::new() } else { self.goals() };
        goals.iter().map(|goal| self.position(goal).into_owned()).collect()
    }

    /// Every state, where each has a name of its own, as a graph's nodes have.
    fn named_states(&self) -> Option<impl Iterator<Item = Self::State>> {
        None::<std::iter::Empty<_>>
    }

    /// The states in what a student's program printed.
    fn find_states(&self, _log: &Log) -> Result<Mentions<Self::State>, Error> {
        Err(error!(Unsupported, "input.no-state-lists"))
    }

    /// What each term of the heuristic means, a sentence each.
    fn definitions(&self) -> Vec<Message> {
        Vec::new()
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
