//! Edges that come with a cost or with named attributes, as programs keep them.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::attributes::{Attribute, Direction, check_remark, find_cost};
use super::draft::Draft;
use super::literal::Value;
use super::vocabulary::{FROM, TO};
use crate::base::error::{Error, Place, error};
use crate::base::text::excerpt;
use crate::graph::builder::bad_cost;
use crate::input::{Columns, is_named, is_quantity};

/// Each name is compared with every word for a cost.
const MAX_ATTRIBUTES: usize = 1024;

pub(super) struct Record<'a> {
    pub ends: [Cow<'a, str>; 2],
    /// Its cost, or its attributes.
    pub data: &'a Value<'a>,
    /// `None` where the format does not say.
    pub is_one_way: Option<bool>,
    pub place: Option<Place>,
}

/// The attributes that some maps have, in the order that they first appear.
pub(super) fn attributes_of<'a>(
    maps: impl Iterator<Item = &'a Value<'a>>,
) -> Result<Vec<Attribute<'a>>, Error> {
    let mut attributes: Vec<Attribute> = Vec::new();
    let mut indices = FxHashMap::default();
    for (key, value) in
        maps.filter_map(Value::entries).flatten().filter(|(_, value)| !matches!(value, Value::Null))
    {
        let Value::Text(name) = key else { continue };
        let index = *indices.entry(name).or_insert(attributes.len());
        if index == MAX_ATTRIBUTES {
            return Err(error!(TooLarge, "graph.many-attributes", most = MAX_ATTRIBUTES));
        } else if index == attributes.len() {
            attributes.push((name, false));
        }
        attributes[index].1 = attributes[index].1
            || matches!(value, Value::Number(_))
            || matches!(value, Value::Text(text) if is_quantity(text));
    }
    Ok(attributes)
}

/// The keys of an edge's two ends.
pub(super) fn find_ends<'a>(
    attributes: &[Attribute<'a>],
    columns: &Columns,
) -> Result<[Option<&'a str>; 2], Error> {
    let names = Vec::from_iter(attributes.iter().map(|&(name, _)| name));
    let find = |role, usual| columns.find(role, &names, |name| is_named(name, usual));
    Ok([find("from", FROM)?, find("to", TO)?].map(|index| Some(names[index?])))
}

/// Adds the edges. With `prefers_weight`, that attribute is the cost whatever else they have.
pub(super) fn add(records: &[Record], prefers_weight: bool, draft: &mut Draft) -> Result<(), Error> {
    let mut attributes = attributes_of(records.iter().map(|record| record.data))?;
    let end_keys = find_ends(&attributes, &draft.columns)?;
    attributes.retain(|&(name, _)| !end_keys.contains(&Some(name)));
    // Values that are nested deeper may hold the cost.
    let has_nested =
        |name: &str| records.iter().any(|record| record.data.get(name).and_then(Value::entries).is_some());
    let cost_name = find_cost(&attributes, &draft.columns, prefers_weight)?.map(|index| attributes[index].0);
    if let Some((name, _)) = attributes
        .iter()
        .find(|(name, _)| cost_name.is_none() && draft.columns.given("cost").is_none() && has_nested(name))
    {
        return Err(error!(Ambiguous, "graph.may-be-cost", name = excerpt(name)));
    }
    draft.builder.cost_name = cost_name.map(str::to_owned);
    let directions =
        Vec::from_iter(attributes.iter().filter_map(|&(name, _)| Some((name, Direction::named(name)?))));
    let mut add_one = |Record { ends: [from, to], data, is_one_way: by_format, .. }: &Record| {
        let ends = [&from[..], to];
        let cost = match data {
            Value::Map(_) => cost_name.and_then(|name| data.get(name)),
            cost => Some(*cost),
        };
        let cost = cost.map(|cost| cost.number().ok_or_else(|| bad_cost(ends, &cost.name()))).transpose()?;
        let mut is_one_way = *by_format;
        for (name, direction) in &directions {
            if let Some(value) = data.get(name).filter(|_| is_one_way.is_none()) {
                is_one_way = direction.is_one_way(&value.name())?;
            }
        }
        let is_one_way = is_one_way.unwrap_or(draft.is_directed());
        for (key, value) in data.entries().filter(|_| by_format.is_none()).unwrap_or_default() {
            if let Value::Text(remark) = value
                && !end_keys.contains(&Some(&key.name()))
            {
                check_remark(remark, is_one_way)?;
            }
        }
        draft.add_edge(ends, cost, is_one_way)
    };
    records.iter().try_for_each(|record| add_one(record).map_err(|error| error.at_known(record.place)))
}
