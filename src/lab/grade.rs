//! Whether a student's program took its nodes from OPEN in an order that the algorithm allows.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Lab;
use super::referee::{Referee, Variants};
use crate::base::error::{Error, error};
use crate::base::message::{Language, Message, message};
use crate::base::number::Number;
use crate::base::text::{excerpt, listing};
use crate::input::TestCase;
use crate::input::log::{Listed, Listing, Listings, Log, Printed, Purpose, Term};
use crate::search::{Algorithm, JobError, Meter, Node, Problem, Progress, Strategy, Task};
use crate::solver::{Describe, Model, Settings, Solvable, textbook};

/// A layer of a breadth-first search may tie by the thousand.
const MAX_ALLOWED: usize = 100;
/// About what an entry and its places in the referee's lists take.
const ENTRY_BYTES: usize = 250;

/// The verdict on an order of expansions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Grade {
    /// Whether some tie-break takes these states in this order.
    pub valid: bool,
    /// Whether the search can end with them. A list that is right but stops short is valid, and not finished.
    pub finished: bool,
    /// How many of them were expanded, up to any wrong one. The goal is not.
    pub expanded: u64,
    /// The first wrong step, from 1.
    pub step: Option<usize>,
    /// Why that step is wrong.
    pub reason: Option<Message>,
    /// The states that could be taken at that step, or next in an unfinished list. There are 100 at most.
    pub allowed: Vec<String>,
    /// What was assumed, and any convention under which the order would be right.
    pub notes: Vec<Message>,
    /// The list as it was understood.
    #[serde(default)]
    pub expansions: Vec<String>,
}

impl Grade {
    /// Orders verdicts by how well they explain a list.
    fn merit(&self) -> (bool, bool, Option<usize>) {
        (self.finished, self.valid, self.step)
    }

    /// What `grade --json` prints.
    pub fn to_json(&self, language: Language) -> Value {
        let notes = Vec::from_iter(self.notes.iter().map(|note| note.text(language)));
        let mut record = json!({"valid": self.valid, "finished": self.finished, "expanded": self.expanded, "notes": notes});
        record["expansions"] = json!(self.expansions);
        if let Some((step, reason)) = self.step.zip(self.reason.as_ref()) {
            record["step"] = json!(step);
            record["reason"] = json!(reason.text(language));
        }
        if !self.finished {
            record["allowed"] = json!(self.allowed);
        }
        record
    }
}

/// Only what decides the order is the same in every right program.
fn is_checked(term: Term, algorithm: Algorithm) -> bool {
    use Algorithm::*;
    matches!(
        (term, algorithm.or_astar()),
        (_, AStar | IdaStar) | (Term::G, Dijkstra | Bfs) | (Term::H, Greedy)
    )
}

/// Objects to a g, h or f that was printed beside an entry, if it is not the entry's own.
fn check_values<M: Model>(
    referee: &Referee<M>,
    strategy: Strategy,
    index: usize,
    printed: &[(Term, Printed)],
) -> Result<usize, Message> {
    for &(term, number) in printed.iter().filter(|value| is_checked(value.0, strategy.algorithm)) {
        let Node { state, g, h, f, depth } = referee.describe(index);
        let (name, right) = match term {
            Term::G if strategy.algorithm == Algorithm::Bfs => ("g", [g, depth.into()]),
            Term::G => ("g", [g, g]),
            Term::H => ("h", [h, h * strategy.weight]),
            Term::F => ("f", [f, f]),
        };
        if !right.iter().any(|&value| number.agrees_with(value)) {
            let (printed, value) = (Number(number.value), Number(right[0]));
            return Err(message!(
                "grade.wrong-value",
                state = state,
                name = name,
                printed = printed,
                value = value
            ));
        }
    }
    Ok(index)
}

/// The first entry that has the printed values. In tree search, several of the best may be for one state.
fn entry_with_values<M: Model>(
    referee: &Referee<M>,
    strategy: Strategy,
    first: usize,
    printed: &[(Term, Printed)],
) -> Result<usize, Message> {
    check_values(referee, strategy, first, printed).or_else(|objection| {
        let mut twins =
            referee.allowed().filter(|&twin| referee.entries[twin].state == referee.entries[first].state);
        twins.find(|&twin| check_values(referee, strategy, twin, printed).is_ok()).ok_or(objection)
    })
}

fn follow<M: Model>(
    mut referee: Referee<M>,
    strategy: Strategy,
    states: &[Listed<M::State>],
    meter: &Meter,
) -> Result<Grade, JobError> {
    let mut memory = meter.reservation();
    let mut objection = None;
    for (Listed { state, values }, step) in states.iter().zip(1..) {
        // A goal that ended the search when it was made may still be listed.
        let is_final_goal = step == states.len()
            && referee.goal.is_some_and(|goal| referee.entries[goal].state == *state)
            && states.get(step.wrapping_sub(2)).is_none_or(|before| before.state != *state);
        match referee
            .permit(state, &|state| referee.model.format_state(state))
            .and_then(|index| entry_with_values(&referee, strategy, index, values))
        {
            Ok(index) => {
                let before = referee.entries.len();
                referee.take(index)?;
                memory.grow(
                    (referee.entries.len() - before) * (ENTRY_BYTES + 2 * referee.model.heap_bytes()),
                )?;
                meter.poll(Progress::counting(Task::Positions, step as u64, states.len() as u64))?;
            }
            Err(_) if is_final_goal => {}
            Err(reason) => {
                objection = Some((step, reason));
                break;
            }
        }
    }
    let goal_is_next = referee.allowed().any(|index| referee.model.is_goal(&referee.entries[index].state));
    let (step, reason) = objection.unzip();
    let finished = step.is_none() && (referee.has_ended() || goal_is_next);
    let mut allowed = if finished { Vec::new() } else { Vec::from_iter(referee.allowed()) };
    allowed.sort_unstable();
    allowed.truncate(MAX_ALLOWED);
    Ok(Grade {
        valid: step.is_none(),
        finished,
        expanded: referee.expanded,
        step,
        reason,
        allowed: allowed.into_iter().map(|index| referee.describe(index).state).collect(),
        notes: Vec::new(),
        expansions: Vec::new(),
    })
}

/// The grade under the habits that suit the list best.
fn best_grade<M: Model>(
    model: &M,
    settings: &Settings,
    states: &[Listed<M::State>],
    meter: &Meter,
) -> Result<Grade, JobError> {
    let grade_under =
        |variants| follow(Referee::new(model, settings, variants)?, settings.strategy, states, meter);
    let mut best = grade_under(Variants::default())?;
    for variants in Variants::all(settings).skip(1) {
        if best.finished {
            break;
        }
        let other = grade_under(variants)?;
        if other.merit() > best.merit() {
            best = other;
        }
    }
    Ok(best)
}

/// Says which of the printed values are checked, so that a form that is not read cannot pass for right.
fn values_note<S>(log: &Log, entries: &[Listed<S>], algorithm: Algorithm) -> Option<Message> {
    let is_printed = |term| entries.iter().flat_map(|entry| &entry.values).any(|value| value.0 == term);
    let terms = [(Term::G, "g"), (Term::H, "h"), (Term::F, "f")].into_iter();
    let checked = terms.filter(|&(term, _)| is_checked(term, algorithm) && is_printed(term));
    match &Vec::from_iter(checked.map(|(_, name)| name.to_owned()))[..] {
        [] => log.names_terms().then(|| message!("grade.values-unchecked")),
        names => Some(message!("grade.values-checked", names = listing(names.to_vec()))),
    }
}

impl<P: Solvable> Lab<'_, P> {
    /// Whether the solver's textbook search could take these states from OPEN in this order, under any tie-break.
    /// `expansions` is text as a program prints it. Any g, h and f in it are checked too, and the goal may end it.
    ///
    /// ```
    /// use huarong::lab::Lab;
    /// use huarong::{Solver, graph};
    ///
    /// let romania: graph::Puzzle = "romania".parse()?;
    /// let grade = Lab::new(&romania, &Solver::new()).grade("Arad\nSibiu\nFagaras")?;
    /// assert_eq!((grade.step, grade.allowed), (Some(3), vec!["Rimnicu Vilcea".to_owned()]));
    /// # Ok::<(), huarong::JobError>(())
    /// ```
    ///
    /// # Errors
    /// If the text is no list of this puzzle's states, `ambiguous` if the list is in doubt, `unsupported` for bidirectional
    /// search, RBFS, beam search and the local searches, or a limit reached.
    pub fn grade(&self, expansions: &str) -> Result<Grade, JobError> {
        self.grade_with_columns(expansions, None)
    }

    /// As [`grade`](Self::grade), for a table in which `node=HEADER` names the column of the states.
    ///
    /// # Errors
    /// As for `grade`, or if there is no such column.
    pub fn grade_with_columns(&self, expansions: &str, columns: Option<&str>) -> Result<Grade, JobError> {
        let meter = Meter::start(&self.settings.limits);
        let model = self.refereed_model(&meter)?;
        let in_list = |error: Error| error.within(message!("grade.in-list"));
        let solution_file = TestCase::parse(expansions).ok();
        let expansions = solution_file.and_then(|file| file.value("expandedstates")).unwrap_or(expansions);
        let log = Log::new(expansions, columns).map_err(in_list)?;
        let mentions = model.find_states(&log).map_err(in_list)?;
        let listings =
            log.listings(&mentions, Purpose::Expansions, &model.start(), &|state| model.is_goal(state));
        let Listings { readings, doubt, sequel } = listings.map_err(in_list)?;
        let mut best: Option<(Grade, Listing<_>)> = None;
        for reading in readings {
            let grade = best_grade(&model, self.settings, &reading.entries, &meter)?;
            // Another reading replaces the plainest only if it is right in full, or goes further before it fails.
            let is_better = |(known, _): &(Grade, _)| {
                !known.finished && (grade.finished || !known.valid && !grade.valid && grade.step > known.step)
            };
            if best.as_ref().is_none_or(is_better) {
                best = Some((grade, reading));
            }
        }
        let (mut grade, Listing { entries, notes }) = best.ok_or_else(|| {
            let first = log.lines.iter().map(|line| line.text.trim()).find(|text| !text.is_empty());
            let start = excerpt(&model.format_state(&model.start()));
            match first {
                Some(text) => error!(EmptyInput, "grade.no-state", text = excerpt(text), start = start),
                None => error!(EmptyInput, "grade.empty"),
            }
        })?;
        grade.notes = notes;
        grade.notes.extend(values_note(&log, &entries, self.settings.strategy.algorithm));
        grade.expansions = entries.iter().map(|entry| model.format_state(&entry.state)).collect();
        if let Some(doubt) = doubt.or(sequel.filter(|_| grade.valid)).filter(|_| !grade.finished) {
            return Err(in_list(doubt).into());
        }
        if !grade.valid && self.settings.strategy.reopen {
            let strategy = Strategy { reopen: false, ..self.settings.strategy };
            let other =
                best_grade(&model, &Settings { strategy, ..self.settings.clone() }, &entries, &meter)?;
            grade.notes.extend(other.valid.then(|| message!("grade.without-reopening")));
        }
        Ok(grade)
    }

    /// The model, with the tables of its heuristic if the algorithm looks at one.
    pub(super) fn refereed_model(&self, meter: &Meter) -> Result<P::Model<'_>, JobError> {
        let needs_tables =
            self.settings.strategy.algorithm.uses_heuristic() && self.puzzle.unsolvable_reason().is_none();
        textbook::model(self.puzzle, self.settings, needs_tables.then_some(meter))
    }
}

impl<P: Describe> Lab<'_, P> {
    /// As [`grade`](Self::grade), for the states of your own problem as values.
    ///
    /// # Errors
    /// `empty-input` if there are none, `unsupported` for an algorithm that cannot be graded, or a limit reached.
    pub fn grade_states(&self, states: &[P::State]) -> Result<Grade, JobError> {
        if states.is_empty() {
            return Err(error!(EmptyInput, "grade.empty").into());
        }
        let meter = Meter::start(&self.settings.limits);
        let model = self.refereed_model(&meter)?;
        let entries =
            Vec::from_iter(states.iter().map(|state| Listed { state: state.clone(), values: Vec::new() }));
        let expansions = states.iter().map(|state| model.format_state(state)).collect();
        Ok(Grade { expansions, ..best_grade(&model, self.settings, &entries, &meter)? })
    }
}
