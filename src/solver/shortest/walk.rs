//! Goes through the routes depth first, a solution at a time.

use super::routes::{Routes, START};

pub(super) struct Walk {
    /// The nodes of the present path, each with how many of its steps have been tried.
    path: Vec<(u32, usize)>,
    has_begun: bool,
    /// Where routes have cycles, they are gone through again and again, for solutions of exactly this many moves.
    length: Option<usize>,
}

impl Walk {
    pub fn new(has_cycles: bool) -> Self {
        Self { path: Vec::new(), has_begun: false, length: has_cycles.then_some(0) }
    }

    /// The choices that make the next solution.
    pub fn next(&mut self, routes: &Routes) -> Option<Vec<u32>> {
        loop {
            let Some((node, tried)) = self.path.last_mut() else {
                match &mut self.length {
                    Some(length) => *length = routes.fewest_steps(START).max(*length + 1),
                    None if self.has_begun => return None,
                    None => self.has_begun = true,
                }
                if routes.is_goal(START) {
                    return Some(Vec::new());
                }
                self.path.push((START, 0));
                continue;
            };
            let Some(step) = routes.steps_from(*node).get(*tried) else {
                self.path.pop();
                continue;
            };
            *tried += 1;
            let moves = self.path.len();
            if !routes.is_goal(step.to) {
                let fits = self.length.is_none_or(|length| moves + routes.fewest_steps(step.to) <= length);
                self.path.extend(fits.then_some((step.to, 0)));
            } else if self.length.is_none_or(|length| moves == length) {
                let choice = |&(node, tried): &(u32, usize)| routes.steps_from(node)[tried - 1].choice;
                return Some(self.path.iter().map(choice).collect());
            }
        }
    }
}
