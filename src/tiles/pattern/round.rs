//! One round of IDA* over a pattern database.
//!
//! Nodes come off a depth-first stack a batch at a time. Every child's entry is prefetched before any is
//! read, and children are kept or dropped without a branch, so the search waits on neither memory nor
//! mispredictions. A thread that finds a core spare gives half its stack to a new thread.

use std::hint::select_unpredictable;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread::{self, Scope};

use super::database::{Database, Pattern, SnakeBoard};
use super::layout::configuration_in;
use super::order::rank;
use super::pruner::{Pruner, Transition};
use super::scout::Effort;
use super::table::{Placement, Reader, VALUE_SHIFT};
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

#[derive(Clone, Copy)]
pub(super) struct Node<const VIEWS: usize, const PATTERNS: usize> {
    placements: [[Placement; PATTERNS]; VIEWS],
    pub path: u64,
    pub pruner_state: u32,
    pub g: u16,
    /// For each view, how many more moves may go uphill before f passes the bound.
    slack: [u8; VIEWS],
}

impl<const VIEWS: usize, const PATTERNS: usize> Node<VIEWS, PATTERNS> {
    /// The view that is likeliest to rule out a child. With two, keeping to one order is faster.
    #[inline(always)]
    fn tightest_view(&self) -> usize {
        if VIEWS == 2 {
            return 0;
        }
        (1..VIEWS).fold(0, |best, view| select_unpredictable(self.slack[view] < self.slack[best], view, best))
    }
}

/// What a move does in one view.
#[derive(Clone, Copy)]
struct Change<'a> {
    placement: Placement,
    /// The word that is being fetched: first the layout's entry, then the table's.
    word: &'a u64,
    /// The blank's cell at first, then the entry's bit in its word.
    detail: u8,
    view: u8,
    pattern: u8,
    slack: u8,
}

impl Change<'_> {
    /// Fills the places of an array that are not in use.
    const UNUSED: Self = Self {
        placement: Placement { occupied: 0, order: 0 },
        word: &0,
        detail: 0,
        view: 0,
        pattern: 0,
        slack: 0,
    };

    /// Whether the move lowers its pattern's value, which still stands in the placement.
    #[inline(always)]
    fn falls(&self) -> bool {
        self.placement.falls_to(self.word.wrapping_shr(self.detail.into()))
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
    /// The parent's place in the batch, plus `BATCH` times the view that is asked first. One store writes both.
    origin: u32,
}

impl Candidate {
    #[inline(always)]
    fn parent(self) -> usize {
        self.origin as usize % BATCH
    }

    #[inline(always)]
    fn first_view(self) -> usize {
        self.origin as usize / BATCH
    }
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
pub(super) struct Round<'a, const VIEWS: usize, const PATTERNS: usize> {
    readers: [[Reader<'a>; PATTERNS]; VIEWS],
    turned: [[[u8; 32]; PATTERNS]; VIEWS],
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

fn each_pattern<'a, T, const VIEWS: usize, const PATTERNS: usize>(
    database: &'a Database,
    make: impl Fn(&'a Pattern) -> T,
) -> [[T; PATTERNS]; VIEWS] {
    std::array::from_fn(|view| std::array::from_fn(|pattern| make(&database.views[view][pattern])))
}

/// A position that rounds start from.
pub(super) struct Root<'a, const VIEWS: usize, const PATTERNS: usize> {
    database: &'a Database,
    node: Node<VIEWS, PATTERNS>,
    /// Each view's sum.
    h: [u32; VIEWS],
    /// A cell that no solution's first move enters.
    pub barred: Option<u32>,
}

impl<'a, const VIEWS: usize, const PATTERNS: usize> Root<'a, VIEWS, PATTERNS> {
    pub fn new(database: &'a Database, board: &SnakeBoard) -> Self {
        let placements = each_pattern(database, |pattern| pattern.valued(board, database.cells));
        let h = placements.map(|view| view.map(Placement::value).iter().sum());
        let node = Node { placements, path: 0, pruner_state: board.blank, g: 0, slack: [0; VIEWS] };
        Self { database, node, h, barred: None }
    }

    pub fn estimate(&self) -> u32 {
        self.h.into_iter().fold(0, u32::max)
    }

    /// A round that looks for a solution of `length` moves, and its first node. It counts on from `stats`.
    pub fn round(
        &self,
        pruner: &'a Pruner,
        length: u32,
        effort: &'a Effort,
        stats: &Stats,
        meter: &'a Meter,
    ) -> (Round<'a, VIEWS, PATTERNS>, Node<VIEWS, PATTERNS>) {
        let slack = self.h.map(|h| ((length - h) / 2 - effort.withheld) as u8);
        let round = Round {
            readers: each_pattern(self.database, |pattern| pattern.table.reader()),
            turned: each_pattern(self.database, |pattern| pattern.turned),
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

impl<'a, const VIEWS: usize, const PATTERNS: usize> Round<'a, VIEWS, PATTERNS> {
    /// How it ended. `stats` gets its counts.
    pub fn end(self, stats: &mut Stats) -> Ending {
        stats.expanded = self.expanded.into_inner();
        stats.generated = self.generated.into_inner();
        self.ending.into_inner().unwrap_or(Ending::Exhausted)
    }

    /// Puts a node's children within the bound in `children`. It is not counted, since it was when first met.
    pub fn expand_again(&self, node: Node<VIEWS, PATTERNS>, children: &mut Vec<Node<VIEWS, PATTERNS>>) {
        let before = [&self.expanded, &self.generated].map(|count| (count, count.load(Relaxed)));
        children.clear();
        children.push(node);
        self.expand(children, 1);
        before.into_iter().for_each(|(count, value)| count.store(value, Relaxed));
    }

    /// Searches below the nodes of `stack` on this thread, until they run out, the round ends, or it has
    /// expanded `most` in all.
    pub fn work_alone(&self, stack: &mut Vec<Node<VIEWS, PATTERNS>>, most: u64) {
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
        mut stack: Vec<Node<VIEWS, PATTERNS>>,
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

    fn expand(&self, stack: &mut Vec<Node<VIEWS, PATTERNS>>, allowed: u64) {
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
    fn expand_slice(&self, stack: &mut Vec<Node<VIEWS, PATTERNS>>, mut allowed: u64) {
        let mut parents = [stack[0]; BATCH];
        let mut candidates = [Candidate::default(); CHILDREN];
        let mut changes = [[Change::UNUSED; CHILDREN]; VIEWS];
        let mut survivors = [0u8; CHILDREN];
        let mut expanded = 0;
        let mut generated = 0;
        while expanded < allowed && !stack.is_empty() {
            let taken = stack.len().min(BATCH).min((allowed - expanded) as usize);
            parents[..taken].copy_from_slice(&stack[stack.len() - taken..]);
            stack.truncate(stack.len() - taken);

            // Every slot is written, but only a real move is counted, so the next overwrites the others.
            let mut count = 0;
            for (node, place) in parents[..taken].iter().zip(0..) {
                let origin = place + (BATCH * node.tightest_view()) as u32;
                for transition in self.transitions[node.pruner_state as usize] {
                    candidates[count % CHILDREN] = Candidate { transition, origin };
                    count += usize::from(transition.exists());
                }
            }
            expanded += taken as u64;
            generated += count as u64;

            // The first view rules out about half, and each later one is asked only about those that are left.
            self.locate(0, &parents, &candidates[..count], &mut changes[0]);
            count = list_within_bound(&changes[0][..count], &mut survivors);
            for stage in 1..VIEWS {
                // The survivors close ranks, so that this stage reads them in a row.
                for (place, &at) in survivors[..count].iter().enumerate() {
                    candidates[place] = candidates[usize::from(at)];
                    for earlier in &mut changes[..stage] {
                        earlier[place] = earlier[usize::from(at)];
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
                // This is read first, since a read beside a slack that was just written would stall.
                let g = child.g;
                let refund = self.refunds[usize::from(g)];
                child.path |= u64::from(transition.slot()).unbounded_shl(2 * u32::from(g));
                child.pruner_state = transition.next();
                child.g = g + 1;
                for (stage, changes) in changes.iter().enumerate() {
                    let change = changes[at].settled();
                    let view = Self::view_of(stage, &change);
                    child.placements[view][usize::from(change.pattern)] = change.placement;
                    child.slack[view] = change.slack + refund;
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

    /// The view of a change that was asked for at this stage.
    #[inline(always)]
    fn view_of(stage: usize, change: &Change) -> usize {
        if VIEWS == 2 { stage } else { known_below::<VIEWS>(change.view.into()) }
    }

    /// Moves each candidate's tile in the view of this stage, and starts fetching the entry for the result. Two passes keep
    /// each chain of dependent loads short, so that the processor can overlap many.
    #[inline(always)]
    fn locate(
        &self,
        stage: usize,
        parents: &[Node<VIEWS, PATTERNS>; BATCH],
        candidates: &[Candidate],
        changes: &mut [Change<'a>; CHILDREN],
    ) {
        let turned = |view: usize, pattern: usize, cell: u32| match (VIEWS, view) {
            (2, 0) => cell,
            (2, _) => self.turned[1][0][cell as usize].into(),
            _ => self.turned[view][pattern][cell as usize].into(),
        };
        for (candidate, change) in candidates.iter().zip(&mut *changes) {
            let transition = candidate.transition;
            let view = if VIEWS == 2 { stage } else { (candidate.first_view() + stage) % VIEWS };
            let parent = &parents[candidate.parent()];
            let placements = &parent.placements[view];
            let owns = |pattern: usize| {
                (placements[pattern].occupied >> turned(view, pattern, transition.to()) & 1) as usize
            };
            // Exactly one pattern owns the tile, so a sum finds it without a branch.
            let mut pattern = 0;
            for other in 1..PATTERNS {
                pattern += other * owns(other);
            }
            let pattern = known_below::<PATTERNS>(pattern);
            // The tile goes the other way from the blank.
            let from = turned(view, pattern, transition.to());
            let placement = placements[pattern].moved(from, turned(view, pattern, transition.from()));
            let word = self.readers[view][pattern].numbering.entry(placement.occupied);
            prefetch(std::slice::from_ref(word), 0);
            *change = Change {
                placement,
                word,
                detail: from as u8,
                view: view as u8,
                pattern: pattern as u8,
                slack: parent.slack[view],
            };
        }
        for change in &mut changes[..candidates.len()] {
            let reader =
                &self.readers[Self::view_of(stage, change)][known_below::<PATTERNS>(change.pattern.into())];
            let Placement { occupied, order } = change.placement;
            let configuration = configuration_in(*change.word, occupied, u32::from(change.detail));
            let index = configuration * reader.row_bits + rank(order);
            change.word = &reader.bits[index / 64];
            change.detail = index as u8;
            prefetch(reader.bits, index / 64);
        }
    }
}

/// This changes nothing, but spares a bounds check. A mask is used where it can be, since it never becomes a branch.
#[inline(always)]
fn known_below<const COUNT: usize>(number: usize) -> usize {
    if COUNT.is_power_of_two() { number % COUNT } else { number.min(COUNT - 1) }
}

/// Lists the places of the changes that keep f within the bound, and counts them. They are marked in a word
/// first, so that no read of a table waits to learn where an earlier place goes.
#[inline(always)]
fn list_within_bound(changes: &[Change], list: &mut [u8; CHILDREN]) -> usize {
    let mut count = 0;
    for (first, chunk) in (0..).step_by(64).zip(changes.chunks(64)) {
        let mut marks = 0u64;
        for (place, change) in chunk.iter().enumerate() {
            marks |= u64::from(change.falls() | (change.slack > 0)) << place;
        }
        for place in members(marks) {
            list[count % CHILDREN] = (first + place) as u8;
            count += 1;
        }
    }
    count
}
