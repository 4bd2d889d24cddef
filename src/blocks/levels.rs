//! The built-in layouts.

use super::Puzzle;
use crate::base::error::{Error, error};
use crate::base::fork::Lazy;
use crate::base::message::{Message, message};
use crate::base::text::{excerpt, listing};

/// A longer text must be a layout, so it is not compared with the names.
const MAX_NAME_BYTES: usize = 64;

/// A built-in puzzle: a traditional Huarong Dao layout or a vintage Western one.
#[derive(Clone, Debug)]
pub struct Level {
    chinese_name: &'static str,
    latin_name: &'static str,
    pub(super) start: &'static str,
    /// Empty for the usual goal.
    pub(super) goal: &'static str,
    par: Option<u32>,
    normalized_names: [String; 3],
}

/// A name without what may differ in typing it: case, spaces, punctuation, accents and `之一` for 1.
fn normalized(name: &str) -> String {
    let name = name.to_lowercase().replace("之一", "1").replace("之二", "2");
    let plain = |letter: char| {
        let vowels = [("āáǎàâ", 'a'), ("ēéěè", 'e'), ("īíǐì", 'i'), ("ōóǒò", 'o'), ("ūúǔùü", 'u')];
        vowels
            .into_iter()
            .find(|(marked, _)| !letter.is_ascii() && marked.contains(letter))
            .map_or(letter, |(_, plain)| plain)
    };
    name.chars().filter(|&letter| !" \t-_'\"".contains(letter)).map(plain).collect()
}

static LEVELS: Lazy<Vec<Level>> = Lazy::new(|| {
    let read = |line: &'static str| {
        let [chinese_name, latin_name, start, goal, par] = line.split('|').collect::<Vec<_>>()[..] else {
            return None;
        };
        let short = latin_name.trim_start_matches("L'").trim_end_matches(" Puzzle").trim_end_matches("'s");
        let normalized_names = [chinese_name, latin_name, short].map(normalized);
        Some(Level { chinese_name, latin_name, start, goal, par: par.parse().ok(), normalized_names })
    };
    include_str!("levels.txt").lines().filter_map(read).collect()
});

impl Level {
    /// Every built-in level.
    pub fn all() -> &'static [Self] {
        &LEVELS
    }

    pub(super) fn named(name: &str) -> Option<&'static Self> {
        if name.len() > MAX_NAME_BYTES || name.contains(['/', '.']) {
            return None;
        }
        let wanted = normalized(name);
        Self::all().iter().find(|level| level.normalized_names.contains(&wanted))
    }

    /// The level that a puzzle is, however its pieces are labelled.
    pub(super) fn of(puzzle: &Puzzle) -> Option<&'static Self> {
        let shapes = |puzzle: &Puzzle| {
            let layouts = [puzzle.start(), puzzle.goal().in_reading_order()];
            layouts.map(|layout| {
                (layout.size, layout.walls, Vec::from_iter(layout.pieces.iter().map(|piece| piece.cells)))
            })
        };
        let wanted = shapes(puzzle);
        Self::all().iter().find(|level| !puzzle.has_lanes() && shapes(&level.puzzle()) == wanted)
    }

    /// The error for a word that names no level, with the names nearest to it.
    pub(super) fn unknown(word: &str) -> Error {
        let wanted = normalized(&excerpt(word));
        let is_latin = word.is_ascii();
        let percent_apart = |known: &String| {
            strsim::levenshtein(known, &wanted) * 100 / known.chars().count().max(wanted.chars().count())
        };
        let mut levels: Vec<&Self> = Self::all().iter().collect();
        levels.sort_by_cached_key(|level| level.normalized_names.iter().map(percent_apart).min());
        let nearest =
            levels[..3].iter().map(|level| if is_latin { level.latin_name } else { level.chinese_name });
        error!(UnknownName, "blocks.unknown-name", name = excerpt(word), nearest = listing(nearest))
    }

    /// Its name in Chinese.
    pub fn chinese_name(&self) -> &'static str {
        self.chinese_name
    }

    /// Its name in pinyin, or its Western name.
    pub fn latin_name(&self) -> &'static str {
        self.latin_name
    }

    /// The fewest moves by the traditional count, or `None` for the one level that cannot be solved.
    pub fn par(&self) -> Option<u32> {
        self.par
    }

    /// The puzzle.
    pub fn puzzle(&self) -> Puzzle {
        self.chinese_name.parse().expect("the tests solve every level")
    }

    /// A note that the level cannot be solved or has a second name, if either is so.
    pub fn remark(&self) -> Option<Message> {
        let twin = Self::all()
            .iter()
            .find(|other| other.start == self.start && other.chinese_name != self.chinese_name);
        let twin = twin
            .map(|twin| message!("blocks.also-called", chinese = twin.chinese_name, latin = twin.latin_name));
        twin.or(self.par.is_none().then(|| message!("blocks.by-design")))
    }
}
