//! All the parallel rays that leave a diagonal, followed together as the bits of one word.
//!
//! ```text
//!   o . . . .     From `o` the diagonal runs down and right, and a ray runs down from each of its cells.
//!   | \ . . .     A row takes one load and a few operations, however many rays cross it. A ray ends at a
//!   | | \ . #     wall, or at `x`, just past a wall's corner, where a path may have to turn.
//!   # | | \ .
//!   . x | | \
//! ```
//!
//! A diagonal has two such beams, across rows and across columns. They run side by side, as two lanes of a vector.

use std::hint::select_unpredictable;
use std::ops::{BitOr, Shl, Shr};

use wide::u64x2;

use super::bit_lines::{Lines, Words};
use super::frontier::Point;

/// The most diagonal moves that fit in a word, with a cell to spare on each side, wherever in a byte they begin.
pub(super) const REACH: u32 = 54;
/// Among scattered walls, most beams end within this many lines, and a leap would fail.
const SHORT: u32 = 16;
/// The lines that are crossed at once on open ground.
const LEAP: u32 = 4;
/// Each ray meets at most one corner.
const MAX_HITS: usize = 128;

/// The rays that met a corner at one distance.
#[derive(Clone, Copy, Default)]
struct Hits {
    rays: [u64; 2],
    distance: u32,
}

/// One beam whose diagonal has ended. The two seldom last equally long, so from there each goes alone.
struct Tail<'a> {
    words: Words<'a>,
    stride: isize,
    byte: usize,
    distance: u32,
    open: u64,
    rays: u64,
}

impl Tail<'_> {
    /// Follows the rays to their ends.
    #[inline(always)]
    fn run_out(mut self, lane: usize, beams: &mut Beams) {
        while self.rays != 0 {
            if self.leap() {
                continue;
            }
            for _ in 0..LEAP {
                self.byte = self.byte.wrapping_add_signed(self.stride);
                self.distance += 1;
                let here = self.words.at(self.byte);
                let turning = self.rays & here & beside(here & !self.open);
                let mut rays = [0; 2];
                rays[lane] = turning;
                beams.hits[beams.count % MAX_HITS] = Hits { rays, distance: self.distance };
                beams.count += usize::from(turning != 0);
                self.rays = (self.rays & here) ^ turning;
                self.open = here;
            }
        }
    }

    /// Crosses `LEAP` lines at once, if none has a corner beside a ray. On open ground few do.
    #[inline(always)]
    fn leap(&mut self) -> bool {
        let Self { mut byte, mut open, mut rays, .. } = *self;
        // The cells that are open just past a wall.
        let mut opened = 0;
        for _ in 0..LEAP {
            byte = byte.wrapping_add_signed(self.stride);
            let here = self.words.at(byte);
            opened |= here & !open;
            rays &= here;
            open = here;
        }
        let is_plain = self.rays & beside(opened) == 0;
        if is_plain {
            self.byte = byte;
            self.open = open;
            self.rays = rays;
            self.distance += LEAP;
        }
        is_plain
    }
}

#[inline(always)]
fn beside<T: Copy + Shl<u32, Output = T> + Shr<u32, Output = T> + BitOr<Output = T>>(cells: T) -> T {
    cells << 1u32 | cells >> 1u32
}

#[inline(always)]
fn is_empty(cells: u64x2) -> bool {
    cells == u64x2::ZERO
}

/// Where one beam starts.
struct Aim {
    byte: usize,
    /// The bit of the ray that leaves the origin.
    origin: u32,
    /// The bits that the diagonal may come to.
    ahead: u64,
}

impl Aim {
    /// Places the word so that the diagonal, which runs the way of `sign`, has most of it ahead.
    #[inline(always)]
    fn new(bit: usize, sign: i32) -> Self {
        let byte = select_unpredictable(sign > 0, (bit - 1) / 8, (bit + 1) / 8 - 7);
        let origin = (bit - 8 * byte) as u32;
        let first = select_unpredictable(sign > 0, origin + 1, origin.wrapping_sub(REACH));
        Self { byte, origin, ahead: ((1 << REACH) - 1) << first }
    }
}

/// A corner that a ray met.
pub(super) struct Corner {
    /// Whether the ray ran along a row.
    pub is_level: bool,
    /// The diagonal moves to the ray.
    pub slanted: u32,
    /// The lines from the origin to the corner.
    pub distance: u32,
}

/// Where the rays of the latest cast met corners.
pub(super) struct Beams {
    hits: [Hits; MAX_HITS],
    count: usize,
    origins: [u32; 2],
}

impl Beams {
    pub fn new() -> Self {
        Self { hits: [Hits::default(); MAX_HITS], count: 0, origins: [0; 2] }
    }

    /// Casts rays from the diagonal that leaves a point in a direction. Gives its length, up to `REACH`.
    ///
    /// Directions are data and hits are only noted, so that a short cast has one branch that is hard to predict.
    #[inline(always)]
    pub fn cast(&mut self, [rows, columns]: &[Lines; 2], (x, y): Point, (across, down): Point) -> u32 {
        let aims = [Aim::new(rows.bit(y, x), across), Aim::new(columns.bit(x, y), down)];
        self.origins = [aims[0].origin, aims[1].origin];
        let mut tip = u64x2::from([1 << aims[0].origin, 1 << aims[1].origin]);
        let mut ahead = u64x2::from([aims[0].ahead, aims[1].ahead]);
        let words = [rows.reader(), columns.reader()];
        let strides = [rows.stride(down), columns.stride(across)];
        let read = |bytes: [usize; 2]| u64x2::from([words[0].at(bytes[0]), words[1].at(bytes[1])]);
        let mut bytes = [aims[0].byte, aims[1].byte];
        let mut distance = 0;
        let mut count = 0;
        let mut open = read(bytes);
        let mut rays = tip;
        loop {
            bytes = [bytes[0].wrapping_add_signed(strides[0]), bytes[1].wrapping_add_signed(strides[1])];
            distance += 1;
            let here = read(bytes);
            let turning = rays & here & beside(here & !open);
            self.hits[count % MAX_HITS] = Hits { rays: turning.to_array(), distance };
            count += usize::from(!is_empty(turning));
            // The diagonal goes on if its next cell and both cells beside it are open, and starts a new ray.
            tip = beside(tip & here) & (here & open & ahead);
            rays = ((rays & here) ^ turning) | tip;
            ahead ^= tip;
            open = here;
            if is_empty(rays) || (distance >= SHORT && is_empty(tip)) {
                break;
            }
        }
        self.count = count;
        if !is_empty(rays) {
            for lane in 0..2 {
                let open = open.to_array()[lane];
                let rays = rays.to_array()[lane];
                Tail { words: words[lane], stride: strides[lane], byte: bytes[lane], distance, open, rays }
                    .run_out(lane, self);
            }
        }
        REACH - ahead.to_array()[0].count_ones()
    }

    #[inline(always)]
    pub fn next_corner(&mut self) -> Option<Corner> {
        let hits = &mut self.hits[self.count.checked_sub(1)? % MAX_HITS];
        let [upright, level] = hits.rays;
        let is_level = upright == 0;
        let ray = select_unpredictable(is_level, level, upright).trailing_zeros();
        // Clears the ray that was taken. The level rays wait until the upright ones are gone.
        hits.rays = [upright & upright.wrapping_sub(1), level & level.wrapping_sub(u64::from(is_level))];
        self.count -= usize::from(hits.rays[0] | hits.rays[1] == 0);
        Some(Corner {
            is_level,
            slanted: ray.abs_diff(self.origins[usize::from(is_level)]),
            distance: hits.distance,
        })
    }
}
