//! Part of one IDA* iteration: the subtrees below some move prefixes, searched within a budget of nodes.
//!
//! The nodes left on the stack are returned as new prefixes, so the work is divided where it turns out to be large.
//! Replaying a prefix recovers its node and the pruner's state. Every pruner keeps the lexicographically first
//! shortest solution and every table is a lower bound, so different parts of an iteration may use different pruners
//! and tables.

use super::database::{Database, SnakeBoard};
use super::iteration::{Ending, Iteration, Node, RECORDED_MOVES, Root};
use super::pruner::Pruner;
use super::scout::IterationPlan;
use super::search::{self, IdaState};
use crate::search::{Limit, Meter, Stats};

/// Which iteration to search, and for how many nodes.
#[derive(Clone, Copy)]
pub(in crate::tiles) struct NodeBudget {
    pub length: u32,
    /// The slack that a scout withholds, or 0 for the full iteration.
    pub withheld: u32,
    pub nodes: u64,
}

/// The result of a search. `S` is one step of a path: a cell that the blank enters, or a direction.
pub(in crate::tiles) enum Explored<S> {
    Solution(Vec<S>),
    /// The prefixes that are still to be searched below.
    Left(Vec<Vec<S>>),
}

/// The tables' estimate for `start`, and what was found. Nothing is searched if the estimate rules the length out.
pub(super) fn explore(
    database: &Database,
    pruner: &Pruner,
    start: SnakeBoard,
    prefixes: Vec<Vec<u8>>,
    budget: NodeBudget,
    stats: &mut Stats,
    meter: &Meter,
) -> Result<(u32, Explored<u8>), Limit> {
    let explore = match database.partitions[0].len() {
        2 => explore_with::<2>,
        3 => explore_with::<3>,
        _ => explore_with::<4>,
    };
    explore(database, pruner, start, prefixes, budget, stats, meter)
}

fn explore_with<const PATTERNS: usize>(
    database: &Database,
    pruner: &Pruner,
    start: SnakeBoard,
    prefixes: Vec<Vec<u8>>,
    NodeBudget { length, withheld, nodes }: NodeBudget,
    stats: &mut Stats,
    meter: &Meter,
) -> Result<(u32, Explored<u8>), Limit> {
    let root = Root::<2, PATTERNS>::new(database, &start);
    let estimate = root.estimate();
    if estimate > length {
        return Ok((estimate, Explored::Left(Vec::new())));
    }
    let slack = (length - estimate) / 2;
    let plan = IterationPlan::scouting(length, slack, withheld.min(slack));
    let (iteration, first) = root.iteration(pruner, length, &plan, stats, meter);
    let mut stack = nodes_after(&iteration, pruner, first, prefixes);
    iteration.work_on_this_thread(&mut stack, stats.expanded.saturating_add(nodes));
    // A node deeper than `RECORDED_MOVES` cannot be returned as a prefix. Its subtree is small, so it is finished
    // here.
    let (mut deep, stack): (Vec<_>, Vec<_>) =
        stack.iter().partition(|node| u32::from(node.g) > RECORDED_MOVES);
    iteration.work_on_this_thread(&mut deep, u64::MAX);

    let played = |path: u64, moves: u32| {
        let (mut board, mut cells) = (start, Vec::new());
        search::play(path, moves, pruner, &mut board, &mut cells);
        (board, cells)
    };
    let explored = match iteration.end(stats) {
        Ending::Found { path } => {
            let (board, mut cells) = played(path, length.min(RECORDED_MOVES));
            let mut rest = IdaState::from(length - cells.len() as u32, *stats);
            let found = search::solve(database, pruner, board, &mut rest, meter);
            *stats = rest.stats;
            cells.extend(found?.into_iter().flatten());
            Explored::Solution(cells)
        }
        Ending::Stopped(limit) => return Err(limit),
        Ending::Exhausted | Ending::OutOfNodes => {
            Explored::Left(stack.iter().map(|node| played(node.path, node.g.into()).1).collect())
        }
    };
    Ok((estimate, explored))
}

/// The node after each prefix that the iteration would follow, as a stack with the deepest on top.
fn nodes_after<const PATTERNS: usize>(
    iteration: &Iteration<2, PATTERNS>,
    pruner: &Pruner,
    first: Node<2, PATTERNS>,
    mut prefixes: Vec<Vec<u8>>,
) -> Vec<Node<2, PATTERNS>> {
    // After sorting, each prefix shares most of its moves with the previous one, whose nodes are in `trail`.
    prefixes.sort_unstable();
    let mut trail = vec![first];
    let mut previous: &[u8] = &[];
    let mut children = Vec::new();
    let mut stack = Vec::new();
    for prefix in &prefixes {
        trail.truncate(1 + prefix.iter().zip(previous).take_while(|(own, other)| own == other).count());
        previous = prefix;
        for (depth, &cell) in prefix.iter().enumerate().skip(trail.len() - 1) {
            let parent = trail[depth];
            let moves = &pruner.states[parent.pruner_state as usize];
            iteration.expand_again(parent, &mut children);
            let enters_cell = |child: &&Node<2, PATTERNS>| {
                moves[(child.path >> (2 * depth) & 3) as usize].to() == u32::from(cell)
            };
            let Some(&child) = children.iter().find(enters_cell) else { break };
            trail.push(child);
        }
        stack.extend(trail.get(prefix.len()));
    }
    stack.sort_by_key(|node: &Node<2, PATTERNS>| node.g);
    stack
}
