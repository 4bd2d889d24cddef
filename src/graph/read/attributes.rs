//! Which of the edges' attributes, or of a table's columns, is their cost, and which says the way that they lead.

use super::ReadOptions;
use super::vocabulary::{COST, is_among};
use crate::base::error::{Error, error};
use crate::base::text::excerpt;
use crate::input::{Columns, is_index_header, is_named, mentions, two_columns};

/// Numbers under these names are never costs.
const NOT_COSTS: &[&str] =
    &["osmid", "type", "color", "colour", "group", "name", "penwidth", "width", "lanes", "year"];
/// Names for whether an edge leads one way, and for whether it leads both.
const ONE_WAY: &[&str] = &["directed", "isdirected", "oneway", "单向", "单行", "有向"];
const BOTH_WAYS: &[&str] =
    &["undirected", "bidirectional", "twoway", "bothways", "both", "mutual", "双向", "无向"];

/// An attribute's name, and whether any edge has a number under it, with a unit or without.
pub(super) type Attribute<'a> = (&'a str, bool);

/// The index of the attribute that is the cost. `None` if every edge costs 1.
///
/// `weight` is the cost in the formats of NetworkX, whatever else they have. Elsewhere two likely names are refused.
pub(super) fn find_cost(
    attributes: &[Attribute],
    columns: &Columns,
    prefers_weight: bool,
) -> Result<Option<usize>, Error> {
    let names = Vec::from_iter(attributes.iter().map(|&(name, _)| name));
    match columns.given("cost") {
        Some("none") if !names.contains(&"none") => return Ok(None),
        Some(_) => return columns.find("cost", &names, |_| false),
        None => {}
    }
    let tests: [&dyn Fn(Attribute) -> bool; 4] = [
        &|(name, _)| prefers_weight && name == "weight",
        &|(name, is_numeric)| is_numeric && mentions(name, COST),
        // Its values are then refused as costs, where they would otherwise be dropped.
        &|(name, _)| mentions(name, COST) && !mentions(name, &["time", "value", "时间"]),
        &|(name, is_numeric)| is_numeric && is_named(name, &["label"]),
    ];
    for test in tests {
        let mut fitting = (0..names.len()).filter(|&index| test(attributes[index]));
        match (fitting.next(), fitting.next()) {
            (Some(first), Some(second)) => return Err(two_columns("cost", names[first], names[second])),
            (Some(only), None) => return Ok(Some(only)),
            _ => {}
        }
    }
    let is_harmless =
        |name: &str| is_index_header(name) || is_named(name, NOT_COSTS) || Direction::named(name).is_some();
    match attributes.iter().find(|&&(name, is_numeric)| is_numeric && !is_harmless(name)) {
        Some((name, _)) => Err(error!(Ambiguous, "graph.may-be-cost", name = excerpt(name))),
        None => Ok(None),
    }
}

impl ReadOptions {
    /// Which of the attributes of a program's edges is their cost, if any is. Each comes with whether it holds numbers.
    /// It is the one that [`cost`](Self::cost) names, or else `weight`, or else the only one that is named as a cost is.
    ///
    /// # Errors
    /// `ambiguous` if one may be the cost, and `unknown-name` if the one that is named is not among them.
    pub fn find_cost<'a>(&self, attributes: &[(&'a str, bool)]) -> Result<Option<&'a str>, Error> {
        Ok(find_cost(attributes, &self.named_columns()?, true)?.map(|index| attributes[index].0))
    }
}

/// Whether a header or a remark speaks of leading one way or both, as `one_way_street` and `是否单行` do.
fn spoken_direction(text: &str) -> Option<bool> {
    let letters =
        String::from_iter(text.chars().filter(|next| next.is_alphabetic()).flat_map(char::to_lowercase));
    // Alone, these two are common in other senses.
    let has = |words: &[&str]| {
        words.iter().any(|word| !["both", "mutual"].contains(word) && letters.contains(word))
    };
    if has(BOTH_WAYS) { Some(false) } else { has(ONE_WAY).then_some(true) }
}

/// Refuses a remark that gives an edge another direction than the one that it is read with.
pub(super) fn check_remark(remark: &str, is_one_way: bool) -> Result<(), Error> {
    if spoken_direction(remark) == Some(!is_one_way) {
        return Err(error!(Ambiguous, "graph.direction-in-remark", text = excerpt(remark)));
    }
    Ok(())
}

/// An attribute that may say which way an edge leads.
#[derive(Clone, Copy)]
pub(super) enum Direction {
    /// Yes or no, where yes means this of leading one way.
    Flag(bool),
    /// A word such as `directed`. Any other is refused.
    Word,
    /// Gephi's `Type`, under which others put the kind of road.
    Kind,
}

impl Direction {
    pub fn named(name: &str) -> Option<Self> {
        let kinds = [
            (ONE_WAY, Self::Flag(true)),
            (BOTH_WAYS, Self::Flag(false)),
            (&["direction", "dir", "方向"], Self::Word),
            (&["type", "edgetype", "kind", "类型"], Self::Kind),
        ];
        let exact = kinds.into_iter().find(|(names, _)| is_named(name, names)).map(|(_, kind)| kind);
        // `One-way fare` is a cost.
        exact.or_else(|| spoken_direction(name).filter(|_| !mentions(name, COST)).map(Self::Flag))
    }

    /// Whether an edge with this value leads one way, if the value says.
    pub fn is_one_way(self, value: &str) -> Result<Option<bool>, Error> {
        let word = value.replace(['-', '_', ' '], "");
        Ok(match self {
            _ if value.is_empty() => None,
            _ if is_among(&word, ONE_WAY) || is_among(value, &["forward", "->"]) => Some(true),
            _ if is_among(&word, BOTH_WAYS) || ["--", "<->"].contains(&value) => Some(false),
            Self::Flag(yes) if is_among(value, &["true", "yes", "y", "1", "1.0", "是"]) => Some(yes),
            Self::Flag(yes) if is_among(value, &["false", "no", "n", "0", "0.0", "否"]) => Some(!yes),
            Self::Kind => None,
            _ => return Err(error!(UnknownToken, "graph.bad-direction", value = excerpt(value))),
        })
    }
}
