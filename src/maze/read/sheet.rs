//! Rows of symbols, before it is known what they mean.

use std::borrow::Cow;

use super::alphabet::{Alphabet, NUMBER};
use super::marked::Point;
use crate::base::error::{Error, Place, error};
use crate::base::geometry::Size;
use crate::base::text::excerpt;
use crate::input::Line;
use crate::maze::grid::Grid;

pub(super) struct Symbols<'a> {
    pub cells: Cow<'a, [u8]>,
    /// The values of the cells that hold [`NUMBER`], in order.
    pub numbers: Vec<f64>,
    /// The line that it stands on, if it comes from a text.
    pub line: Option<Line<'a>>,
}

impl Symbols<'_> {
    /// How many empty cells it begins with.
    pub fn indent(&self) -> usize {
        self.cells.len() - self.cells.trim_ascii_start().len()
    }

    fn drawn(&self) -> usize {
        self.cells.trim_ascii_end().len()
    }
}

pub(super) struct Sheet<'a> {
    pub rows: Vec<Symbols<'a>>,
    pub alphabet: Alphabet,
    /// The longest row, without spaces at its end, and the number of rows.
    pub size: Size,
    counts: [usize; 256],
}

/// The cells around the edge of a map, clockwise from the top left.
pub(super) fn perimeter(Size { width, height }: Size) -> impl Iterator<Item = Point> {
    let top = (0..width - 1).map(|x| (x, 0));
    let right = (0..height - 1).map(move |y| (width - 1, y));
    let bottom = (1..width).rev().map(move |x| (x, height - 1));
    let left = (1..height).rev().map(|y| (0, y));
    top.chain(right).chain(bottom).chain(left)
}

impl<'a> Sheet<'a> {
    pub fn new(rows: Vec<Symbols<'a>>, alphabet: Alphabet) -> Self {
        let mut counts = [0; 256];
        for &code in rows.iter().flat_map(|row| &row.cells[..row.drawn()]) {
            counts[usize::from(code)] += 1;
        }
        let size = Size::new(rows.iter().map(Symbols::drawn).max().unwrap_or(0), rows.len());
        Self { rows, alphabet, size, counts }
    }

    pub fn count(&self, code: u8) -> usize {
        self.counts[usize::from(code)]
    }

    pub fn has(&self, codes: &[u8]) -> bool {
        codes.iter().any(|&code| self.count(code) > 0)
    }

    /// Each symbol that it holds.
    pub fn codes(&self) -> impl Iterator<Item = u8> + Clone {
        (0..=u8::MAX).filter(|&code| self.count(code) > 0)
    }

    /// A space, beyond the end of a short row.
    pub fn at(&self, (x, y): Point) -> u8 {
        self.rows[y].cells.get(x).copied().unwrap_or(b' ')
    }

    /// The cells that hold one of `codes`, in reading order.
    pub fn find<'s>(&'s self, codes: &'s [u8]) -> impl Iterator<Item = Point> + 's {
        let count = codes.iter().map(|&code| self.count(code)).sum();
        let rows =
            self.rows.iter().enumerate().filter(|(_, row)| codes.iter().any(|code| row.cells.contains(code)));
        let cells = |(y, row): (usize, &'s Symbols)| {
            (0..row.drawn()).filter(|&x| codes.contains(&row.cells[x])).map(move |x| (x, y))
        };
        rows.flat_map(cells).take(count)
    }

    /// The symbol that nearly all the border is made of.
    pub fn border(&self) -> Option<u8> {
        if self.size.width.min(self.size.height) < 3 {
            return None;
        }
        let mut counts = [0usize; 256];
        perimeter(self.size).for_each(|cell| counts[usize::from(self.at(cell))] += 1);
        let commonest = (0..=u8::MAX).max_by_key(|&code| counts[usize::from(code)])?;
        let is_closed = counts[usize::from(commonest)] * 4 >= counts.iter().sum::<usize>() * 3;
        (is_closed && commonest != NUMBER).then_some(commonest)
    }

    pub fn name_at(&self, (x, y): Point) -> String {
        let row = &self.rows[y];
        match self.at((x, y)) {
            NUMBER => {
                let earlier = row.cells[..x].iter().filter(|&&code| code == NUMBER).count();
                row.numbers.get(earlier).map_or_else(|| "\u{7f}".to_owned(), f64::to_string)
            }
            code => self.alphabet.name(code),
        }
    }

    /// Where a cell is written, given that its symbol does not come earlier in its row.
    pub fn place(&self, cell: Point) -> Option<Place> {
        let line = self.rows[cell.1].line?;
        Some(line.text.find(&self.name_at(cell)).map_or(line, |offset| line.after(offset)).place)
    }

    /// The refusal of a cell, in the words of `key`.
    pub fn refuse(&self, cell: Point, key: &'static str) -> Error {
        error!(UnknownToken, key, token = excerpt(&self.name_at(cell))).at_known(self.place(cell))
    }

    /// Refuses the first cell that holds one of `codes`.
    pub fn check_none(&self, codes: &[u8], key: &'static str) -> Result<(), Error> {
        self.find(codes).next().map_or(Ok(()), |cell| Err(self.refuse(cell, key)))
    }

    /// Refuses the first row whose width is not that of most.
    pub fn check_rectangle(&self) -> Result<(), Error> {
        if self.rows.iter().all(|row| row.cells.len() >= self.size.width) {
            return Ok(());
        }
        let mut widths: Vec<usize> = self.rows.iter().map(Symbols::drawn).collect();
        let usual = *widths.select_nth_unstable(self.rows.len() / 2).1;
        let index = self.rows.iter().position(|row| row.drawn() != usual).unwrap_or(0);
        let row = &self.rows[index];
        let error = error!(RaggedRows, "input.ragged", row = index + 1, count = row.drawn(), usual = usual);
        Err(error.at_known(row.line.map(|line| line.place)))
    }

    /// The grid in which each symbol has this cost. Short rows end in open cells.
    pub fn grid(&self, cost_of: impl Fn(u8) -> u8) -> Result<Grid, Error> {
        let costs: [u8; 256] = std::array::from_fn(|code| cost_of(code as u8));
        Grid::build(self.size, |y, row| {
            row.fill(costs[usize::from(b' ')]);
            for (cost, &code) in row.iter_mut().zip(&*self.rows[y].cells) {
                *cost = costs[usize::from(code)];
            }
            Ok(())
        })
    }
}
