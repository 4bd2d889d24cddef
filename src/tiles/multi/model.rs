//! Pushes as the textbook searches see them.

use std::borrow::Cow;

use super::puzzle::{MultiPuzzle, Push, pushes};
use crate::base::error::{Error, error};
use crate::base::geometry::Direction;
use crate::base::message::Message;
use crate::input::log::{Log, Mentions};
use crate::search::{Guarantee, Problem};
use crate::solver::{Diagram, Formula, Model, Settings};
use crate::tiles::board::Tiles;
use crate::tiles::options::counts_blank;
use crate::tiles::{Board, read};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Heuristic {
    Manhattan,
    Zero,
}

/// The heuristic that the solver names, or the default.
pub(crate) fn check_heuristic(settings: &Settings) -> Result<Formula<Heuristic>, Error> {
    if counts_blank(settings) {
        return Err(error!(Unsupported, "tiles.single-only", option = "--count-blank"));
    }
    let names = [("manhattan", Heuristic::Manhattan), ("zero", Heuristic::Zero)];
    Formula::parse(settings.heuristic.as_deref().unwrap_or("manhattan"), &names)
}

pub struct PushModel<'a> {
    puzzle: &'a MultiPuzzle,
    order: [Direction; 4],
    heuristic: Formula<Heuristic>,
    homes: Tiles,
}

impl<'a> PushModel<'a> {
    pub(super) fn new(puzzle: &'a MultiPuzzle, settings: &Settings) -> Result<Self, Error> {
        let homes = puzzle.single.goal().cells();
        Ok(Self { puzzle, order: settings.order, heuristic: check_heuristic(settings)?, homes })
    }

    /// A push moves at most all the other tiles of one line, each by one cell.
    fn fewest_pushes(&self, board: &Board) -> usize {
        let size = board.size();
        let (mut across, mut down) = (0, 0);
        for (cell, &tile) in board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0) {
            let (x, y) = size.locate(cell);
            let (home_x, home_y) = size.locate(usize::from(self.homes[usize::from(tile)]));
            across += x.abs_diff(home_x);
            down += y.abs_diff(home_y);
        }
        across.div_ceil(size.width - 1) + down.div_ceil(size.height - 1)
    }
}

impl Problem for PushModel<'_> {
    type State = Board;
    type Action = Push;
    type Cost = f64;

    fn start(&self) -> Board {
        self.puzzle.single.start().clone()
    }

    fn is_goal(&self, board: &Board) -> bool {
        board == self.puzzle.single.goal()
    }

    fn successors(&self, board: &Board, mut visit: impl FnMut(Push, Board, f64)) {
        pushes(board, self.order).for_each(|(push, next)| visit(push, next, 1.0));
    }

    fn heuristic(&self, board: &Board) -> f64 {
        self.heuristic.evaluate(|term| match term {
            Heuristic::Manhattan => self.fewest_pushes(board) as f64,
            Heuristic::Zero => 0.0,
        })
    }

    fn guarantee(&self) -> Guarantee {
        self.heuristic.guarantee(|_| Guarantee::Consistent)
    }

    fn unit_costs(&self) -> bool {
        true
    }

    fn goal(&self) -> Option<Board> {
        Some(self.puzzle.single.goal().clone())
    }

    fn has_predecessors(&self) -> bool {
        true
    }

    fn predecessors(&self, board: &Board, mut visit: impl FnMut(Push, Board, f64)) {
        self.successors(board, |push, before, cost| visit(push.reversed(), before, cost));
    }

    fn name_rank(&self, board: &Board) -> Option<u64> {
        board.as_number()
    }

    fn heap_bytes(&self) -> usize {
        self.puzzle.single.start().heap_bytes()
    }
}

impl Model for PushModel<'_> {
    type Position = Board;
    type SolutionMove = Push;

    fn heuristic_name(&self) -> Cow<'static, str> {
        self.heuristic.text()
    }

    fn position<'s>(&self, board: &'s Board) -> Cow<'s, Board> {
        Cow::Borrowed(board)
    }

    fn state_at(&self, board: Board) -> Option<Board> {
        Some(board)
    }

    fn format_state(&self, board: &Board) -> String {
        board.write()
    }

    fn format_action(&self, from: &Board, &push: &Push) -> String {
        self.puzzle.write_from(from, &[push]).concat()
    }

    fn draw_state(&self, board: &Board) -> Diagram {
        board.diagram()
    }

    fn solution(&self, moves: Vec<Push>) -> Vec<Push> {
        moves
    }

    fn is_reversible(&self) -> bool {
        true
    }

    fn find_states(&self, log: &Log) -> Result<Mentions<Board>, Error> {
        read::find_states(log, self.puzzle.single.start().size())
    }

    fn definitions(&self) -> Vec<Message> {
        let key = |term| if term == Heuristic::Zero { "define.zero" } else { "define.pushes" };
        self.heuristic.terms().into_iter().map(key).map(Message::new).collect()
    }
}
