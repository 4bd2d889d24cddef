//! The order of up to eight tiles: three bits a place, from the bottom of a word. Places past the last tile
//! hold their own number, which adds nothing to a rank, so one pair of tables ranks orders of every length.
//!
//! ```text
//!   place   7 6 5 4 3 2 1 0
//!   tile    7 6 5 4 3 1 0 2      0o76543102: three tiles, met along the snake as 2, 0, 1
//! ```

pub(super) const MAX_TILES: usize = 8;
/// The bits of four places.
pub(super) const HALF_BITS: u32 = 12;
pub(super) const SORTED: u32 = 0o76543210;
pub(super) const FACTORIALS: [usize; 9] = [1, 1, 2, 6, 24, 120, 720, 5040, 40320];

/// Place `p` adds `p!` to the rank for each greater tile before it. The first four places determine their part of the
/// rank by themselves. So do the last four, since every greater tile that does not follow a place precedes it.
pub(super) static PARTIAL_RANKS: [[u16; 4096]; 2] = {
    let mut partial_ranks = [[0; 4096]; 2];
    let mut half = 0;
    while half < 4096 {
        let mut place = 0;
        while place < 4 {
            let tile = half >> (3 * place) & 7;
            let mut greater_before = 0;
            let mut greater_after = 0;
            let mut other = 0;
            while other < 4 {
                if half >> (3 * other) & 7 > tile {
                    if other < place { greater_before += 1 } else { greater_after += 1 }
                }
                other += 1;
            }
            partial_ranks[0][half] += (greater_before * FACTORIALS[place]) as u16;
            partial_ranks[1][half] +=
                ((7 - tile).saturating_sub(greater_after) * FACTORIALS[place + 4]) as u16;
            place += 1;
        }
        half += 1;
    }
    partial_ranks
};

/// The order's number, below the factorial of its length. Bits above the order are ignored.
#[inline(always)]
pub(super) fn rank(order: u32) -> usize {
    usize::from(PARTIAL_RANKS[0][(order & 0xfff) as usize])
        + usize::from(PARTIAL_RANKS[1][(order >> 12 & 0xfff) as usize])
}

/// Takes the tile at place `from` out and puts it back at place `to`. Bits above the order are kept.
#[inline(always)]
pub(super) fn shift(order: u32, from: u32, to: u32) -> u32 {
    let before_from = (1 << (3 * from)) - 1;
    let before_to = (1 << (3 * to)) - 1;
    let tile = order >> (3 * from) & 7;
    let without = (order & before_from) | (order >> 3 & !before_from);
    (without & before_to) | tile << (3 * to) | (without & !before_to) << 3
}

/// Every order of `tiles` tiles, by rank.
pub(super) fn all(tiles: usize) -> Vec<u32> {
    let mut orders = vec![SORTED];
    for last in 1..tiles as u32 {
        orders = orders.iter().flat_map(|&order| (0..=last).map(move |to| shift(order, last, to))).collect();
    }
    orders.sort_unstable_by_key(|&order| rank(order));
    orders
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_number_the_orders_of_every_length_from_zero() {
        for (tiles, &count) in FACTORIALS.iter().enumerate().skip(1) {
            assert!(all(tiles).into_iter().map(rank).eq(0..count));
        }
    }
}
