//! All the parallel rays that leave a diagonal, followed together as the bits of one word.
//!
//! ```text
//!   o . . . .     From `o` the diagonal runs down and right, and a ray runs down from each of its cells.
//!   | \ . . .     A row takes one load and a few operations, however many rays cross it. A ray ends at a
//!   | | \ . #     wall, or at `x`, just past a wall's corner, where a path may have to turn.
//!   # | | \ .
//!   . x | | \
//! ```

use std::hint::select_unpredictable;

use super::bit_lines::Lines;
use crate::cpu::accelerated;

/// The most diagonal steps that fit in a word, with a cell to spare on each side, wherever in a byte they begin.
pub(super) const REACH: u32 = 54;
/// Among scattered walls, most beams end within this many lines, and a leap would fail.
const SHORT: u32 = 16;
const LEAP: u32 = 4;

/// The rays that met a corner on one line.
#[derive(Clone, Copy, Default)]
struct Hits {
    rays: u64,
    distance: u32,
}

/// The line that a beam has reached.
struct Front<'a> {
    lines: &'a Lines,
    stride: isize,
    byte: usize,
    distance: u32,
    open: u64,
    rays: u64,
    hit_count: usize,
}

impl Front<'_> {
    #[inline(always)]
    fn advance(&mut self, hits: &mut [Hits; 64]) {
        (self.byte, self.distance) = (self.byte.wrapping_add_signed(self.stride), self.distance + 1);
        let here = self.lines.word(self.byte);
        let turning = self.rays & here & beside(here & !self.open);
        hits[self.hit_count % 64] = Hits { rays: turning, distance: self.distance };
        self.hit_count += usize::from(turning != 0);
        (self.rays, self.open) = (self.rays & here ^ turning, here);
    }

    /// Follows the rays to their ends, and gives the count of hits. Inlined, it would take the registers that
    /// short beams need.
    #[inline(never)]
    fn run_out(self, hits: &mut [Hits; 64]) -> usize {
        accelerated(
            #[inline(always)]
            move || {
                let mut front = self;
                while front.rays != 0 {
                    if !front.leap() {
                        for _ in 0..LEAP {
                            front.advance(hits);
                        }
                    }
                }
                front.hit_count
            },
        )
    }

    /// Crosses `LEAP` lines at once, if none has a corner beside a ray. On open ground few do.
    #[inline(always)]
    fn leap(&mut self) -> bool {
        let (mut byte, mut open, mut rays, mut opened) = (self.byte, self.open, self.rays, 0);
        for _ in 0..LEAP {
            byte = byte.wrapping_add_signed(self.stride);
            let here = self.lines.word(byte);
            (opened, rays, open) = (opened | here & !open, rays & here, here);
        }
        let is_plain = self.rays & beside(opened) == 0;
        if is_plain {
            (self.byte, self.open, self.rays, self.distance) = (byte, open, rays, self.distance + LEAP);
        }
        is_plain
    }
}

#[inline(always)]
fn beside(cells: u64) -> u64 {
    cells << 1 | cells >> 1
}

/// Where the rays of the latest beam met corners. Each ray does so at most once.
pub(super) struct Beam {
    hits: [Hits; 64],
    count: usize,
    /// The bit of the ray that leaves the origin.
    origin: u32,
}

impl Beam {
    pub fn new() -> Self {
        Self { hits: [Hits::default(); 64], count: 0, origin: 0 }
    }

    /// Casts rays across `lines` from the diagonal that leaves `along` on `line` in the direction of the two
    /// steps. Gives the diagonal's length, up to `REACH`.
    ///
    /// Directions are data and hits are only noted, so that a short beam has one branch that is hard to predict.
    #[inline(always)]
    pub fn cast(
        &mut self,
        lines: &Lines,
        (line, along): (i32, i32),
        (line_step, along_step): (i32, i32),
    ) -> u32 {
        let (bit, is_forward) = (lines.bit(line, along), along_step > 0);
        let byte = select_unpredictable(is_forward, (bit - 1) / 8, (bit + 1) / 8 - 7);
        self.origin = (bit - 8 * byte) as u32;
        let (mut tip, mut walked) = (1u64 << self.origin, 0);
        let within_reach = select_unpredictable(
            is_forward,
            (tip << REACH << 1).wrapping_sub(1),
            (tip >> REACH).wrapping_neg(),
        );
        let stride = lines.stride(line_step);
        let mut front =
            Front { lines, stride, byte, distance: 0, open: lines.word(byte), rays: tip, hit_count: 0 };
        loop {
            let behind = front.open;
            front.advance(&mut self.hits);
            tip = (tip & front.open).rotate_left(along_step as u32) & (front.open & behind & within_reach);
            (front.rays, walked) = (front.rays | tip, walked | tip);
            // One branch for both tests: the diagonal has ended, and the rays have too or are proving long.
            if tip | select_unpredictable(front.distance < SHORT, front.rays, 0) == 0 {
                break;
            }
        }
        self.count = if front.rays == 0 { front.hit_count } else { front.run_out(&mut self.hits) };
        walked.count_ones()
    }

    /// Takes a corner that was met: the diagonal steps to its ray, and the lines from the origin to it.
    #[inline(always)]
    pub fn next_corner(&mut self) -> Option<(u32, u32)> {
        let hits = &mut self.hits[self.count.checked_sub(1)? % 64];
        let steps = hits.rays.trailing_zeros().abs_diff(self.origin);
        hits.rays &= hits.rays - 1;
        self.count -= usize::from(hits.rays == 0);
        Some((steps, hits.distance))
    }
}
