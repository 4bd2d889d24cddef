//! One iteration of IDA* over a pattern database.
//!
//! Nodes come off a depth-first stack a batch at a time. Every child's table entry is prefetched before any is read,
//! and children are kept or dropped without a branch, so the search stalls on neither cache misses nor
//! mispredictions. A thread that finds an idle core gives half its stack to a new thread.

use std::hint::select_unpredictable;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread::{self, Scope};

use super::database::{Database, Pattern, SnakeBoard};
use super::layout::configuration_in;
use super::order::rank;
use super::pruner::{Pruner, Transition};
use super::scout::IterationPlan;
use super::table::{Placement, Reader, VALUE_SHIFT};
use crate::base::bits::members;
use crate::base::cpu::{accelerated, prefetch};
use crate::search::{Cores, Limit, Meter, Progress, Stats};

/// Enough nodes that the first one's entries have come from memory by the time they are read.
const BATCH: usize = 64;
/// Room for a batch's children; a power of two, so that an index needs a mask and no check.
const CHILDREN: usize = 4 * BATCH;
/// Expansions between checks of the limits and of the other threads.
const SLICE: u64 = 1 << 13;
/// A node records its first moves, at two bits each. The rest of a solution is found by searching again.
pub(super) const RECORDED_MOVES: u32 = 32;

#[derive(Clone, Copy)]
pub(super) struct Node<const PARTITIONS: usize, const PATTERNS: usize> {
    placements: [[Placement; PATTERNS]; PARTITIONS],
    pub path: u64,
    pub pruner_state: u32,
    pub g: u16,
    /// For each partition, how many more moves may raise its estimate before f exceeds the bound.
    slack: [u8; PARTITIONS],
}

impl<const PARTITIONS: usize, const PATTERNS: usize> Node<PARTITIONS, PATTERNS> {
    /// The partition whose estimate is closest to the bound, since it is the likeliest to prune a child. With only
    /// two, a fixed order is faster.
    #[inline(always)]
    fn tightest_partition(&self) -> usize {
        if PARTITIONS == 2 {
            return 0;
        }
        (1..PARTITIONS).fold(0, |best, partition| {
            select_unpredictable(self.slack[partition] < self.slack[best], partition, best)
        })
    }
}

/// What a move does in one partition.
#[derive(Clone, Copy)]
struct Change<'a> {
    placement: Placement,
    /// The word that is being fetched: first the layout's entry, then the table's.
    word: &'a u64,
    /// The blank's cell at first, then the entry's bit in its word.
    detail: u8,
    partition: u8,
    pattern: u8,
    slack: u8,
}

impl Change<'_> {
    /// Fills the places of an array that are not in use.
    const UNUSED: Self = Self {
        placement: Placement { occupied: 0, order: 0 },
        word: &0,
        detail: 0,
        partition: 0,
        pattern: 0,
        slack: 0,
    };

    /// Whether the move lowers its pattern's value, which still stands in the placement.
    #[inline(always)]
    fn decreases(&self) -> bool {
        self.placement.decreases_to(self.word.wrapping_shr(self.detail.into()))
    }

    /// With the value and the slack as they are after the move.
    #[inline(always)]
    fn applied(mut self) -> Self {
        let decreases = u32::from(self.decreases());
        let plus_or_minus_one = 1u32.wrapping_sub(2 * decreases);
        self.placement.order = self.placement.order.wrapping_add(plus_or_minus_one << VALUE_SHIFT);
        self.slack = self.slack + decreases as u8 - 1;
        self
    }
}

/// A child that has not been ruled out yet.
#[derive(Clone, Copy, Default)]
struct Candidate {
    transition: Transition,
    /// The parent's index in the batch, plus `BATCH` times the partition to consult first. Packing them makes it one
    /// store.
    origin: u32,
}

impl Candidate {
    #[inline(always)]
    fn parent(self) -> usize {
        self.origin as usize % BATCH
    }

    #[inline(always)]
    fn first_partition(self) -> usize {
        self.origin as usize / BATCH
    }
}

pub(super) enum Ending {
    Found {
        path: u64,
    },
    /// Every path that the iteration may follow has been followed.
    Exhausted,
    /// The iteration used up the nodes of its [`IterationPlan`].
    OutOfNodes,
    Stopped(Limit),
}

/// One iteration of IDA*, shared by its threads.
pub(super) struct Iteration<'a, const PARTITIONS: usize, const PATTERNS: usize> {
    readers: [[Reader<'a>; PATTERNS]; PARTITIONS],
    table_cell: [[[u8; 32]; PATTERNS]; PARTITIONS],
    transitions: &'a [[Transition; 4]],
    /// The bound. No solution is shorter, so a node that survives to this depth is the goal.
    length: u32,
    refunds: &'a [u8],
    max_expanded: u64,
    meter: &'a Meter,
    expanded: AtomicU64,
    generated: AtomicU64,
    ending: OnceLock<Ending>,
}

fn each_pattern<'a, T, const PARTITIONS: usize, const PATTERNS: usize>(
    database: &'a Database,
    make: impl Fn(&'a Pattern) -> T,
) -> [[T; PATTERNS]; PARTITIONS] {
    std::array::from_fn(|partition| {
        std::array::from_fn(|pattern| make(&database.partitions[partition][pattern]))
    })
}

/// A position that iterations start from.
pub(super) struct Root<'a, const PARTITIONS: usize, const PATTERNS: usize> {
    database: &'a Database,
    node: Node<PARTITIONS, PATTERNS>,
    /// Each partition's sum.
    h: [u32; PARTITIONS],
    /// A cell that no solution's first move enters.
    pub forbidden: Option<u32>,
}

impl<'a, const PARTITIONS: usize, const PATTERNS: usize> Root<'a, PARTITIONS, PATTERNS> {
    pub fn new(database: &'a Database, board: &SnakeBoard) -> Self {
        let placements =
            each_pattern(database, |pattern| pattern.placement_with_value(board, database.cells));
        let h = placements.map(|partition| partition.map(Placement::value).iter().sum());
        let node = Node { placements, path: 0, pruner_state: board.blank, g: 0, slack: [0; PARTITIONS] };
        Self { database, node, h, forbidden: None }
    }

    pub fn estimate(&self) -> u32 {
        self.h.into_iter().fold(0, u32::max)
    }

    /// An iteration that looks for a solution of `length` moves, and its first node. It counts on from `stats`.
    pub fn iteration(
        &self,
        pruner: &'a Pruner,
        length: u32,
        plan: &'a IterationPlan,
        stats: &Stats,
        meter: &'a Meter,
    ) -> (Iteration<'a, PARTITIONS, PATTERNS>, Node<PARTITIONS, PATTERNS>) {
        let slack = self.h.map(|h| ((length - h) / 2 - plan.withheld) as u8);
        let iteration = Iteration {
            readers: each_pattern(self.database, |pattern| pattern.table.reader()),
            table_cell: each_pattern(self.database, |pattern| pattern.table_cell),
            transitions: &pruner.states,
            length,
            refunds: &plan.refunds,
            max_expanded: stats.expanded.saturating_add(plan.nodes),
            meter,
            expanded: AtomicU64::new(stats.expanded),
            generated: AtomicU64::new(stats.generated),
            ending: OnceLock::new(),
        };
        (iteration, Node { slack, ..self.node })
    }

    /// Looks for a solution of `length` moves. `proved` is the bound that progress reports.
    pub fn search(
        &self,
        pruner: &Pruner,
        length: u32,
        plan: &IterationPlan,
        proved: u32,
        stats: &mut Stats,
        meter: &Meter,
    ) -> Ending {
        let (iteration, first) = self.iteration(pruner, length, plan, stats, meter);
        let mut stack = vec![first];
        // The goal is noticed only as a child, so it must not be put on the stack.
        if let Some(forbidden) = self.forbidden.filter(|_| length > 1) {
            let moves = &pruner.states[first.pruner_state as usize];
            iteration.expand_again(first, &mut stack);
            stack.retain(|child| moves[(child.path & 3) as usize].to() != forbidden);
        }
        thread::scope(|scope| {
            iteration.work(stack, proved, scope);
            // This thread only waits from here on, so the others may use its core.
            meter.limits.cores.lend()
        });
        iteration.end(stats)
    }
}

impl<'a, const PARTITIONS: usize, const PATTERNS: usize> Iteration<'a, PARTITIONS, PATTERNS> {
    /// How it ended. `stats` gets its counts.
    pub fn end(self, stats: &mut Stats) -> Ending {
        stats.expanded = self.expanded.into_inner();
        stats.generated = self.generated.into_inner();
        self.ending.into_inner().unwrap_or(Ending::Exhausted)
    }

    /// Puts a node's children within the bound in `children`. The expansion is not counted, since it was counted the
    /// first time.
    pub fn expand_again(
        &self,
        node: Node<PARTITIONS, PATTERNS>,
        children: &mut Vec<Node<PARTITIONS, PATTERNS>>,
    ) {
        let before = [&self.expanded, &self.generated].map(|count| (count, count.load(Relaxed)));
        children.clear();
        children.push(node);
        self.expand(children, 1);
        before.into_iter().for_each(|(count, value)| count.store(value, Relaxed));
    }

    /// Searches below the nodes of `stack` on this thread, until they run out, the iteration ends, or it has expanded
    /// `max` in all.
    pub fn work_on_this_thread(&self, stack: &mut Vec<Node<PARTITIONS, PATTERNS>>, max: u64) {
        while !stack.is_empty() && self.ending.get().is_none() {
            let expanded = self.expanded.load(Relaxed);
            match self.reached_limit(expanded, self.length) {
                Some(ending) => drop(self.ending.set(ending)),
                None if expanded >= max => return,
                None => self.expand(stack, SLICE.min(max - expanded)),
            }
        }
    }

    /// Searches below the nodes of `stack` until they run out or the iteration ends.
    fn work<'scope>(
        &'scope self,
        mut stack: Vec<Node<PARTITIONS, PATTERNS>>,
        proved: u32,
        scope: &'scope Scope<'scope, '_>,
    ) {
        while !stack.is_empty() && self.ending.get().is_none() {
            let expanded = self.expanded.load(Relaxed);
            if let Some(ending) = self.reached_limit(expanded, proved) {
                // If several threads end the iteration, the first one's result is kept.
                let _ = self.ending.set(ending);
                return;
            }
            if stack.len() > BATCH
                && let Some(core) = self.meter.limits.cores.claim()
            {
                // Give away every second node, because those at the bottom of the stack have the largest subtrees.
                let half = |first| stack.iter().skip(first).step_by(2).copied().collect::<Vec<_>>();
                let given = half(1);
                if Cores::spawn(scope, core, move || self.work(given, proved, scope)) {
                    stack = half(0);
                }
            }
            let max_expanded = self.meter.limits.nodes.unwrap_or(u64::MAX).min(self.max_expanded);
            self.expand(&mut stack, SLICE.min(max_expanded - expanded));
        }
    }

    fn expand(&self, stack: &mut Vec<Node<PARTITIONS, PATTERNS>>, allowed: u64) {
        accelerated(
            #[inline(always)]
            || self.expand_slice(stack, allowed),
        );
    }

    fn reached_limit(&self, expanded: u64, proved: u32) -> Option<Ending> {
        let progress = Progress::searching(expanded, f64::from(proved));
        if let Err(limit) = self.meter.check_nodes(expanded).and_then(|()| self.meter.poll(progress)) {
            return Some(Ending::Stopped(limit));
        }
        (expanded >= self.max_expanded).then_some(Ending::OutOfNodes)
    }

    /// Expands up to `allowed` nodes from the top of the stack, and pushes their children within the bound.
    #[inline(always)]
    fn expand_slice(&self, stack: &mut Vec<Node<PARTITIONS, PATTERNS>>, mut allowed: u64) {
        let mut parents = [stack[0]; BATCH];
        let mut candidates = [Candidate::default(); CHILDREN];
        let mut changes = [[Change::UNUSED; CHILDREN]; PARTITIONS];
        let mut survivors = [0u8; CHILDREN];
        let mut expanded = 0;
        let mut generated = 0;
        while expanded < allowed && !stack.is_empty() {
            let taken = stack.len().min(BATCH).min((allowed - expanded) as usize);
            parents[..taken].copy_from_slice(&stack[stack.len() - taken..]);
            stack.truncate(stack.len() - taken);

            // Every slot is written, but the count advances only past a real move. That filters without a branch.
            let mut count = 0;
            for (node, slot) in parents[..taken].iter().zip(0..) {
                let origin = slot + (BATCH * node.tightest_partition()) as u32;
                for transition in self.transitions[node.pruner_state as usize] {
                    candidates[count % CHILDREN] = Candidate { transition, origin };
                    count += usize::from(transition.exists());
                }
            }
            expanded += taken as u64;
            generated += count as u64;

            // The first partition prunes about half of the children, and each later one is consulted only for the
            // survivors.
            self.locate(0, &parents, &candidates[..count], &mut changes[0]);
            count = list_within_bound(&changes[0][..count], &mut survivors);
            for stage in 1..PARTITIONS {
                // Compact the survivors, so that this stage reads them contiguously.
                for (slot, &at) in survivors[..count].iter().enumerate() {
                    candidates[slot] = candidates[usize::from(at)];
                    for earlier in &mut changes[..stage] {
                        earlier[slot] = earlier[usize::from(at)];
                    }
                }
                self.locate(stage, &parents, &candidates[..count], &mut changes[stage]);
                count = list_within_bound(&changes[stage][..count], &mut survivors);
            }

            // Each survivor is pushed as a copy of its parent, and then moved in place.
            let older = stack.len();
            let survivors = survivors[..count].iter().map(|&at| usize::from(at) % CHILDREN);
            stack.extend(survivors.clone().map(|at| parents[candidates[at].parent()]));
            for (child, at) in stack[older..].iter_mut().zip(survivors) {
                let transition = candidates[at].transition;
                // `g` is read first, because loading it just after a store to the adjacent `slack` would stall.
                let g = child.g;
                let refund = self.refunds[usize::from(g)];
                child.path |= u64::from(transition.slot()).unbounded_shl(2 * u32::from(g));
                child.pruner_state = transition.next();
                child.g = g + 1;
                for (stage, changes) in changes.iter().enumerate() {
                    let change = changes[at].applied();
                    let partition = Self::partition_of(stage, &change);
                    child.placements[partition][usize::from(change.pattern)] = change.placement;
                    child.slack[partition] = change.slack + refund;
                }
                prefetch(self.transitions, transition.next() as usize);
                if u32::from(g + 1) == self.length {
                    let _ = self.ending.set(Ending::Found { path: child.path });
                    allowed = 0;
                }
            }
        }
        self.expanded.fetch_add(expanded, Relaxed);
        self.generated.fetch_add(generated, Relaxed);
    }

    /// The partition that a change belongs to, given the stage that computed it.
    #[inline(always)]
    fn partition_of(stage: usize, change: &Change) -> usize {
        if PARTITIONS == 2 { stage } else { known_below::<PARTITIONS>(change.partition.into()) }
    }

    /// Moves each candidate's tile in the partition of this stage, and starts fetching the entry for the result. Two
    /// passes keep each chain of dependent loads short, so that the processor can overlap many.
    #[inline(always)]
    fn locate(
        &self,
        stage: usize,
        parents: &[Node<PARTITIONS, PATTERNS>; BATCH],
        candidates: &[Candidate],
        changes: &mut [Change<'a>; CHILDREN],
    ) {
        let table_cell = |partition: usize, pattern: usize, cell: u32| match (PARTITIONS, partition) {
            (2, 0) => cell,
            (2, _) => self.table_cell[1][0][cell as usize].into(),
            _ => self.table_cell[partition][pattern][cell as usize].into(),
        };
        for (candidate, change) in candidates.iter().zip(&mut *changes) {
            let transition = candidate.transition;
            let partition =
                if PARTITIONS == 2 { stage } else { (candidate.first_partition() + stage) % PARTITIONS };
            let parent = &parents[candidate.parent()];
            let placements = &parent.placements[partition];
            let owns = |pattern: usize| {
                (placements[pattern].occupied >> table_cell(partition, pattern, transition.to()) & 1) as usize
            };
            // Exactly one pattern owns the tile, so a sum finds it without a branch.
            let mut pattern = 0;
            for other in 1..PATTERNS {
                pattern += other * owns(other);
            }
            let pattern = known_below::<PATTERNS>(pattern);
            // The tile goes the other way from the blank.
            let from = table_cell(partition, pattern, transition.to());
            let placement =
                placements[pattern].moved(from, table_cell(partition, pattern, transition.from()));
            let word = self.readers[partition][pattern].numbering.entry(placement.occupied);
            prefetch(std::slice::from_ref(word), 0);
            *change = Change {
                placement,
                word,
                detail: from as u8,
                partition: partition as u8,
                pattern: pattern as u8,
                slack: parent.slack[partition],
            };
        }
        for change in &mut changes[..candidates.len()] {
            let reader = &self.readers[Self::partition_of(stage, change)]
                [known_below::<PATTERNS>(change.pattern.into())];
            let Placement { occupied, order } = change.placement;
            let configuration = configuration_in(*change.word, occupied, u32::from(change.detail));
            let index = configuration * reader.row_bits + rank(order);
            change.word = &reader.bits[index / 64];
            change.detail = index as u8;
            prefetch(reader.bits, index / 64);
        }
    }
}

/// Returns `number`, which must be below `COUNT`, in a form that needs no bounds check. A mask is used where
/// possible, since it never compiles to a branch.
#[inline(always)]
fn known_below<const COUNT: usize>(number: usize) -> usize {
    if COUNT.is_power_of_two() { number % COUNT } else { number.min(COUNT - 1) }
}

/// Lists the indices of the changes that keep f within the bound, and returns their number. They are first collected
/// in a bit mask, so that no table read has to wait for the result of an earlier one.
#[inline(always)]
fn list_within_bound(changes: &[Change], list: &mut [u8; CHILDREN]) -> usize {
    let mut count = 0;
    for (first, chunk) in (0..).step_by(64).zip(changes.chunks(64)) {
        let mut marks = 0u64;
        for (slot, change) in chunk.iter().enumerate() {
            marks |= u64::from(change.decreases() | (change.slack > 0)) << slot;
        }
        for slot in members(marks) {
            list[count % CHILDREN] = (first + slot) as u8;
            count += 1;
        }
    }
    count
}
