//! Names that are likelier to be a cost, or several nodes, than one node.

use super::draft::Draft;
use crate::base::error::{Error, error};
use crate::base::text::excerpt;
use crate::graph::adjacency::NodeId;
use crate::input::read_number;

const LIST_MARKS: [char; 6] = [',', ';', '|', '，', '、', '；'];

/// What stands before the number that ends a name: `A` in `A1`, `A-1.5` and `A (1)`.
fn stem(name: &str) -> Option<&str> {
    let name = name.trim_end_matches(')');
    let before =
        name.strip_suffix(char::is_numeric)?.trim_end_matches(|last: char| last.is_numeric() || last == '.');
    Some(before.trim_end_matches(|last: char| !last.is_alphanumeric()))
}

/// Refuses a name that stands at only one end of its edges, and is made of other things. A node that the text lists
/// as a node is what it seems.
pub(super) fn check(draft: &Draft) -> Result<(), Error> {
    let builder = &draft.builder;
    // A cost that is written beside each name shows where the name ends.
    if draft.has_costs() && builder.cost_name.is_none() {
        return Ok(());
    }
    // For each node, whether it is a source and whether it is a target.
    let mut roles = vec![[false; 2]; builder.names.len()];
    for edge in &builder.edges {
        roles[edge.from as usize][0] = true;
        roles[edge.to as usize][1] = true;
    }
    let name = |node: NodeId| &builder.names[node as usize][..];
    let is_node = |part: &str| builder.id(part.trim()).is_some();
    let is_number = |node: NodeId| read_number(name(node)).is_some();
    let has_named_sources = !builder.edges.iter().any(|edge| is_number(edge.from));
    for edge in &builder.edges {
        for (role, node, other) in [(0, edge.from, edge.to), (1, edge.to, edge.from)] {
            if roles[node as usize][1 - role] || draft.declared.contains(&node) {
                continue;
            }
            let text = name(node);
            // With the cost in its name, the true node never has this role. Nor has the root of a tree.
            let is_stem =
                |stem: NodeId| !roles[stem as usize][role] && stem != other && (role, stem) != (1, 0);
            let has_cost = stem(text).and_then(|stem| builder.id(stem)).is_some_and(is_stem)
                || has_named_sources && is_number(node);
            let is_list = text.contains(LIST_MARKS) && text.split(LIST_MARKS).any(is_node)
                || text.contains(' ') && text.split(' ').all(is_node);
            if has_cost && edge.is_one_way && !draft.has_costs() {
                return Err(error!(Ambiguous, "graph.cost-in-name", name = excerpt(text)));
            } else if is_list && role == 1 {
                return Err(error!(Ambiguous, "graph.list-in-name", name = excerpt(text)));
            }
        }
    }
    Ok(())
}
