//! Fills a table by breadth-first search, a block at a time.
//!
//! A turn maps every line of one block into one other block, and permutes each team in the same way for all of them.
//! So a block's next layer comes from a few source blocks, through two small maps each, and the working set stays in
//! the L1 cache.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::colouring::{Numbering, TEAM_BITS};
use super::lines::pack;
use crate::base::bits::members;
use crate::base::cpu::accelerated;
use crate::cache::Words;
use crate::search::{Limit, Meter, Progress, Task};

/// The blocks that a thread takes at once.
const BLOCKS_PER_TASK: usize = 64;

/// A block that leads into another, and how each team is reordered on the way.
struct Source {
    block: usize,
    reorderings: [usize; 2],
}

struct Plan {
    sources: Vec<Vec<Source>>,
    /// For each permutation of a team, the rank that each of its orders becomes.
    maps: Vec<Vec<u16>>,
}

/// What becomes of each order of a team, if the tile in each place came from the place that `origins` gives.
fn order_map(numbering: &Numbering, team: usize, origins: &[u8]) -> Vec<u16> {
    let orders = &numbering.orders[team];
    let reordered = |&order: &u16| {
        let colours = origins.iter().map(|origin| order >> (2 * origin) & 3);
        orders.ranks[usize::from(colours.rev().fold(0, |later, colour| later << 2 | colour))]
    };
    orders.values.iter().map(reordered).collect()
}

impl Plan {
    fn new(numbering: &Numbering) -> Self {
        let lines = &numbering.lines;
        let cells = 0..lines.size.cells();
        let blocks = lines
            .all()
            .flat_map(|line| numbering.team_masks.values.iter().map(move |&team_mask| (line, team_mask)));
        let mut plan = Self { sources: blocks.clone().map(|_| Vec::new()).collect(), maps: Vec::new() };
        let mut known = HashMap::new();
        for (block, (line, team_mask)) in blocks.enumerate() {
            // One board tells each tile's team, and one its place in that team.
            let (mut teams, mut places) = (vec![0; cells.len()], vec![0; cells.len()]);
            let mut counts = [0; 2];
            for (tile, cell) in cells.clone().filter(|&cell| cell != lines.head(line)).enumerate() {
                let team = usize::from(team_mask >> tile & 1 == 0);
                teams[cell] = 1 << TEAM_BITS[team];
                places[cell] = counts[team];
                counts[team] += 1;
            }
            let boards = [teams, places].map(|values| pack(values.into_iter()));
            for other in lines.crossing(line) {
                let [teams, places] = boards.map(|board| lines.turn(line, other).apply(board));
                let reorderings = [0, 1].map(|team| {
                    let own = cells.clone().filter(|cell| teams >> (4 * cell) >> TEAM_BITS[team] & 1 == 1);
                    let origins: Vec<u8> = own.map(|cell| (places >> (4 * cell) & 0xf) as u8).collect();
                    *known.entry((team, origins)).or_insert_with_key(|(_, origins)| {
                        plan.maps.push(order_map(numbering, team, origins));
                        plan.maps.len() - 1
                    })
                });
                plan.sources[numbering.block(other, teams)].push(Source { block, reorderings });
            }
        }
        plan
    }

    /// Marks in `reached` every line of a block that is one turn from the frontier, which begins at block `first`.
    #[inline(always)]
    fn gather(
        &self,
        numbering: &Numbering,
        block: usize,
        (first, frontier): (usize, &[u64]),
        reached: &mut [u64],
    ) {
        let &Numbering { row_words, block_words, .. } = numbering;
        for source in &self.sources[block] {
            let [bit_map, row_map] = source.reorderings.map(|map| &self.maps[map][..]);
            let rows =
                frontier[(source.block - first) * block_words..][..block_words].chunks_exact(row_words);
            for (row, &new_row) in rows.zip(row_map) {
                let new_row = &mut reached[usize::from(new_row) * row_words..][..row_words];
                for (&word, bit_map) in row.iter().zip(bit_map.chunks(64)) {
                    for bit in members(word) {
                        let new_bit = usize::from(bit_map[bit as usize]);
                        new_row[new_bit / 64] |= 1 << (new_bit % 64);
                    }
                }
            }
        }
    }
}

/// Sets each line's bit to the second bit of its distance from the line at index `goal`, which is a row.
pub(super) fn build(
    numbering: &Numbering,
    goal: usize,
    table: &mut [u64],
    meter: &Meter,
) -> Result<(), Limit> {
    let plan = Plan::new(numbering);
    let &Numbering { block_words, .. } = numbering;
    let team_masks = numbering.team_masks.values.len();
    let first_column = numbering.lines.size.height * team_masks;
    let orders: usize = numbering.orders.iter().map(|orders| orders.values.len()).product();
    let total = (plan.sources.len() * orders) as u64;

    let mut seen = Words::zeroed(table.len(), meter)?;
    // One half holds the rows and the other the columns. They alternate as the frontier and the next layer.
    let mut layers = Words::zeroed(table.len(), meter)?;
    seen[goal / 64] = 1 << (goal % 64);
    layers[goal / 64] = 1 << (goal % 64);
    let done = AtomicU64::new(1);
    for distance in 1_usize.. {
        let done_before = done.load(Relaxed);
        let (rows, columns) = layers.split_at_mut(first_column * block_words);
        let (first, next, frontier) = match distance % 2 {
            0 => (0, rows, (first_column, &*columns)),
            _ => (first_column, columns, (0, &*rows)),
        };
        let second_bit = if distance & 2 == 0 { 0 } else { u64::MAX };
        let words = BLOCKS_PER_TASK * block_words;
        let [seen, table] = [&mut *seen, &mut *table].map(|all| all[first * block_words..].chunks_mut(words));
        let tasks = next.chunks_mut(words).zip(seen).zip(table).enumerate();
        meter.limits.cores.try_for_each(tasks, |(task, ((next, seen), table))| {
            next.fill(0);
            let found = accelerated(
                #[inline(always)]
                || {
                    for (offset, reached) in next.chunks_exact_mut(block_words).enumerate() {
                        plan.gather(numbering, first + task * BLOCKS_PER_TASK + offset, frontier, reached);
                    }
                    let mut found = 0;
                    for ((next, seen), table) in next.iter_mut().zip(seen).zip(table) {
                        *next &= !*seen;
                        *seen |= *next;
                        *table |= *next & second_bit;
                        found += u64::from(next.count_ones());
                    }
                    found
                },
            );
            meter.poll(Progress::counting(Task::Table, done.fetch_add(found, Relaxed), total))
        })?;
        if done.load(Relaxed) == done_before {
            break;
        }
    }
    Ok(())
}
