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
        let mut is_listed = vec![true; given.names.len()];
        for edge in &given.edges {
            let arrow = if edge.is_one_way { "->" } else { "--" };
            let [from, to] = [edge.from, edge.to].map(|node| Quoted(self.name(node)));
            writeln!(formatter, "{from} {arrow} {to} {}", in_full(edge.cost))?;
            is_listed[edge.from as usize] = false;
            is_listed[edge.to as usize] = false;
        }
        // Listing them says that names which differ only in case are two nodes.
        for twin in given.twins().into_iter().flatten() {
            is_listed[twin as usize] = true;
        }
        let names = || given.names.iter().map(|name| Quoted(name));
        let listed =
            names().zip(is_listed).filter(|&(_, is_listed)| is_listed).map(|(name, _)| name.to_string());
        let estimates =
            names().zip(&given.estimates).filter_map(|(name, h)| Some(format!("{name} {}", in_full((*h)?))));
        let places = names().zip(&given.places).filter_map(|(name, place)| {
            let [x, y] = place.as_ref()?.map(in_full);
            Some(format!("{name} {x} {y}"))
        });
        let sections: [(&str, Vec<String>); 3] =
            [("nodes", listed.collect()), ("h", estimates.collect()), ("at", places.collect())];
        for (title, lines) in sections.into_iter().filter(|(_, lines)| !lines.is_empty()) {
            writeln!(formatter, "{title}:\n{}", lines.join("\n"))?;
        }
        Ok(())
    }
}
