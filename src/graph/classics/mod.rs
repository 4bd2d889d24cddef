//! The classic small problems of a course on search, each written out as the graph of its states.

mod hanoi;
mod jugs;
mod rivers;
mod state_space;

use std::ops::RangeInclusive;

use self::hanoi::Hanoi;
use self::jugs::Jugs;
use self::rivers::{Ferry, Missionaries};
use self::state_space::{StateSpace, explore};
use crate::base::error::{Error, ErrorCode, error};
use crate::base::message::{Language, message};
use crate::base::text::{excerpt, fold_width};

/// A problem, and the numbers that set its size.
pub(super) struct Classic {
    /// In English and in Chinese.
    pub names: [&'static str; 2],
    /// The key of what it is.
    pub about: &'static str,
    pub default_size: Option<&'static str>,
    /// What the manual calls each number, and what it may be.
    numbers: &'static [(&'static str, RangeInclusive<u32>)],
    build: fn(&[u32], Language) -> Result<StateSpace, Error>,
}

pub(super) static CLASSICS: [Classic; 4] = [
    Classic {
        names: ["missionaries", "传教士"],
        about: "classic.about-missionaries",
        default_size: Some("3,3,2"),
        numbers: &[("M", 1..=100), ("C", 0..=100), ("BOAT", 1..=100)],
        build: |size, language| explore(&Missionaries::new(size[0], size[1], size[2])?, language),
    },
    Classic {
        names: ["jugs", "水壶"],
        about: "classic.about-jugs",
        default_size: Some("4,3,2"),
        numbers: &[("A", 1..=10_000), ("B", 1..=10_000), ("WANTED", 0..=10_000)],
        build: |size, language| explore(&Jugs::new(size[0], size[1], size[2])?, language),
    },
    Classic {
        names: ["hanoi", "汉诺塔"],
        about: "classic.about-hanoi",
        default_size: Some("3"),
        numbers: &[("N", 1..=10)],
        build: |size, language| explore(&Hanoi { discs: size[0] }, language),
    },
    Classic {
        names: ["ferry", "农夫过河"],
        about: "classic.about-ferry",
        default_size: None,
        numbers: &[],
        build: |_, language| explore(&Ferry, language),
    },
];

impl Classic {
    /// Its graph, at the size that a text such as `5,5,3` gives.
    pub fn build(&self, size: Option<&str>, language: Language) -> Result<StateSpace, Error> {
        let text = String::from_iter(size.or(self.default_size).unwrap_or_default().chars().map(fold_width));
        let words = Vec::from_iter(text.split([',', ' ']).filter(|word| !word.is_empty()));
        let name = self.names[0];
        let is_whole = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
        if words.len() != self.numbers.len() || !words.iter().all(is_whole) {
            let Some(example) = self.default_size else {
                return Err(error!(BadOption, "graph.no-size", name = name));
            };
            let letters = Vec::from_iter(self.numbers.iter().map(|&(letter, _)| letter)).join(",");
            let text = excerpt(&text);
            return Err(error!(
                BadOption,
                "classic.bad-size",
                text = text,
                name = name,
                letters = letters,
                example = example
            ));
        }
        let read = |(word, (letter, range)): (&&str, &(&str, RangeInclusive<u32>))| {
            let number = word.parse().unwrap_or(u32::MAX);
            let (value, least, most) = (excerpt(word), range.start(), range.end());
            let code = if number > *most { ErrorCode::TooLarge } else { ErrorCode::BadOption };
            let cause = message!(
                "classic.out-of-range",
                name = name,
                letter = letter,
                least = least,
                most = most,
                value = value
            );
            if range.contains(&number) { Ok(number) } else { Err(Error::new(code, cause)) }
        };
        (self.build)(&words.iter().zip(self.numbers).map(read).collect::<Result<Vec<_>, _>>()?, language)
    }
}
