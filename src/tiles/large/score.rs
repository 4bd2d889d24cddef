//! How promising a position looks to the beam. It is no bound on anything, and is zero only at the goal.
//!
//! Manhattan distance alone leaves far tiles for last and sees no difference between a tangle and a train of
//! tiles that can follow each other home. So a tile's distance counts squared, and there is a cost for
//! each pair of neighbours that must move differently. The weights were fitted on seeded random boards.

use crate::base::geometry::Size;
use crate::base::random::Random;

/// Tables by tile, which is named by its home cell, and by cell. Rows are 256 long, so a byte indexes them.
pub(super) struct Scorer {
    pub alone: Vec<[i32; 256]>,
    /// For a tile, the direction of a neighbour, and that neighbour.
    pub together: Vec<[[u8; 256]; 4]>,
    /// Random words, whose XOR over the tiles is a position's hash (Zobrist).
    pub keys: Vec<[u64; 256]>,
}

/// The weight of a tile's squared distance from home.
const DISTANCE_WEIGHT: i32 = 12;
/// The weight of two neighbours whose ways home differ by this many cells: 20 times the power 0.4.
const STRAIN_WEIGHTS: [u8; 12] = [0, 20, 26, 31, 35, 38, 41, 44, 46, 48, 50, 52];

/// The column and row of a neighbour in each `Direction`, from a tile's own.
const OFFSETS: [(i32, i32); 4] = [(-1, 0), (0, -1), (1, 0), (0, 1)];

impl Scorer {
    /// Each `variant` after the first two weighs the tiles a little differently, to find other solutions.
    pub fn new(size: Size, blank_home: usize, variant: usize) -> Self {
        let cells = size.cells();
        let mut random = Random::new(variant as u64);
        let mut alone = vec![[0; 256]; cells];
        let mut together = vec![[[0; 256]; 4]; cells];
        let mut keys = vec![[0; 256]; cells];
        let gap = |from: usize, to: usize| {
            let (from_x, from_y) = size.locate(from);
            let (to_x, to_y) = size.locate(to);
            (to_x as i32 - from_x as i32, to_y as i32 - from_y as i32)
        };
        for tile in (0..cells).filter(|&tile| tile != blank_home) {
            let weight = DISTANCE_WEIGHT + if variant < 2 { 0 } else { random.below(2) as i32 };
            for cell in 0..cells {
                let (across, down) = gap(cell, tile);
                alone[tile][cell] = weight * (across * across + down * down);
                keys[tile][cell] = random.word();
                if cell == blank_home || cell == tile {
                    continue;
                }
                // Here `cell` names another tile. The strain is how far it is from lying that way at home.
                for (way, (offset_x, offset_y)) in OFFSETS.into_iter().enumerate() {
                    let strain = (-across - offset_x).abs() + (-down - offset_y).abs();
                    together[tile][way][cell] =
                        STRAIN_WEIGHTS[(strain as usize).min(STRAIN_WEIGHTS.len() - 1)];
                }
            }
        }
        Self { alone, together, keys }
    }
}
