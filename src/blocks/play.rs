//! Blocks as a game.

use super::notation::{PieceNames, piece_names};
use super::rules::{Arrangement, PlacementId};
use super::{Layout, Metric, Move, Puzzle};
use crate::base::error::{Error, error};
use crate::base::geometry::Direction;
use crate::base::message::Language;
use crate::base::text::excerpt;
use crate::input::MoveText;
use crate::play::{self, BadMove, Join, Rules, check_count};
use crate::search::Outcome;
use crate::solver::Settings;

impl Puzzle {
    /// The piece of a legal move.
    pub(crate) fn piece_of(&self, played: &Move) -> usize {
        self.rules.piece_labelled(played.label()).expect("a legal move names a piece")
    }

    /// Where a path that is known to be clear leads.
    fn follow(&self, from: PlacementId, path: impl Iterator<Item = Direction>) -> PlacementId {
        path.fold(from, |at, direction| {
            self.rules.placement(at).next[direction as usize].expect("a legal move stays on the board")
        })
    }

    /// The key of the reason why a move cannot be played, if there is one.
    fn illegal_reason(&self, arrangement: &Arrangement, next: &Move) -> Option<&'static str> {
        let rules = &self.rules;
        let path = next.path();
        if path.is_empty() {
            return Some("blocks.not-a-move");
        }
        let Some(piece) = rules.piece_labelled(next.label()) else { return Some("blocks.no-such-piece") };
        let others = rules.occupied(arrangement) ^ rules.placement(arrangement[piece]).cells;
        if path
            .iter()
            .try_fold(arrangement[piece], |at, &direction| rules.neighbour(at, direction, others))
            .is_none()
        {
            return Some(if rules.lanes { "blocks.blocked-or-lane" } else { "blocks.blocked" });
        }
        let is_one_move = match self.metric {
            Metric::Moves => true,
            Metric::Slides => path.iter().all(|&direction| direction == path[0]),
            Metric::Steps => path.len() == 1,
        };
        (!is_one_move).then_some("blocks.several-moves")
    }

    fn illegal(&self, key: &'static str, written: &str, number: usize) -> Error {
        error!(IllegalMove, key, number = number, text = excerpt(written), metric = self.metric)
    }
}

impl play::Puzzle for Puzzle {
    type Move = Move;
}

impl Rules for Puzzle {
    type State = Arrangement;

    const IS_COACHED: bool = true;

    fn name_of_moved(&self, played: &Move, language: Language) -> Option<String> {
        Some(piece_names(&self.rules.start, language).swap_remove(self.piece_of(played)))
    }

    fn moves_goal_piece(&self, played: &Move) -> bool {
        let rules = &self.rules;
        !rules.classes[rules.placement(rules.origin[self.piece_of(played)]).class].targets.is_empty()
    }

    fn initial(&self) -> Arrangement {
        self.start.clone()
    }

    fn starting_at(&self, start: Arrangement) -> Self {
        Self { start, ..self.clone() }
    }

    fn is_goal(&self, arrangement: &Arrangement) -> bool {
        self.rules.is_goal(arrangement)
    }

    fn position(&self, arrangement: &Arrangement) -> Layout {
        self.rules.layout(arrangement).in_reading_order()
    }

    fn format_state(&self, arrangement: &Arrangement) -> String {
        self.rules.write(&self.rules.layout(arrangement))
    }

    fn legal_moves(&self, arrangement: &Arrangement) -> Vec<Move> {
        (0..arrangement.len())
            .flat_map(|piece| self.moves_of(piece, arrangement))
            .map(|(_, next)| next)
            .collect()
    }

    fn check_move(&self, arrangement: &Arrangement, next: &Move, number: usize) -> Result<(), Error> {
        match self.illegal_reason(arrangement, next) {
            Some(key) => Err(self.illegal(key, &next.to_string(), number)),
            None => Ok(()),
        }
    }

    fn play(&self, arrangement: &mut Arrangement, next: &Move) -> f64 {
        let piece = self.piece_of(next);
        arrangement[piece] = self.follow(arrangement[piece], next.path().iter().copied());
        1.0
    }

    fn take_back(&self, arrangement: &mut Arrangement, last: &Move) -> f64 {
        let piece = self.piece_of(last);
        arrangement[piece] =
            self.follow(arrangement[piece], last.path().iter().rev().map(|direction| direction.opposite()));
        1.0
    }

    fn join(&self, arrangement: &Arrangement, last: &Move, next: &Move) -> Join<Move> {
        if last.label() != next.label() {
            return Join::Separate;
        }
        let piece = self.piece_of(next);
        let end = self.follow(arrangement[piece], next.path().iter().copied());
        let mut before = arrangement.clone();
        self.take_back(&mut before, last);
        if before[piece] == end {
            return Join::Cancelled;
        }
        // In the stricter metrics, two moves of one piece need not make one.
        self.move_to(piece, end, &before).map_or(Join::Separate, Join::Merged)
    }

    const MAX_MOVES: usize = 1 << 20;

    fn read_moves_into(&self, text: &str, max: usize, moves: &mut Vec<Move>) -> Result<(), BadMove> {
        let mut arrangement = self.start.clone();
        let names = PieceNames::new(&self.rules.start);
        let mut text = MoveText::new(text);
        while let Some((next, word)) = names.take_move(&mut text) {
            let number = moves.len() + 1;
            check_count(number, max)?;
            let next =
                next.ok_or_else(|| BadMove::unreadable(self.illegal("blocks.not-a-move", &word, number)))?;
            if let Some(key) = self.illegal_reason(&arrangement, &next) {
                return Err(BadMove::illegal(self.illegal(key, &word, number)));
            }
            self.play(&mut arrangement, &next);
            moves.push(next);
        }
        Ok(())
    }

    fn solve_for_game(&self, settings: &Settings) -> Result<Outcome<Move>, Error> {
        self.solve_packed(settings, true)
    }
}
