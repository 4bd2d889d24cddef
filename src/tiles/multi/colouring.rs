//! An abstraction that merges tiles into colours, and a perfect hash of the lines of such a board.
//!
//! There are two teams of up to four colours. A cell holds its colour in two bits, and its team in one bit each.
//! A line's number is made of the cells of the first team, which choose a *block*, and the order of the colours
//! within each team, which choose a row of the block and a bit of the row.

use super::lines::{Lines, pack};
use crate::base::cpu::Extractor;

const LOWEST_BITS: u64 = 0x1111_1111_1111_1111;
/// The bit of a cell that says that its tile is of each team.
pub(super) const TEAM_BITS: [u32; 2] = [2, 3];

/// How many tiles have each colour of each team. The first tiles in the goal's order get the first colours.
fn palette(tiles: usize) -> [&'static [usize]; 2] {
    match tiles {
        3 => [&[1, 1], &[1]],
        5 => [&[1, 1, 1], &[1, 1]],
        7 => [&[1, 1, 1, 1], &[1, 1, 1]],
        8 => [&[1, 1, 1, 1], &[1, 1, 1, 1]],
        9 => [&[1, 1, 1, 1], &[1, 1, 1, 2]],
        11 => [&[1, 1, 1, 2], &[2, 2, 2]],
        14 => [&[2, 2, 3], &[3, 4]],
        _ => [&[1, 1, 1, 4], &[4, 4]],
    }
}

/// The arrangements of some items, numbered.
pub(super) struct Ranking {
    pub values: Vec<u16>,
    pub ranks: Vec<u16>,
}

impl Ranking {
    fn new(bits: usize, is_member: impl Fn(usize) -> bool) -> Self {
        let values: Vec<u16> =
            (0..1 << bits).filter(|&value| is_member(value)).map(|value| value as u16).collect();
        let mut ranks = vec![0; 1 << u16::BITS];
        for (&value, rank) in values.iter().zip(0..) {
            ranks[usize::from(value)] = rank;
        }
        Self { values, ranks }
    }

    /// The orders of tiles with so many of each colour, at two bits a tile.
    fn of_orders(counts: &[usize]) -> Self {
        let tiles: usize = counts.iter().sum();
        let count =
            |order: usize, colour| (0..tiles).filter(|tile| order >> (2 * tile) & 3 == colour).count();
        Self::new(2 * tiles, |order| {
            counts.iter().enumerate().all(|(colour, &wanted)| count(order, colour) == wanted)
        })
    }

    #[inline(always)]
    pub fn rank(&self, value: u64) -> usize {
        usize::from(self.ranks[usize::from(value as u16)])
    }
}

/// The numbering of the lines of one size of board.
pub(super) struct Numbering {
    pub lines: Lines,
    /// The ways to share the tiles' cells between the teams.
    pub team_masks: Ranking,
    pub orders: [Ranking; 2],
    /// For each line, the lowest bit of each cell but the blank's.
    pub tile_cells: Vec<u64>,
    pub row_words: usize,
    pub block_words: usize,
    pub extractor: Extractor,
}

impl Numbering {
    pub fn new(lines: Lines) -> Self {
        let tiles = lines.size.cells() - 1;
        let teams = palette(tiles);
        let first_team: usize = teams[0].iter().sum();
        let orders = teams.map(Ranking::of_orders);
        let row_words = orders[0].values.len().div_ceil(64);
        Self {
            team_masks: Ranking::new(tiles, |team_mask| team_mask.count_ones() as usize == first_team),
            tile_cells: lines
                .all()
                .map(|line| pack((0..=tiles).map(|cell| u8::from(cell != lines.head(line)))))
                .collect(),
            block_words: row_words * orders[1].values.len(),
            row_words,
            orders,
            lines,
            extractor: Extractor::detect(),
        }
    }

    pub fn words(&self) -> usize {
        self.lines.all().len() * self.team_masks.values.len() * self.block_words
    }

    #[inline(always)]
    pub fn block(&self, line: usize, board: u64) -> usize {
        let team_mask = self.extractor.extract(board >> TEAM_BITS[0], self.tile_cells[line]);
        line * self.team_masks.values.len() + self.team_masks.rank(team_mask)
    }

    /// The line's bit in a table.
    #[inline(always)]
    pub fn index(&self, line: usize, board: u64) -> usize {
        let order = |team: usize| {
            let colour_bits = (board >> TEAM_BITS[team] & LOWEST_BITS) * 0b11;
            self.orders[team].rank(self.extractor.extract(board, colour_bits))
        };
        64 * (self.block(line, board) * self.block_words + order(1) * self.row_words) + order(0)
    }
}

/// What the goal's row looks like in each table: one colours the tiles by rows, and one by columns.
pub(super) fn coloured_goals(lines: &Lines, row: usize) -> [u64; 2] {
    let size = lines.size;
    let colours = || {
        let teams = palette(size.cells() - 1).into_iter().zip(TEAM_BITS);
        teams.flat_map(|(counts, bit)| {
            counts
                .iter()
                .zip(0..)
                .flat_map(move |(&count, colour)| std::iter::repeat_n(1 << bit | colour, count))
        })
    };
    let colour_by = |key: &dyn Fn((usize, usize)) -> usize| {
        let mut cells: Vec<usize> = (0..size.cells()).filter(|&cell| cell != lines.head(row)).collect();
        cells.sort_by_key(|&cell| key(size.locate(cell)));
        cells
            .into_iter()
            .zip(colours())
            .fold(0, |board, (cell, colour): (_, u64)| board | colour << (4 * cell))
    };
    [colour_by(&|(_, y)| usize::from(y != row)), colour_by(&|(x, _)| x)]
}
