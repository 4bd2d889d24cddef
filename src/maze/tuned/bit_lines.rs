//! A map as a bit a cell, by rows and by columns, so that a scan along a line takes 56 cells at a time.

use crate::maze::grid::{CellId, Grid, WALL};

/// Bits of wall before each line, so that a backward scan can load a whole word. As many follow it.
const MARGIN: usize = 64;

#[derive(Clone)]
pub(super) struct Lines {
    bytes: Vec<u8>,
    /// Bytes from one line to the next.
    pitch: usize,
}

pub(super) struct BitMap {
    /// Rows, then columns. A set bit is an open cell.
    pub lines: [Lines; 2],
}

/// For each axis and each direction along it, the cells where a scan must stop.
pub(super) struct Stops(pub [[Lines; 2]; 2]);

/// The cells where a scan stops, given the lines on either side: walls, and cells where a turn may be forced.
///
/// ```text
///   # # . .     Going right without cutting corners, `x` is the first cell from which the row above can be
///   . . x .     entered. Where corners are cut, the cell before it is.
/// ```
#[inline(always)]
pub(super) fn stops<const FORWARD: bool>(before: u64, here: u64, after: u64, cuts_corners: bool) -> u64 {
    let forced = |side: u64| match (cuts_corners, FORWARD) {
        (false, true) => side & !(side << 1),
        (false, false) => side & !(side >> 1),
        (true, true) => !side & side >> 1,
        (true, false) => !side & side << 1,
    };
    forced(before) | forced(after) | !here
}

/// Lines, to be read a word at a time.
#[derive(Clone, Copy)]
pub(super) struct WordReader<'a>(&'a [u8]);

impl WordReader<'_> {
    /// The 64 cells from `byte` on. Beyond the map, all is wall.
    #[inline(always)]
    pub fn at(self, byte: usize) -> u64 {
        let Some(last) = self.0.len().checked_sub(8) else { return 0 };
        u64::from_le_bytes(*self.0[byte.min(last)..].first_chunk().unwrap_or(&[0; 8]))
    }
}

impl Lines {
    fn new(count: usize, length: usize) -> Self {
        let pitch = (length + 2 * MARGIN).div_ceil(8);
        Self { bytes: vec![0; count * pitch + 8], pitch }
    }

    #[inline(always)]
    pub fn reader(&self) -> WordReader<'_> {
        // `new` guarantees this. Asserting it here lets the compiler remove the bounds checks from the loops that
        // read.
        assert!(self.bytes.len() >= 8);
        WordReader(&self.bytes)
    }

    #[inline(always)]
    pub fn word(&self, byte: usize) -> u64 {
        self.reader().at(byte)
    }

    /// The words at `byte` in the line before, this line and the line after.
    #[inline(always)]
    pub fn words(&self, byte: usize) -> [u64; 3] {
        let span = &self.bytes[byte - self.pitch..byte + self.pitch + 8];
        let word = |bytes: Option<&[u8; 8]>| u64::from_le_bytes(*bytes.unwrap_or(&[0; 8]));
        [word(span.first_chunk()), word(span[self.pitch..].first_chunk()), word(span.last_chunk())]
    }

    /// The number of a cell's bit among all the bytes.
    #[inline(always)]
    pub fn bit(&self, line: i32, along: i32) -> usize {
        line as usize * self.pitch * 8 + MARGIN + along as usize
    }

    #[inline(always)]
    pub fn is_set(&self, bit: usize) -> bool {
        self.bytes[bit / 8] >> (bit % 8) & 1 == 1
    }

    /// Whether the cells of a line from `first` to `last` are all open.
    #[inline(always)]
    pub fn are_set(&self, line: i32, first: i32, last: i32) -> bool {
        let mut bit = self.bit(line, first);
        let last = self.bit(line, last);
        while bit <= last {
            match (self.word(bit / 8) >> (bit % 8)).trailing_ones() {
                0 => return false,
                open => bit += open as usize,
            }
        }
        true
    }

    /// The bytes from a cell to the one `lines` further on.
    #[inline(always)]
    pub fn stride(&self, lines: i32) -> isize {
        self.pitch as isize * lines as isize
    }

    /// The offsets of the bytes that have a line on either side.
    fn inner_bytes(&self) -> std::ops::Range<usize> {
        self.pitch..self.bytes.len() - self.pitch - 8
    }
}

/// A bit for each of eight cells that is open.
#[inline(always)]
fn pack(costs: [u8; 8]) -> u8 {
    const LOW_BITS: u64 = 0x0101_0101_0101_0101;
    /// Multiplying by this gathers the lowest bit of each byte in the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    // A cost is a digit, so adding 127 carries into the byte's top bit, and no further, unless it is a wall.
    let are_open = (u64::from_le_bytes(costs) + 127 * LOW_BITS) >> 7 & LOW_BITS;
    (are_open.wrapping_mul(GATHER) >> 56) as u8
}

impl BitMap {
    pub fn new(grid: &Grid) -> Self {
        let width = grid.stride;
        let height = grid.size.height + 2;
        let mut rows = Lines::new(height, width);
        let mut columns = Lines::new(width, height);
        // Eight rows at a time, so that each byte of a column is written once.
        let mut band_bytes = vec![0u8; width];
        for (band, costs) in grid.costs.chunks(8 * width).enumerate() {
            band_bytes.fill(0);
            for (within, costs) in costs.chunks(width).enumerate() {
                let first = rows.bit((8 * band + within) as i32, 0) / 8;
                let (whole, rest) = costs.as_chunks();
                for (byte, &eight) in rows.bytes[first..].iter_mut().zip(whole) {
                    *byte = pack(eight);
                }
                rows.bytes[first + whole.len()] =
                    pack(std::array::from_fn(|cell| *rest.get(cell).unwrap_or(&WALL)));
                for (byte, &cost) in band_bytes.iter_mut().zip(costs) {
                    *byte |= u8::from(cost != WALL) << within;
                }
            }
            let in_each_column = columns.bytes[MARGIN / 8 + band..].iter_mut().step_by(columns.pitch);
            for (byte, &bits) in in_each_column.zip(&band_bytes) {
                *byte = bits;
            }
        }
        Self { lines: [rows, columns] }
    }

    /// Updates the bits after a change to one cell.
    pub fn repair(&mut self, grid: &Grid, cell: CellId) {
        let x = (cell as usize % grid.stride) as i32;
        let y = (cell as usize / grid.stride) as i32;
        for (lines, (line, along)) in self.lines.iter_mut().zip([(y, x), (x, y)]) {
            let bit = lines.bit(line, along);
            lines.bytes[bit / 8] &= !(1 << (bit % 8));
            lines.bytes[bit / 8] |= u8::from(grid.cost(cell) != WALL) << (bit % 8);
        }
    }
}

impl Stops {
    pub fn new(map: &BitMap) -> Self {
        let mark = |lines: &Lines, find: fn(u64, u64, u64, bool) -> u64| {
            let mut marked = lines.clone();
            // A word's first and last bytes lack a neighbour's bit, so the six between them are kept.
            for byte in lines.inner_bytes().step_by(6) {
                let [before, here, after] = lines.words(byte);
                marked.bytes[byte + 1..byte + 7]
                    .copy_from_slice(&find(before, here, after, false).to_le_bytes()[1..7]);
            }
            marked
        };
        Self(map.lines.each_ref().map(|lines| [mark(lines, stops::<false>), mark(lines, stops::<true>)]))
    }
}
