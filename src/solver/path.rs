//! A solution that is given as the states that it passes through.

use super::{Family, Model, Settings};
use crate::base::error::{Error, error};
use crate::base::text::excerpt;
use crate::cache::Cache;
use crate::input::log::{Log, Purpose};
use crate::search::{Limits, Problem};

/// A longer text is taken for moves, which are read in far less memory.
const MAX_BYTES: usize = 8 << 20;

/// The moves between the states of a list, which may begin with the start. `None` if the text is no such list.
/// A refusal comes with the moves before the fault.
pub(crate) fn moves_through_states<F: Family>(
    puzzle: &F,
    text: &str,
) -> Option<(Vec<F::SolutionMove>, Option<Error>)> {
    if text.len() > MAX_BYTES {
        return None;
    }
    let model = puzzle.model(&Settings::new(Limits::new(), Cache::in_memory()), None).ok()?;
    let log = Log::new(text, None).ok()?;
    let mentions = model.find_states(&log).ok()?;
    let (start, is_goal) = (model.start(), |state: &_| model.is_goal(state));
    let step = |from: &_, to: &_, number: usize| {
        let mut found = None;
        model.successors(from, |action, successor, _| {
            if successor == *to {
                found.get_or_insert(action);
            }
        });
        found.ok_or_else(|| {
            let [from, to] = [from, to].map(|state| excerpt(&model.format_state(state)));
            error!(IllegalMove, "moves.not-adjacent", number = number, from = from, to = to)
        })
    };
    let listings = log.listings(&mentions, Purpose::Path, &start, &is_goal);
    let mut actions = Vec::new();
    match listings.and_then(|listings| listings.follow(&start, is_goal, step, &mut actions)) {
        // The start alone is only an echo, beside moves that could not be read.
        Ok(()) if actions.is_empty() && text.contains(char::is_alphabetic) => None,
        Ok(()) if mentions.iter().all(|found| found.grid.is_empty()) => None,
        result => Some((model.solution(actions), result.err())),
    }
}
