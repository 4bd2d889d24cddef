//! Which tiles form which pattern.
//!
//! Tiles are named by their home cell, and the board is turned so that it is no wider than it is high and the
//! blank's home is towards the top left. Goals then differ only in that cell: a 4x4 board has three kinds.

use super::order::MAX_TILES;
use crate::base::geometry::{Direction, Size};

/// The largest board that patterns are laid out for.
pub(in crate::tiles) const MAX_CELLS: usize = 25;

/// A few large patterns give a better heuristic than patterns of equal size, provided that the last has this many
/// tiles.
const MIN_TILES: usize = 3;

/// One of the eight ways to turn or flip a board.
#[derive(Clone, Copy)]
pub(super) struct Symmetry {
    transpose: bool,
    flip_x: bool,
    flip_y: bool,
}

impl Symmetry {
    pub const IDENTITY: Self = Self { transpose: false, flip_x: false, flip_y: false };

    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self { transpose: bits & 4 != 0, flip_x: bits & 1 != 0, flip_y: bits & 2 != 0 })
    }

    fn size(self, size: Size) -> Size {
        if self.transpose { Size::new(size.height, size.width) } else { size }
    }

    pub fn apply(self, size: Size, cell: usize) -> usize {
        let (x, y) = size.locate(cell);
        let x = if self.flip_x { size.width - 1 - x } else { x };
        let y = if self.flip_y { size.height - 1 - y } else { y };
        if self.transpose { x * size.height + y } else { y * size.width + x }
    }

    pub fn turn(self, direction: Direction) -> Direction {
        let is_horizontal = matches!(direction, Direction::Left | Direction::Right);
        let is_flipped = if is_horizontal { self.flip_x } else { self.flip_y };
        let flipped = if is_flipped { direction.opposite() } else { direction };
        // Left and up are neighbours in the list, and so are right and down.
        Direction::ALL[flipped as usize ^ usize::from(self.transpose)]
    }
}

/// How much to invest in tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tiles) enum Tier {
    /// Patterns of up to six tiles, which build in a tenth of a second: for a browser, or little memory.
    Small,
    /// Patterns of up to seven tiles.
    Standard,
    /// Patterns of up to eight tiles, built on request.
    Large,
}

/// A board's shape and goal, as the tables see them.
#[derive(Clone, Copy)]
pub(in crate::tiles) struct Plan {
    /// From the user's board to the tables'.
    pub(super) symmetry: Symmetry,
    pub(super) size: Size,
    pub(super) blank: usize,
    pub(super) tier: Tier,
}

/// A partition as a symmetry of the board and the cells of each pattern.
pub(super) type PartitionCells = (Symmetry, Vec<Vec<usize>>);

impl Plan {
    pub fn new(size: Size, blank_home: usize) -> Self {
        let upright =
            Symmetry::all().filter(|symmetry| symmetry.size(size).width <= symmetry.size(size).height);
        let symmetry =
            upright.min_by_key(|symmetry| symmetry.apply(size, blank_home)).unwrap_or(Symmetry::IDENTITY);
        let tier = if cfg!(target_family = "wasm") { Tier::Small } else { Tier::Standard };
        Self { symmetry, size: symmetry.size(size), blank: symmetry.apply(size, blank_home), tier }
    }

    pub fn with_tier(mut self, tier: Tier) -> Self {
        self.tier = tier;
        self
    }

    /// Whether one pattern holds every tile, so that its table is exact.
    pub fn is_exact(&self) -> bool {
        self.size.cells() <= MAX_TILES + 1
    }

    /// The two partitions whose greater sum is the heuristic. Where a reflection keeps the blank's home, they share
    /// their tables; elsewhere the second has its own. With `whole`, a small board is one pattern.
    pub(super) fn partitions(&self, whole: bool) -> [PartitionCells; 2] {
        let Self { size, blank, .. } = *self;
        if whole && self.is_exact() {
            let every_tile: Vec<usize> = (0..size.cells()).filter(|&cell| cell != blank).collect();
            let partition = (Symmetry::IDENTITY, vec![every_tile]);
            return [partition.clone(), partition];
        }
        let drawings = self.drawings();
        let partition = |second: bool| match drawings.get(usize::from(second)) {
            Some(drawing) => read_drawing(drawing),
            None => self.bands(second),
        };
        let transpose = Symmetry { transpose: true, ..Symmetry::IDENTITY };
        let is_symmetric = size.width == size.height && transpose.apply(size, blank) == blank;
        if is_symmetric {
            [(Symmetry::IDENTITY, partition(false)), (transpose, partition(false))]
        } else {
            [(Symmetry::IDENTITY, partition(false)), (Symmetry::IDENTITY, partition(true))]
        }
    }

    /// The partitions that are written out, with one letter for each pattern. That for a 4x4 board with the blank in
    /// a corner did best on seeded random boards, and that for 5x5 is Korf and Felner's.
    fn drawings(&self) -> &'static [&'static str] {
        match (self.size.width, self.size.height, self.blank, self.tier) {
            (4, 4, 0, Tier::Small) => &[".caa ccaa bbaa bbbb"],
            (4, 4, 1, Tier::Small) => &["c.cc aabb aabb aabb", "c.aa ccaa bbaa bbbb"],
            (4, 4, 5, Tier::Small) => &["ccaa c.aa bbaa bbbb"],
            (4, 4, 0, Tier::Standard) => &[".aaa aaaa cbbb cbbb"],
            (4, 4, 1, Tier::Standard) => &["a.aa aaaa cbbb cbbb", "a.cc aabb aabb aabb"],
            (4, 4, 5, Tier::Standard) => &["aaaa a.aa cbbb cbbb"],
            (4, 4, 0, Tier::Large) => &[".aaa aaaa bbbb bbbb"],
            (4, 4, 1, Tier::Large) => &["a.aa aaaa bbbb bbbb", "a.bb aabb aabb aabb"],
            (4, 4, 5, Tier::Large) => &["aaaa a.aa bbbb bbbb"],
            (5, 5, 0, _) => &[".aabb aaabb ccabb ccddd ccddd"],
            _ => &[],
        }
    }

    /// Every tile, along a path that sweeps the board in bands two cells thick. The `second` sweep runs
    /// across the first.
    fn sweep(&self, second: bool) -> Vec<usize> {
        let Self { size, blank, .. } = *self;
        let mut cells: Vec<usize> = (0..size.cells()).rev().filter(|&cell| cell != blank).collect();
        cells.sort_by_key(|&cell| {
            let (x, y) = size.locate(size.cells() - 1 - cell);
            let (along, across) = if second { (y, x) } else { (x, y) };
            // A strip's two columns are its only bands; its second partition runs along them.
            let band = if size.width == 2 && second { across } else { across / 2 };
            (band, if band % 2 == 0 { along } else { usize::MAX - along })
        });
        cells
    }

    /// Compact patterns for any board: runs along a sweep.
    fn bands(&self, second: bool) -> Vec<Vec<usize>> {
        let cells = self.sweep(second);
        // A table grows with the board as well as the pattern, so larger boards get smaller patterns.
        let max_tiles = match (self.tier, cells.len()) {
            (Tier::Large, ..=15) => 8,
            (Tier::Standard, ..=14) | (Tier::Large, 16..=20) => 7,
            _ => 6,
        };
        let count = cells.len().div_ceil(max_tiles).max(2);
        let mut patterns = Vec::with_capacity(count);
        let mut rest = &cells[..];
        for patterns_left in (1..=count).rev() {
            let length = if count == 2 {
                rest.len().div_ceil(patterns_left)
            } else {
                (rest.len() - MIN_TILES * (patterns_left - 1)).min(max_tiles)
            };
            patterns.push(rest[..length].to_vec());
            rest = &rest[length..];
        }
        patterns
    }
}

pub(super) fn read_drawing(drawing: &str) -> Vec<Vec<usize>> {
    let letters = || drawing.bytes().filter(|&letter| letter != b' ').enumerate();
    let cells_of =
        |pattern| letters().filter(|&(_, letter)| letter == pattern).map(|(cell, _)| cell).collect();
    (b'a'..=b'd').map(cells_of).filter(|cells: &Vec<usize>| !cells.is_empty()).collect()
}
