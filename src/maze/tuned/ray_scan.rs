//! Bit-parallel scanning for jump point search. All the parallel rays that leave a diagonal are followed together, as
//! the bits of one word.
//!
//! ```text
//!   o . . . .     From `o` the diagonal runs down and right, and a ray runs down from each of its cells.
//!   | \ . . .     A row takes one load and a few operations, however many rays cross it. A ray ends at a
//!   | | \ . #     wall, or at `x`, just past a wall's corner, where a path may have to turn.
//!   # | | \ .
//!   . x | | \
//! ```
//!
//! A diagonal has two such sets of rays, one vertical and one horizontal. They are scanned together, as two lanes of
//! a SIMD vector.

use std::hint::select_unpredictable;
use std::ops::{BitOr, Shl, Shr};

use wide::u64x2;

use super::bit_lines::{Lines, WordReader};
use super::frontier::Point;

/// The most diagonal moves that fit in a word, with a cell to spare on each side, wherever in a byte they begin.
pub(super) const MAX_DIAGONAL: u32 = 54;
/// Among scattered walls most scans end within this many lines, so skipping is not tried before then.
const SHORT_SCAN: u32 = 16;
/// The lines that are crossed at once on open ground.
const LINES_PER_SKIP: u32 = 4;
/// Each ray meets at most one corner.
const MAX_HITS: usize = 128;

/// The rays that met a corner at one distance.
#[derive(Clone, Copy, Default)]
struct Hits {
    rays: [u64; 2],
    distance: u32,
}

/// The rays of one lane after the diagonal has ended. The two lanes seldom last equally long, so each is finished on
/// its own.
struct RemainingRays<'a> {
    words: WordReader<'a>,
    stride: isize,
    byte: usize,
    distance: u32,
    open: u64,
    rays: u64,
}

impl RemainingRays<'_> {
    /// Follows the rays to their ends.
    #[inline(always)]
    fn finish(mut self, lane: usize, scan: &mut RayScan) {
        while self.rays != 0 {
            if self.skip_lines() {
                continue;
            }
            for _ in 0..LINES_PER_SKIP {
                self.byte = self.byte.wrapping_add_signed(self.stride);
                self.distance += 1;
                let here = self.words.at(self.byte);
                let turning = self.rays & here & adjacent_bits(here & !self.open);
                let mut rays = [0; 2];
                rays[lane] = turning;
                scan.hits[scan.count % MAX_HITS] = Hits { rays, distance: self.distance };
                scan.count += usize::from(turning != 0);
                self.rays = (self.rays & here) ^ turning;
                self.open = here;
            }
        }
    }

    /// Crosses `LINES_PER_SKIP` lines at once, if none has a corner beside a ray. On open ground few do.
    #[inline(always)]
    fn skip_lines(&mut self) -> bool {
        let Self { mut byte, mut open, mut rays, .. } = *self;
        // The cells that are open just past a wall.
        let mut opened = 0;
        for _ in 0..LINES_PER_SKIP {
            byte = byte.wrapping_add_signed(self.stride);
            let here = self.words.at(byte);
            opened |= here & !open;
            rays &= here;
            open = here;
        }
        let is_plain = self.rays & adjacent_bits(opened) == 0;
        if is_plain {
            self.byte = byte;
            self.open = open;
            self.rays = rays;
            self.distance += LINES_PER_SKIP;
        }
        is_plain
    }
}

#[inline(always)]
fn adjacent_bits<T: Copy + Shl<u32, Output = T> + Shr<u32, Output = T> + BitOr<Output = T>>(cells: T) -> T {
    cells << 1u32 | cells >> 1u32
}

#[inline(always)]
fn is_empty(cells: u64x2) -> bool {
    cells == u64x2::ZERO
}

/// Where the scan of one lane starts.
struct ScanStart {
    byte: usize,
    /// The bit of the ray that leaves the origin.
    origin: u32,
    /// The bits that the diagonal may come to.
    ahead: u64,
}

impl ScanStart {
    /// Aligns the word so that most of it lies ahead of the diagonal, which runs in the direction of `sign`.
    #[inline(always)]
    fn new(bit: usize, sign: i32) -> Self {
        let byte = select_unpredictable(sign > 0, (bit - 1) / 8, (bit + 1) / 8 - 7);
        let origin = (bit - 8 * byte) as u32;
        let first = select_unpredictable(sign > 0, origin + 1, origin.wrapping_sub(MAX_DIAGONAL));
        Self { byte, origin, ahead: ((1 << MAX_DIAGONAL) - 1) << first }
    }
}

/// A corner that a ray met.
pub(super) struct Corner {
    /// Whether the ray ran along a row.
    pub is_horizontal: bool,
    /// The diagonal moves to the ray.
    pub diagonal_steps: u32,
    /// The lines from the origin to the corner.
    pub distance: u32,
}

/// Where the rays of the latest cast met corners.
pub(super) struct RayScan {
    hits: [Hits; MAX_HITS],
    count: usize,
    origins: [u32; 2],
}

impl RayScan {
    pub fn new() -> Self {
        Self { hits: [Hits::default(); MAX_HITS], count: 0, origins: [0; 2] }
    }

    /// Casts rays from the diagonal that leaves a point in a direction. Returns the diagonal's length, up to
    /// `MAX_DIAGONAL`.
    ///
    /// The direction is a run-time value and hits are only recorded, so a short cast has just one unpredictable
    /// branch.
    #[inline(always)]
    pub fn cast(&mut self, [rows, columns]: &[Lines; 2], (x, y): Point, (across, down): Point) -> u32 {
        let starts = [ScanStart::new(rows.bit(y, x), across), ScanStart::new(columns.bit(x, y), down)];
        self.origins = [starts[0].origin, starts[1].origin];
        let mut tip = u64x2::from([1 << starts[0].origin, 1 << starts[1].origin]);
        let mut ahead = u64x2::from([starts[0].ahead, starts[1].ahead]);
        let words = [rows.reader(), columns.reader()];
        let strides = [rows.stride(down), columns.stride(across)];
        let read = |bytes: [usize; 2]| u64x2::from([words[0].at(bytes[0]), words[1].at(bytes[1])]);
        let mut bytes = [starts[0].byte, starts[1].byte];
        let mut distance = 0;
        let mut count = 0;
        let mut open = read(bytes);
        let mut rays = tip;
        loop {
            bytes = [bytes[0].wrapping_add_signed(strides[0]), bytes[1].wrapping_add_signed(strides[1])];
            distance += 1;
            let here = read(bytes);
            let turning = rays & here & adjacent_bits(here & !open);
            self.hits[count % MAX_HITS] = Hits { rays: turning.to_array(), distance };
            count += usize::from(!is_empty(turning));
            // The diagonal goes on if its next cell and both cells beside it are open, and starts a new ray.
            tip = adjacent_bits(tip & here) & (here & open & ahead);
            rays = ((rays & here) ^ turning) | tip;
            ahead ^= tip;
            open = here;
            if is_empty(rays) || (distance >= SHORT_SCAN && is_empty(tip)) {
                break;
            }
        }
        self.count = count;
        if !is_empty(rays) {
            for lane in 0..2 {
                let open = open.to_array()[lane];
                let rays = rays.to_array()[lane];
                RemainingRays {
                    words: words[lane],
                    stride: strides[lane],
                    byte: bytes[lane],
                    distance,
                    open,
                    rays,
                }
                .finish(lane, self);
            }
        }
        MAX_DIAGONAL - ahead.to_array()[0].count_ones()
    }

    #[inline(always)]
    pub fn next_corner(&mut self) -> Option<Corner> {
        let hits = &mut self.hits[self.count.checked_sub(1)? % MAX_HITS];
        let [vertical, horizontal] = hits.rays;
        let is_horizontal = vertical == 0;
        let ray = select_unpredictable(is_horizontal, horizontal, vertical).trailing_zeros();
        // Clears the ray that was taken. The vertical rays are taken before the horizontal ones.
        hits.rays = [
            vertical & vertical.wrapping_sub(1),
            horizontal & horizontal.wrapping_sub(u64::from(is_horizontal)),
        ];
        self.count -= usize::from(hits.rays[0] | hits.rays[1] == 0);
        Some(Corner {
            is_horizontal,
            diagonal_steps: ray.abs_diff(self.origins[usize::from(is_horizontal)]),
            distance: hits.distance,
        })
    }
}
