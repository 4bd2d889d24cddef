//! A list of nodes: a search's expansions, or a path.

use crate::base::error::Error;
use crate::graph::Graph;
use crate::graph::adjacency::NodeId;
use crate::input::{MoveText, StateList, bare_lines};

/// The node with the longest name that the text begins with, and that name's length.
fn leading_node(text: &MoveText, graph: &Graph) -> Option<(NodeId, usize)> {
    const LONGEST_NAME: usize = 200;
    let rest = text.rest();
    let gaps = rest.char_indices().filter(|&(_, character)| text.is_separator(character)).map(|(end, _)| end);
    let ends = gaps.chain([rest.len()]).take_while(|&end| end <= LONGEST_NAME);
    ends.filter_map(|end| Some((graph.given().id(&rest[..end])?, end))).last()
}

/// The length of the `(393)` that a text begins with: the f of the node before it.
fn value_length(text: &str) -> Option<usize> {
    let (value, _) = text.strip_prefix('(')?.split_once(')')?;
    value.parse::<f64>().is_ok().then_some(value.len() + 2)
}

fn read_line(line: &str, graph: &Graph, nodes: &mut Vec<NodeId>) -> Result<(), Error> {
    let mut text = MoveText::new(line);
    while !text.rest().is_empty() {
        if let Some((node, length)) = leading_node(&text, graph) {
            nodes.push(node);
            text.pass_move(length + value_length(&text.rest()[length..]).unwrap_or(0));
        } else if !text.pass_filler() {
            let word = text.rest().split(|character| text.is_separator(character)).next().unwrap_or_default();
            // Names of one letter may be run together.
            let letters = word.matches(|_| true).map(|letter| graph.given().id(letter));
            let numbers_step = word.parse::<usize>().is_ok() && text.rest()[word.len()..].starts_with(". ");
            match letters.collect::<Option<Vec<_>>>() {
                _ if numbers_step => {}
                Some(letters) if graph.nodes().iter().all(|name| name.chars().count() == 1) => {
                    nodes.extend(letters)
                }
                _ => nodes.push(graph.given().find(word)?),
            }
            text.pass_move(word.len());
        }
    }
    Ok(())
}

pub(in crate::graph) fn read_nodes(text: &str, graph: &Graph) -> StateList<NodeId> {
    let mut list = StateList::new();
    // A name may itself look like a label or a value.
    let whole_lines =
        text.lines().filter(|line| !line.trim().is_empty()).map(|line| graph.given().id(line.trim()));
    if let Some(states) = whole_lines.collect() {
        return StateList { states, ..list };
    }
    for (line, place) in bare_lines(text) {
        if let Err(fault) = read_line(&line, graph, &mut list.states) {
            return list.ending_in(fault.at(place));
        }
    }
    list
}
