//! The beam's evaluation function. Lower is better and the goal scores zero, but it is not a bound on the distance.
//!
//! Manhattan distance alone leaves far tiles for last, and sees no difference between a tangle and a train of
//! tiles that can follow each other home. So the score is the tiles' squared distances, plus a weight for each of
//! the position's [features](super::features). `fitting.rs` makes the weights.

use super::features::{Adjacency, BLANK, Features, OFF_BOARD, SIDES, Vector};
use crate::base::fork::Lazy;
use crate::base::geometry::Size;
use crate::base::random::Random;

/// The weight of a tile's squared distance from home.
pub(super) const DISTANCE_WEIGHT: i32 = 56;
/// The side that the blank enters by moving in each `Direction`.
pub(super) const SIDE_OF_MOVE: [usize; 4] = [1, 3, 0, 2];

/// The length of a row, which any byte can index. An odd number of cache lines stops the rows' most used entries from
/// evicting each other.
const ROW: usize = 288;

/// A tile's pairwise weights, indexed by side and then by the offset of the neighbour there.
pub(super) type NeighbourWeights = [[i16; ROW]; SIDES.len()];

/// A weight for each feature.
pub(super) struct Weights {
    features: Features,
    values: Vec<i16>,
    /// For each adjacency and offset, the pairwise weights of such a tile, minus those that the blank would have in
    /// its place.
    pub pairwise: [Vec<NeighbourWeights>; 2],
}

pub(super) static FITTED: Lazy<Weights> = Lazy::new(|| {
    let (pairs, _) = include_bytes!("weights.bin").as_chunks();
    Weights::new(pairs.iter().copied().map(i16::from_le_bytes).collect())
});

impl Weights {
    pub fn new(values: Vec<i16>) -> Self {
        let mut weights = Self { features: Features::new(), values, pairwise: Default::default() };
        assert_eq!(weights.values.len(), weights.features.count, "the weights are fitted to other features");
        weights.pairwise = [Adjacency::Current, Adjacency::Goal].map(|adjacency| {
            let blank = weights.around(adjacency, BLANK);
            let mut tables: Vec<NeighbourWeights> =
                (0..BLANK).map(|offset| weights.around(adjacency, offset)).collect();
            for table in &mut tables {
                let entries = table.as_flattened_mut().iter_mut().zip(blank.as_flattened());
                entries.for_each(|(own, blank)| *own -= blank);
            }
            tables
        });
        weights
    }

    fn around(&self, adjacency: Adjacency, own: u8) -> NeighbourWeights {
        let mut around = [[0; ROW]; SIDES.len()];
        for (row, side) in around.iter_mut().zip(SIDES) {
            for other in 0..=BLANK {
                row[usize::from(other)] =
                    self.sum(self.features.pairwise(adjacency, side, own, other)) as i16;
            }
        }
        around
    }

    #[inline(always)]
    fn sum<const COUNT: usize>(&self, features: [u16; COUNT]) -> i32 {
        features.iter().map(|&number| i32::from(self.values[usize::from(number)])).sum()
    }
}

/// The hash key, score and offset of one tile on one cell.
#[derive(Clone, Copy, Default)]
pub(super) struct TileEntry {
    /// A random word, but zero at home. Their XOR over the tiles is a position's hash (Zobrist).
    pub key: u64,
    pub score: i32,
    pub offset: u8,
}

/// The weights, laid out for one size and goal. A tile is named by its home cell.
pub(super) struct Scorer<'a> {
    pub weights: &'a Weights,
    pub blank_home: u8,
    /// By tile, then by cell.
    entries: Vec<TileEntry>,
    /// The cell on each side of each cell. Off the board it is the number of cells.
    pub neighbours: Vec<[u8; SIDES.len()]>,
}

impl<'a> Scorer<'a> {
    /// Each `variant` after the first two weighs the tiles a little differently, to find other solutions.
    pub fn new(weights: &'a Weights, size: Size, blank_home: usize, variant: usize) -> Self {
        /// The most by which a variant raises a tile's weight.
        const VARIATION: usize = 4;
        let cells: Vec<Vector> = (0..size.cells()).map(|cell| Vector::of_cell(size, cell)).collect();
        let end = cells[blank_home];
        let mut random = Random::new(variant as u64);
        let mut entries = Vec::with_capacity(cells.len().pow(2));
        for &home in &cells {
            let weight = DISTANCE_WEIGHT + if variant < 2 { 0 } else { random.below(VARIATION + 1) as i32 };
            for &cell in &cells {
                let offset @ Vector(across, down) = home - cell;
                let score = weights.sum(weights.features.unary(size, cell, home, end));
                entries.push(if home == end {
                    TileEntry { key: 0, score, offset: BLANK }
                } else {
                    let key = if cell == home { 0 } else { random.word() };
                    TileEntry {
                        key,
                        score: score + weight * (across * across + down * down),
                        offset: offset.to_byte(),
                    }
                });
            }
        }
        let around =
            |&cell: &Vector| SIDES.map(|side| (cell + side).to_cell(size).unwrap_or(cells.len()) as u8);
        Self {
            weights,
            blank_home: blank_home as u8,
            entries,
            neighbours: cells.iter().map(around).collect(),
        }
    }

    pub fn cells(&self) -> usize {
        self.neighbours.len()
    }

    #[inline(always)]
    pub fn entry(&self, tile: u8, cell: u8) -> TileEntry {
        self.entries[usize::from(tile) * self.cells() + usize::from(cell)]
    }

    /// The tiles' offsets for each `Adjacency`: indexed by cell, and by home. Each list ends with an entry for off
    /// the board.
    pub fn offsets(&self, tiles: &[u8]) -> [Vec<u8>; 2] {
        let mut offsets = [0; 2].map(|_| vec![OFF_BOARD; tiles.len() + 1]);
        for (cell, &tile) in tiles.iter().enumerate() {
            let offset = self.entry(tile, cell as u8).offset;
            offsets[Adjacency::Current as usize][cell] = offset;
            offsets[Adjacency::Goal as usize][usize::from(tile)] = offset;
        }
        offsets
    }

    /// The score of the position with these tiles on its cells, from scratch.
    pub fn score(&self, tiles: &[u8]) -> i32 {
        let goal: Vec<u8> = (0..tiles.len() as u8).collect();
        self.sum(tiles) - self.sum(&goal)
    }

    fn sum(&self, tiles: &[u8]) -> i32 {
        let mut sum = tiles.iter().zip(0..).map(|(&tile, cell)| self.entry(tile, cell).score).sum();
        for (adjacency, offsets) in [Adjacency::Current, Adjacency::Goal].into_iter().zip(self.offsets(tiles))
        {
            for (&own, neighbours) in offsets.iter().zip(&self.neighbours) {
                // Every other side, so that each pair counts once.
                for (side, &next) in SIDES.into_iter().zip(neighbours).step_by(2) {
                    sum += self.weights.sum(self.weights.features.pairwise(
                        adjacency,
                        side,
                        own,
                        offsets[usize::from(next)],
                    ));
                }
            }
        }
        sum
    }
}
