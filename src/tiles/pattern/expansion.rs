//! Expands a batch of nodes at once. Children are kept or dropped without a branch, so nothing is mispredicted.
//!
//! Each move is first looked up in its parent's tightest partition, which prunes nearly half. The other moves become
//! children, and are looked up in the other partitions. The few that those prune stay in the list, beyond the bound,
//! and are passed over in their turn.

use super::batch::{LANES, Lookups, MAX_LOOKUPS, STEPS, Sources, lanes};
use super::node::{Node, Slack, slot_of};
use super::placing::MAX_PARTITIONS;
use super::pruner::{MAX_MOVES, State, Transition};
use super::root::Root;
use super::tile_moves::TileMoves;
use crate::base::cpu::prefetch;

/// Enough nodes that the first one's entries have come from memory by the time they are read.
pub(super) const BATCH: usize = 64;
pub(super) const MAX_CHILDREN: usize = MAX_MOVES * BATCH;
const _: () = assert!(MAX_CHILDREN < MAX_LOOKUPS);

/// For each partition and each byte of [`Node::owners`], the tile's slots, a byte each: in that partition, and then
/// in the others.
static SLOTS_IN_TURN: [[u32; 64]; 4] = {
    let mut slots = [[0; 64]; 4];
    let mut at = 0;
    while at < MAX_PARTITIONS * 64 * MAX_PARTITIONS {
        let (first, owners, turn) = (at / MAX_PARTITIONS / 64, at / MAX_PARTITIONS % 64, at % MAX_PARTITIONS);
        let partition = if turn == 0 { first } else { turn - (turn <= first) as usize };
        slots[first][owners] |= (slot_of(owners as u8, partition) as u32) << (8 * turn);
        at += 1;
    }
    slots
};

/// What came of one batch.
pub(super) struct Counts {
    pub expanded: usize,
    pub generated: usize,
    pub children: usize,
    /// The greatest depth of a parent.
    pub deepest: u32,
}

/// Where a move comes from: its parent's index, and that parent's [tightest](Slack::tightest) partition.
///
/// ```text
///   | least field of the slack: 16 bits | partition: 8 | parent: 8 |
/// ```
#[derive(Clone, Copy, Default)]
struct Origin(u32);

impl Origin {
    #[inline(always)]
    fn new(parent: usize, slack: Slack) -> Self {
        let (least, partition) = slack.tightest();
        Self(least << 16 | partition << 8 | parent as u32)
    }

    #[inline(always)]
    fn parent(self) -> usize {
        self.0 as usize % BATCH
    }

    #[inline(always)]
    fn tightest(self) -> usize {
        (self.0 >> 8 & 3) as usize
    }

    #[inline(always)]
    fn is_within_bound(self) -> bool {
        self.0 >> 16 > 0
    }

    #[inline(always)]
    fn has_slack(self) -> bool {
        self.0 >> 16 > 1
    }
}

/// The four places of a list of moves that begin `at`.
#[inline(always)]
fn four_from<T>(list: &mut [T; MAX_LOOKUPS + 4], at: u8) -> &mut [T; 4] {
    list.split_at_mut(at.into()).1.first_chunk_mut().expect("the list has room after its last place")
}

/// The working memory of an expansion. Its lists of moves are in columns, which a byte indexes without a check.
pub(super) struct Expansion<'a> {
    sources: Sources<'a>,
    tile_moves: &'a TileMoves,
    states: &'a [State],
    partitions: usize,
    /// Each parent's slack, and the origin of its moves.
    slacks: [Slack; BATCH],
    parents: [Origin; BATCH],
    /// The moves, as `Transition`s, with room for a whole `State` after the last.
    transitions: [u32; MAX_LOOKUPS + 4],
    origins: [Origin; MAX_LOOKUPS + 4],
    /// Each move's entry of `SLOTS_IN_TURN`.
    slots: [[u8; 4]; MAX_LOOKUPS],
    /// The moves that their tightest partition lets pass.
    survivors: [u8; MAX_LOOKUPS],
    /// The look-ups of the moves in their tightest partition, and then those of the survivors in each other one.
    lookups: [Lookups<'a>; MAX_PARTITIONS],
}

impl<'a> Expansion<'a> {
    /// `node` is any node of the root's tree.
    pub fn new(root: &'a Root, node: &Node) -> Box<Self> {
        let tables = root.search_tables();
        let transition = tables.pruner.moves(node.pruner_state).next().expect("the blank can move");
        let slot = slot_of(node.owners[transition.to() as usize], 0);
        Box::new(Self {
            sources: Sources::new(&root.database, &tables.directory),
            tile_moves: &tables.tile_moves,
            states: tables.pruner.states(),
            partitions: root.database.partitions.len(),
            slacks: [Slack::default(); BATCH],
            parents: [Origin::default(); BATCH],
            transitions: [0; MAX_LOOKUPS + 4],
            origins: [Origin::default(); MAX_LOOKUPS + 4],
            slots: [[0; 4]; MAX_LOOKUPS],
            survivors: [0; MAX_LOOKUPS],
            lookups: std::array::from_fn(|_| {
                Lookups::new(node.placements[slot], tables.tile_moves.get(transition, slot))
            }),
        })
    }

    /// Puts the children of the first `count` parents at the front of `children`. No parent may be the root.
    #[inline(always)]
    pub fn expand(
        &mut self,
        (parents, count): (&[Node; MAX_CHILDREN], usize),
        children: &mut [Node; MAX_CHILDREN],
    ) -> Counts {
        let mut counts = self.list_moves(&parents[..count.min(BATCH)]);
        counts.children = self.list_survivors(parents, counts.generated.min(MAX_CHILDREN));
        let children = &mut children[..counts.children.min(MAX_CHILDREN)];
        match self.partitions {
            2 => self.make_children::<2>(parents, children),
            _ => self.make_children::<MAX_PARTITIONS>(parents, children),
        }
        counts
    }

    #[inline(always)]
    fn list_moves(&mut self, parents: &[Node]) -> Counts {
        let mut deepest = 0;
        for (index, parent) in parents.iter().enumerate() {
            self.slacks[index] = parent.slack;
            deepest = parent.g.max(deepest);
        }
        let mut expanded = 0;
        for index in 0..BATCH {
            self.parents[index] = Origin::new(index, self.slacks[index]);
            expanded +=
                u32::from(self.parents[index].is_within_bound() & ((index as u32) < parents.len() as u32));
        }
        let mut count = 0u8;
        for (index, parent) in parents.iter().enumerate() {
            let origin = self.parents[index];
            // Every place is written, but the count advances only past real moves. That filters without a branch.
            let state = &self.states[parent.pruner_state as usize];
            *four_from(&mut self.transitions, count) = *state;
            *four_from(&mut self.origins, count) = [origin; 4];
            count += state[MAX_MOVES] as u8 * u8::from(origin.is_within_bound());
        }
        Counts { expanded: expanded as usize, generated: count.into(), children: 0, deepest }
    }

    /// Looks each move up in its tightest partition, and returns how many pass.
    #[inline(always)]
    fn list_survivors(&mut self, parents: &[Node; MAX_CHILDREN], moves: usize) -> usize {
        let tile_moves = self.tile_moves;
        let first = &mut self.lookups[0];
        let groups = moves.div_ceil(LANES);
        for beat in 0..groups + STEPS {
            for at in beat * LANES..moves.min((beat + 1) * LANES) {
                let (origin, transition) = (self.origins[at], Transition(self.transitions[at]));
                let parent = &parents[origin.parent()];
                let slots = SLOTS_IN_TURN[origin.tightest()]
                    [usize::from(parent.owners[transition.to() as usize]) % 64];
                self.slots[at] = slots.to_le_bytes();
                let slot = usize::from(slots as u8);
                first.ask(at, parent.placements[slot], tile_moves.get(transition, slot));
            }
            first.advance(beat, groups, &self.sources);
        }
        let mut count = 0u8;
        for group in 0..groups {
            first.finish(group);
            let mut passes = [0; LANES];
            for at in lanes(group) {
                passes[at % LANES] = u32::from(
                    (self.origins[at].has_slack() | (first.slack_taken(at) == 0))
                        & ((at as u32) < moves as u32),
                );
            }
            for at in lanes(group) {
                self.survivors[usize::from(count)] = at as u8;
                count += passes[at % LANES] as u8;
            }
        }
        count.into()
    }

    #[inline(always)]
    fn make_children<const PARTITIONS: usize>(
        &mut self,
        parents: &[Node; MAX_CHILDREN],
        children: &mut [Node],
    ) {
        let (tile_moves, states) = (self.tile_moves, self.states);
        let [first, others @ ..] = &mut self.lookups;
        let others = &mut others[..PARTITIONS - 1];
        let groups = children.len().div_ceil(LANES);
        for beat in 0..groups + STEPS {
            for number in beat * LANES..children.len().min((beat + 1) * LANES) {
                let at = usize::from(self.survivors[number]);
                let (parent, transition) =
                    (&parents[self.origins[at].parent()], Transition(self.transitions[at]));
                for turn in 1..PARTITIONS {
                    let slot = usize::from(self.slots[at][turn]);
                    others[turn - 1].ask(number, parent.placements[slot], tile_moves.get(transition, slot));
                }
                let child = &mut children[number];
                *child = *parent;
                child.follow(parent, transition);
                first.place(at, child);
                child.slack = parent.slack.less(first.slack_taken(at));
                prefetch(states, transition.next() as usize);
            }
            for lookups in &mut *others {
                lookups.advance(beat, groups, &self.sources);
            }
        }
        for group in 0..groups {
            for lookups in &mut *others {
                lookups.finish(group);
            }
        }
        for (number, child) in children.iter_mut().enumerate() {
            for lookups in &*others {
                lookups.place(number, child);
                child.slack = child.slack.less(lookups.slack_taken(number));
            }
        }
    }
}
