//! A puzzle and its moves as text.

use std::borrow::Cow;

use crate::base::message::Message;

/// How a puzzle and its moves are written.
pub trait Notate {
    /// Where things stand, as plain data.
    type Position: Clone;
    /// One move of a solution. [`Puzzle`](crate::Puzzle) has the name `Move` for it.
    type SolutionMove: Clone;

    /// The start, as results write it.
    fn format_start(&self) -> String;

    /// The goal, as results write it.
    fn format_goal(&self) -> String;

    /// Writes moves that are played from the start.
    fn format_solution(&self, moves: &[Self::SolutionMove]) -> Vec<Cow<'static, str>>;

    /// Writes one move that is played from the start.
    fn format_move(&self, next: &Self::SolutionMove) -> String {
        self.format_solution(std::slice::from_ref(next)).concat()
    }

    /// What each of these moves is called, where that is not how it is written.
    fn name_actions(&self, _moves: &[Self::SolutionMove]) -> Option<Vec<String>> {
        None
    }

    /// The rules that it is played under, as keys of a result, so that the result reads back as this puzzle.
    fn rule_facts(&self) -> serde_json::Map<String, serde_json::Value> {
        serde_json::Map::new()
    }

    /// How its states and moves are written.
    fn notation_key(&self) -> Vec<Message> {
        Vec::new()
    }

    /// What a report's reader must know: the notation, and any proof that needs no search.
    fn glossary(&self) -> Vec<Message> {
        self.notation_key()
    }

    /// A text that only this puzzle has, among those of one generator.
    fn identity(&self) -> String {
        self.format_start()
    }
}
