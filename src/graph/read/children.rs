//! An adjacency list: a node, a colon and its children, as in `0: 1 2` or `S: A 1, B 4`.

use super::draft::{Draft, number};
use super::fields::{bare, split_at, words};
use crate::base::error::{Error, refuse};
use crate::base::text::excerpt;
use crate::input::Line;

fn split(line: &str) -> Option<(&str, &str)> {
    let (node, children) = line.split_once(':')?;
    (words(node).len() == 1 && !line.contains(['>', '→']) && !line.contains("--"))
        .then(|| (bare(node), children))
}

pub(super) fn fit(lines: &[Line]) -> bool {
    !lines.is_empty() && lines.iter().all(|line| split(line.text).is_some())
}

fn add_line(line: &str, draft: &mut Draft) -> Result<(), Error> {
    let (from, children) = split(line).unwrap_or_default();
    draft.builder.node(from)?;
    let groups = split_at(children, |character| ",;".contains(character));
    for group in &groups {
        let parts = split_at(group, |character| character.is_whitespace() || "()[]=:".contains(character));
        let parts = Vec::from_iter(parts.into_iter().map(bare).filter(|part| !part.is_empty()));
        // Where nodes are numbered, only commas or brackets tell a cost from another child.
        let is_grouped = groups.len() > 1 || group.contains(['(', '=']);
        let has_costs = parts.len() % 2 == 0
            && parts
                .chunks(2)
                .all(|pair| number(pair[1]).is_some() && (is_grouped || number(pair[0]).is_none()));
        if has_costs {
            parts.chunks(2).try_for_each(|pair| draft.add_edge([from, pair[0]], Some(pair[1]), true))?;
        } else if groups.len() == 1 || parts.len() == 1 {
            parts.iter().try_for_each(|to| draft.add_edge([from, to], None, true))?;
        } else {
            return Err(refuse!(UnknownToken, "graph.not-an-edge", text = excerpt(group)));
        }
    }
    Ok(())
}

pub(super) fn read(lines: &[Line], draft: &mut Draft) -> Result<(), Error> {
    lines.iter().try_for_each(|line| add_line(line.text, draft).map_err(|error| error.at(line.place)))
}
