//! What a maze's cells may be, by which a title is told from a first row with a mistake in it.

use super::alphabet::{is_usual, number};
use crate::base::error::{Error, error};
use crate::base::text::excerpt;
use crate::input::{Legend, Line, MAX_TITLE_LINES, is_prose, is_title, read_number, title_words};

/// Words that a line would name an end by, and a wall.
const ENDS: &[&str] = &[
    "start", "goal", "end", "exit", "entry", "entrance", "source", "target", "finish", "起点", "终点",
    "入口", "出口",
];
const WALLS: &[&str] =
    &["wall", "walls", "obstacle", "obstacles", "blocked", "nodata", "nodata_value", "墙", "障碍"];

/// The symbols that a row may be made of: the usual ones, the legend's, and the wall that ends the maze.
pub(super) struct Expected {
    unusual: Vec<String>,
}

/// The symbol that most of a row is.
fn commonest<'a>(symbols: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
    // One that fills half the row is among its first few, unless the row is a strange one.
    const CANDIDATES: usize = 8;
    let count = symbols.clone().count();
    let is_most = |candidate: &&str| symbols.clone().filter(|symbol| symbol == candidate).count() * 2 > count;
    symbols.clone().take(CANDIDATES).find(is_most)
}

impl Expected {
    pub fn new(lines: &[Line], is_table: bool, legend: &Legend) -> Self {
        let mut rows = lines.iter().rev().filter(|line| !is_table || !line.is_rule()).map(|line| line.text);
        let last = rows.find(|text| title_words(text).next().is_some()).unwrap_or_default();
        let last = last.rsplit('/').next().filter(|_| is_table).unwrap_or(last);
        let wall = if is_table && title_words(last).nth(1).is_some() {
            commonest(title_words(last))
        } else {
            commonest(last.matches(|character| !" \"',\u{fe0f}".contains(character)))
        };
        Self { unusual: legend.symbols().chain(wall).map(str::to_owned).collect() }
    }

    pub fn is_cell(&self, word: &str) -> bool {
        let is_symbol =
            word.len() == 1 && word.starts_with(is_usual) || self.unusual.iter().any(|known| known == word);
        is_symbol || number(word).or(read_number(word)).is_some()
    }

    pub fn is_title(&self, line: &str) -> bool {
        is_title(line, |word| self.is_cell(word))
    }

    /// As `is_title`, above a drawing whose last line is `row`. A line that is as wide needs words to be a title.
    pub fn is_drawn_title(&self, line: &str, row: &str) -> bool {
        let width = |text: &str| text.trim_end().chars().count();
        // Where the symbols are letters that we do not know, any word may be a row.
        let is_in_letters = row.contains(|character: char| character.is_alphabetic() && !is_usual(character));
        let symbols = line.matches(|_| true).filter(|&symbol| symbol != " " && self.is_cell(symbol)).count();
        let has_words = !is_in_letters && 2 * symbols < width(line) && title_words(line).any(is_prose);
        let is_like_row = width(line) == width(row) && !has_words;
        // A Pacman layout may have any symbol inside its walls, and has nothing outside them.
        if row.starts_with("%%") && !row.contains([' ', '.']) {
            return !line.contains('%') && title_words(line).any(is_prose);
        }
        self.is_title(line) && (!is_like_row || line.trim_end().ends_with(':'))
    }

    /// Refuses a line that gives an end or the wall in words, since it would be skipped as a title.
    pub fn check_no_settings(&self, lines: &[Line]) -> Result<(), Error> {
        let is_setting = |line: &&Line| {
            let words = Vec::from_iter(title_words(line.text).flat_map(|word| word.split(':')).take(64));
            let names = |known: &[&str]| {
                let is_known = |word: &str| {
                    known.iter().any(|name| {
                        name.eq_ignore_ascii_case(word) || !name.is_ascii() && word.contains(name)
                    })
                };
                words.iter().any(|word| is_known(word) && !self.is_cell(word))
            };
            let numbers =
                || line.text.split(|next: char| !next.is_ascii_digit()).filter(|digits| !digits.is_empty());
            names(ENDS) && numbers().nth(1).is_some() || names(WALLS) && numbers().next().is_some()
        };
        match lines.iter().take(MAX_TITLE_LINES).find(is_setting) {
            Some(line) => {
                Err(error!(UnknownToken, "maze.setting-line", text = excerpt(line.text.trim()))
                    .at(line.place))
            }
            None => Ok(()),
        }
    }
}
