//! Builds a pattern's table by breadth-first search from the goal, with a bitset of tile orders for each
//! configuration. A move that keeps the order is a word-wise OR; the rest go bit by bit through a table.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::layout::Layout;
use super::order::{self, FACTORIALS, MOST_TILES};
use super::table::{Placement, parity};
use crate::base::bits::members;
use crate::base::cpu::accelerated;
use crate::cache::Words;
use crate::search::{Limit, Meter, Progress, Task};

/// Enough to outweigh handing out the work, and little enough to notice a cancellation at once.
const WORDS_PER_TASK: usize = 1 << 14;
/// Rows that fit in this many words can be indexed by any `u16` rank without a check.
const LONGEST_ROW: usize = 1 << 10;

/// A move into a configuration: the row it comes from, and the places that the tile leaves and takes.
#[derive(Clone, Copy)]
struct Arrival {
    source: u32,
    left: u8,
    taken: u8,
}

/// One configuration's bitsets.
struct Row<'a> {
    arrivals: &'a [Arrival],
    seen: &'a mut [u64],
    frontier: &'a mut [u64],
    output: &'a mut [u64],
    has_frontier: bool,
    unseen: usize,
}

/// For each pair of places, the rank that each rank becomes. Made only for the pairs that occur.
type Shifts = [[Vec<u16>; MOST_TILES]; MOST_TILES];

/// Fills `output`, which is zeroed, with the second bit of each distance from the tiles being `home`.
pub(super) fn build(
    layout: &Layout,
    home: u32,
    goal: usize,
    output: &mut [u64],
    meter: &Meter,
) -> Result<(), Limit> {
    let (words, orders, count) = (layout.row_words(), FACTORIALS[layout.tiles], layout.configurations.len());
    let total = (count * orders) as u64;
    let side = |configuration: usize| parity(layout.configurations[configuration].occupied, home) as usize;
    let mut memory = meter.reservation();
    memory.grow(count * (size_of::<Row>() + 2 * size_of::<usize>()))?;

    // Every move changes parity, so each depth reads one side's rows and writes the other's.
    let mut sizes = [0, 0];
    let number_on_side = |configuration| {
        sizes[side(configuration)] += 1;
        sizes[side(configuration)] - 1
    };
    let row_of: Vec<u32> = (0..count).map(number_on_side).collect();

    let (mut arrivals, mut ends, mut shifts, all_orders) =
        (Vec::new(), vec![0], Shifts::default(), order::all(layout.tiles));
    for configuration in 0..count {
        if configuration % 4096 == 0 {
            meter.poll(Progress::counting(Task::Table, 0, total))?;
        }
        let occupied = layout.configurations[configuration].occupied;
        memory.make_room(&mut arrivals, 4 * MOST_TILES, 0)?;
        for (from, to) in layout.moves(configuration) {
            // Moves are reversible: this one is undone by the arrival.
            let (taken, left) = Placement::places(occupied, from, to);
            let source = row_of[layout.configuration(occupied ^ (1 << from | 1 << to), from)];
            arrivals.push(Arrival { source, left: left as u8, taken: taken as u8 });
            let shift = &mut shifts[left as usize][taken as usize];
            if left != taken && shift.is_empty() {
                shift.extend(
                    all_orders.iter().map(|&order| order::rank(order::shift(order, left, taken)) as u16),
                );
                shift.resize(words * 64, 0);
            }
        }
        ends.push(arrivals.len());
    }

    let (mut seen, mut frontier) = (Words::zeroed(output.len(), meter)?, Words::zeroed(output.len(), meter)?);
    (seen[goal * words], frontier[goal * words]) = (1, 1);
    let mut sides = sizes.map(|size| Vec::with_capacity(size as usize));
    let bitsets = seen.chunks_mut(words).zip(frontier.chunks_mut(words)).zip(output.chunks_mut(words));
    for (configuration, ((seen, frontier), output)) in bitsets.enumerate() {
        let (arrivals, is_goal) =
            (&arrivals[ends[configuration]..ends[configuration + 1]], configuration == goal);
        let unseen = orders - usize::from(is_goal);
        sides[side(configuration)].push(Row {
            arrivals,
            seen,
            frontier,
            output,
            has_frontier: is_goal,
            unseen,
        });
    }

    let reached = AtomicU64::new(1);
    let [mut sources, mut targets] = sides;
    for depth in 1.. {
        let before = reached.load(Relaxed);
        let advance_rows = |rows: &mut [Row]| {
            let found = accelerated(
                #[inline(always)]
                || advance(rows, &sources, &shifts, depth & 2 != 0),
            );
            meter.poll(Progress::counting(Task::Table, reached.fetch_add(found, Relaxed), total))
        };
        let tasks = targets.chunks_mut(WORDS_PER_TASK.div_ceil(words + 8));
        match tasks.len() {
            1 => tasks.into_iter().try_for_each(advance_rows)?,
            _ => meter.limits.cores.try_for_each(tasks, advance_rows)?,
        }
        if reached.load(Relaxed) == before {
            break;
        }
        std::mem::swap(&mut sources, &mut targets);
    }
    Ok(())
}

/// Gives `rows` their next frontier, and counts its entries.
#[inline(always)]
fn advance(rows: &mut [Row], sources: &[Row], shifts: &Shifts, second_bit: bool) -> u64 {
    let (mut arriving, mut total) = ([0u64; LONGEST_ROW], 0);
    for row in rows {
        row.has_frontier = false;
        if row.unseen == 0 {
            continue;
        }
        let mut any = false;
        for &Arrival { source, left, taken } in row.arrivals {
            let source = &sources[source as usize];
            if !source.has_frontier {
                continue;
            }
            any = true;
            if left == taken {
                arriving.iter_mut().zip(&*source.frontier).for_each(|(arriving, word)| *arriving |= word);
                continue;
            }
            let (shift, _) = shifts[usize::from(left)][usize::from(taken)].as_chunks::<64>();
            for (&word, ranks) in source.frontier.iter().zip(shift) {
                for bit in members(word) {
                    let rank = usize::from(ranks[bit as usize % 64]);
                    arriving[rank / 64] |= 1 << (rank % 64);
                }
            }
        }
        if !any {
            continue;
        }
        let (marked, mut found) = (if second_bit { u64::MAX } else { 0 }, 0);
        let bitsets = row.seen.iter_mut().zip(&mut *row.frontier).zip(&mut *row.output);
        for (((seen, frontier), output), arriving) in bitsets.zip(&mut arriving) {
            *frontier = std::mem::take(arriving) & !*seen;
            *seen |= *frontier;
            *output |= *frontier & marked;
            found += frontier.count_ones() as usize;
        }
        (row.has_frontier, row.unseen, total) = (found > 0, row.unseen - found, total + found as u64);
    }
    total
}
