//! Beam search: breadth first, keeping only the most promising positions of each depth. Its width follows
//! the budget, so that it ends about when that does.

use super::budget::Share;
use super::score::Scorer;
use crate::base::cpu::prefetch;
use crate::base::geometry::Direction;
use crate::search::Limit;
use crate::tiles::Board;

const NARROWEST: usize = 8;
/// A beam takes at most about this much memory for its positions, and as much for its history.
const MOST_BYTES: usize = 48 << 20;
const NO_MOVE: u8 = 4;

#[derive(Clone, Copy)]
struct Position<const CELLS: usize> {
    /// The home of the tile on each cell.
    tiles: [u8; CELLS],
    hash: u64,
    score: i32,
    blank: u8,
    last: u8,
}

#[derive(Clone, Copy, Default)]
struct Child {
    hash: u64,
    score: i32,
    /// The parent's place in its layer, then two bits of direction.
    link: u32,
}

/// Moves to the goal, or else to the best position met, and which of the two. `expected` is a guess at how
/// many the goal will take.
pub(super) fn search(
    start: &Board,
    goal: &Board,
    variant: usize,
    expected: usize,
    share: &mut Share,
) -> Result<(Vec<Direction>, bool), Limit> {
    let search = match start.tiles().len() {
        ..=32 => search_sized::<32>,
        33..=64 => search_sized::<64>,
        65..=128 => search_sized::<128>,
        _ => search_sized::<256>,
    };
    search(start, goal, variant, expected, share)
}

struct Beam<const CELLS: usize> {
    scorer: Scorer,
    /// Each cell's neighbours. Where there is none it is the cell itself.
    beside: Vec<[u8; 4]>,
    layer: Vec<Position<CELLS>>,
    /// Parts of the hashes met lately. A collision only costs the beam one position.
    seen: Vec<u32>,
    history: Vec<Vec<u32>>,
}

fn search_sized<const CELLS: usize>(
    start: &Board,
    goal: &Board,
    variant: usize,
    expected: usize,
    share: &mut Share,
) -> Result<(Vec<Direction>, bool), Limit> {
    if share.is_overdrawn() || start == goal {
        return Ok((Vec::new(), start == goal));
    }
    let (mut beam, mut memory) = (Beam::<CELLS>::new(start, goal, variant), share.budget.meter.reservation());
    let (first_score, size) = (beam.layer[0].score, start.size());
    let patience = 4 * (size.width + size.height);
    let widest = (MOST_BYTES / (2 * size_of::<Position<CELLS>>() + 4 * size_of::<Child>()))
        .min(MOST_BYTES / 4 / expected.clamp(1, 40 * size.cells()));
    let (mut children, mut spare, mut width) = (Vec::new(), Vec::new(), NARROWEST);
    // The best score, with its depth and its place in that layer.
    let mut best = (first_score, 0, 0);
    while best.0 > 0
        && beam.history.len() < best.1 + patience
        && !beam.layer.is_empty()
        && !share.is_overdrawn()
    {
        let room = memory
            .make_room(&mut children, 4 * beam.layer.len(), 0)
            .and_then(|()| memory.make_room(&mut spare, width, 0))
            .and_then(|()| memory.grow(4 * width));
        let more_seen = (16 * width).next_power_of_two().saturating_sub(beam.seen.len());
        if room.and_then(|()| memory.make_room(&mut beam.seen, more_seen, 0)).is_err() {
            break;
        }
        beam.seen.extend(std::iter::repeat_n(0, more_seen));
        beam.expand(&mut children);
        let affordable = share.charge(beam.layer.len(), children.len())?;
        beam.select(&mut children, width, &mut spare);

        let depth = beam.history.len();
        best = beam
            .layer
            .iter()
            .enumerate()
            .map(|(place, position)| (position.score, depth, place))
            .fold(best, Ord::min);
        let by_pace = depth as f64 * f64::from(best.0) / f64::from((first_score - best.0).max(1));
        let still_to_go = (expected.saturating_sub(depth) as f64)
            .min(4.0 * by_pace + 2.0 * patience as f64)
            .max(by_pace.min(patience as f64))
            + 6.0;
        width = ((affordable / still_to_go) as usize).min(4 * width).min(widest).max(NARROWEST);
    }
    let (mut place, mut moves) = (best.2, Vec::with_capacity(best.1));
    for links in beam.history[..best.1].iter().rev() {
        moves.push(Direction::ALL[links[place] as usize % 4]);
        place = links[place] as usize / 4;
    }
    moves.reverse();
    Ok((moves, best.0 == 0))
}

impl<const CELLS: usize> Beam<CELLS> {
    fn new(start: &Board, goal: &Board, variant: usize) -> Self {
        let (size, homes) = (start.size(), goal.cells());
        let scorer = Scorer::new(size, goal.blank(), variant);
        let beside: Vec<[u8; 4]> = (0..size.cells())
            .map(|cell| Direction::ALL.map(|way| size.neighbour(cell, way).unwrap_or(cell) as u8))
            .collect();
        let mut root =
            Position { tiles: [0; CELLS], hash: 0, score: 0, blank: start.blank() as u8, last: NO_MOVE };
        root.tiles
            .iter_mut()
            .zip(start.tiles())
            .for_each(|(home, &tile)| *home = homes[usize::from(tile)] as u8);
        for (cell, &tile) in root.tiles[..size.cells()].iter().enumerate() {
            let strain = |(way, next): (Direction, usize)| {
                scorer.together[usize::from(tile)][way as usize][usize::from(root.tiles[next])]
            };
            let strains: i32 =
                size.neighbours(cell).filter(|&(_, next)| next > cell).map(strain).map(i32::from).sum();
            root.score += scorer.alone[usize::from(tile)][cell] + strains;
        }
        Self { scorer, beside, layer: vec![root], seen: Vec::new(), history: Vec::new() }
    }

    fn expand(&self, children: &mut Vec<Child>) {
        for (position, place) in self.layer.iter().zip(0u32..) {
            let tile_on = |cell: u8| usize::from(position.tiles[usize::from(cell) % CELLS]);
            let (blank, around_blank) =
                (usize::from(position.blank), self.beside[usize::from(position.blank)]);
            for (way, from) in around_blank.into_iter().enumerate() {
                if from == position.blank || way ^ 2 == usize::from(position.last) {
                    continue;
                }
                let (tile, around_tile) = (tile_on(from), self.beside[usize::from(from)]);
                let (alone, together, keys) =
                    (&self.scorer.alone[tile], &self.scorer.together[tile], &self.scorer.keys[tile]);
                // The tables give 0 beside the blank and beside the tile itself, which covers the edges too.
                let strain = |around: [u8; 4]| {
                    (0..4).map(|side| i32::from(together[side][tile_on(around[side])])).sum::<i32>()
                };
                let score = position.score + alone[blank] - alone[usize::from(from)] + strain(around_blank)
                    - strain(around_tile);
                children.push(Child {
                    hash: position.hash ^ keys[blank] ^ keys[usize::from(from)],
                    score,
                    link: place << 2 | way as u32,
                });
            }
        }
    }

    /// Makes the next layer of the best `width` children that are new.
    fn select(&mut self, children: &mut Vec<Child>, width: usize, next: &mut Vec<Position<CELLS>>) {
        const SAMPLED: usize = 512;
        const LOOKAHEAD: usize = 8;
        // The cut-off comes from a sample, with a little to spare for duplicates.
        let stride = children.len().div_ceil(SAMPLED).max(1);
        let mut sample: Vec<i32> = children.iter().step_by(stride).map(|child| child.score).collect();
        let kept = (width + width / 8) / stride;
        let cutoff = if kept < sample.len() { *sample.select_nth_unstable(kept).1 } else { i32::MAX };
        let mut count = 0;
        for index in 0..children.len() {
            children[count] = children[index];
            count += usize::from(children[index].score <= cutoff);
        }

        let (mask, mut links) = (self.seen.len() - 1, Vec::with_capacity(count));
        for (index, &Child { hash, score, link }) in children[..count].iter().enumerate() {
            prefetch(&self.seen, children[(index + LOOKAHEAD).min(count - 1)].hash as usize & mask);
            let tag = (hash >> 32) as u32 | 1;
            if std::mem::replace(&mut self.seen[hash as usize & mask], tag) == tag
                || score == cutoff && links.len() >= width
            {
                continue;
            }
            let (parent, way) = (&self.layer[link as usize / 4], link as usize % 4);
            let blank = self.beside[usize::from(parent.blank)][way];
            next.push(Position { tiles: parent.tiles, hash, score, blank, last: way as u8 });
            next[links.len()].tiles.swap(usize::from(parent.blank) % CELLS, usize::from(blank) % CELLS);
            links.push(link);
        }
        self.history.push(links);
        std::mem::swap(&mut self.layer, next);
        next.clear();
        children.clear();
    }
}
