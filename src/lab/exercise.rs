//! A search done by hand: where it stands after the student's picks.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::referee::{Referee, Standing, Variants};
use super::{Lab, Reason};
use crate::base::message::{Language, Message, message};
use crate::base::number::Number;
use crate::search::{Cutoff, JobError, Meter};
use crate::solver::{Model, Solvable};

/// Far more than anyone does by hand.
const MAX_PICKS: usize = 2000;

/// A node of an [`Exercise`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExerciseNode {
    /// What a pick names it by.
    pub id: usize,
    /// What the student sees it called.
    pub name: String,
    /// Its state, written.
    pub state: String,
    /// The cost of its path.
    pub g: Number,
    /// The heuristic's value.
    pub h: Number,
    /// Its priority.
    pub f: Number,
    reason: Reason,
}

/// Where a search that is done by hand stands.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Exercise {
    /// OPEN in the order of arrival, which gives nothing away.
    pub open: Vec<ExerciseNode>,
    /// CLOSED, the oldest first.
    pub closed: Vec<ExerciseNode>,
    /// The last pick that was right.
    pub taken: Option<ExerciseNode>,
    /// Its children.
    pub children: Vec<ExerciseNode>,
    /// Why it was not expanded, if a limit cut it off.
    pub cutoff: Option<String>,
    /// Why the last pick is wrong.
    pub objection: Option<String>,
    /// The bound of this round of IDA* or IDDFS.
    pub bound: Option<Number>,
    /// Whether the search is over.
    pub has_ended: bool,
    /// From the start to the goal, once that is reached.
    pub path: Vec<ExerciseNode>,
}

/// What the student sees a state called: its own name, or else its number among the states that have been met.
fn names<'a, M: Model>(referee: &'a Referee<M>) -> impl Fn(&M::State) -> String + 'a {
    let has_names = referee.model.named_states().is_some();
    let mut numbers = FxHashMap::default();
    for entry in &referee.entries {
        let next = numbers.len();
        numbers.entry(&entry.state).or_insert(next);
    }
    move |state| if has_names { referee.model.format_state(state) } else { format!("S{}", numbers[state]) }
}

fn explain_cutoff(cutoff: Cutoff, node: &ExerciseNode, depth: u32, limit: Option<u32>) -> Message {
    let key = match cutoff {
        Cutoff::TooDeep => "grade.cut-at-limit",
        Cutoff::TooFar => "grade.cut-too-far",
        Cutoff::AtBound | Cutoff::OutsideBeam => "grade.cut-at-bound",
    };
    message!(key, state = node.name, depth = depth, h = node.h, limit = limit.unwrap_or_default())
}

impl<P: Solvable> Lab<'_, P> {
    /// Takes the nodes with these ids from OPEN, up to the first that is wrong.
    ///
    /// # Errors
    /// If the algorithm cannot be done by hand, or a limit is reached.
    pub fn exercise(&self, picks: &[usize], language: Language) -> Result<Exercise, JobError> {
        let model = self.refereed_model(&Meter::start(&self.settings.limits))?;
        let mut referee =
            Referee::new(&model, self.settings, Variants { renews: false, lists_cut_off: true })?;
        let mut taken = None;
        let mut cutoff = None;
        let mut objection = None;
        for &pick in picks.iter().take(MAX_PICKS) {
            let Some(entry) = referee.entries.get(pick) else { break };
            match referee.permit(&entry.state, &|state| names(&referee)(state)) {
                Ok(first) => {
                    // Tree search may have several entries for the state, and the one that was picked must be a best one.
                    let index = referee.allowed().find(|&index| index == pick).unwrap_or(first);
                    cutoff = referee.cutoff(index);
                    taken = Some(index);
                    referee.take(index)?;
                }
                Err(reason) => {
                    objection = Some(reason.text(language));
                    break;
                }
            }
        }
        let name_of = names(&referee);
        let node = |id: usize| {
            let values = referee.describe(id);
            let [g, h, f] = [values.g, values.h, values.f].map(Number);
            ExerciseNode {
                id,
                name: name_of(&referee.entries[id].state),
                state: values.state,
                g,
                h,
                f,
                reason: referee.entries[id].reason,
            }
        };
        let ids = || 0..referee.entries.len();
        let is_deepening = self.settings.strategy.algorithm.is_deepening();
        let closed_at = |id: usize| {
            if let Standing::Closed(step) = referee.entries[id].standing { Some((step, id)) } else { None }
        };
        let mut closed: Vec<_> =
            ids().filter_map(closed_at).filter(|_| self.settings.strategy.has_closed()).collect();
        closed.sort_unstable();
        // Each round begins afresh from a root.
        let round = ids().rfind(|&id| referee.entries[id].parent.is_none()).unwrap_or(0);
        let mut path: Vec<_> =
            referee.goal.iter().flat_map(|&goal| referee.lineage(goal)).map(node).collect();
        path.reverse();
        Ok(Exercise {
            open: ids().filter(|&id| referee.entries[id].standing == Standing::Open).map(node).collect(),
            closed: closed.into_iter().filter(|&(_, id)| id >= round).map(|(_, id)| node(id)).collect(),
            taken: taken.map(node),
            children: ids()
                .filter(|&id| taken.is_some() && referee.entries[id].parent == taken)
                .map(node)
                .collect(),
            cutoff: cutoff.zip(taken).map(|(cutoff, id)| {
                explain_cutoff(cutoff, &node(id), referee.entries[id].depth, self.settings.limits.depth)
                    .text(language)
            }),
            objection,
            bound: is_deepening.then_some(Number(referee.bound.to_decimal())),
            has_ended: referee.has_ended(),
            path,
        })
    }
}
