//! One round of IDA* over a pattern database.
//!
//! Nodes come off a depth-first stack a batch at a time. Every child's entry is prefetched before any is
//! read, and children are kept or dropped without a branch, so the search waits on neither memory nor
//! mispredictions. A thread that finds a core spare gives half its stack to a new thread.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread::{self, Scope};

use super::database::{Database, SnakeBoard};
use super::layout::configuration_in;
use super::order::rank;
use super::pruner::{Pruner, Transition};
use super::scout::Effort;
use super::table::{Placement, Reader};
use crate::base::bits::members;
use crate::base::cpu::{accelerated, prefetch};
use crate::search::{Cores, Limit, Meter, Progress, Stats};

/// Enough nodes that the first one's entries have come from memory by the time they are read.
const BATCH: usize = 64;
/// Room for a batch's children; a power of two, so that an index needs a mask and no check.
const CHILDREN: usize = 4 * BATCH;
/// Expansions between looks at the clock and the other threads.
const SLICE: u64 = 1 << 13;
/// A node records its first moves, at two bits each. The rest of a solution is found by searching again.
pub(super) const RECORDED_MOVES: u32 = 32;
/// A placement's order takes 24 bits, and the pattern's value is kept above them.
const VALUE_SHIFT: u32 = 24;

#[derive(Clone, Copy)]
pub(super) struct Node<const PATTERNS: usize> {
    placements: [[Placement; PATTERNS]; 2],
    pub path: u64,
    pub pruner_state: u32,
    pub g: u16,
    /// For each view, how many more moves may go uphill before f passes the bound.
    slack: [u8; 2],
}

/// What a move does in one view.
#[derive(Clone, Copy)]
struct Change<'a> {
    placement: Placement,
    /// The word that is being fetched: first the layout's entry, then the table's.
    word: &'a u64,
    /// The blank's cell at first, then the entry's bit in its word.
    detail: u8,
    pattern: u8,
    slack: u8,
}

impl Change<'_> {
    /// Fills the places of an array that are not in use.
    const UNUSED: Self =
        Self { placement: Placement { occupied: 0, order: 0 }, word: &0, detail: 0, pattern: 0, slack: 0 };

    /// Whether the move lowers its pattern's value, which still stands in the placement.
    #[inline(always)]
    fn falls(&self) -> bool {
        // The two values that it may have now differ by two, and so in their second bit.
        let raised = (self.placement.order >> VALUE_SHIFT) + 1;
        let stored = self.word.wrapping_shr(u32::from(self.detail)) as u32;
        (stored ^ raised >> 1) & 1 == 1
    }

    /// With the value and the slack as they are after the move.
    #[inline(always)]
    fn settled(mut self) -> Self {
        let falls = u32::from(self.falls());
        let plus_or_minus_one = 1u32.wrapping_sub(2 * falls);
        self.placement.order = self.placement.order.wrapping_add(plus_or_minus_one << VALUE_SHIFT);
        self.slack = self.slack + falls as u8 - 1;
        self
    }
}

/// A child that has not been ruled out yet.
#[derive(Clone, Copy, Default)]
struct Candidate {
    transition: Transition,
    parent: u32,
}

pub(super) enum Ending {
    Found {
        path: u64,
    },
    /// Every path that the round may follow has been followed.
    Exhausted,
    /// The round used up the nodes of its [`Effort`].
    Spent,
    Stopped(Limit),
}

/// One round of IDA*, shared by its threads.
pub(super) struct Round<'a, const PATTERNS: usize> {
    readers: [[Reader<'a>; PATTERNS]; 2],
    turned: &'a [u8; 32],
    transitions: &'a [[Transition; 4]],
    /// No solution is shorter, so the nodes this deep are exactly the goal.
    length: u32,
    refunds: &'a [u8],
    most_expanded: u64,
    meter: &'a Meter,
    expanded: AtomicU64,
    generated: AtomicU64,
    ending: OnceLock<Ending>,
}

/// A position that rounds start from.
pub(super) struct Root<'a, const PATTERNS: usize> {
    database: &'a Database,
    readers: [[Reader<'a>; PATTERNS]; 2],
    node: Node<PATTERNS>,
    /// Each view's sum.
    h: [u32; 2],
    /// A cell that no solution's first move enters.
    pub barred: Option<u32>,
}

impl<'a, const PATTERNS: usize> Root<'a, PATTERNS> {
    pub fn new(database: &'a Database, board: &SnakeBoard) -> Self {
        let readers: [[Reader; PATTERNS]; 2] = database
            .views
            .each_ref()
            .map(|view| std::array::from_fn(|pattern| view.tables[pattern].reader()));
        let placements = [[Placement::default(); PATTERNS]; 2];
        let mut node = Node { placements, path: 0, pruner_state: board.blank, g: 0, slack: [0; 2] };
        let mut h = [0; 2];
        for (number, view) in database.views.iter().enumerate() {
            let (placements, blank) = view.place(board, database.cells());
            for (pattern, &placement) in placements[..PATTERNS].iter().enumerate() {
                let value = readers[number][pattern].descent(placement, blank).count() as u32;
                let order = placement.order | value << VALUE_SHIFT;
                node.placements[number][pattern] = Placement { order, ..placement };
                h[number] += value;
            }
        }
        Self { database, readers, node, h, barred: None }
    }

    pub fn estimate(&self) -> u32 {
        self.h[0].max(self.h[1])
    }

    /// A round that looks for a solution of `length` moves, and its first node. It counts on from `stats`.
    pub fn round(
        &self,
        pruner: &'a Pruner,
        length: u32,
        effort: &'a Effort,
        stats: &Stats,
        meter: &'a Meter,
    ) -> (Round<'a, PATTERNS>, Node<PATTERNS>) {
        let slack = self.h.map(|h| ((length - h) / 2 - effort.withheld) as u8);
        let round = Round {
            readers: self.readers,
            turned: &self.database.views[1].turned,
            transitions: &pruner.states,
            length,
            refunds: &effort.refunds,
            most_expanded: stats.expanded.saturating_add(effort.nodes),
            meter,
            expanded: AtomicU64::new(stats.expanded),
            generated: AtomicU64::new(stats.generated),
            ending: OnceLock::new(),
        };
        (round, Node { slack, ..self.node })
    }

    /// Looks for a solution of `length` moves. `proved` is the bound that progress reports.
    pub fn search(
        &self,
        pruner: &Pruner,
        length: u32,
        effort: &Effort,
        proved: u32,
        stats: &mut Stats,
        meter: &Meter,
    ) -> Ending {
        let (round, first) = self.round(pruner, length, effort, stats, meter);
        let mut stack = vec![first];
        // The goal is noticed only as a child, so it must not be put on the stack.
        if let Some(barred) = self.barred.filter(|_| length > 1) {
            let moves = &pruner.states[first.pruner_state as usize];
            round.expand_again(first, &mut stack);
            stack.retain(|child| moves[(child.path & 3) as usize].to() != barred);
        }
        thread::scope(|scope| {
            round.work(stack, proved, scope);
            // This thread only waits from here, so the others may split onto its core.
            meter.limits.cores.lend()
        });
        round.end(stats)
    }
}

impl<'a, const PATTERNS: usize> Round<'a, PATTERNS> {
    /// How it ended. `stats` gets its counts.
    pub fn end(self, stats: &mut Stats) -> Ending {
        stats.expanded = self.expanded.into_inner();
        stats.generated = self.generated.into_inner();
        self.ending.into_inner().unwrap_or(Ending::Exhausted)
    }

    /// Puts a node's children within the bound in `children`. It is not counted, since it was when first met.
    pub fn expand_again(&self, node: Node<PATTERNS>, children: &mut Vec<Node<PATTERNS>>) {
        let before = [&self.expanded, &self.generated].map(|count| (count, count.load(Relaxed)));
        children.clear();
        children.push(node);
        self.expand(children, 1);
        before.into_iter().for_each(|(count, value)| count.store(value, Relaxed));
    }

    /// Searches below the nodes of `stack` on this thread, until they run out, the round ends, or it has
    /// expanded `most` in all.
    pub fn work_alone(&self, stack: &mut Vec<Node<PATTERNS>>, most: u64) {
        while !stack.is_empty() && self.ending.get().is_none() {
            let expanded = self.expanded.load(Relaxed);
            match self.reached_limit(expanded, self.length) {
                Some(ending) => drop(self.ending.set(ending)),
                None if expanded >= most => return,
                None => self.expand(stack, SLICE.min(most - expanded)),
            }
        }
    }

    /// Searches below the nodes of `stack` until they run out or the round ends.
    fn work<'scope>(
        &'scope self,
        mut stack: Vec<Node<PATTERNS>>,
        proved: u32,
        scope: &'scope Scope<'scope, '_>,
    ) {
        while !stack.is_empty() && self.ending.get().is_none() {
            let expanded = self.expanded.load(Relaxed);
            if let Some(ending) = self.reached_limit(expanded, proved) {
                // Only the first thread to end the round is heard.
                let _ = self.ending.set(ending);
                return;
            }
            if stack.len() > BATCH
                && let Some(core) = self.meter.limits.cores.claim()
            {
                // Alternate nodes, because the ones at the bottom have the most below them.
                let half = |first| stack.iter().skip(first).step_by(2).copied().collect::<Vec<_>>();
                let given = half(1);
                if Cores::spawn(scope, core, move || self.work(given, proved, scope)) {
                    stack = half(0);
                }
            }
            let most_expanded = self.meter.limits.nodes.unwrap_or(u64::MAX).min(self.most_expanded);
            self.expand(&mut stack, SLICE.min(most_expanded - expanded));
        }
    }

    fn expand(&self, stack: &mut Vec<Node<PATTERNS>>, allowed: u64) {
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
        (expanded >= self.most_expanded).then_some(Ending::Spent)
    }

    /// Expands up to `allowed` nodes from the top of the stack, and pushes their children within the bound.
    #[inline(always)]
    fn expand_slice(&self, stack: &mut Vec<Node<PATTERNS>>, mut allowed: u64) {
        let mut parents = [stack[0]; BATCH];
        let mut candidates = [Candidate::default(); CHILDREN];
        let mut changes = [[Change::UNUSED; CHILDREN]; 2];
        let mut survivors = [0u8; CHILDREN];
        let mut expanded = 0;
        let mut generated = 0;
        while expanded < allowed && !stack.is_empty() {
            let taken = stack.len().min(BATCH).min((allowed - expanded) as usize);
            parents[..taken].copy_from_slice(&stack[stack.len() - taken..]);
            stack.truncate(stack.len() - taken);

            // Every slot is written, but only a real move is counted, so the next overwrites the others.
            let mut count = 0;
            for (node, parent) in parents[..taken].iter().zip(0..) {
                for transition in self.transitions[node.pruner_state as usize] {
                    candidates[count % CHILDREN] = Candidate { transition, parent };
                    count += usize::from(transition.exists());
                }
            }
            expanded += taken as u64;
            generated += count as u64;

            // The first view rules out about half, and the second is asked only about the rest.
            let [first, second] = &mut changes;
            self.locate::<0>(&parents, &candidates[..count], first);
            let kept = list_within_bound(&first[..count], &mut survivors);
            for (place, &at) in survivors[..kept].iter().enumerate() {
                let candidate = candidates[usize::from(at)];
                let change = first[usize::from(at)];
                candidates[place] = candidate;
                first[place] = change;
            }
            self.locate::<1>(&parents, &candidates[..kept], second);
            let count = list_within_bound(&second[..kept], &mut survivors);

            // Each survivor is pushed as a copy of its parent, and then moved in place.
            let older = stack.len();
            let survivors = survivors[..count].iter().map(|&at| usize::from(at) % CHILDREN);
            stack.extend(survivors.clone().map(|at| parents[candidates[at].parent as usize % BATCH]));
            for (child, at) in stack[older..].iter_mut().zip(survivors) {
                let transition = candidates[at].transition;
                let first = first[at].settled();
                let second = second[at].settled();
                child.placements[0][usize::from(first.pattern)] = first.placement;
                child.placements[1][usize::from(second.pattern)] = second.placement;
                child.path |= u64::from(transition.slot()).unbounded_shl(2 * u32::from(child.g));
                let refund = self.refunds[usize::from(child.g)];
                child.slack = [first.slack + refund, second.slack + refund];
                child.pruner_state = transition.next();
                child.g += 1;
                prefetch(self.transitions, transition.next() as usize);
                if u32::from(child.g) == self.length {
                    let _ = self.ending.set(Ending::Found { path: child.path });
                    allowed = 0;
                }
            }
        }
        self.expanded.fetch_add(expanded, Relaxed);
        self.generated.fetch_add(generated, Relaxed);
    }

    /// Moves each candidate's tile in one view, and starts fetching the entry for the result. Two passes keep
    /// each chain of dependent loads short, so that the processor can overlap many.
    #[inline(always)]
    fn locate<const VIEW: usize>(
        &self,
        parents: &[Node<PATTERNS>; BATCH],
        candidates: &[Candidate],
        changes: &mut [Change<'a>],
    ) {
        for (&Candidate { transition, parent }, change) in candidates.iter().zip(&mut *changes) {
            let turn = |cell: u32| if VIEW == 0 { cell } else { u32::from(self.turned[cell as usize]) };
            // The tile goes the other way from the blank.
            let from = turn(transition.to());
            let to = turn(transition.from());
            let parent = &parents[parent as usize % BATCH];
            let owns = |pattern: usize| (parent.placements[VIEW][pattern].occupied >> from & 1) as usize;
            // Exactly one pattern owns the tile, so a sum finds it without a branch.
            let mut pattern = 0;
            for other in 1..PATTERNS {
                pattern += other * owns(other);
            }
            // This changes nothing, but spares the bounds checks.
            let pattern = pattern.min(PATTERNS - 1);
            let placement = parent.placements[VIEW][pattern].moved(from, to);
            let word = self.readers[VIEW][pattern].numbering.entry(placement.occupied);
            prefetch(std::slice::from_ref(word), 0);
            *change = Change {
                placement,
                word,
                detail: from as u8,
                pattern: pattern as u8,
                slack: parent.slack[VIEW],
            };
        }
        for change in &mut changes[..candidates.len()] {
            let reader = &self.readers[VIEW][usize::from(change.pattern).min(PATTERNS - 1)];
            let Placement { occupied, order } = change.placement;
            let configuration = configuration_in(*change.word, occupied, u32::from(change.detail));
            let index = configuration * reader.row_bits + rank(order);
            change.word = &reader.bits[index / 64];
            change.detail = index as u8;
            prefetch(reader.bits, index / 64);
        }
    }
}

/// Writes the numbers of the changes that keep f within the bound, and counts them. They are marked in a word
/// first, so that no read of a table waits to learn where an earlier number goes.
#[inline(always)]
fn list_within_bound(changes: &[Change], list: &mut [u8; CHILDREN]) -> usize {
    let mut count = 0;
    for (first, chunk) in (0..).step_by(64).zip(changes.chunks(64)) {
        let mut marks = 0u64;
        for (at, change) in chunk.iter().enumerate() {
            marks |= u64::from(change.falls() | (change.slack > 0)) << at;
        }
        for at in members(marks) {
            list[count % CHILDREN] = (first + at) as u8;
            count += 1;
        }
    }
    count
}
