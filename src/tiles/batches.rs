//! Search under a heuristic that is cheap only in bulk, as a neural network is.
//!
//! Batch weighted A* (Agostinelli and others, DeepCubeA) takes the best nodes of OPEN many at a time, and asks for the
//! h of all their new children in one call. Beam search makes one call for each depth.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::Puzzle;
use crate::base::error::{Error, error};
use crate::base::geometry::{Direction, Size};
use crate::search::{
    Algorithm, BadCost, Guarantee, JobError, Limit, Meter, Outcome, Progress, Reservation, Solution, Stats,
    Strategy, Verdict, sortable, widen,
};
use crate::solver::{Family, Solver};

/// A node's share of the index, which is half empty just after it has grown, and its entry in OPEN.
const INDEX_AND_OPEN_BYTES: usize = 56;
const NODES_PER_POLL: u64 = 1 << 12;
const ROOT: u32 = 0;

/// Your own estimate of the moves from each of many boards to the goal.
///
/// ```
/// use huarong::tiles::{BatchHeuristic, Puzzle};
/// use huarong::Solver;
///
/// let puzzle: Puzzle = "867254301".parse()?;
/// let misplaced = BatchHeuristic::new("misplaced", 100, |boards: &[u16]| {
///     let count = |board: &[u16]| board.iter().zip(1..).filter(|&(&tile, home)| tile != 0 && tile != home).count();
///     boards.chunks(9).map(|board| count(board) as f64).collect()
/// });
/// assert_eq!(Solver::new().solve_in_batches(&puzzle, misplaced)?.solution().unwrap().moves.len(), 31);
/// # Ok::<(), huarong::Error>(())
/// ```
pub struct BatchHeuristic<F> {
    name: String,
    batch_size: usize,
    estimate: F,
    guarantee: Guarantee,
}

impl<F: FnMut(&[u16]) -> Vec<f64>> BatchHeuristic<F> {
    /// `estimate` is given the tiles of some boards, one board after another, and gives a number for each. They are
    /// the new children of up to `batch_size` nodes, so there can be a few times as many.
    pub fn new(name: &str, batch_size: usize, estimate: F) -> Self {
        Self { name: name.to_owned(), batch_size, estimate, guarantee: Guarantee::None }
    }

    /// Promises this of it. `optimal` and `lower_bound` then rest on your word.
    pub fn vouch(self, guarantee: Guarantee) -> Self {
        Self { guarantee, ..self }
    }
}

struct Node {
    h: f64,
    parent: u32,
    g: u32,
    blank: u16,
    reached_by: Option<Direction>,
}

/// A place in OPEN: by f, and then by the greater g. It is stale once its node has a lesser g.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    f: u64,
    g: Reverse<u32>,
    node: u32,
}

struct BatchSearch<'a, F> {
    heuristic: BatchHeuristic<F>,
    weight: f64,
    size: Size,
    goal: &'a [u16],
    nodes: Vec<Node>,
    /// The tiles of each node, one after another, so that a batch of new nodes is a slice.
    tiles: Vec<u16>,
    /// Each node with its hash, so that growing the table need not touch the tiles.
    index: HashTable<(u32, u32)>,
    /// The nodes whose h is known are those before this one.
    estimated: usize,
    /// The nodes that the present batch has reached by a shorter path than before.
    shortened: Vec<u32>,
    goal_node: Option<u32>,
    has_cut_off: bool,
    lower_bound: f64,
    stats: Stats,
    meter: Meter,
    memory: Reservation,
}

impl<F: FnMut(&[u16]) -> Vec<f64>> BatchSearch<'_, F> {
    /// Keeps a node whose tiles have just been put after the others, unless its board is known with a path as short.
    fn offer(&mut self, node: Node) {
        let cells = self.goal.len();
        let (known, board) = self.tiles.split_at(self.tiles.len() - cells);
        let hash = FxBuildHasher.hash_one(board) as u32;
        let is_same =
            |&(id, own): &(u32, u32)| own == hash && known[id as usize * cells..][..cells] == *board;
        if let Some(&(id, _)) = self.index.find(widen(hash), is_same) {
            self.tiles.truncate(known.len());
            let known = &mut self.nodes[id as usize];
            if node.g < known.g {
                *known = Node { h: known.h, ..node };
                self.shortened.extend(Some(id).filter(|&id| (id as usize) < self.estimated));
            }
            return;
        }
        let id = self.nodes.len() as u32;
        if board == self.goal {
            self.goal_node = Some(id);
        }
        self.index.insert_unique(widen(hash), (id, hash), |&(_, hash)| widen(hash));
        self.nodes.push(node);
    }

    fn expand(&mut self, id: u32) -> Result<(), Limit> {
        let Node { g, blank, reached_by, .. } = self.nodes[id as usize];
        if self.meter.limits.depth.is_some_and(|max| g >= max) {
            self.has_cut_off = true;
            return Ok(());
        }
        self.meter.tick(self.stats.expanded, NODES_PER_POLL, self.lower_bound)?;
        let cells = self.goal.len();
        if self.nodes.len() > (u32::MAX - 4) as usize {
            return Err(Limit::Memory);
        }
        self.memory.make_room(&mut self.nodes, 4, INDEX_AND_OPEN_BYTES)?;
        self.memory.make_room(&mut self.tiles, 4 * cells, 0)?;
        self.stats.expanded += 1;
        for (direction, cell) in self.size.neighbours(blank.into()) {
            if Some(direction.opposite()) == reached_by {
                continue;
            }
            self.stats.generated += 1;
            let first = self.tiles.len();
            self.tiles.extend_from_within(id as usize * cells..(id as usize + 1) * cells);
            self.tiles[first..].swap(blank.into(), cell);
            self.offer(Node {
                h: 0.0,
                parent: id,
                g: g + 1,
                blank: cell as u16,
                reached_by: Some(direction),
            });
        }
        Ok(())
    }

    /// Asks for the h of the nodes that are new, and gives those nodes.
    fn estimate_new(&mut self) -> Result<std::ops::Range<u32>, JobError> {
        let new = self.estimated..self.nodes.len();
        if !new.is_empty() {
            let estimates = (self.heuristic.estimate)(&self.tiles[new.start * self.goal.len()..]);
            self.meter.poll(Progress::searching(self.stats.expanded, self.lower_bound))?;
            if estimates.len() != new.len() {
                return Err(error!(
                    BadCost,
                    "search.batch-count",
                    count = estimates.len(),
                    wanted = new.len()
                )
                .into());
            } else if estimates.iter().any(|h| h.is_nan()) {
                return Err(Error::from(BadCost::EstimateIsNan).into());
            }
            self.nodes[new.clone()].iter_mut().zip(estimates).for_each(|(node, h)| node.h = h);
        }
        self.estimated = new.end;
        Ok(new.start as u32..new.end as u32)
    }

    fn f(&self, node: u32) -> f64 {
        let Node { g, h, .. } = self.nodes[node as usize];
        Strategy { weight: self.weight, ..Strategy::new(Algorithm::AStar) }.evaluate(f64::from(g), h, g)
    }

    fn is_proof(&self) -> bool {
        self.heuristic.guarantee >= Guarantee::Admissible && self.weight <= 1.0
    }

    /// Runs until no node of OPEN promises less than the best solution. A batch takes nodes out of turn, so the first
    /// solution need not be that one.
    fn weighted_astar(&mut self) -> Result<(), JobError> {
        let mut open = BinaryHeap::new();
        let mut batch = Vec::new();
        loop {
            for node in self.estimate_new()?.chain(std::mem::take(&mut self.shortened)) {
                if Some(node) != self.goal_node {
                    open.push(Reverse(Entry {
                        f: sortable(self.f(node)),
                        g: Reverse(self.nodes[node as usize].g),
                        node,
                    }));
                }
            }
            self.stats.peak_open = self.stats.peak_open.max(open.len() as u64);
            let cutoff = self.goal_node.map_or(u64::MAX, |goal| sortable(self.nodes[goal as usize].g.into()));
            while batch.len() < self.heuristic.batch_size
                && let Some(Reverse(entry)) = open.pop().filter(|Reverse(entry)| entry.f < cutoff)
            {
                if entry.g.0 == self.nodes[entry.node as usize].g {
                    batch.push(entry.node);
                }
            }
            let Some(&best) = batch.first() else { return Ok(()) };
            if self.is_proof() && !self.has_cut_off {
                self.lower_bound = self.lower_bound.max(self.f(best));
            }
            batch.drain(..).try_for_each(|node| self.expand(node))?;
        }
    }

    fn beam(&mut self) -> Result<(), JobError> {
        let width = self.heuristic.batch_size;
        while self.goal_node.is_none() {
            let new = self.estimate_new()?;
            let mut layer = Vec::from_iter(new.map(|node| (sortable(self.nodes[node as usize].h), node)));
            self.stats.peak_open = self.stats.peak_open.max(layer.len() as u64);
            if layer.is_empty() {
                return Err(Limit::Stuck.into());
            } else if layer.len() > width {
                layer.select_nth_unstable(width);
                layer.truncate(width);
            }
            layer.into_iter().try_for_each(|(_, node)| self.expand(node))?;
        }
        Ok(())
    }

    fn solution(&self, is_optimal: bool) -> Option<Solution<Direction>> {
        let lineage =
            std::iter::successors(Some(self.goal_node?), |&node| Some(self.nodes[node as usize].parent));
        let mut moves = Vec::from_iter(lineage.map_while(|node| self.nodes[node as usize].reached_by));
        moves.reverse();
        let is_optimal = is_optimal || moves.is_empty();
        Some(Solution::counted(moves, is_optimal))
    }
}

/// Searching with a heuristic that takes many boards at once.
impl Solver {
    /// Runs batch weighted A* under the solver's weight and limits, or beam search if that is its algorithm. The beam
    /// is as wide as a batch.
    ///
    /// # Errors
    /// `unsupported` for any other algorithm, or if a proof is asked for that the search cannot give. `bad-option` for
    /// an empty batch, and `bad-cost` for an h that is NaN or is missing.
    pub fn solve_in_batches(
        &self,
        puzzle: &Puzzle,
        heuristic: BatchHeuristic<impl FnMut(&[u16]) -> Vec<f64>>,
    ) -> Result<Outcome<Direction>, Error> {
        let strategy = self.settings.strategy;
        strategy.validate()?;
        let is_beam = strategy.algorithm == Algorithm::Beam;
        if !is_beam && strategy.algorithm.or_astar() != Algorithm::AStar || strategy.tree_search {
            return Err(error!(Unsupported, "search.batch-algorithm"));
        } else if heuristic.batch_size == 0 {
            return Err(error!(BadOption, "option.width"));
        } else if let Some(argument) = puzzle.unsolvable_reason() {
            return Ok(Outcome::refuted(argument));
        }
        let meter = Meter::start(&self.settings.limits);
        let mut search = BatchSearch {
            heuristic,
            weight: strategy.weight,
            size: puzzle.start().size(),
            goal: puzzle.goal().tiles(),
            nodes: Vec::new(),
            tiles: puzzle.start().tiles().to_vec(),
            index: HashTable::new(),
            estimated: 0,
            shortened: Vec::new(),
            goal_node: None,
            has_cut_off: false,
            lower_bound: 0.0,
            stats: Stats::default(),
            memory: meter.reservation(),
            meter,
        };
        let is_proof = !is_beam && search.is_proof();
        if self.settings.insist_on_proof && !is_proof {
            return Err(error!(Unsupported, "search.proves-nothing"));
        }
        search.offer(Node {
            h: 0.0,
            parent: ROOT,
            g: 0,
            blank: puzzle.start().blank() as u16,
            reached_by: None,
        });
        let verdict = match if is_beam { search.beam() } else { search.weighted_astar() } {
            // The board is solvable, so only the limit on depth can leave OPEN empty.
            Ok(()) => search.solution(is_proof).map_or(Limit::Depth.into(), Verdict::Solved),
            Err(JobError::Stopped(limit)) => Verdict::Stopped(limit, search.solution(false)),
            Err(JobError::Refused(error)) => return Err(error),
        };
        let algorithm = if is_beam { "beam" } else { "batch-astar" };
        let outcome = Outcome::new(verdict, search.lower_bound, algorithm, search.meter.timed(search.stats));
        Ok(outcome.guided_by(search.heuristic.name))
    }
}
