//! The moves of any layout, found for each position by flooding.

use std::hint::select_unpredictable;

use super::code::{Bits, Field, Fields};
use super::moves::{Arrival, Moves, NO_MOVE, Pair};
use super::unions::Unions;
use crate::base::bits::members;
use crate::blocks::rules::{Arrangement, Rules, SpotId};
use crate::blocks::{Metric, Puzzle};

#[derive(Clone)]
struct Spot<const BOARD: usize, const CODE: usize> {
    /// The cells that it newly covers by going one cell in each direction. All of them, where it cannot.
    ahead: [Bits<BOARD>; 4],
    cells: Bits<BOARD>,
    pattern: Pair<CODE>,
    image: SpotId,
    /// The first bit of its field.
    anchor: Bits<CODE>,
    next: [SpotId; 4],
    /// The directions that have a next spot, a bit each.
    ways: u32,
}

pub(super) struct Space<const BOARD: usize, const CODE: usize> {
    spots: Vec<Spot<BOARD, CODE>>,
    /// The field that begins at each bit of a code.
    fields: Vec<Field>,
    flag_mask: Bits<CODE>,
    counters: Vec<Field>,
    /// From a code's flags to the cells of their pieces.
    covered: Unions<1, BOARD>,
    /// From occupied cells to the flags of the spots that they block, in each direction.
    blocked: Unions<4, CODE>,
    goal: Bits<CODE>,
    goal_mask: Bits<CODE>,
    metric: Metric,
    most_children: usize,
}

/// Working memory for listing moves. A piece has at most 256 spots.
pub(super) struct Scratch {
    /// The spots that a flood has still to go on from, each with the directions to take.
    trail: [(SpotId, u8); 256],
    /// The number of the flood that last reached each spot.
    flooded: Vec<u64>,
    floods: u64,
}

impl<const BOARD: usize, const CODE: usize> Spot<BOARD, CODE> {
    /// The rules' spots, in their order.
    fn all(rules: &Rules, fields: &Fields, mirror: Option<&[SpotId]>) -> Vec<Self> {
        let field = |id: SpotId| fields.by_spot[usize::from(id)];
        let pattern = |id: SpotId| field(id).pattern_of(id);
        let bit = |cell: u8| Bits::at(rules.start.index_of(cell), 1);
        let cells: Vec<Bits<BOARD>> = rules
            .spots
            .iter()
            .map(|spot| spot.cells.iter().fold(Bits::EMPTY, |bits, cell| bits | bit(cell)))
            .collect();
        let mut spots = Vec::with_capacity(cells.len());
        for (spot, id) in rules.spots.iter().zip(0..) {
            let own = cells[usize::from(id)];
            let image = mirror.map_or(id, |images| images[usize::from(id)]);
            let newly_covered = |next: Option<SpotId>| match next {
                Some(next) => cells[usize::from(next)].without(own),
                None => Bits([u64::MAX; BOARD]),
            };
            spots.push(Self {
                ahead: spot.next.map(newly_covered),
                cells: own,
                pattern: Pair { own: pattern(id), image: pattern(image) },
                image,
                anchor: Bits::at(field(id).offset, 1),
                next: spot.next.map(|next| next.unwrap_or(id)),
                ways: (0..4).map(|way| u32::from(spot.next[way].is_some()) << way).sum(),
            });
        }
        spots
    }

    /// The directions in which the `others` leave it room, a bit each.
    #[inline(always)]
    fn open_ways(&self, others: Bits<BOARD>) -> u32 {
        (0..4).fold(0, |open, way| open | u32::from((self.ahead[way] & others).is_empty()) << way) & self.ways
    }
}

impl<const BOARD: usize, const CODE: usize> Space<BOARD, CODE> {
    /// The memory that it will take.
    pub fn bytes(rules: &Rules, fields: &Fields) -> usize {
        rules.spots.len() * size_of::<Spot<BOARD, CODE>>()
            + Unions::<1, BOARD>::bytes(fields.flags.len())
            + Unions::<4, CODE>::bytes(rules.start.size.cells())
    }

    /// A position and its mirror image share a code, where the rules treat them alike.
    pub fn new(puzzle: &Puzzle, fields: &Fields) -> Self {
        Self::with_mirror(puzzle, fields, puzzle.rules.mirror().as_deref())
    }

    pub fn unmirrored(puzzle: &Puzzle, fields: &Fields) -> Self {
        Self::with_mirror(puzzle, fields, None)
    }

    fn with_mirror(puzzle: &Puzzle, fields: &Fields, mirror: Option<&[SpotId]>) -> Self {
        let rules = &puzzle.rules;
        let field = |id: SpotId| fields.by_spot[usize::from(id)];
        let pattern = |id: SpotId| field(id).pattern_of(id);
        let spots = Spot::<BOARD, CODE>::all(rules, fields, mirror);
        let flagged = |bit: usize| &spots[usize::from(fields.flags[bit])];
        let blocked_by = |cell: usize| {
            [0, 1, 2, 3].map(|way| {
                let blocked = (0..fields.flags.len())
                    .map(flagged)
                    .filter(|spot| !(spot.ahead[way] & Bits::at(cell, 1)).is_empty());
                blocked.fold(Bits::EMPTY, |all, spot| all | spot.anchor)
            })
        };
        let mut by_offset = vec![Field::default(); 64 * CODE];
        for &field in &fields.by_spot {
            by_offset[field.offset] = field;
        }
        let mask = |id: SpotId| Bits::at(field(id).offset, field(id).mask);
        let union = |ids: &[SpotId], bits: &dyn Fn(SpotId) -> Bits<CODE>| {
            ids.iter().fold(Bits::EMPTY, |all, &id| all | bits(id))
        };
        let cells = rules.start.size.cells();
        let area = |&id: &SpotId| rules.spots[usize::from(id)].cells.iter().count();
        let covered_cells: usize = puzzle.start.iter().map(area).sum();
        let wanted = rules.wanted.as_deref().unwrap_or_default();
        Self {
            covered: Unions::new(fields.flags.len(), |bit| [flagged(bit).cells]),
            blocked: Unions::new(cells, blocked_by),
            spots,
            fields: by_offset,
            flag_mask: union(&fields.flags, &mask),
            counters: fields.counters.clone(),
            goal: union(wanted, &pattern),
            goal_mask: union(wanted, &mask),
            metric: puzzle.metric,
            // A piece's first cell can only go to an empty cell, or to one of its own.
            most_children: puzzle.start.len() * (cells - covered_cells) + covered_cells,
        }
    }

    /// The canonical code of an arrival, with the spot that was taken as it lies in that code.
    #[inline(always)]
    pub fn upright(&self, Arrival { position, last }: Arrival<CODE>) -> (Bits<CODE>, SpotId) {
        let code = position.canonical();
        let image = self.spots.get(usize::from(last)).map_or(NO_MOVE, |spot| spot.image);
        (code, select_unpredictable((code ^ position.own).is_empty(), last, image))
    }

    /// From a code's flags to their mirror images.
    pub fn flag_images(&self) -> Unions<1, CODE> {
        let count = self.flag_mask.0.iter().map(|word| word.count_ones() as usize).sum();
        let spot_of = |bit: usize| self.fields[bit].spot_in(self.flag_mask);
        Unions::new(count, |bit| [self.spots[usize::from(spot_of(bit))].pattern.image])
    }

    /// A code with its mirror image's.
    #[inline(always)]
    pub fn paired(&self, code: Bits<CODE>, flag_images: &Unions<1, CODE>) -> Pair<CODE> {
        let [mut image] = flag_images.of(code);
        for field in &self.counters {
            image = image | self.spots[usize::from(field.spot_in(code))].pattern.image;
        }
        Pair { own: code, image }
    }

    /// The occupied cells, and the anchors of the pieces that can move. Most cannot, and none costs a branch.
    #[inline(always)]
    fn survey(&self, code: Bits<CODE>) -> (Bits<BOARD>, Bits<CODE>) {
        let lone = self.counters.iter().map(|field| &self.spots[usize::from(field.spot_in(code))]);
        let [mut occupied] = self.covered.of(code);
        for spot in lone.clone() {
            occupied = occupied | spot.cells;
        }
        let [left, up, right, down] = self.blocked.of(occupied);
        let mut movers = (code & self.flag_mask).without(left & up & right & down);
        for spot in lone {
            movers = select_unpredictable(spot.open_ways(occupied) != 0, movers | spot.anchor, movers);
        }
        (occupied, movers)
    }

    /// As `expand`, but leaves alone the piece on the spot `resting`. Each piece that can move is lifted off
    /// the board, and floods the spots that it can reach in one move:
    ///
    /// ```text
    ///   A 1 2      By `Steps`, A reaches 1. By `Slides`, also 2.
    ///   B B 3      By `Moves` it may turn, and reaches 3 too.
    /// ```
    #[inline(always)]
    fn expand_without(
        &self,
        position: Pair<CODE>,
        resting: SpotId,
        scratch: &mut Scratch,
        mut visit: impl FnMut(Pair<CODE>, SpotId, SpotId),
    ) {
        let Scratch { trail, flooded, floods } = scratch;
        let (occupied, movers) = self.survey(position.own);
        let resting_anchor = self.spots.get(usize::from(resting)).map_or(Bits::EMPTY, |spot| spot.anchor);
        let movers = movers.without(resting_anchor);
        for word in 0..CODE {
            for bit in members(movers.0[word]) {
                let from = self.fields[64 * word + bit as usize].spot_in(position.own);
                let origin = &self.spots[usize::from(from)];
                let others = occupied ^ origin.cells;
                let lifted = position.toggled(origin.pattern);
                *floods += 1;
                flooded[usize::from(from)] = *floods;
                let mut at = origin;
                let mut open = origin.open_ways(occupied);
                let mut waiting = 0;
                loop {
                    let way = open.trailing_zeros() as usize % 4;
                    open &= open - 1;
                    let to = at.next[way];
                    let is_new = std::mem::replace(&mut flooded[usize::from(to)], *floods) != *floods;
                    if is_new {
                        let reached = &self.spots[usize::from(to)];
                        visit(lifted.toggled(reached.pattern), from, to);
                        let onward = reached.open_ways(others) & self.metric.ways_after(way);
                        trail[waiting % 256] = (to, onward as u8);
                        waiting += usize::from(onward != 0);
                    }
                    if open == 0 {
                        let Some(last) = waiting.checked_sub(1) else { break };
                        let (id, ways) = trail[last % 256];
                        at = &self.spots[usize::from(id)];
                        open = u32::from(ways);
                        waiting = last;
                    }
                }
            }
        }
    }
}

/// An arrival's last move is the spot that it took.
impl<const BOARD: usize, const CODE: usize> Moves<CODE> for Space<BOARD, CODE> {
    type Scratch = Scratch;

    fn scratch(&self) -> Scratch {
        Scratch { trail: [(0, 0); 256], flooded: vec![0; self.spots.len()], floods: 0 }
    }

    fn most_children(&self) -> usize {
        self.most_children
    }

    fn encode(&self, arrangement: &[SpotId]) -> Pair<CODE> {
        arrangement.iter().fold(Pair::EMPTY, |pair, &id| pair.toggled(self.spots[usize::from(id)].pattern))
    }

    fn decode(&self, code: Bits<CODE>) -> Arrangement {
        let flags = (code & self.flag_mask).0.into_iter().enumerate();
        let flags = flags
            .flat_map(|(word, flags)| members(flags).map(move |bit| self.fields[64 * word + bit as usize]));
        flags.chain(self.counters.iter().copied()).map(|field| field.spot_in(code)).collect()
    }

    #[inline(always)]
    fn is_goal(&self, code: Bits<CODE>) -> bool {
        code & self.goal_mask == self.goal
    }

    fn expand(
        &self,
        position: Pair<CODE>,
        scratch: &mut Scratch,
        visit: impl FnMut(Pair<CODE>, SpotId, SpotId),
    ) {
        self.expand_without(position, NO_MOVE, scratch, visit);
    }

    /// Where a piece's whole journey is one move, moving the last piece again leads only to positions that were
    /// one move from the parent.
    #[inline(always)]
    fn push_onward(&self, batch: &[Arrival<CODE>], scratch: &mut Scratch, onward: &mut Vec<Arrival<CODE>>) {
        for arrival in batch {
            let resting = if self.metric == Metric::Moves { arrival.last } else { NO_MOVE };
            self.expand_without(arrival.position, resting, scratch, |position, _, last| {
                onward.push(Arrival { position, last })
            });
        }
    }
}
