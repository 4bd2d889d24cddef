//! A solution that is given as the states that it passes through.

use super::{Family, Model, Settings};
use crate::base::error::{Error, refuse};
use crate::base::text::excerpt;
use crate::cache::Cache;
use crate::search::{Limits, Problem};

/// A longer text is taken for moves, which are read in far less memory.
const MOST_BYTES: usize = 8 << 20;

/// The moves between the states of a list, which may begin with the start. `None` if the text is no such list.
pub(crate) fn moves_through_states<F: Family>(
    puzzle: &F,
    text: &str,
) -> Option<Result<Vec<F::SolutionMove>, Error>> {
    if text.len() > MOST_BYTES {
        return None;
    }
    let model = puzzle.model(&Settings::new(Limits::new(), Cache::in_memory()), None).ok()?;
    let list = model.read_states(text);
    let mut here = model.start();
    let begins_at_start = *list.states.first()? == here;
    let mut actions = Vec::new();
    for next in &list.states[usize::from(begins_at_start)..] {
        let mut found = None;
        model.successors(&here, |action, successor, _| {
            if successor == *next {
                found.get_or_insert((action, successor));
            }
        });
        let Some((action, successor)) = found else {
            let [from, to] = [&here, next].map(|state| excerpt(&model.write_state(state)));
            let number = actions.len() + 1;
            return Some(Err(refuse!(
                IllegalMove,
                "moves.not-adjacent",
                number = number,
                from = from,
                to = to
            )));
        };
        actions.push(action);
        here = successor;
    }
    Some(list.fault.map_or_else(|| Ok(model.solution(actions)), Err))
}
