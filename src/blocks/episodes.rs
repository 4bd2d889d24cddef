//! Blocks for an agent.

use super::rules::Arrangement;
use super::{Generator, Metric, Move, Puzzle};
use crate::base::error::error;
use crate::base::geometry::{Direction, Size};
use crate::play::game::Game;
use crate::play::{Environment, Episodes, Rules};
use crate::search::{JobError, Verdict};
use crate::solver::{DistanceRange, Settings, Solver};

/// The number of the cells of the piece that must get out. The others' numbers are below it.
const GOAL_PIECE: i16 = 10;
const MAX_ATTEMPTS: usize = 20;

/// A puzzle that needs exactly this many steps. The generator counts moves, and a move is at least one step, so one of
/// its puzzles is played along a shortest solution until that many are left.
fn at_steps(
    generator: &mut Generator,
    size: Size,
    steps: usize,
    solver: &Solver,
) -> Result<Puzzle, JobError> {
    // The very hardest puzzles take long to find, and have no more steps than somewhat easier ones.
    let moves = steps.min(Generator::max_distance(Some(size)) * 3 / 4);
    let settings = Settings::new(solver.settings.limits.clone(), solver.settings.cache.clone());
    for _ in 0..MAX_ATTEMPTS {
        let puzzle = generator.of_size(Some(size), Some(moves), solver)?.metric(Metric::Steps);
        match puzzle.solve_for_game(&settings)?.verdict {
            Verdict::Solved(solution) if solution.moves.len() >= steps => {
                let surplus = solution.moves.len() - steps;
                return Ok(Game::with_moves(puzzle, solution.moves.into_iter().take(surplus))?.remainder());
            }
            Verdict::Stopped(limit, _) => return Err(limit.into()),
            _ => {}
        }
    }
    Err(error!(Unsupported, "episodes.too-far", distance = steps).into())
}

impl Puzzle {
    /// Episodes on seeded layouts of Huarong Dao (4x5) or car parks (6x6), at these distances in single steps.
    ///
    /// The action `4 * cell + direction` moves the piece whose top left cell that is by one step left, up, right or
    /// down. An empty cell's number is 0, and that of the piece that must get out is 10. Any other piece has
    /// `width + 3 * (height - 1)` in each of its cells.
    pub fn episodes(size: Size, mut distances: Option<DistanceRange>, seed: u64) -> Episodes<Self> {
        let mut generator = Generator::new(seed);
        Episodes::new(move |solver| match &mut distances {
            Some(distances) => at_steps(&mut generator, size, distances.draw(), solver),
            None => Ok(generator.of_size(Some(size), None, solver)?.metric(Metric::Steps)),
        })
    }
}

impl Environment for Puzzle {
    fn board_size(&self) -> Size {
        self.rules.start.size()
    }

    fn action_count(&self) -> usize {
        Direction::ALL.len() * self.board_size().cells()
    }

    fn action(&self, arrangement: &Arrangement, action: usize) -> Option<Move> {
        let rules = &self.rules;
        let (cell, direction) =
            (action / Direction::ALL.len(), Direction::ALL[action % Direction::ALL.len()]);
        let begins_here = |&placement| rules.start.index_of(rules.placement(placement).cells.first()) == cell;
        let piece = arrangement.iter().position(begins_here)?;
        let others = rules.occupied(arrangement) ^ rules.placement(arrangement[piece]).cells;
        rules.neighbour(arrangement[piece], direction, others)?;
        Some(Move::new(rules.start.pieces()[piece].label(), &[direction]))
    }

    fn observe(&self, arrangement: &Arrangement, cells: &mut [i16]) {
        let width = self.board_size().width;
        for piece in self.rules.layout(arrangement).pieces() {
            let (left, top, right, bottom) = piece.cells.bounds();
            let is_goal_piece = self.moves_goal_piece(&Move::new(piece.label(), &[]));
            let number =
                if is_goal_piece { GOAL_PIECE } else { (1 + (right - left) + 3 * (bottom - top)) as i16 };
            for (x, y) in piece.cells() {
                cells[y * width + x] = number;
            }
        }
    }
}
