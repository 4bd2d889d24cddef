//! Builds a pattern's table by breadth-first search from the goal, with a bitset of tile orders for each
//! configuration. A move that keeps the order is a word-wise OR; the rest go bit by bit through a table.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::layout::Layout;
use super::order::{self, FACTORIALS, MAX_TILES};
use super::table::{Placement, parity};
use crate::base::bits::members;
use crate::base::cpu::accelerated;
use crate::cache::Words;
use crate::search::{Limit, Meter, Progress, Reservation, Task};

/// A task is large enough to outweigh the cost of scheduling it, and small enough that a cancellation is noticed at
/// once.
const WORDS_PER_TASK: usize = 1 << 14;
/// What visiting a row costs besides its words, counted as words.
const ROW_OVERHEAD: usize = 8;
/// Configurations between checks of the limits, while their moves are listed.
const POLL_EVERY: usize = 4096;
/// Rows that fit in this many words can be indexed by any `u16` rank without a check.
const MAX_ROW_WORDS: usize = 1 << 10;

/// A move into a configuration: the row it comes from, and the places that the tile leaves and takes.
#[derive(Clone, Copy)]
struct Predecessor {
    source: u32,
    left: u8,
    taken: u8,
}

/// One configuration's bitsets.
struct Row<'a> {
    predecessors: &'a [Predecessor],
    seen: &'a mut [u64],
    frontier: &'a mut [u64],
    output: &'a mut [u64],
    has_frontier: bool,
    unseen: usize,
}

/// For each pair of places, the rank that each rank becomes. Made only for the pairs that occur.
type Shifts = [[Vec<u16>; MAX_TILES]; MAX_TILES];

/// The moves into every configuration.
struct Predecessors {
    all: Vec<Predecessor>,
    /// Where each configuration's moves begin in `all`, and where the last one's end.
    starts: Vec<usize>,
    shifts: Shifts,
}

impl Predecessors {
    fn new(layout: &Layout, row_of: &[u32], memory: &mut Reservation, meter: &Meter) -> Result<Self, Limit> {
        let orders = order::all(layout.tiles);
        let mut all = Vec::new();
        let mut starts = vec![0];
        let mut shifts = Shifts::default();
        for configuration in 0..layout.configurations.len() {
            if configuration.is_multiple_of(POLL_EVERY) {
                meter.poll(Progress::counting(Task::Table, 0, entries(layout)))?;
            }
            let occupied = layout.configurations[configuration].occupied;
            memory.make_room(&mut all, 4 * MAX_TILES, 0)?;
            for (from, to) in layout.moves(configuration) {
                // Moves are reversible, so the reverse of this one is a move into the configuration.
                let (taken, left) = Placement::places(occupied, from, to);
                let source = row_of[layout.configuration(occupied ^ (1 << from | 1 << to), from)];
                all.push(Predecessor { source, left: left as u8, taken: taken as u8 });
                let shift = &mut shifts[left as usize][taken as usize];
                if left != taken && shift.is_empty() {
                    shift.extend(
                        orders.iter().map(|&order| order::rank(order::shift(order, left, taken)) as u16),
                    );
                    shift.resize(layout.row_words() * 64, 0);
                }
            }
            starts.push(all.len());
        }
        Ok(Self { all, starts, shifts })
    }

    fn of(&self, configuration: usize) -> &[Predecessor] {
        &self.all[self.starts[configuration]..self.starts[configuration + 1]]
    }
}

fn entries(layout: &Layout) -> u64 {
    (layout.configurations.len() * FACTORIALS[layout.tiles]) as u64
}

/// Fills `output`, which is zeroed, with the second bit of each distance from the tiles being `home`.
pub(super) fn build(
    layout: &Layout,
    home: u32,
    goal: usize,
    output: &mut [u64],
    meter: &Meter,
) -> Result<(), Limit> {
    let words = layout.row_words();
    let count = layout.configurations.len();
    let mut memory = meter.reservation();
    memory.grow(count * (size_of::<Row>() + 2 * size_of::<usize>()))?;

    // Every move changes parity, so each depth reads one side's rows and writes the other's.
    let side = |configuration: usize| parity(layout.configurations[configuration].occupied, home) as usize;
    let mut sizes = [0u32; 2];
    let mut row_of = Vec::with_capacity(count);
    for configuration in 0..count {
        let size = &mut sizes[side(configuration)];
        row_of.push(*size);
        *size += 1;
    }
    let predecessors = Predecessors::new(layout, &row_of, &mut memory, meter)?;

    let mut seen = Words::zeroed(output.len(), meter)?;
    let mut frontier = Words::zeroed(output.len(), meter)?;
    // At home the tiles are sorted, and that order has rank 0.
    seen[goal * words] = 1;
    frontier[goal * words] = 1;
    let mut sides = sizes.map(|size| Vec::with_capacity(size as usize));
    let bitsets = seen.chunks_mut(words).zip(frontier.chunks_mut(words)).zip(output.chunks_mut(words));
    for (configuration, ((seen, frontier), output)) in bitsets.enumerate() {
        let is_goal = configuration == goal;
        sides[side(configuration)].push(Row {
            predecessors: predecessors.of(configuration),
            seen,
            frontier,
            output,
            has_frontier: is_goal,
            unseen: FACTORIALS[layout.tiles] - usize::from(is_goal),
        });
    }
    run_bfs(sides, &predecessors.shifts, layout, meter)
}

/// Advances the two sides by turns, until a depth reaches nothing new. The goal is on the first side.
fn run_bfs(sides: [Vec<Row>; 2], shifts: &Shifts, layout: &Layout, meter: &Meter) -> Result<(), Limit> {
    let total = entries(layout);
    let rows_per_task = WORDS_PER_TASK.div_ceil(layout.row_words() + ROW_OVERHEAD);
    let reached = AtomicU64::new(1);
    let [mut sources, mut targets] = sides;
    for depth in 1.. {
        let before = reached.load(Relaxed);
        let second_bit = depth & 2 != 0;
        let advance_rows = |rows: &mut [Row]| {
            let found = accelerated(
                #[inline(always)]
                || advance(rows, &sources, shifts, second_bit),
            );
            meter.poll(Progress::counting(Task::Table, reached.fetch_add(found, Relaxed), total))
        };
        if targets.len() <= rows_per_task {
            advance_rows(&mut targets)?;
        } else {
            meter.limits.cores.try_for_each(targets.chunks_mut(rows_per_task), advance_rows)?;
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
    let mut arriving = [0u64; MAX_ROW_WORDS];
    let mut total = 0;
    for row in rows {
        row.has_frontier = false;
        if row.unseen == 0 {
            continue;
        }
        let mut is_reached = false;
        for &Predecessor { source, left, taken } in row.predecessors {
            let source = &sources[source as usize];
            if !source.has_frontier {
                continue;
            }
            is_reached = true;
            if left == taken {
                for (arriving, word) in arriving.iter_mut().zip(&*source.frontier) {
                    *arriving |= word;
                }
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
        if !is_reached {
            continue;
        }
        let marked = if second_bit { u64::MAX } else { 0 };
        let mut found = 0;
        let bitsets = row.seen.iter_mut().zip(&mut *row.frontier).zip(&mut *row.output);
        for (((seen, frontier), output), arriving) in bitsets.zip(&mut arriving) {
            *frontier = std::mem::take(arriving) & !*seen;
            *seen |= *frontier;
            *output |= *frontier & marked;
            found += frontier.count_ones() as usize;
        }
        row.has_frontier = found > 0;
        row.unseen -= found;
        total += found as u64;
    }
    total
}
