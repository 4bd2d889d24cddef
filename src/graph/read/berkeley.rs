//! A test case of the search project of Berkeley's CS 188. An edge is `FROM ACTION TO COST`, and leads one way.

use super::draft::{Draft, not_an_edge};
use crate::base::error::Error;
use crate::input::Text;

pub(super) fn fits(text: &Text) -> bool {
    text.lines().take(200).any(|line| line.text.trim_start().starts_with("start_state:"))
}

pub(super) fn read(text: &Text, draft: &mut Draft) -> Result<(), Error> {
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
            (Some("graph"), &[from, _, to]) => draft.add_edge([from, to], Some(1.0), true),
            (Some("graph"), &[from, _, to, cost]) => draft.add_written_edge([from, to], Some(cost), true),
            (Some("heuristic"), &[name, h]) => draft.add_written_estimate(name, h),
            (Some("graph" | "heuristic"), _) => Err(not_an_edge(line)),
            // Other blocks are diagrams, and other lines are the test's settings.
            (Some(_), _) => Ok(()),
            (None, [_, ..]) if line.text.contains(':') && line.text.trim_end().ends_with('"') => Ok(()),
            (None, _) => Err(not_an_edge(line)),
        };
        added.map_err(|error| error.at(line.place))?;
    }
    // A start or a goal may have no edge.
    draft.start.iter().chain(&draft.goals).try_for_each(|name| draft.builder.node(name).map(drop))
}
