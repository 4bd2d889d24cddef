//! A subgoal of the coach as a search problem: bring a few tiles to their cells in the fewest moves, ignoring the
//! other tiles.

use smallvec::SmallVec;

use crate::base::geometry::{Direction, Size};
use crate::search::{Algorithm, Guarantee, JobError, Limits, Problem, Search, Strategy, Verdict};
use crate::tiles::Board;

/// The cell of each tile that matters.
pub(super) type TileCells = SmallVec<[usize; 3]>;

pub(super) struct Subgoal {
    size: Size,
    /// The tiles' cells, and the blank's.
    start: (TileCells, usize),
    accepted: Vec<TileCells>,
    is_fixed: Vec<bool>,
    window: Vec<usize>,
}

impl Subgoal {
    /// The tiles must stay in `window` unless it is empty. With no window and two targets, the first tile is already
    /// parked and stays fixed.
    pub fn new(
        board: &Board,
        targets: &[(u16, usize)],
        mut accepted: Vec<TileCells>,
        finished: &[usize],
        window: Vec<usize>,
    ) -> Self {
        let cells = board.cells();
        let start: TileCells =
            targets.iter().map(|&(tile, _)| usize::from(cells[usize::from(tile)])).collect();
        let mut is_fixed = vec![false; board.tiles().len()];
        for &cell in finished {
            is_fixed[cell] = true;
        }
        if let ([(_, parked), _], []) = (targets, &window[..]) {
            is_fixed[*parked] = true;
        }
        accepted.push(targets.iter().map(|&(_, cell)| cell).collect());
        Self { size: board.size(), start: (start, board.blank()), accepted, is_fixed, window }
    }

    pub fn run(&self, limits: &Limits) -> Result<Vec<Direction>, JobError> {
        // The depth limit applies to whole shortest solutions, not to the coach's stages.
        let limits = Limits { depth: None, ..limits.clone() };
        match Search::new(self, Strategy::new(Algorithm::AStar), &limits)?.try_run()?.verdict {
            Verdict::Solved(solution) => Ok(solution.moves),
            Verdict::Stopped(limit, _) => Err(limit.into()),
            Verdict::Unsolvable => unreachable!("each aim of the method can be reached on a solvable board"),
        }
    }

    /// The blank must reach the tile, and then go round it: 3 moves to turn a corner, and 5 to go straight on.
    fn fewest_moves(&self, cell: usize, target: usize, blank: usize) -> usize {
        let ((x, y), (to_x, to_y)) = (self.size.locate(cell), self.size.locate(target));
        let (across, down) = (x.abs_diff(to_x), y.abs_diff(to_y));
        match across + down {
            0 => 0,
            steps => {
                self.size.distance(blank, cell)
                    + 3 * (steps - 1)
                    + 2 * across.abs_diff(down).saturating_sub(1)
            }
        }
    }
}

impl Problem for Subgoal {
    type State = (TileCells, usize);
    type Action = Direction;
    type Cost = usize;

    fn start(&self) -> Self::State {
        self.start.clone()
    }

    fn is_goal(&self, (tile_cells, _): &Self::State) -> bool {
        self.accepted.contains(tile_cells)
    }

    fn successors(
        &self,
        (tile_cells, blank): &Self::State,
        mut visit: impl FnMut(Direction, Self::State, usize),
    ) {
        let may_take_a_tile = self.window.is_empty() || self.window.contains(blank);
        for (direction, cell) in self.size.neighbours(*blank) {
            if !self.is_fixed[cell] && (may_take_a_tile || !tile_cells.contains(&cell)) {
                visit(
                    direction,
                    (tile_cells.iter().map(|&at| if at == cell { *blank } else { at }).collect(), cell),
                    1,
                );
            }
        }
    }

    fn heuristic(&self, (tile_cells, blank): &Self::State) -> usize {
        let to_end = |end: &TileCells| {
            tile_cells.iter().zip(end).map(|(&cell, &target)| self.fewest_moves(cell, target, *blank)).max()
        };
        self.accepted.iter().filter_map(to_end).min().unwrap_or(0)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Admissible
    }
}
