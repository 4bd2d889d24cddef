//! A graph in our own lines.

use std::fmt;

use super::Graph;
use crate::base::number::in_full;

/// A name, in quotes unless it is letters and digits alone.
pub(super) struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = self.0.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        if is_plain { formatter.write_str(self.0) } else { write!(formatter, "\"{}\"", self.0) }
    }
}

impl fmt::Display for Graph {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let given = self.given();
        let mut has_edge = vec![false; given.names.len()];
        for edge in &given.edges {
            let arrow = if edge.is_one_way { "->" } else { "--" };
            let [from, to] = [edge.from, edge.to].map(|node| Quoted(self.name(node)));
            writeln!(formatter, "{from} {arrow} {to} {}", in_full(edge.cost))?;
            has_edge[edge.from as usize] = true;
            has_edge[edge.to as usize] = true;
        }
        let names = || given.names.iter().map(|name| Quoted(name));
        let alone = names().zip(has_edge).filter(|(_, has_edge)| !has_edge).map(|(name, _)| name.to_string());
        let estimates =
            names().zip(&given.estimates).filter_map(|(name, h)| Some(format!("{name} {}", in_full((*h)?))));
        let places = names().zip(&given.places).filter_map(|(name, place)| {
            let [x, y] = place.as_ref()?.map(in_full);
            Some(format!("{name} {x} {y}"))
        });
        let sections: [(&str, Vec<String>); 3] =
            [("nodes", alone.collect()), ("h", estimates.collect()), ("at", places.collect())];
        for (title, lines) in sections.into_iter().filter(|(_, lines)| !lines.is_empty()) {
            writeln!(formatter, "{title}:\n{}", lines.join("\n"))?;
        }
        Ok(())
    }
}
