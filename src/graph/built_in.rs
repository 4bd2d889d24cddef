//! The graphs that have names: Romania, and three that each teach one thing.

use super::Builder;
use crate::base::error::Error;
use crate::base::message::Message;

/// The figures are those of Russell and Norvig's "Artificial Intelligence: A Modern Approach", third edition.
/// Each city has its two names, its straight-line distance to Bucharest, and its place on the map.
const CITIES: [([&str; 2], u16, [u16; 2]); 20] = [
    (["Arad", "阿拉德"], 366, [20, 125]),
    (["Bucharest", "布加勒斯特"], 0, [440, 345]),
    (["Craiova", "克拉约瓦"], 160, [245, 400]),
    (["Drobeta", "德罗贝塔"], 242, [120, 385]),
    (["Eforie", "埃福列"], 161, [655, 395]),
    (["Fagaras", "弗格拉什"], 176, [315, 180]),
    (["Giurgiu", "久尔久"], 77, [400, 425]),
    (["Hirsova", "赫尔绍瓦"], 151, [615, 315]),
    (["Iasi", "雅西"], 226, [535, 100]),
    (["Lugoj", "卢戈日"], 244, [120, 245]),
    (["Mehadia", "梅哈迪亚"], 241, [50, 320]),
    (["Neamt", "尼亚姆茨"], 234, [440, 55]),
    (["Oradea", "奥拉迪亚"], 380, [125, 0]),
    (["Pitesti", "皮特什蒂"], 100, [335, 295]),
    (["Rimnicu Vilcea", "勒姆尼库沃尔恰"], 193, [225, 245]),
    (["Sibiu", "锡比乌"], 253, [185, 160]),
    (["Timisoara", "蒂米什瓦拉"], 329, [20, 220]),
    (["Urziceni", "乌尔济切尼"], 80, [520, 315]),
    (["Vaslui", "瓦斯卢伊"], 199, [585, 185]),
    (["Zerind", "泽林德"], 374, [55, 50]),
];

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
}

/// A graph's English and Chinese names, and the key of what it teaches.
pub(super) const BUILT_IN: [([&str; 2], &str); 4] = [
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
}

/// The graphs that have names.
pub fn built_in() -> Vec<BuiltIn> {
    BUILT_IN
        .map(|([name, chinese_name], about)| BuiltIn { name, chinese_name, about: Message::new(about) })
        .into()
}

pub(super) fn named(name: &str) -> Option<Source> {
    BUILT_IN.iter().enumerate().find_map(|(index, (names, _))| {
        let language = names.iter().position(|known| known.eq_ignore_ascii_case(name))?;
        let lessons = [GREEDY_TRAP, TOO_HIGH, REOPENING];
        Some(index.checked_sub(1).map_or(Source::Romania(language), |lesson| Source::Lines(lessons[lesson])))
    })
}

/// A city's name in one language, given its name in either. Any other name is left as it is.
pub(super) fn city_name(name: &str, language: usize) -> &str {
    let city = CITIES.iter().find(|(names, ..)| names.iter().any(|known| known.eq_ignore_ascii_case(name)));
    city.map_or(name, |(names, ..)| names[language])
}

pub(super) fn romania(language: usize, has_estimates: bool) -> Result<Builder, Error> {
    let mut builder = Builder::new();
    let city = |initial: u8| CITIES.iter().find(|(names, ..)| names[0].as_bytes()[0] == initial);
    for (initials, length) in ROADS {
        let ends = initials.map(|initial| city(initial).expect("a road joins two cities").0[language]);
        builder.add_edge(ends, length.into(), false)?;
    }
    for (names, h, [x, y]) in CITIES {
        builder.place(names[language], x.into(), y.into())?;
        if has_estimates {
            builder.estimate(names[language], h.into())?;
        }
    }
    Ok(builder)
}
