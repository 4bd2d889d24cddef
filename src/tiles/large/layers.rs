//! The layers of a beam search. Each holds the best-scoring children of the previous one.

use std::cell::Cell;

use super::features::{Adjacency, BLANK, SIDES};
use super::score::{NeighbourWeights, SIDE_OF_MOVE, Scorer};
use crate::base::bits::members;
use crate::base::cpu::{accelerated, prefetch};
use crate::base::geometry::Direction;
use crate::search::{Limit, Reservation};

/// The table of hashes is this many times the width, so that it remembers several layers.
const SEEN_PER_NODE: usize = 8;
const NO_MOVE: u8 = 4;
/// A list is read through a window this long, which any byte can index without a check.
const WINDOW: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Node {
    hash: u64,
    pub score: i32,
    blank: u8,
    last: u8,
}

#[derive(Clone, Copy)]
struct Child {
    hash: u64,
    score: i32,
    /// The parent's index in its layer, then two bits of direction.
    link: u32,
}

#[derive(Default)]
struct Layer {
    nodes: Vec<Node>,
    /// Three lists for each node, each with a byte for every cell and one for off the board: the tile on each cell,
    /// and the offsets in each `Adjacency`. A window's worth of padding follows the last.
    lists: Vec<u8>,
}

pub(super) struct Layers<'a> {
    scorer: &'a Scorer<'a>,
    latest: Layer,
    spare: Layer,
    children: Vec<Child>,
    /// Tags of recently seen hashes. A collision only costs the beam one position.
    seen: Vec<u32>,
    /// The links of each layer after the first.
    history: Vec<Vec<u32>>,
    memory: Reservation,
}

impl<'a> Layers<'a> {
    /// `tiles` has the home of the tile on each cell.
    pub fn new(scorer: &'a Scorer, tiles: &[u8], memory: Reservation) -> Self {
        let entries = tiles.iter().zip(0..).map(|(&tile, cell)| scorer.entry(tile, cell));
        let root = Node {
            hash: entries.fold(0, |hash, entry| hash ^ entry.key),
            score: scorer.score(tiles),
            blank: tiles.iter().take_while(|&&tile| tile != scorer.blank_home).count() as u8,
            last: NO_MOVE,
        };
        let [now, goal] = scorer.offsets(tiles);
        let latest = Layer { nodes: vec![root], lists: [tiles, &[0], &now, &goal, &[0; WINDOW]].concat() };
        let (spare, children, seen, history) = Default::default();
        Self { scorer, latest, spare, children, seen, history, memory }
    }

    /// The memory that each node of the width takes, in a beam of so many layers.
    pub fn bytes_per_node(&self, layers: usize) -> usize {
        let in_layers = 2 * (size_of::<Node>() + 3 * self.list_length()) + 4 * size_of::<Child>();
        in_layers + size_of::<u32>() * (2 * SEEN_PER_NODE + layers)
    }

    #[inline(always)]
    fn list_length(&self) -> usize {
        self.scorer.cells() + 1
    }

    pub fn depth(&self) -> usize {
        self.history.len()
    }

    pub fn nodes(&self) -> &[Node] {
        &self.latest.nodes
    }

    pub fn tiles(&self, index: usize) -> &[u8] {
        &self.latest.lists[3 * self.list_length() * index..][..self.scorer.cells()]
    }

    /// The index of the goal in the latest layer.
    pub fn goal(&self) -> Option<usize> {
        let is_solved = |index| self.tiles(index).is_sorted();
        self.nodes().iter().enumerate().position(|(index, node)| node.hash == 0 && is_solved(index))
    }

    pub fn moves_to(&self, depth: usize, mut index: usize) -> Vec<Direction> {
        let mut moves = Vec::with_capacity(depth);
        for links in self.history[..depth].iter().rev() {
            moves.push(Direction::ALL[links[index] as usize % 4]);
            index = links[index] as usize / 4;
        }
        moves.reverse();
        moves
    }

    /// Adds a layer of at most `width` nodes, and returns the number of children generated. If memory runs out, the
    /// layers are unchanged.
    pub fn advance(&mut self, width: usize) -> Result<usize, Limit> {
        self.make_room(width)?;
        accelerated(
            #[inline(always)]
            || self.expand(),
        );
        let generated = self.children.len();
        self.select(width);
        self.play_children();
        Ok(generated)
    }

    fn make_room(&mut self, width: usize) -> Result<(), Limit> {
        self.children.clear();
        self.spare.nodes.clear();
        self.spare.lists.clear();
        let bytes = 3 * self.list_length() * width + WINDOW;
        self.memory.make_room(&mut self.children, 4 * self.latest.nodes.len(), 0)?;
        self.memory.make_room(&mut self.spare.nodes, width, 0)?;
        self.memory.make_room(&mut self.spare.lists, bytes, 0)?;
        let more_seen = (SEEN_PER_NODE * width).next_power_of_two().saturating_sub(self.seen.len());
        self.memory.make_room(&mut self.seen, more_seen, 0)?;
        self.seen.extend(std::iter::repeat_n(0, more_seen));
        self.memory.grow(size_of::<u32>() * width)
    }

    /// Scores every child. A move changes only the features of one tile, so only those are looked up.
    #[inline(always)]
    fn expand(&mut self) {
        let scorer = self.scorer;
        let length = self.list_length();
        let [now_tables, goal_tables] = &scorer.weights.pairwise;
        for (index, node) in self.latest.nodes.iter().enumerate() {
            let window = |list: usize| -> &[u8; WINDOW] {
                self.latest.lists[(3 * index + list) * length..].first_chunk().expect("the lists are padded")
            };
            let (tiles, now, goal) =
                (window(0), window(1 + Adjacency::Current as usize), window(1 + Adjacency::Goal as usize));
            let to = node.blank;
            let around_blank = &scorer.neighbours[usize::from(to)];
            let without_blank = node.score - scorer.entry(scorer.blank_home, to).score;
            let is_open =
                |direction: usize| usize::from(around_blank[SIDE_OF_MOVE[direction]]) < scorer.cells();
            // Opposite directions are numbered two apart, and the opposite of no move is none of the four.
            let back = node.last ^ 2;
            let directions = (0..4)
                .fold(0, |directions, direction| directions | u64::from(is_open(direction)) << direction)
                & !(1 << back);
            for direction in members(directions) {
                let side = SIDE_OF_MOVE[direction as usize % 4];
                let from = around_blank[side];
                let tile = tiles[usize::from(from)];
                let (old, new) = (scorer.entry(tile, from), scorer.entry(tile, to));
                let (old_offset, new_offset) = (usize::from(old.offset), usize::from(new.offset));
                let around_home = &scorer.neighbours[usize::from(tile)];

                let mut score =
                    without_blank + scorer.entry(scorer.blank_home, from).score + new.score - old.score;
                score += sum_around(&now_tables[new_offset], now, around_blank);
                score -= sum_around(&now_tables[old_offset], now, &scorer.neighbours[usize::from(from)]);
                score += sum_around(&goal_tables[new_offset], goal, around_home);
                score -= sum_around(&goal_tables[old_offset], goal, around_home);
                // The list still has the tile on the cell that it left.
                let behind = &now_tables[new_offset][side];
                score += i32::from(behind[usize::from(BLANK)] - behind[old_offset]);
                self.children.push(Child {
                    hash: node.hash ^ old.key ^ new.key,
                    score,
                    link: (index as u32) << 2 | direction,
                });
            }
        }
    }

    /// Keeps the best `width` children that are new, or very nearly those.
    fn select(&mut self, width: usize) {
        let Self { children, seen, .. } = self;
        let mask = seen.len() - 1;
        // Some will turn out to be duplicates.
        let generous = nth_score(children, width + width / 4);
        keep(children, |_| {}, |child| child.score <= generous);
        let seen = Cell::from_mut(&mut seen[..]).as_slice_of_cells();
        let is_new = |child: &Child| {
            // An odd tag is never taken for an empty slot.
            let tag = (child.hash >> 32) as u32 | 1;
            seen[child.hash as usize & mask].replace(tag) != tag
        };
        keep(children, |child| prefetch(seen, child.hash as usize & mask), is_new);
        let cutoff = nth_score(children, width);
        keep(children, |_| {}, |child| child.score <= cutoff);
        children.truncate(width);
    }

    /// Makes the children the latest layer.
    fn play_children(&mut self) {
        let scorer = self.scorer;
        let length = self.list_length();
        let Layer { nodes, lists } = &mut self.spare;
        for &Child { hash, score, link } in &self.children {
            let (index, direction) = (link as usize / 4, link as usize % 4);
            let to = self.latest.nodes[index].blank;
            let from = scorer.neighbours[usize::from(to)][SIDE_OF_MOVE[direction]];
            let parent = &self.latest.lists[3 * length * index..][..3 * length];
            let tile = parent[usize::from(from)];
            let new_offset = scorer.entry(tile, to).offset;
            nodes.push(Node { hash, score, blank: from, last: direction as u8 });
            let first = lists.len();
            lists.extend_from_slice(parent);
            let mut set =
                |list: usize, at: u8, value: u8| lists[first + list * length + usize::from(at)] = value;
            set(0, to, tile);
            set(0, from, scorer.blank_home);
            set(1 + Adjacency::Current as usize, to, new_offset);
            set(1 + Adjacency::Current as usize, from, BLANK);
            set(1 + Adjacency::Goal as usize, tile, new_offset);
        }
        lists.extend([0; WINDOW]);
        self.history.push(self.children.iter().map(|child| child.link).collect());
        std::mem::swap(&mut self.latest, &mut self.spare);
    }
}

/// The sum of a tile's pairwise weights, given its `table` and the `offsets` on the neighbouring cells.
#[inline(always)]
fn sum_around(table: &NeighbourWeights, offsets: &[u8; WINDOW], neighbours: &[u8; SIDES.len()]) -> i32 {
    let weights =
        (0..SIDES.len()).map(|side| table[side][usize::from(offsets[usize::from(neighbours[side])])]);
    weights.fold(0, i16::wrapping_add).into()
}

/// Like `retain`, but without a branch for each child. Each chunk of 64 is prefetched by `ready`, then tested, then
/// compacted.
#[inline(always)]
fn keep(children: &mut Vec<Child>, ready: impl Fn(&Child), is_kept: impl Fn(&Child) -> bool) {
    let mut count = 0;
    for first in (0..children.len()).step_by(64) {
        let chunk = &children[first..children.len().min(first + 64)];
        chunk.iter().for_each(&ready);
        let marks = chunk
            .iter()
            .zip(0..)
            .fold(0u64, |marks, (child, index)| marks | u64::from(is_kept(child)) << index);
        for index in members(marks) {
            children[count] = children[first + index as usize];
            count += 1;
        }
    }
    children.truncate(count);
}

/// Estimates the `count`th best score of the children, from a sample.
fn nth_score(children: &[Child], count: usize) -> i32 {
    const SAMPLE: usize = 2048;
    // An odd stride avoids aliasing with the pattern of moves.
    let stride = (children.len() / SAMPLE) | 1;
    if count >= children.len() {
        return i32::MAX;
    }
    let mut sample: Vec<i32> = children.iter().step_by(stride).map(|child| child.score).collect();
    *sample.select_nth_unstable((count / stride).saturating_sub(1)).1
}
