//! Tiles as the textbook searches see them.

use std::borrow::Cow;

use super::heuristic::{Estimator, Heuristic, NAMES};
use super::options::counts_blank;
use super::{Board, Puzzle, read};
use crate::base::error::Error;
use crate::base::geometry::Direction;
use crate::base::message::Message;
use crate::input::log::{Log, Mentions};
use crate::search::{Guarantee, JobError, Meter, Problem};
use crate::solver::{Diagram, Formula, Model, Settings};

pub struct TileModel<'a> {
    puzzle: &'a Puzzle,
    order: [Direction; 4],
    heuristic: Formula<Heuristic>,
    guarantee: Guarantee,
    estimator: Estimator,
}

/// The heuristic that the solver names, or the default.
pub(crate) fn check_heuristic(settings: &Settings) -> Result<Formula<Heuristic>, Error> {
    Formula::parse(settings.heuristic.as_deref().unwrap_or("manhattan"), NAMES)
}

impl<'a> TileModel<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle,
        settings: &Settings,
        tables: Option<&Meter>,
    ) -> Result<Self, JobError> {
        let heuristic = check_heuristic(settings)?;
        let mut estimator = Estimator::new(puzzle.goal(), counts_blank(settings));
        for term in heuristic.terms() {
            estimator.check(term)?;
            if let Some(meter) = tables {
                estimator.prepare(term, &settings.cache, meter)?;
            }
        }
        let guarantee = heuristic.guarantee(|term| estimator.guarantee(term));
        Ok(Self { puzzle, order: settings.order, heuristic, guarantee, estimator })
    }
}

impl Problem for TileModel<'_> {
    type State = Board;
    type Action = Direction;
    type Cost = f64;

    fn start(&self) -> Board {
        self.puzzle.start().clone()
    }

    fn is_goal(&self, board: &Board) -> bool {
        board == self.puzzle.goal()
    }

    fn successors(&self, board: &Board, mut visit: impl FnMut(Direction, Board, f64)) {
        for direction in self.order {
            if let Some(cell) = board.size().neighbour(board.blank(), direction) {
                visit(direction, board.with_blank_at(cell), 1.0);
            }
        }
    }

    fn heuristic(&self, board: &Board) -> f64 {
        self.heuristic.evaluate(|term| f64::from(self.estimator.estimate(term, board)))
    }

    fn guarantee(&self) -> Guarantee {
        self.guarantee
    }

    fn unit_costs(&self) -> bool {
        true
    }

    fn goal(&self) -> Option<Board> {
        Some(self.puzzle.goal().clone())
    }

    fn has_predecessors(&self) -> bool {
        true
    }

    fn predecessors(&self, board: &Board, mut visit: impl FnMut(Direction, Board, f64)) {
        self.successors(board, |direction, before, cost| visit(direction.opposite(), before, cost));
    }

    fn name_rank(&self, board: &Board) -> Option<u64> {
        board.as_number()
    }

    fn heap_bytes(&self) -> usize {
        self.puzzle.start().heap_bytes()
    }
}

impl Model for TileModel<'_> {
    type Position = Board;
    type SolutionMove = Direction;

    fn heuristic_name(&self) -> Cow<'static, str> {
        let table = self.estimator.table_name().filter(|_| self.heuristic.sole_term().is_some());
        table.map_or_else(|| self.heuristic.text(), |name| name.to_owned().into())
    }

    fn state_at(&self, board: Board) -> Option<Board> {
        Some(board)
    }

    fn format_state(&self, board: &Board) -> String {
        board.write()
    }

    fn position<'s>(&self, board: &'s Board) -> Cow<'s, Board> {
        Cow::Borrowed(board)
    }

    fn format_action(&self, from: &Board, &direction: &Direction) -> String {
        self.puzzle.written_as().write(from, &[direction]).concat()
    }

    fn draw_state(&self, board: &Board) -> Diagram {
        board.diagram()
    }

    fn is_reversible(&self) -> bool {
        true
    }

    fn find_states(&self, log: &Log) -> Result<Mentions<Board>, Error> {
        read::find_states(log, self.puzzle.start().size())
    }

    fn definitions(&self) -> Vec<Message> {
        self.heuristic.terms().into_iter().flat_map(Heuristic::definitions).collect()
    }

    fn terms(&self, board: &Board) -> Vec<(&'static str, f64)> {
        let parts = self.heuristic.terms().into_iter().flat_map(|term| self.estimator.parts(term, board));
        parts.map(|(name, value)| (name, f64::from(value))).collect()
    }

    fn shares(&self, board: &Board) -> Vec<(String, f64)> {
        let shares =
            self.heuristic.terms().into_iter().take(1).flat_map(|term| self.estimator.shares(term, board));
        shares.map(|(tile, share)| (tile.to_string(), f64::from(share))).collect()
    }

    fn solution(&self, moves: Vec<Direction>) -> Vec<Direction> {
        moves
    }
}
