//! What the readers of symbols are given, and what they give.

use super::ReadOptions;
use super::alphabet::{NUMBER, number};
use super::marked::Point;
use super::sheet::Sheet;
use crate::base::error::{Error, error};
use crate::input::Legend;

/// The letters that mark the start, and the goal, in our own text.
pub(super) const END_LETTERS: [&[u8]; 2] = [b"SA", b"GBE"];
/// The marks of one end that are kept. A file with as many is refused.
pub(super) const MAX_MARKS: usize = 1 << 20;

pub(super) struct Source<'a> {
    pub sheet: &'a Sheet<'a>,
    /// Whether its cells were separated, so that an empty one is a slip and no floor.
    pub is_table: bool,
    pub legend: &'a Legend,
    pub options: &'a ReadOptions,
    /// Whether the user named the form, which then needs no evidence.
    pub is_named: bool,
}

impl Source<'_> {
    /// The symbols of the sheet that are not among `known`, nor our letters for the ends.
    pub fn strangers(&self, known: &[u8]) -> Vec<u8> {
        let is_known = |code: &u8| known.contains(code) || END_LETTERS.concat().contains(code);
        self.sheet.codes().filter(|code| !is_known(code)).collect()
    }

    pub fn marks(&self, codes: [&[u8]; 2]) -> [Vec<Point>; 2] {
        codes.map(|codes| self.sheet.find(codes).take(MAX_MARKS).collect())
    }

    /// Whether it can only be meant as costs: it is numbers of several kinds, with no wall around them.
    pub fn is_plainly_costs(&self) -> bool {
        let sheet = self.sheet;
        let mut codes = sheet.codes().filter(|&code| code != b' ');
        (codes.clone().count() > 2 || sheet.has(&[NUMBER]))
            && sheet.border().is_none()
            && codes.all(|code| code == NUMBER || number(&sheet.alphabet.name(code)).is_some())
    }

    /// Refuses an empty cell in a table of numbers, where it could mean a wall as well as a floor.
    pub fn check_filled(&self) -> Result<(), Error> {
        self.sheet.check_rectangle()?;
        let is_empty = |(x, y): Point| self.sheet.at((x, y)) == b' ';
        let size = self.sheet.size;
        let mut rows =
            (0..size.height).filter(|&y| self.is_table && self.sheet.rows[y].cells.contains(&b' '));
        match rows.find_map(|y| (0..size.width).map(|x| (x, y)).find(|&cell| is_empty(cell))) {
            Some((x, y)) => {
                let error = match (x, y) {
                    (0, 0) => error!(UnknownToken, "maze.empty-corner"),
                    _ => error!(UnknownToken, "maze.empty-cell", x = x, y = y),
                };
                Err(error.at_known(self.sheet.rows[y].line.map(|line| line.place)))
            }
            None => Ok(()),
        }
    }
}
