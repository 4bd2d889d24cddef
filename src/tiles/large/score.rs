//! How promising a position looks to the beam. It is no bound on anything, and is zero at the goal.
//!
//! Manhattan distance alone leaves far tiles for last, and sees no difference between a tangle and a train of
//! tiles that can follow each other home. So the score is the tiles' squared distances, plus a weight for each of
//! the position's [features](super::features). `fitting.rs` makes the weights.

use super::features::{BLANK, Features, OFF_BOARD, Plane, SIDES, Vector};
use crate::base::fork::Lazy;
use crate::base::geometry::Size;
use crate::base::random::Random;

/// The weight of a tile's squared distance from home.
pub(super) const DISTANCE_WEIGHT: i32 = 56;
/// The side that the blank enters by moving in each `Direction`.
pub(super) const SIDE_OF_MOVE: [usize; 4] = [1, 3, 0, 2];

/// Any byte indexes a row. An odd number of cache lines keeps the rows' busy middles from evicting each other.
const ROW: usize = 288;

/// By side, and by the way of the neighbour there.
pub(super) type Around = [[i16; ROW]; SIDES.len()];

/// A weight for each feature.
pub(super) struct Weights {
    features: Features,
    values: Vec<i16>,
    /// For each plane and way, what such a tile adds to the score beside its neighbours, over what the blank would.
    pub together: [Vec<Around>; 2],
}

pub(super) static FITTED: Lazy<Weights> = Lazy::new(|| {
    let (pairs, _) = include_bytes!("weights.bin").as_chunks();
    Weights::new(pairs.iter().copied().map(i16::from_le_bytes).collect())
});

impl Weights {
    pub fn new(values: Vec<i16>) -> Self {
        let mut weights = Self { features: Features::new(), values, together: Default::default() };
        assert_eq!(weights.values.len(), weights.features.count, "the weights are fitted to other features");
        weights.together = [Plane::Now, Plane::Goal].map(|plane| {
            let blank = weights.around(plane, BLANK);
            let mut tables: Vec<Around> = (0..BLANK).map(|way| weights.around(plane, way)).collect();
            for table in &mut tables {
                let entries = table.as_flattened_mut().iter_mut().zip(blank.as_flattened());
                entries.for_each(|(own, blank)| *own -= blank);
            }
            tables
        });
        weights
    }

    fn around(&self, plane: Plane, own: u8) -> Around {
        let mut around = [[0; ROW]; SIDES.len()];
        for (row, side) in around.iter_mut().zip(SIDES) {
            for other in 0..=BLANK {
                row[usize::from(other)] = self.sum(self.features.together(plane, side, own, other)) as i16;
            }
        }
        around
    }

    #[inline(always)]
    fn sum<const COUNT: usize>(&self, features: [u16; COUNT]) -> i32 {
        features.iter().map(|&number| i32::from(self.values[usize::from(number)])).sum()
    }
}

/// What a tile is and adds on one cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Standing {
    /// A random word, but zero at home. Their XOR over the tiles is a position's hash (Zobrist).
    pub key: u64,
    pub score: i32,
    pub way: u8,
}

/// The weights, laid out for one size and goal. A tile is named by its home cell.
pub(super) struct Scorer<'a> {
    pub weights: &'a Weights,
    pub blank_home: u8,
    /// By tile, then by cell.
    standings: Vec<Standing>,
    /// The cell on each side of each cell. Off the board it is the number of cells.
    pub beside: Vec<[u8; SIDES.len()]>,
}

impl<'a> Scorer<'a> {
    /// Each `variant` after the first two weighs the tiles a little differently, to find other solutions.
    pub fn new(weights: &'a Weights, size: Size, blank_home: usize, variant: usize) -> Self {
        /// The most by which a variant raises a tile's weight.
        const VARIATION: usize = 4;
        let cells: Vec<Vector> = (0..size.cells()).map(|cell| Vector::of_cell(size, cell)).collect();
        let end = cells[blank_home];
        let mut random = Random::new(variant as u64);
        let mut standings = Vec::with_capacity(cells.len().pow(2));
        for &home in &cells {
            let weight = DISTANCE_WEIGHT + if variant < 2 { 0 } else { random.below(VARIATION + 1) as i32 };
            for &cell in &cells {
                let way @ Vector(across, down) = home - cell;
                let score = weights.sum(weights.features.alone(size, cell, home, end));
                standings.push(if home == end {
                    Standing { key: 0, score, way: BLANK }
                } else {
                    let key = if cell == home { 0 } else { random.word() };
                    Standing {
                        key,
                        score: score + weight * (across * across + down * down),
                        way: way.to_byte(),
                    }
                });
            }
        }
        let around =
            |&cell: &Vector| SIDES.map(|side| (cell + side).to_cell(size).unwrap_or(cells.len()) as u8);
        Self { weights, blank_home: blank_home as u8, standings, beside: cells.iter().map(around).collect() }
    }

    pub fn cells(&self) -> usize {
        self.beside.len()
    }

    #[inline(always)]
    pub fn standing(&self, tile: u8, cell: u8) -> Standing {
        self.standings[usize::from(tile) * self.cells() + usize::from(cell)]
    }

    /// The ways of the tiles in each plane: by cell, and by home. Each list ends with what lies off the board.
    pub fn ways(&self, tiles: &[u8]) -> [Vec<u8>; 2] {
        let mut ways = [0; 2].map(|_| vec![OFF_BOARD; tiles.len() + 1]);
        for (cell, &tile) in tiles.iter().enumerate() {
            let way = self.standing(tile, cell as u8).way;
            ways[Plane::Now as usize][cell] = way;
            ways[Plane::Goal as usize][usize::from(tile)] = way;
        }
        ways
    }

    /// The score of the position with these tiles on its cells, from scratch.
    pub fn score(&self, tiles: &[u8]) -> i32 {
        let goal: Vec<u8> = (0..tiles.len() as u8).collect();
        self.sum(tiles) - self.sum(&goal)
    }

    fn sum(&self, tiles: &[u8]) -> i32 {
        let mut sum = tiles.iter().zip(0..).map(|(&tile, cell)| self.standing(tile, cell).score).sum();
        for (plane, ways) in [Plane::Now, Plane::Goal].into_iter().zip(self.ways(tiles)) {
            for (&own, beside) in ways.iter().zip(&self.beside) {
                // Every other side, so that each pair counts once.
                for (side, &next) in SIDES.into_iter().zip(beside).step_by(2) {
                    sum += self.weights.sum(self.weights.features.together(
                        plane,
                        side,
                        own,
                        ways[usize::from(next)],
                    ));
                }
            }
        }
        sum
    }
}
