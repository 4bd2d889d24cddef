//! The ways to divide the tiles of a board into connected sets. A set is a mask of cells along the snake.

use std::collections::BTreeSet;

use super::layout::snake;
use super::placing::MAX_PATTERNS;
use crate::base::bits::members;
use crate::base::geometry::Size;

/// The indices of disjoint sets that together cover every tile.
pub(super) type Partition = [usize; MAX_PATTERNS];

/// Every partition of the tiles into some of the sets (exact cover). Each set added must cover the first free cell.
pub(super) fn exact_covers(tile_sets: &[u32], blank: usize) -> Vec<Partition> {
    let mut partial = vec![(Partition::default(), 1u32 << blank)];
    for place in 0..MAX_PATTERNS {
        for (mut partition, taken) in std::mem::take(&mut partial) {
            for (number, &tiles) in tile_sets.iter().enumerate() {
                if tiles & taken == 0 && tiles.trailing_zeros() == taken.trailing_ones() {
                    partition[place] = number;
                    partial.push((partition, taken | tiles));
                }
            }
        }
    }
    partial.into_iter().map(|(partition, _)| partition).collect()
}

/// Every partition into connected sets of equal size, the most compact first. Tiles whose homes are close together
/// are the likeliest to get in each other's way.
pub(super) fn connected_partitions(size: Size, blank: usize) -> Vec<[u32; MAX_PATTERNS]> {
    let cells_of = |set: u32| members(set).map(move |cell| snake(size, cell as usize));
    let mut sets = BTreeSet::from_iter((0..size.cells()).map(|cell| 1u32 << cell));
    for _ in 1..(size.cells() - 1) / MAX_PATTERNS {
        let enlarged = |set: u32| {
            let around = cells_of(set).flat_map(move |cell| size.neighbours(cell));
            around.map(move |(_, next)| set | 1 << snake(size, next)).filter(move |&larger| larger != set)
        };
        sets = sets.into_iter().flat_map(enlarged).collect();
    }
    let sets = Vec::from_iter(sets);
    let spread = |set: u32| -> usize {
        cells_of(set).flat_map(|cell| cells_of(set).map(move |other| size.distance(cell, other))).sum()
    };
    let covers = exact_covers(&sets, blank).into_iter();
    let mut partitions = Vec::from_iter(covers.map(|partition| partition.map(|number| sets[number])));
    partitions.sort_by_cached_key(|partition| partition.map(spread).iter().sum::<usize>());
    partitions
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_with_its_blank_in_a_corner_has_2182_partitions() {
        let partitions = connected_partitions(Size::new(5, 5), 0);
        assert_eq!(partitions.len(), 2182);
        assert!(partitions.iter().all(|sets| sets.iter().sum::<u32>() == (1 << 25) - 2));
    }
}
