//! IDA* on the graph of lines.
//!
//! The last push is along the goal's row or its column. The tables hold distances only to a row, so the column is
//! searched for on the transposed board. Nodes are expanded hundreds at a time, so that their cache misses overlap.

use std::sync::Arc;

use super::lines::{Lines, pack};
use super::puzzle::Push;
use super::table::Tables;
use crate::base::cpu::{accelerated, prefetch};
use crate::base::geometry::{Direction, Size};
use crate::cache::Cache;
use crate::search::{Limit, Meter, Outcome, Progress, Solution, Stats, Verdict};
use crate::tiles::Board;

const BATCH: usize = 256;
const BATCHES_PER_POLL: u64 = 256;

/// A symmetry of the board under which the goal's line is a row in the upper half.
#[derive(Clone, Copy)]
struct Orientation {
    size: Size,
    row: usize,
    is_transposed: bool,
    is_flipped: bool,
}

impl Orientation {
    fn both(goal: &Board) -> [Self; 2] {
        let Size { width, height } = goal.size();
        let (x, y) = goal.size().locate(goal.blank());
        [(Size::new(width, height), y, false), (Size::new(height, width), x, true)].map(
            |(size, row, is_transposed)| {
                let mirrored = size.height - 1 - row;
                Self { size, row: row.min(mirrored), is_transposed, is_flipped: mirrored < row }
            },
        )
    }

    /// The user's column and row for a cell of the oriented board.
    fn user_point(self, cell: usize) -> (usize, usize) {
        let (x, y) = self.size.locate(cell);
        let y = if self.is_flipped { self.size.height - 1 - y } else { y };
        if self.is_transposed { (y, x) } else { (x, y) }
    }

    /// The packed board, and its blank's cell.
    fn packed(self, board: &Board) -> (u64, usize) {
        let tiles = (0..self.size.cells()).map(|cell| {
            let (x, y) = self.user_point(cell);
            board.tiles()[y * board.size().width + x] as u8
        });
        (pack(tiles.clone()), tiles.take_while(|&tile| tile != 0).count())
    }

    /// The push that takes the blank between two cells of the oriented board.
    fn push(self, from: usize, to: usize) -> Push {
        let ((from_x, from_y), (x, y)) = (self.user_point(from), self.user_point(to));
        let direction = match (from_y == y, x + y > from_x + from_y) {
            (true, true) => Direction::Right,
            (true, false) => Direction::Left,
            (false, true) => Direction::Down,
            (false, false) => Direction::Up,
        };
        Push { direction, tiles: (x.abs_diff(from_x) + y.abs_diff(from_y)) as u8 }
    }
}

/// A line, as each table colours it.
#[derive(Clone, Copy, Default)]
struct Node {
    boards: [u64; 2],
    /// Its bit in the table that is consulted next.
    index: u32,
    /// Its parent's index in the level above.
    parent: u16,
    distances: [u8; 2],
    line: u8,
    parent_line: u8,
}

/// The search for solutions that end along one of the goal's two lines.
struct GoalLineSearch {
    orientation: Orientation,
    tables: Arc<Tables>,
    /// The start and the goal, each with its blank's cell.
    start: (u64, usize),
    goal: (u64, usize),
    /// The start's row and its column.
    roots: [Node; 2],
}

/// The nodes at each depth that wait to be expanded, and the work so far.
struct Work<'a> {
    levels: Vec<Vec<Node>>,
    stats: Stats,
    batches: u64,
    bound: u32,
    meter: &'a Meter,
}

impl GoalLineSearch {
    fn new(
        orientation: Orientation,
        start: &Board,
        goal: &Board,
        cache: &Cache,
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let tables = Tables::load(orientation.size, orientation.row, cache, meter)?;
        let lines = &tables.numbering.lines;
        let (start, goal) = (orientation.packed(start), orientation.packed(goal));
        let cells = || (0..orientation.size.cells()).map(|cell| 4 * cell);
        let goal_row = lines.enter(goal.0, goal.1, orientation.row);
        let coloured = tables.tables.each_ref().map(|table| {
            let mut colours = [0; 16];
            for shift in cells() {
                colours[(goal_row >> shift & 0xf) as usize] = (table.goal >> shift & 0xf) as u8;
            }
            pack(cells().map(|shift| colours[(start.0 >> shift & 0xf) as usize]))
        });
        let roots = lines.through(start.1).map(|line| {
            let boards = coloured.map(|board| lines.enter(board, start.1, line));
            let distances = [0, 1].map(|table| tables.walk_down(&tables.tables[table], line, boards[table]));
            Node { boards, distances, line: line as u8, parent_line: u8::MAX, ..Node::default() }
        });
        Ok(Self { orientation, tables, start, goal, roots })
    }

    fn lines(&self) -> &Lines {
        &self.tables.numbering.lines
    }

    /// No solution that ends along this line is shorter.
    fn estimate(&self) -> u32 {
        let turns = self.roots.iter().map(|root| root.distances[0].max(root.distances[1])).min();
        u32::from(turns.unwrap_or(0)) + 1
    }

    /// A solution of exactly as many pushes as the bound, if there is one.
    fn search(&self, work: &mut Work) -> Result<Option<Vec<Push>>, Limit> {
        let turns = work.bound as usize - 1;
        let root = self.roots[turns % 2];
        if root.distances.iter().any(|&distance| usize::from(distance) > turns) {
            return Ok(None);
        }
        work.levels.resize_with(turns + 1, Vec::new);
        work.levels[0] = vec![root];
        self.descend(0, work)
    }

    fn descend(&self, depth: usize, work: &mut Work) -> Result<Option<Vec<Push>>, Limit> {
        let count = work.levels[depth].len();
        let turns_left = work.levels.len() - 1 - depth;
        if turns_left == 0 {
            return Ok((0..count).find_map(|slot| self.pushes_to(slot, &work.levels)));
        }
        for first in (0..count).step_by(BATCH) {
            work.meter.check_nodes(work.stats.expanded)?;
            if work.batches.is_multiple_of(BATCHES_PER_POLL) {
                work.meter.poll(Progress::searching(work.stats.expanded, f64::from(work.bound)))?;
            }
            work.batches += 1;
            let [level, children] = work.levels.get_disjoint_mut([depth, depth + 1]).expect("two levels");
            let parents = &level[first..count.min(first + BATCH)];
            work.stats.expanded += parents.len() as u64;
            work.stats.generated += accelerated(
                #[inline(always)]
                || self.expand(parents, first, turns_left - 1, children),
            );
            if let Some(pushes) = self.descend(depth + 1, work)? {
                return Ok(Some(pushes));
            }
        }
        Ok(None)
    }

    /// Fills `children` with those that both tables put within `turns_left` of the goal. Returns the number
    /// generated.
    #[inline(always)]
    fn expand(&self, parents: &[Node], first: usize, turns_left: usize, children: &mut Vec<Node>) -> u64 {
        let Tables { numbering, tables, .. } = &*self.tables;
        let crossing = self.lines().at_distance(turns_left);
        children.resize(parents.len() * crossing.len(), Node::default());
        let mut count = 0;
        for (parent, slot) in parents.iter().zip(first as u16..) {
            // The parent's own parent line is skipped without a branch, by looping over one line fewer and shifting
            // the later ones up.
            let is_root = parent.parent_line == u8::MAX;
            for line in crossing.start..crossing.end - usize::from(!is_root) {
                let line = line + usize::from(line >= usize::from(parent.parent_line));
                let turn = self.lines().turn(usize::from(parent.line), line);
                let boards = [turn.apply(parent.boards[0]), turn.apply(parent.boards[1])];
                let index = numbering.index(line, boards[0]);
                prefetch(&tables[0].bits, index / 64);
                children[count] = Node {
                    boards,
                    index: index as u32,
                    parent: slot,
                    distances: parent.distances,
                    line: line as u8,
                    parent_line: parent.line,
                };
                count += 1;
            }
        }
        children.truncate(count);
        self.keep_within::<0>(turns_left, children);
        for child in children.iter_mut() {
            let index = numbering.index(usize::from(child.line), child.boards[1]);
            prefetch(&tables[1].bits, index / 64);
            child.index = index as u32;
        }
        self.keep_within::<1>(turns_left, children);
        count as u64
    }

    /// Looks each node up in one table and drops those that are too far, without a branch.
    #[inline(always)]
    fn keep_within<const TABLE: usize>(&self, turns_left: usize, nodes: &mut Vec<Node>) {
        let table = &self.tables.tables[TABLE];
        let mut kept = 0;
        for slot in 0..nodes.len() {
            let node = nodes[slot];
            let distance = table.distance(node.index as usize, node.distances[TABLE]);
            nodes[kept] = node;
            nodes[kept].distances[TABLE] = distance;
            kept += usize::from(usize::from(distance) <= turns_left);
        }
        nodes.truncate(kept);
    }

    /// The pushes to a node of the last level, if they really solve the board. The tables only show that the colours
    /// match.
    fn pushes_to(&self, mut slot: usize, levels: &[Vec<Node>]) -> Option<Vec<Push>> {
        let mut path = vec![0; levels.len()];
        for (line, level) in path.iter_mut().zip(levels).rev() {
            *line = usize::from(level[slot].line);
            slot = usize::from(level[slot].parent);
        }
        let lines = self.lines();
        let mut board = lines.enter(self.start.0, self.start.1, path[0]);
        let mut cells = vec![self.start.1];
        for pair in path.windows(2) {
            board = lines.turn(pair[0], pair[1]).apply(board);
            cells.push(lines.meeting(pair[0], pair[1]));
        }
        cells.push(self.goal.1);
        (board == lines.enter(self.goal.0, self.goal.1, self.orientation.row))
            .then(|| cells.windows(2).map(|pair| self.orientation.push(pair[0], pair[1])).collect())
    }
}

/// Whether the tables for this goal can be had without building them.
pub(super) fn is_ready(goal: &Board, cache: &Cache) -> bool {
    Orientation::both(goal)
        .iter()
        .all(|orientation| Tables::are_ready(orientation.size, orientation.row, cache))
}

/// A shortest solution of a solvable board.
pub(super) fn solve(start: &Board, goal: &Board, cache: &Cache, meter: &Meter) -> Outcome<Push> {
    let mut work = Work { levels: Vec::new(), stats: Stats::default(), batches: 0, bound: 0, meter };
    let found = if start == goal { Ok(Vec::new()) } else { deepen(start, goal, cache, &mut work) };
    let verdict = found.map_or_else(Verdict::from, |pushes| Verdict::Solved(Solution::counted(pushes, true)));
    Outcome::new(verdict, f64::from(work.bound), "idastar", meter.timed(work.stats)).guided_by("line-tables")
}

fn deepen(start: &Board, goal: &Board, cache: &Cache, work: &mut Work) -> Result<Vec<Push>, Limit> {
    let [by_row, by_column] = Orientation::both(goal);
    let search = |orientation| GoalLineSearch::new(orientation, start, goal, cache, work.meter);
    let searches = [search(by_row)?, search(by_column)?];
    work.bound = searches[0].estimate().min(searches[1].estimate());
    loop {
        if work.meter.limits.depth.is_some_and(|max| work.bound > max) {
            return Err(Limit::Depth);
        }
        for search in &searches {
            if let Some(pushes) = search.search(work)? {
                return Ok(pushes);
            }
        }
        work.bound += 1;
    }
}
