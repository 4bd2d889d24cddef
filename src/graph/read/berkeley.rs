//! A test case of the search project of Berkeley's CS 188. An edge is `FROM ACTION TO COST`, and leads one way.

use std::collections::HashMap;

use super::draft::{Draft, not_an_edge};
use crate::base::error::{Error, error};
use crate::input::{TestCase, Text};
use crate::solver::NamedSearch;

pub(super) fn fits(text: &Text) -> bool {
    TestCase::has_block(text.as_str(), "layout")
        || text.lines().take(200).any(|line| line.text.trim_start().starts_with("start_state:"))
}

/// Names the edges. Of parallel ones only the cheapest is ever taken, so only that one has a name.
fn add_actions(names: &[&str], draft: &mut Draft) -> Result<(), Error> {
    let mut least_costs = HashMap::new();
    for (edge, name) in draft.builder.edges.clone().into_iter().zip(names) {
        let least = least_costs.entry([edge.from, edge.to]).or_insert(f64::INFINITY);
        if edge.cost < *least {
            *least = edge.cost;
            let [from, to] = draft.builder.names_of([edge.from, edge.to]).map(str::to_owned);
            draft.builder.action(&from, &to, name)?;
        }
    }
    Ok(())
}

pub(super) fn read(text: &Text, draft: &mut Draft) -> Result<(), Error> {
    if TestCase::has_block(text.as_str(), "layout") {
        return Err(error!(Unsupported, "graph.test-of-maze"));
    }
    let mut actions = Vec::new();
    // The name of the block between triple quotes that the line is in. A bare graph has none around it.
    let mut block = Some("graph").filter(|_| !text.lines().any(|line| line.text.contains("\"\"\"")));
    for line in text.lines() {
        let added = match (block, &Vec::from_iter(line.text.split_whitespace())[..]) {
            (_, []) => Ok(()),
            _ if line.text.trim_start().starts_with('#') => Ok(()),
            _ if line.text.contains("\"\"\"") => {
                block = line.text.split_once(':').map(|(name, _)| name.trim());
                Ok(())
            }
            (Some("graph"), ["start_state:", start]) => {
                draft.start = Some((*start).to_owned());
                Ok(())
            }
            (Some("graph"), ["goal_states:", goals @ ..]) => {
                draft.goals.extend(goals.iter().map(|&goal| goal.to_owned()));
                Ok(())
            }
            (Some("graph"), &[from, action, to, ref cost @ ..]) if cost.len() <= 1 => {
                actions.push(action);
                draft.add_written_edge([from, to], Some(cost.first().unwrap_or(&"1")), true)
            }
            (Some("heuristic"), &[name, h]) => draft.add_written_estimate(name, h),
            (Some("graph" | "heuristic"), _) => Err(not_an_edge(line)),
            // Other blocks are diagrams, and other lines are the test's settings.
            (Some(_), _) => Ok(()),
            (None, [_, ..]) if line.text.contains(':') && line.text.trim_end().ends_with('"') => Ok(()),
            (None, _) => Err(not_an_edge(line)),
        };
        added.map_err(|error| error.at(line.place))?;
    }
    add_actions(&actions, draft)?;
    if let Ok(test) = TestCase::parse(text.as_str()) {
        draft.search = NamedSearch::of_test(&test, &mut draft.notes);
    }
    // A start or a goal may have no edge.
    draft.start.iter().chain(&draft.goals).try_for_each(|name| draft.builder.node(name).map(drop))
}
