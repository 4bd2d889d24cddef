//! A valid arrangement of tiles.

use std::fmt;
use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::base::error::{Error, Place, error};
use crate::base::geometry::{Direction, Size};
use crate::base::text::listing;
use crate::search::ALLOCATION_BYTES;
use crate::solver::Diagram;

const MIN_SIDE: usize = 2;
const MAX_SIDE: usize = 64;

pub(super) type Tiles = SmallVec<[u16; 16]>;

/// The tiles from 1 up, each once, and one blank. It is written `2 8 3/1 6 4/7 0 5`, and parses from every
/// form that the command line reads.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "PlainBoard", try_from = "PlainBoard")]
pub struct Board {
    tiles: Tiles,
    width: u8,
    height: u8,
    blank: u16,
}

pub(super) fn check_size(size: Size) -> Result<(), Error> {
    if size.width.max(size.height) > MAX_SIDE {
        Err(error!(TooLarge, "tiles.too-large", size = size, most = MAX_SIDE))
    } else if size.width.min(size.height) < MIN_SIDE {
        Err(error!(SizeMismatch, "tiles.too-small", size = size, least = MIN_SIDE))
    } else {
        Ok(())
    }
}

impl Board {
    /// A board from its tiles in reading order, with 0 for the blank.
    ///
    /// # Errors
    /// If the size is outside 2x2 to 64x64, or the tiles are not each number below the size once.
    pub fn new(size: Size, tiles: &[u16]) -> Result<Self, Error> {
        Self::checked(size, Tiles::from_slice(tiles), |_| None)
    }

    /// As `new`, with `place` to say where a faulty cell was written.
    pub(super) fn checked(
        size: Size,
        tiles: Tiles,
        place: impl Fn(usize) -> Option<Place>,
    ) -> Result<Self, Error> {
        check_size(size)?;
        if tiles.len() != size.cells() {
            return Err(error!(
                SizeMismatch,
                "input.cell-count",
                count = tiles.len(),
                size = size,
                cells = size.cells()
            ));
        }
        let at = |error: Error, cell| Err(error.at_known(place(cell)));
        let mut counts = Tiles::from_elem(0, tiles.len());
        for (cell, &tile) in tiles.iter().enumerate() {
            match counts.get_mut(usize::from(tile)) {
                Some(count) => *count += 1,
                None => return at(out_of_range(&tile, size), cell),
            }
        }
        if let Some(cell) = tiles.iter().rposition(|&tile| counts[usize::from(tile)] > 1) {
            let missing: Vec<usize> = (0..tiles.len()).filter(|&tile| counts[tile] == 0).collect();
            let tile = tiles[cell];
            let times = counts[usize::from(tile)];
            let key = match (tile, &missing[..]) {
                (0, _) => "tiles.duplicate-blank",
                (_, [0]) => "tiles.duplicate-no-blank",
                _ => "tiles.duplicate",
            };
            let count = missing.len();
            let missing = listing(missing);
            return at(
                error!(DuplicateTile, key, tile = tile, times = times, missing = missing, count = count),
                cell,
            );
        }
        Ok(Self::trusted(size, tiles))
    }

    /// A board from tiles that are known to be a permutation.
    pub(super) fn trusted(size: Size, tiles: Tiles) -> Self {
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap_or(0) as u16;
        Self { tiles, width: size.width as u8, height: size.height as u8, blank }
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        Size::new(usize::from(self.width), usize::from(self.height))
    }

    /// The tiles in reading order, with 0 for the blank.
    pub fn tiles(&self) -> &[u16] {
        &self.tiles
    }

    /// The blank's cell, in reading order from 0.
    pub fn blank(&self) -> usize {
        usize::from(self.blank)
    }

    /// Moves the blank and gives the tile that it changed places with, or `None` at the edge.
    pub fn slide(&mut self, direction: Direction) -> Option<u16> {
        let to = self.size().neighbour(self.blank(), direction)?;
        let tile = self.tiles[to];
        self.swap(self.blank(), to);
        Some(tile)
    }

    /// Exchanges two cells, which no move can do.
    pub(crate) fn swap(&mut self, first: usize, second: usize) {
        self.tiles.swap(first, second);
        if let Some(blank) = [first, second].into_iter().find(|&cell| self.tiles[cell] == 0) {
            self.blank = blank as u16;
        }
    }

    /// The board after each possible move of the blank.
    pub(super) fn successors(&self, order: [Direction; 4]) -> impl Iterator<Item = (Direction, Self)> {
        order.into_iter().filter_map(|direction| {
            Some((direction, self.with_blank_at(self.size().neighbour(self.blank(), direction)?)))
        })
    }

    /// The board after the blank changes places with the tile on a cell.
    #[inline]
    pub(super) fn with_blank_at(&self, cell: usize) -> Self {
        let mut tiles = Tiles::from_slice(&self.tiles);
        tiles.swap(self.blank(), cell);
        Self { tiles, blank: cell as u16, ..*self }
    }

    /// The pairs of tiles that stand in descending order, leaving out the blank.
    pub fn inversions(&self) -> usize {
        let smaller_after = |(cell, &tile): (usize, &u16)| {
            self.tiles[cell..].iter().filter(|&&later| later != 0 && later < tile).count()
        };
        self.tiles.iter().enumerate().map(smaller_after).sum()
    }

    /// The cell of each tile.
    pub(crate) fn cells(&self) -> Tiles {
        let mut cells = Tiles::from_elem(0, self.tiles.len());
        for (&tile, cell) in self.tiles.iter().zip(0..) {
            cells[usize::from(tile)] = cell;
        }
        cells
    }

    /// Whether some moves turn this board into `goal`.
    ///
    /// Each move is one exchange and takes the blank one cell, so the parities of the permutation and of the
    /// blank's distance must agree. On a board of at least 2x2 that is also enough.
    pub fn reaches(&self, goal: &Self) -> bool {
        if self.size() != goal.size() {
            return false;
        }
        let mut tiles = self.tiles.clone();
        let mut cells = self.cells();
        let mut exchanges = 0;
        // Swap the goal's tile into each cell in turn. That cell is not read again, so only the other half of the
        // swap is written.
        for (cell, &wanted) in goal.tiles.iter().enumerate() {
            let other = cells[usize::from(wanted)];
            let given = tiles[cell];
            tiles[usize::from(other)] = given;
            cells[usize::from(given)] = other;
            exchanges += usize::from(usize::from(other) != cell);
        }
        (exchanges + self.size().distance(self.blank(), goal.blank())).is_multiple_of(2)
    }

    pub(super) fn heap_bytes(&self) -> usize {
        if self.tiles.spilled() { size_of_val(self.tiles()) + ALLOCATION_BYTES } else { 0 }
    }

    /// The tiles in reading order as the digits of one number, if they fit.
    pub(super) fn as_number(&self) -> Option<u64> {
        (self.tiles.len() <= 16)
            .then(|| self.tiles.iter().fold(0, |number, &tile| number << 4 | u64::from(tile)))
    }

    pub(super) fn diagram(&self) -> Diagram {
        Diagram::grid(usize::from(self.width), self.tiles()).blank("0")
    }

    /// The board in its written form. Batches print millions, and `Display` is several times slower.
    pub(crate) fn write(&self) -> String {
        let mut text = Vec::with_capacity(3 * self.tiles.len());
        for row in self.tiles.chunks(usize::from(self.width)) {
            for &tile in row {
                if tile >= 10 {
                    let units = [1000, 100, 10].into_iter().filter(|&unit| tile >= unit);
                    text.extend(units.map(|unit| b'0' + (tile / unit % 10) as u8));
                }
                text.extend_from_slice(&[b'0' + (tile % 10) as u8, b' ']);
            }
            text.pop();
            text.push(b'/');
        }
        text.pop();
        String::from_utf8(text).expect("digits and separators are ASCII")
    }
}

pub(super) fn out_of_range(tile: &dyn fmt::Display, size: Size) -> Error {
    error!(TileOutOfRange, "tiles.out-of-range", tile = tile, size = size, most = size.cells() - 1)
}

impl Clone for Board {
    /// `SmallVec` clones item by item, and searches clone a board for every node.
    #[inline]
    fn clone(&self) -> Self {
        Self { tiles: Tiles::from_slice(&self.tiles), ..*self }
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        u16::hash_slice(&self.tiles, hasher);
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.write())
    }
}

#[derive(Serialize, Deserialize)]
struct PlainBoard {
    size: Size,
    tiles: Vec<u16>,
}

impl From<Board> for PlainBoard {
    fn from(board: Board) -> Self {
        Self { size: board.size(), tiles: board.tiles.to_vec() }
    }
}

impl TryFrom<PlainBoard> for Board {
    type Error = Error;

    fn try_from(plain: PlainBoard) -> Result<Self, Error> {
        Self::new(plain.size, &plain.tiles)
    }
}
