//! The graphs that have names: Romania, three that each teach one thing, and the classic problems.

use super::Builder;
use super::classics::{CLASSICS, Classic};
use crate::base::error::Error;
use crate::base::message::{Language, Message};

/// The figures are those of Russell and Norvig's "Artificial Intelligence: A Modern Approach", third edition.
/// Each city has its two names, its straight-line distance to Bucharest, and its place on the map, with y running
/// north. The places are those that the book's programs use, and no road is shorter than the line between its ends.
const CITIES: [([&str; 2], u16, [u16; 2]); 20] = [
    (["Arad", "阿拉德"], 366, [91, 492]),
    (["Bucharest", "布加勒斯特"], 0, [400, 327]),
    (["Craiova", "克拉约瓦"], 160, [253, 288]),
    (["Drobeta", "德罗贝塔"], 242, [165, 299]),
    (["Eforie", "埃福列"], 161, [562, 293]),
    (["Fagaras", "弗格拉什"], 176, [305, 449]),
    (["Giurgiu", "久尔久"], 77, [375, 270]),
    (["Hirsova", "赫尔绍瓦"], 151, [534, 350]),
    (["Iasi", "雅西"], 226, [473, 506]),
    (["Lugoj", "卢戈日"], 244, [165, 379]),
    (["Mehadia", "梅哈迪亚"], 241, [168, 339]),
    (["Neamt", "尼亚姆茨"], 234, [406, 537]),
    (["Oradea", "奥拉迪亚"], 380, [131, 571]),
    (["Pitesti", "皮特什蒂"], 100, [320, 368]),
    (["Rimnicu Vilcea", "勒姆尼库沃尔恰"], 193, [233, 410]),
    (["Sibiu", "锡比乌"], 253, [207, 457]),
    (["Timisoara", "蒂米什瓦拉"], 329, [94, 410]),
    (["Urziceni", "乌尔济切尼"], 80, [456, 350]),
    (["Vaslui", "瓦斯卢伊"], 199, [509, 444]),
    (["Zerind", "泽林德"], 374, [108, 531]),
];

/// What y is measured down from, in a drawing.
const NORTH_EDGE: u16 = 600;

/// Each road, with its cities given by their initials. In this order, every city's children are alphabetical.
const ROADS: [(&[u8; 2], u16); 23] = [
    (b"AS", 140),
    (b"AT", 118),
    (b"AZ", 75),
    (b"BF", 211),
    (b"BG", 90),
    (b"BP", 101),
    (b"BU", 85),
    (b"CD", 120),
    (b"CP", 138),
    (b"CR", 146),
    (b"DM", 75),
    (b"EH", 86),
    (b"FS", 99),
    (b"HU", 98),
    (b"IN", 87),
    (b"IV", 92),
    (b"LM", 70),
    (b"LT", 111),
    (b"OS", 151),
    (b"OZ", 71),
    (b"PR", 97),
    (b"RS", 80),
    (b"UV", 142),
];

/// The node that looks nearest leads the long way round.
const GREEDY_TRAP: &str = "S -> A 2\nS -> B 3\nA -> G 9\nB -> C 2\nC -> G 2\nh:\nS 5\nA 2\nB 4\nC 2\nG 0";
/// B's h hides the cheapest path.
const TOO_HIGH: &str = "S -> A 2\nS -> B 1\nA -> G 4\nB -> C 1\nC -> G 2\nh:\nS 4\nA 3\nB 7\nC 2\nG 0";
/// h is admissible and not consistent, so C is closed before its cheapest path is found.
const REOPENING: &str = "S -> A 2\nS -> B 1\nA -> C 1\nB -> C 4\nC -> G 5\nh:\nS 3\nA 6\nB 2\nC 1\nG 0";

#[derive(Clone, Copy)]
pub(super) enum Source {
    /// With the names of this language: 0 for English and 1 for Chinese.
    Romania(usize),
    /// Lines, from S to G.
    Lines(&'static str),
    Classic(&'static Classic, Language),
}

/// A graph's English and Chinese names, and the key of what it teaches.
const BUILT_IN: [([&str; 2], &str); 4] = [
    (["romania", "罗马尼亚"], "graph.about-romania"),
    (["greedy-trap", "贪心陷阱"], "graph.about-greedy-trap"),
    (["h-too-high", "高估"], "graph.about-too-high"),
    (["reopening", "重新打开"], "graph.about-reopening"),
];

/// A graph that can be read by its name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BuiltIn {
    /// Its English name.
    pub name: &'static str,
    /// Its Chinese name, under which its nodes are named in Chinese too.
    pub chinese_name: &'static str,
    /// What it shows.
    pub about: Message,
    /// The numbers that it has by default, such as `3,3,2`, if others can follow its name after a colon.
    pub size: Option<&'static str>,
}

/// The graphs that have names.
pub fn built_in() -> Vec<BuiltIn> {
    let fixed = BUILT_IN.map(|(names, about)| (names, about, None));
    let classics = CLASSICS.iter().map(|classic| (classic.names, classic.about, classic.default_size));
    let describe = |([name, chinese_name], about, size): ([_; 2], _, _)| BuiltIn {
        name,
        chinese_name,
        about: Message::new(about),
        size,
    };
    fixed.into_iter().chain(classics).map(describe).collect()
}

pub(super) fn named(name: &str) -> Option<Source> {
    let language_of = |names: &[&str; 2]| names.iter().position(|known| known.eq_ignore_ascii_case(name));
    for classic in &CLASSICS {
        if let Some(language) = language_of(&classic.names) {
            return Some(Source::Classic(classic, Language::ALL[language]));
        }
    }
    BUILT_IN.iter().enumerate().find_map(|(index, (names, _))| {
        let language = language_of(names)?;
        let lessons = [GREEDY_TRAP, TOO_HIGH, REOPENING];
        Some(index.checked_sub(1).map_or(Source::Romania(language), |lesson| Source::Lines(lessons[lesson])))
    })
}

/// A city's name in one language, given its name in either. Any other name is left as it is.
pub(super) fn city_name(name: &str, language: usize) -> &str {
    let city = CITIES.iter().find(|(names, ..)| names.iter().any(|known| known.eq_ignore_ascii_case(name)));
    city.map_or(name, |(names, ..)| names[language])
}

/// The map, with the book's h for Bucharest. For other goals, h is the straight line on the map, rounded down.
pub(super) fn romania(language: usize, other_goals: Option<&[String]>) -> Result<Builder, Error> {
    let mut builder = Builder::new();
    let city = |initial: u8| CITIES.iter().find(|(names, ..)| names[0].as_bytes()[0] == initial);
    for (initials, length) in ROADS {
        let ends = initials.map(|initial| city(initial).expect("a road joins two cities").0[language]);
        builder.add_edge(ends, length.into(), false)?;
    }
    for (names, h, [x, y]) in CITIES {
        builder.place(names[language], x.into(), f64::from(NORTH_EDGE - y))?;
        let to_nearest = |goals: &[String]| {
            let places = CITIES.iter().filter(|(names, ..)| goals.iter().any(|goal| goal == names[language]));
            let squared = |[goal_x, goal_y]: [u16; 2]| {
                u32::from(x.abs_diff(goal_x)).pow(2) + u32::from(y.abs_diff(goal_y)).pow(2)
            };
            places.map(|&(.., place)| squared(place).isqrt()).min().unwrap_or(0)
        };
        builder.estimate(names[language], other_goals.map_or(h.into(), to_nearest).into())?;
    }
    Ok(builder)
}
