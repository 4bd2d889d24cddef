//! Part of one iteration of IDA*: the subtrees below some prefixes of moves, searched depth first, a batch at a time.
//!
//! It can be left at any moment. The nodes on its stack then become new prefixes, so the work is divided where it
//! turns out to be large. Replaying a prefix recovers its node and the pruner's state. Every pruner keeps the
//! lexicographically first shortest solution and every table is a lower bound, so different parts of an iteration may
//! use different pruners and tables.

use super::database::SearchTables;
use super::expansion::{BATCH, Expansion, MAX_CHILDREN};
use super::node::{Node, RECORDED_MOVES, Slack, slot_of};
use super::placing::MAX_PATTERNS;
use super::root::Root;
use super::scout::refunds;
use crate::base::cpu::accelerated;
use crate::base::geometry::Direction;
use crate::search::Stats;

pub(in crate::tiles) struct Iteration<'a> {
    root: &'a Root,
    /// The moves from the origin to the goal. No solution is shorter, so a node that survives to this depth is the goal.
    length: u32,
    /// For a scout, the slack that a node gets back before it is expanded, by its depth.
    refunds: Option<Vec<u8>>,
    expansion: Box<Expansion<'a>>,
    /// The parents and the children of a batch, which change roles from one batch to the next.
    generations: Vec<Node>,
    stack: Vec<Node>,
    /// The nodes that are not to be searched here after all.
    set_aside: Vec<Node>,
    /// The first moves of a solution that is too long for a node to record, and the node that they lead to.
    stem: Vec<Direction>,
    origin: Node,
    pub stats: Stats,
}

impl<'a> Iteration<'a> {
    /// Prepares to look below `prefixes` for a solution of `length` moves. No solution may be shorter, and the root's
    /// estimate may not be greater. A scout has some slack `withheld`.
    pub fn new(root: &'a Root, length: u32, withheld: u32, prefixes: &[Vec<Direction>]) -> Self {
        let slack = (length - root.estimate()) / 2;
        let withheld = withheld.min(slack);
        let origin = root.node(length, withheld);
        let mut iteration = Self {
            root,
            length,
            refunds: (withheld > 0).then(|| refunds(length, slack, withheld)),
            expansion: Expansion::new(root, &origin),
            generations: vec![origin; 2 * MAX_CHILDREN],
            stack: Vec::new(),
            set_aside: Vec::new(),
            stem: Vec::new(),
            origin,
            stats: Stats::default(),
        };
        accelerated(
            #[inline(always)]
            || iteration.replay(prefixes),
        );
        iteration
    }

    /// Puts the node after each prefix on the stack, with the deepest on top.
    #[inline(always)]
    fn replay(&mut self, prefixes: &[Vec<Direction>]) {
        // After sorting, each prefix shares most of its moves with the previous one, whose nodes are in `trail`.
        let mut prefixes = Vec::from_iter(prefixes.iter().map(Vec::as_slice));
        prefixes.sort_unstable_by(|own, other| {
            own.iter().map(|&step| step as u8).cmp(other.iter().map(|&step| step as u8))
        });
        let mut trail = vec![self.origin];
        let mut previous: &[Direction] = &[];
        for prefix in prefixes {
            trail.truncate(1 + prefix.iter().zip(previous).take_while(|(own, other)| own == other).count());
            previous = prefix;
            while let Some(&direction) = prefix.get(trail.len() - 1)
                && let Some(child) =
                    self.child(&trail[trail.len() - 1], self.root.frame.table_direction(direction))
            {
                trail.push(child);
            }
            if prefix.is_empty() {
                self.expand_root();
            } else {
                self.stack.extend(trail.get(prefix.len()));
            }
        }
        self.stack.sort_by_cached_key(|node| node.g);
    }

    /// The root alone may have four moves, which is one more than a batch has room for.
    fn expand_root(&mut self) {
        self.stats.expanded += 1;
        self.stats.generated +=
            self.root.search_tables().pruner.moves(self.origin.pruner_state).count() as u64;
        let children = Direction::ALL.map(|direction| self.child(&self.origin, direction));
        self.stack.extend(children.into_iter().flatten());
    }

    /// The node after a move on the tables' board, if the iteration makes that move.
    #[inline(always)]
    fn child(&self, parent: &Node, direction: Direction) -> Option<Node> {
        let SearchTables { pruner, tile_moves, .. } = self.root.search_tables();
        let mut moves = pruner.moves(parent.pruner_state);
        let transition = moves.find(|next| next.direction() == direction as u32)?;
        let mut child = *parent;
        refund(self.refunds.as_deref(), std::slice::from_mut(&mut child));
        child.follow(parent, transition);
        for (partition, patterns) in self.root.database.partitions.iter().enumerate() {
            let slot = slot_of(parent.owners[transition.to() as usize], partition);
            let tile_move = tile_moves.get(transition, slot);
            let (placement, has_risen) = patterns[slot % MAX_PATTERNS].table.reader().moved(
                parent.placements[slot],
                tile_move.from(),
                tile_move.to(),
            );
            child.placements[slot] = placement;
            child.slack = child.slack.less(u32::from(has_risen) * Slack::one_move(partition as u32));
        }
        child.slack.is_within_bound().then_some(child)
    }

    /// Whether nothing is left to search, apart from what was set aside.
    pub fn is_exhausted(&self) -> bool {
        self.stack.is_empty()
    }

    /// Expands up to `allowed` nodes. It gives a solution as soon as it has one.
    pub fn advance(&mut self, allowed: u64) -> Option<Vec<Direction>> {
        let goal = accelerated(
            #[inline(always)]
            || self.search(allowed),
        )?;
        self.stem.extend(goal.recorded_moves().map(|direction| self.root.frame.user_direction(direction)));
        if self.length as usize <= RECORDED_MOVES {
            return Some(std::mem::take(&mut self.stem));
        }
        // The rest of the solution lies below the moves that were recorded, so the search begins again there.
        for direction in goal.recorded_moves() {
            self.origin = self.child(&self.origin, direction).expect("the search came this way");
        }
        self.origin = self.origin.rebased();
        self.length -= RECORDED_MOVES as u32;
        self.refunds.iter_mut().for_each(|refunds| drop(refunds.drain(..RECORDED_MOVES)));
        self.stack = vec![self.origin];
        None
    }

    /// Gives the goal's node, if it meets that.
    #[inline(always)]
    fn search(&mut self, mut allowed: u64) -> Option<Node> {
        let Self { length, refunds, expansion, generations, stack, stats, .. } = self;
        let is_goal = |node: &&Node| node.g == *length && node.slack.is_within_bound();
        // A prefix may be a whole solution.
        if let Some(goal) = stack.last().filter(is_goal) {
            return Some(*goal);
        }
        // The children of one batch are the parents of the next. Only the difference goes to or comes from the stack.
        let ([parents, children], _) = generations.as_chunks_mut::<MAX_CHILDREN>() else {
            unreachable!("it was made that long")
        };
        let (mut parents, mut children) = (parents, children);
        let mut count = 0;
        loop {
            let size = allowed.min(BATCH as u64) as usize;
            if count >= size {
                stack.extend(parents[size..count].iter().rev());
                count = size;
            }
            while count < size
                && let Some(node) = stack.pop()
            {
                parents[count] = node;
                count += 1;
            }
            if count == 0 {
                return None;
            }
            refund(refunds.as_deref(), &mut parents[..count]);
            let counts = expansion.expand((parents, count), children);
            stats.expanded += counts.expanded as u64;
            stats.generated += counts.generated as u64;
            allowed -= counts.expanded as u64;
            count = counts.children;
            if counts.deepest + 1 >= *length
                && let Some(goal) = children[..count].iter().find(is_goal)
            {
                return Some(*goal);
            }
            (parents, children) = (children, parents);
        }
    }

    /// Sets aside the nodes that can be handed back as prefixes. Those that lie deeper than a node records are still
    /// to be searched, and so is the rest of a solution that has been found.
    pub fn set_aside_shallow_nodes(&mut self) {
        if self.stem.is_empty() {
            self.set_aside.extend(self.stack.extract_if(.., |node| node.g as usize <= RECORDED_MOVES));
        }
    }

    /// The prefixes that are still to be searched below, shortest first. A deeper node than can be recorded is stood
    /// for by its ancestor. `None` if the search was left while it completed a solution.
    pub fn prefixes_left(&self) -> Option<Vec<Vec<Direction>>> {
        let nodes = self.set_aside.iter().chain(&self.stack).filter(|node| node.slack.is_within_bound());
        let mut nodes = Vec::from_iter(nodes);
        nodes.sort_unstable_by_key(|node| node.prefix_key());
        nodes.dedup_by_key(|node| node.prefix_key());
        let prefix = |node: &Node| {
            node.recorded_moves().map(|direction| self.root.frame.user_direction(direction)).collect()
        };
        self.stem.is_empty().then(|| nodes.into_iter().map(prefix).collect())
    }
}

/// Gives a scout's nodes the slack that is due at their depths.
#[inline(always)]
fn refund(refunds: Option<&[u8]>, nodes: &mut [Node]) {
    let Some(refunds) = refunds else { return };
    for node in nodes {
        node.slack =
            node.slack.more(u32::from(refunds[node.g as usize]) * u32::from(node.slack.is_within_bound()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geometry::Size;
    use crate::search::Meter;
    use crate::tiles::pattern::{Database, Plan, Tier};
    use crate::tiles::{Generator, Goal};
    use crate::{Cache, Solver};

    /// The nodes of a subtree, by plain recursion with one look-up at a time.
    fn count_below(iteration: &Iteration, node: &Node) -> u64 {
        let children = Direction::ALL.into_iter().filter_map(|direction| iteration.child(node, direction));
        1 + children.map(|child| count_below(iteration, &child)).sum::<u64>()
    }

    #[test]
    fn batches_expand_the_nodes_of_plain_recursion_however_the_work_is_divided() {
        let solver = Solver::new().optimal(true).cache(Cache::in_memory());
        let meter = Meter::start(&solver.settings.limits);
        let mut total = 0;
        for size in [Size::new(5, 3), Size::new(2, 8)] {
            let goal = Goal::Spiral.board(size).unwrap();
            let database = Database::for_solving(
                Plan::new(size, goal.blank()).with_tier(Tier::Small),
                &solver.settings,
                &meter,
            )
            .unwrap();
            let mut generator = Generator::new(goal.clone(), 1);
            for withheld in [0, 0, 0, 1, 2] {
                let start = generator.shuffled();
                let puzzle = crate::tiles::Puzzle::new(start.clone(), goal.clone()).unwrap();
                let too_short = solver.solve(&puzzle).unwrap().lower_bound as u32 - 2;
                let root = Root::new(database.clone(), &start, &goal);
                if root.estimate() > too_short {
                    continue;
                }
                let whole = Iteration::new(&root, too_short, withheld, &[]);
                let expected = count_below(&whole, &whole.origin);
                let (mut expanded, mut prefixes) = (0, vec![Vec::new()]);
                while !prefixes.is_empty() {
                    let mut part = Iteration::new(&root, too_short, withheld, &prefixes);
                    assert_eq!(part.advance(1 + expected / 5), None);
                    part.set_aside_shallow_nodes();
                    assert_eq!(part.advance(u64::MAX), None);
                    expanded += part.stats.expanded;
                    prefixes = part.prefixes_left().unwrap();
                }
                assert_eq!(expanded, expected, "{start}");
                total += expected;
            }
        }
        assert!(total > 10_000, "{total}");
    }
}
