//! Beam search: breadth first, keeping only the most promising positions of each depth. Its width follows
//! the budget, so that it ends about when that does.

use super::budget::Share;
use super::score::Scorer;
use crate::base::cpu::prefetch;
use crate::base::geometry::Direction;
use crate::search::{Limit, Reservation};
use crate::tiles::Board;

/// The first width, and the least: enough to get round a small obstacle when the budget is all but gone.
const NARROWEST: usize = 8;
/// The most that the width is multiplied by from one layer to the next, while the cost of a node is learnt.
const MOST_WIDENING: usize = 4;
/// A beam takes at most about this much memory for its positions, and as much for its history.
const MOST_BYTES: usize = 48 << 20;
/// No beam is planned for more moves than this for each cell.
const MOST_MOVES_PER_CELL: usize = 40;
/// A beam has stalled once it has gone this many times the board's width plus height without a better score.
const PATIENCE: usize = 4;
/// The table of hashes is this many times the width, so that it remembers several layers.
const SEEN_PER_NODE: usize = 16;
const NO_MOVE: u8 = 4;

#[derive(Clone, Copy)]
struct Node<const CELLS: usize> {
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

/// Where a node is, with its score. The order of the fields makes the least the best, and then the earliest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Mark {
    score: i32,
    depth: usize,
    place: usize,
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
    layer: Vec<Node<CELLS>>,
    /// Parts of the hashes met lately. A collision only costs the beam one position.
    seen: Vec<u32>,
    /// The links of each layer after the first.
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
    let size = start.size();
    let mut beam = Beam::<CELLS>::new(start, goal, variant);
    let mut memory = share.budget.meter.reservation();
    let mut children = Vec::new();
    let mut spare = Vec::new();
    let mut width = NARROWEST;
    let widest = Beam::<CELLS>::widest(expected.clamp(1, MOST_MOVES_PER_CELL * size.cells()));
    let patience = PATIENCE * (size.width + size.height);
    let first_score = beam.layer[0].score;
    let mut best = Mark { score: first_score, depth: 0, place: 0 };
    while best.score > 0 && !share.is_overdrawn() {
        let has_stalled = beam.layer.is_empty() || beam.depth() >= best.depth + patience;
        if has_stalled || beam.make_room(width, &mut children, &mut spare, &mut memory).is_err() {
            break;
        }
        beam.expand(&mut children);
        let affordable = share.charge(beam.layer.len(), children.len())?;
        beam.select(&mut children, width, &mut spare);
        best = beam.marks().fold(best, Ord::min);

        let layers = layers_to_go(beam.depth(), expected, patience, first_score, best.score);
        let affordable_width = (affordable / layers) as usize;
        width = affordable_width.min(MOST_WIDENING * width).min(widest).max(NARROWEST);
    }
    Ok((beam.moves_to(best), best.score == 0))
}

/// A guess at how many more layers there will be. It is what is `expected`, kept near to what the pace so far
/// suggests.
fn layers_to_go(depth: usize, expected: usize, patience: usize, first_score: i32, best_score: i32) -> f64 {
    /// The score falls ever more slowly, so the rest may take this many times longer than the pace says.
    const SLOWING: f64 = 4.0;
    /// Keeps the last layers from taking all that is left, in case they are not the last.
    const SPARE_LAYERS: f64 = 6.0;
    let gained = (first_score - best_score).max(1);
    let by_pace = depth as f64 * f64::from(best_score) / f64::from(gained);
    let most = SLOWING * by_pace + 2.0 * patience as f64;
    let fewest = by_pace.min(patience as f64);
    (expected.saturating_sub(depth) as f64).min(most).max(fewest) + SPARE_LAYERS
}

impl<const CELLS: usize> Beam<CELLS> {
    fn new(start: &Board, goal: &Board, variant: usize) -> Self {
        let size = start.size();
        let homes = goal.cells();
        let scorer = Scorer::new(size, goal.blank(), variant);
        let beside: Vec<[u8; 4]> = (0..size.cells())
            .map(|cell| Direction::ALL.map(|way| size.neighbour(cell, way).unwrap_or(cell) as u8))
            .collect();
        let mut root =
            Node { tiles: [0; CELLS], hash: 0, score: 0, blank: start.blank() as u8, last: NO_MOVE };
        for (home, &tile) in root.tiles.iter_mut().zip(start.tiles()) {
            *home = homes[usize::from(tile)] as u8;
        }
        for cell in 0..size.cells() {
            let tile = usize::from(root.tiles[cell]);
            root.score += scorer.alone[tile][cell];
            // Each pair of neighbours counts once.
            for (way, next) in size.neighbours(cell).filter(|&(_, next)| next > cell) {
                root.score += i32::from(scorer.together[tile][way as usize][usize::from(root.tiles[next])]);
            }
        }
        Self { scorer, beside, layer: vec![root], seen: Vec::new(), history: Vec::new() }
    }

    /// The greatest width at which two layers with their children, and a history of `moves`, fit in memory.
    fn widest(moves: usize) -> usize {
        let by_layers = MOST_BYTES / (2 * size_of::<Node<CELLS>>() + 4 * size_of::<Child>());
        let by_history = MOST_BYTES / size_of::<u32>() / moves;
        by_layers.min(by_history)
    }

    fn depth(&self) -> usize {
        self.history.len()
    }

    fn marks(&self) -> impl Iterator<Item = Mark> {
        let depth = self.depth();
        self.layer.iter().enumerate().map(move |(place, node)| Mark { score: node.score, depth, place })
    }

    fn moves_to(&self, end: Mark) -> Vec<Direction> {
        let mut moves = Vec::with_capacity(end.depth);
        let mut place = end.place;
        for links in self.history[..end.depth].iter().rev() {
            moves.push(Direction::ALL[links[place] as usize % 4]);
            place = links[place] as usize / 4;
        }
        moves.reverse();
        moves
    }

    /// Makes room for one more layer of this width.
    fn make_room(
        &mut self,
        width: usize,
        children: &mut Vec<Child>,
        next: &mut Vec<Node<CELLS>>,
        memory: &mut Reservation,
    ) -> Result<(), Limit> {
        memory.make_room(children, 4 * self.layer.len(), 0)?;
        memory.make_room(next, width, 0)?;
        let links = size_of::<u32>() * width;
        memory.grow(links)?;
        let more_seen = (SEEN_PER_NODE * width).next_power_of_two().saturating_sub(self.seen.len());
        memory.make_room(&mut self.seen, more_seen, 0)?;
        self.seen.extend(std::iter::repeat_n(0, more_seen));
        Ok(())
    }

    fn expand(&self, children: &mut Vec<Child>) {
        for (node, place) in self.layer.iter().zip(0u32..) {
            let tile_on = |cell: u8| usize::from(node.tiles[usize::from(cell) % CELLS]);
            let blank = usize::from(node.blank);
            let around_blank = self.beside[blank];
            for (way, from) in around_blank.into_iter().enumerate() {
                let is_off_board = from == node.blank;
                let goes_back = way ^ 2 == usize::from(node.last);
                if is_off_board || goes_back {
                    continue;
                }
                let tile = tile_on(from);
                let around_tile = self.beside[usize::from(from)];
                let alone = &self.scorer.alone[tile];
                let together = &self.scorer.together[tile];
                let keys = &self.scorer.keys[tile];
                // The tables give 0 beside the blank and beside the tile itself, which covers the edges too.
                let strain = |around: [u8; 4]| {
                    (0..4).map(|side| i32::from(together[side][tile_on(around[side])])).sum::<i32>()
                };
                let score = node.score + alone[blank] - alone[usize::from(from)] + strain(around_blank)
                    - strain(around_tile);
                children.push(Child {
                    hash: node.hash ^ keys[blank] ^ keys[usize::from(from)],
                    score,
                    link: place << 2 | way as u32,
                });
            }
        }
    }

    /// Makes the next layer of the best `width` children that are new.
    fn select(&mut self, children: &mut Vec<Child>, width: usize, next: &mut Vec<Node<CELLS>>) {
        /// How many children ahead the table of hashes is prefetched.
        const LOOKAHEAD: usize = 8;
        let cutoff = cutoff(children, width);
        // Those within the cut-off move to the front, without a branch.
        let mut count = 0;
        for index in 0..children.len() {
            children[count] = children[index];
            count += usize::from(children[index].score <= cutoff);
        }

        let mask = self.seen.len() - 1;
        let mut links = Vec::with_capacity(count);
        for (index, &Child { hash, score, link }) in children[..count].iter().enumerate() {
            prefetch(&self.seen, children[(index + LOOKAHEAD).min(count - 1)].hash as usize & mask);
            // An odd tag is never taken for an empty slot.
            let tag = (hash >> 32) as u32 | 1;
            let is_seen = std::mem::replace(&mut self.seen[hash as usize & mask], tag) == tag;
            if is_seen || (score == cutoff && links.len() >= width) {
                continue;
            }
            let parent = &self.layer[link as usize / 4];
            let way = link as usize % 4;
            let blank = self.beside[usize::from(parent.blank)][way];
            next.push(Node { tiles: parent.tiles, hash, score, blank, last: way as u8 });
            next[links.len()].tiles.swap(usize::from(parent.blank) % CELLS, usize::from(blank) % CELLS);
            links.push(link);
        }
        self.history.push(links);
        std::mem::swap(&mut self.layer, next);
        next.clear();
        children.clear();
    }
}

/// The score that about `width` children are within, judged from a sample.
#[inline(always)]
fn cutoff(children: &[Child], width: usize) -> i32 {
    /// Enough to come within a few percent of the width.
    const SAMPLED: usize = 512;
    let stride = children.len().div_ceil(SAMPLED).max(1);
    let mut sample: Vec<i32> = children.iter().step_by(stride).map(|child| child.score).collect();
    let spare_for_duplicates = width / 8;
    let kept = (width + spare_for_duplicates) / stride;
    if kept < sample.len() { *sample.select_nth_unstable(kept).1 } else { i32::MAX }
}
