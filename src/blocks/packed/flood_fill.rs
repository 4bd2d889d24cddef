//! Move generation for any layout, by a flood fill from each piece that can move.

use std::hint::select_unpredictable;

use super::code::{Bits, Field, Fields, UnionTable};
use super::moves::{MirrorPair, NO_MOVE, Node, StateSpace};
use crate::base::bits::members;
use crate::blocks::rules::{Arrangement, PlacementId, Rules};
use crate::blocks::{Metric, Puzzle};

#[derive(Clone)]
struct Placement<const BOARD: usize, const CODE: usize> {
    /// For each direction, the cells that a step newly covers. All bits are set where no step is possible.
    ahead: [Bits<BOARD>; 4],
    cells: Bits<BOARD>,
    pattern: MirrorPair<CODE>,
    mirror_image: PlacementId,
    /// The first bit of its field.
    anchor: Bits<CODE>,
    next: [PlacementId; 4],
    /// The directions that have a next placement, a bit each.
    directions: u32,
}

pub(super) struct FloodFillSpace<const BOARD: usize, const CODE: usize> {
    placements: Vec<Placement<BOARD, CODE>>,
    /// The field that begins at each bit of a code.
    fields: Vec<Field>,
    flag_mask: Bits<CODE>,
    counters: Vec<Field>,
    /// From a code's flags to the cells of their pieces.
    covered: UnionTable<1, BOARD>,
    /// From occupied cells to the flags of the placements that they block, in each direction.
    blocked: UnionTable<4, CODE>,
    goal: Bits<CODE>,
    goal_mask: Bits<CODE>,
    metric: Metric,
    max_children: usize,
}

/// Working memory for listing moves. A piece has at most 256 placements.
pub(super) struct Scratch {
    /// The placements that the flood fill has yet to continue from, each with a mask of directions.
    stack: [(PlacementId, u8); 256],
    /// The number of the flood that last reached each placement.
    flooded: Vec<u64>,
    floods: u64,
}

impl<const BOARD: usize, const CODE: usize> Placement<BOARD, CODE> {
    /// The rules' placements, in their order.
    fn all(rules: &Rules, fields: &Fields, mirror: Option<&[PlacementId]>) -> Vec<Self> {
        let field = |id: PlacementId| fields.by_placement[usize::from(id)];
        let pattern = |id: PlacementId| field(id).pattern_of(id);
        let bit = |cell: u8| Bits::at(rules.start.index_of(cell), 1);
        let cells: Vec<Bits<BOARD>> = rules
            .placements
            .iter()
            .map(|placement| placement.cells.iter().fold(Bits::EMPTY, |bits, cell| bits | bit(cell)))
            .collect();
        let mut placements = Vec::with_capacity(cells.len());
        for (placement, id) in rules.placements.iter().zip(0..) {
            let own = cells[usize::from(id)];
            let mirror_image = mirror.map_or(id, |images| images[usize::from(id)]);
            let newly_covered = |next: Option<PlacementId>| match next {
                Some(next) => cells[usize::from(next)].without(own),
                None => Bits([u64::MAX; BOARD]),
            };
            placements.push(Self {
                ahead: placement.next.map(newly_covered),
                cells: own,
                pattern: MirrorPair { own: pattern(id), mirror_image: pattern(mirror_image) },
                mirror_image,
                anchor: Bits::at(field(id).offset, 1),
                next: placement.next.map(|next| next.unwrap_or(id)),
                directions: (0..4)
                    .map(|direction| u32::from(placement.next[direction].is_some()) << direction)
                    .sum(),
            });
        }
        placements
    }

    /// The directions in which the `others` leave it room, a bit each.
    #[inline(always)]
    fn open_directions(&self, others: Bits<BOARD>) -> u32 {
        (0..4).fold(0, |open, direction| {
            open | u32::from((self.ahead[direction] & others).is_empty()) << direction
        }) & self.directions
    }
}

impl<const BOARD: usize, const CODE: usize> FloodFillSpace<BOARD, CODE> {
    /// The memory that it will take.
    pub fn bytes(rules: &Rules, fields: &Fields) -> usize {
        rules.placements.len() * size_of::<Placement<BOARD, CODE>>()
            + UnionTable::<1, BOARD>::bytes(fields.flags.len())
            + UnionTable::<4, CODE>::bytes(rules.start.size.cells())
    }

    /// A position and its mirror image share a code, where the rules treat them alike.
    pub fn new(puzzle: &Puzzle, fields: &Fields) -> Self {
        Self::with_mirror(puzzle, fields, puzzle.rules.mirror().as_deref())
    }

    pub fn unmirrored(puzzle: &Puzzle, fields: &Fields) -> Self {
        Self::with_mirror(puzzle, fields, None)
    }

    fn with_mirror(puzzle: &Puzzle, fields: &Fields, mirror: Option<&[PlacementId]>) -> Self {
        let rules = &puzzle.rules;
        let field = |id: PlacementId| fields.by_placement[usize::from(id)];
        let pattern = |id: PlacementId| field(id).pattern_of(id);
        let placements = Placement::<BOARD, CODE>::all(rules, fields, mirror);
        let flagged = |bit: usize| &placements[usize::from(fields.flags[bit])];
        let blocked_by = |cell: usize| {
            [0, 1, 2, 3].map(|direction| {
                let blocked = (0..fields.flags.len())
                    .map(flagged)
                    .filter(|placement| !(placement.ahead[direction] & Bits::at(cell, 1)).is_empty());
                blocked.fold(Bits::EMPTY, |all, placement| all | placement.anchor)
            })
        };
        let mut by_offset = vec![Field::default(); 64 * CODE];
        for &field in &fields.by_placement {
            by_offset[field.offset] = field;
        }
        let mask = |id: PlacementId| Bits::at(field(id).offset, field(id).mask);
        let union = |ids: &[PlacementId], bits: &dyn Fn(PlacementId) -> Bits<CODE>| {
            ids.iter().fold(Bits::EMPTY, |all, &id| all | bits(id))
        };
        let cells = rules.start.size.cells();
        let area = |&id: &PlacementId| rules.placements[usize::from(id)].cells.iter().count();
        let covered_cells: usize = puzzle.start.iter().map(area).sum();
        let goal_placements = rules.goal_placements.as_deref().unwrap_or_default();
        Self {
            covered: UnionTable::new(fields.flags.len(), |bit| [flagged(bit).cells]),
            blocked: UnionTable::new(cells, blocked_by),
            placements,
            fields: by_offset,
            flag_mask: union(&fields.flags, &mask),
            counters: fields.counters.clone(),
            goal: union(goal_placements, &pattern),
            goal_mask: union(goal_placements, &mask),
            metric: puzzle.metric,
            // A piece's first cell can only go to an empty cell, or to one of its own.
            max_children: puzzle.start.len() * (cells - covered_cells) + covered_cells,
        }
    }

    /// A node's canonical code, and the placement that its last move took, mirrored if the code is.
    #[inline(always)]
    pub fn canonical_node(&self, Node { position, last }: Node<CODE>) -> (Bits<CODE>, PlacementId) {
        let code = position.canonical();
        let mirror_image =
            self.placements.get(usize::from(last)).map_or(NO_MOVE, |placement| placement.mirror_image);
        (code, select_unpredictable((code ^ position.own).is_empty(), last, mirror_image))
    }

    /// From a code's flags to their mirror images.
    pub fn flag_images(&self) -> UnionTable<1, CODE> {
        let count = self.flag_mask.0.iter().map(|word| word.count_ones() as usize).sum();
        let placement_of = |bit: usize| self.fields[bit].placement_in(self.flag_mask);
        UnionTable::new(count, |bit| [self.placements[usize::from(placement_of(bit))].pattern.mirror_image])
    }

    /// A code with its mirror image's.
    #[inline(always)]
    pub fn with_mirror_image(&self, code: Bits<CODE>, flag_images: &UnionTable<1, CODE>) -> MirrorPair<CODE> {
        let [mut mirror_image] = flag_images.of(code);
        for field in &self.counters {
            mirror_image =
                mirror_image | self.placements[usize::from(field.placement_in(code))].pattern.mirror_image;
        }
        MirrorPair { own: code, mirror_image }
    }

    /// The occupied cells, and the anchors of the pieces that can move. Most pieces cannot, and they are ruled out
    /// without a branch.
    #[inline(always)]
    fn occupied_and_movable(&self, code: Bits<CODE>) -> (Bits<BOARD>, Bits<CODE>) {
        let lone = self.counters.iter().map(|field| &self.placements[usize::from(field.placement_in(code))]);
        let [mut occupied] = self.covered.of(code);
        for placement in lone.clone() {
            occupied = occupied | placement.cells;
        }
        let [left, up, right, down] = self.blocked.of(occupied);
        let mut movable = (code & self.flag_mask).without(left & up & right & down);
        for placement in lone {
            movable = select_unpredictable(
                placement.open_directions(occupied) != 0,
                movable | placement.anchor,
                movable,
            );
        }
        (occupied, movable)
    }

    /// As `expand`, but leaves alone the piece on the placement `skipped`. Each piece that can move is lifted off the
    /// board, and floods the placements that it can reach in one move:
    ///
    /// ```text
    ///   A 1 2      By `Steps`, A reaches 1. By `Slides`, also 2.
    ///   B B 3      By `Moves` it may turn, and reaches 3 too.
    /// ```
    #[inline(always)]
    fn expand_without(
        &self,
        position: MirrorPair<CODE>,
        skipped: PlacementId,
        scratch: &mut Scratch,
        mut visit: impl FnMut(MirrorPair<CODE>, PlacementId, PlacementId),
    ) {
        let Scratch { stack, flooded, floods } = scratch;
        let (occupied, movable) = self.occupied_and_movable(position.own);
        let skipped_anchor =
            self.placements.get(usize::from(skipped)).map_or(Bits::EMPTY, |placement| placement.anchor);
        let movable = movable.without(skipped_anchor);
        for word in 0..CODE {
            for bit in members(movable.0[word]) {
                let from = self.fields[64 * word + bit as usize].placement_in(position.own);
                let origin = &self.placements[usize::from(from)];
                let others = occupied ^ origin.cells;
                let lifted = position.toggled(origin.pattern);
                *floods += 1;
                flooded[usize::from(from)] = *floods;
                let mut at = origin;
                let mut open = origin.open_directions(occupied);
                let mut waiting = 0;
                loop {
                    let direction = open.trailing_zeros() as usize % 4;
                    open &= open - 1;
                    let to = at.next[direction];
                    let is_new = std::mem::replace(&mut flooded[usize::from(to)], *floods) != *floods;
                    if is_new {
                        let reached = &self.placements[usize::from(to)];
                        visit(lifted.toggled(reached.pattern), from, to);
                        let next_directions =
                            reached.open_directions(others) & self.metric.directions_after(direction);
                        stack[waiting % 256] = (to, next_directions as u8);
                        waiting += usize::from(next_directions != 0);
                    }
                    if open == 0 {
                        let Some(last) = waiting.checked_sub(1) else { break };
                        let (id, directions) = stack[last % 256];
                        at = &self.placements[usize::from(id)];
                        open = u32::from(directions);
                        waiting = last;
                    }
                }
            }
        }
    }
}

/// A node's `last` is the placement that its last move took.
impl<const BOARD: usize, const CODE: usize> StateSpace<CODE> for FloodFillSpace<BOARD, CODE> {
    type Scratch = Scratch;

    fn scratch(&self) -> Scratch {
        Scratch { stack: [(0, 0); 256], flooded: vec![0; self.placements.len()], floods: 0 }
    }

    fn max_children(&self) -> usize {
        self.max_children
    }

    fn encode(&self, arrangement: &[PlacementId]) -> MirrorPair<CODE> {
        arrangement
            .iter()
            .fold(MirrorPair::EMPTY, |pair, &id| pair.toggled(self.placements[usize::from(id)].pattern))
    }

    fn decode(&self, code: Bits<CODE>) -> Arrangement {
        let flags = (code & self.flag_mask).0.into_iter().enumerate();
        let flags = flags
            .flat_map(|(word, flags)| members(flags).map(move |bit| self.fields[64 * word + bit as usize]));
        flags.chain(self.counters.iter().copied()).map(|field| field.placement_in(code)).collect()
    }

    #[inline(always)]
    fn is_goal(&self, code: Bits<CODE>) -> bool {
        code & self.goal_mask == self.goal
    }

    fn expand(
        &self,
        position: MirrorPair<CODE>,
        scratch: &mut Scratch,
        visit: impl FnMut(MirrorPair<CODE>, PlacementId, PlacementId),
    ) {
        self.expand_without(position, NO_MOVE, scratch, visit);
    }

    /// Under `Metric::Moves` the piece that moved last is skipped, since moving it again only gives positions that
    /// are one move from the parent.
    #[inline(always)]
    fn push_children(&self, batch: &[Node<CODE>], scratch: &mut Scratch, children: &mut Vec<Node<CODE>>) {
        for node in batch {
            let skipped = if self.metric == Metric::Moves { node.last } else { NO_MOVE };
            self.expand_without(node.position, skipped, scratch, |position, _, last| {
                children.push(Node { position, last })
            });
        }
    }
}
