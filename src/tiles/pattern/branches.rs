//! A part of one round of IDA*: the subtrees below some prefixes, searched for a ration of nodes.
//!
//! What is left on the stack goes back as prefixes again, so work is divided where it turns out to be. A prefix
//! gives its node and the pruner's state by being played. Every pruner keeps the first of the shortest solutions,
//! and every table is a lower bound, so the parts of a round may be searched with different ones.

use super::database::{Database, SnakeBoard};
use super::pruner::Pruner;
use super::round::{Ending, Node, RECORDED_MOVES, Root, Round};
use super::scout::Effort;
use super::search::{self, Deepening};
use crate::search::{Limit, Meter, Stats};

/// Which round to search, and for how long.
#[derive(Clone, Copy)]
pub(in crate::tiles) struct Ration {
    pub length: u32,
    /// The slack that a scout withholds, or 0 for the full round.
    pub withheld: u32,
    pub nodes: u64,
}

/// A path is of `S`: the cells that the blank enters, or its moves.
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
    ration: Ration,
    stats: &mut Stats,
    meter: &Meter,
) -> Result<(u32, Explored<u8>), Limit> {
    let explore = match database.views[0].len() {
        2 => explore_with::<2>,
        3 => explore_with::<3>,
        _ => explore_with::<4>,
    };
    explore(database, pruner, start, prefixes, ration, stats, meter)
}

fn explore_with<const PATTERNS: usize>(
    database: &Database,
    pruner: &Pruner,
    start: SnakeBoard,
    prefixes: Vec<Vec<u8>>,
    Ration { length, withheld, nodes }: Ration,
    stats: &mut Stats,
    meter: &Meter,
) -> Result<(u32, Explored<u8>), Limit> {
    let root = Root::<2, PATTERNS>::new(database, &start);
    let estimate = root.estimate();
    if estimate > length {
        return Ok((estimate, Explored::Left(Vec::new())));
    }
    let slack = (length - estimate) / 2;
    let effort = Effort::scouting(length, slack, withheld.min(slack));
    let (round, first) = root.round(pruner, length, &effort, stats, meter);
    let mut stack = nodes_after(&round, pruner, first, prefixes);
    round.work_alone(&mut stack, stats.expanded.saturating_add(nodes));
    // A node that is deeper than its record cannot be handed on, but has little below it.
    let (mut deep, stack): (Vec<_>, Vec<_>) =
        stack.iter().partition(|node| u32::from(node.g) > RECORDED_MOVES);
    round.work_alone(&mut deep, u64::MAX);

    let played = |path: u64, moves: u32| {
        let (mut board, mut cells) = (start, Vec::new());
        search::play(path, moves, pruner, &mut board, &mut cells);
        (board, cells)
    };
    let explored = match round.end(stats) {
        Ending::Found { path } => {
            let (board, mut cells) = played(path, length.min(RECORDED_MOVES));
            let mut rest = Deepening::from(length - cells.len() as u32, *stats);
            let found = search::solve(database, pruner, board, &mut rest, meter);
            *stats = rest.stats;
            cells.extend(found?.into_iter().flatten());
            Explored::Solution(cells)
        }
        Ending::Stopped(limit) => return Err(limit),
        Ending::Exhausted | Ending::Spent => {
            Explored::Left(stack.iter().map(|node| played(node.path, node.g.into()).1).collect())
        }
    };
    Ok((estimate, explored))
}

/// The node after each prefix that the round would follow, as a stack with the deepest on top.
fn nodes_after<const PATTERNS: usize>(
    round: &Round<2, PATTERNS>,
    pruner: &Pruner,
    first: Node<2, PATTERNS>,
    mut prefixes: Vec<Vec<u8>>,
) -> Vec<Node<2, PATTERNS>> {
    // In order, each prefix shares most of its moves with the one before, and `trail` has their nodes.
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
            round.expand_again(parent, &mut children);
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
