//! Whether a number of expansions is right. One puzzle can have a dozen right answers.

use serde::{Deserialize, Serialize};

use super::referee::{Referee, Variants};
use super::{Lab, span};
use crate::base::error::ErrorCode;
use crate::base::geometry::Direction;
use crate::search::{GoalTest, JobError, Limit, Meter, Progress, Task, Ties, Verdict};
use crate::solver::{Family, Model, Settings, Solvable, textbook};

/// The entries that a trial of every tie-break may make and copy. It takes a second or so.
const MAX_TRIED_ENTRIES: usize = 4_000_000;

/// The verdict on a claimed number of expansions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CountCheck {
    /// The number that was claimed.
    pub expanded: u64,
    /// Whether some order that [`Lab::grade`] finds finished has this length, the goal left out. `None` if there
    /// were too many to try.
    pub possible: Option<bool>,
    /// The same, if the goal counts as expanded.
    pub possible_with_goal: Option<bool>,
    /// The fewest that any tie-break expands, where that can be worked out. Every number up to `most` occurs.
    pub least: Option<u64>,
    /// The most that any tie-break expands.
    pub most: Option<u64>,
    /// Our conventions that give the number.
    pub conventions: Vec<Match>,
}

/// Conventions that give a claimed number.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Match {
    /// As the command line takes them, such as `--ties fifo --goal-test expand`.
    pub options: String,
    /// The values of `--order` with which they do. It is empty where moves have no directions.
    pub orders: Vec<String>,
    /// Whether the goal must be counted as expanded.
    pub counts_goal: bool,
}

impl CountCheck {
    /// Whether any tie-break or convention is known to give the number.
    pub fn is_explained(&self) -> bool {
        self.possible == Some(true) || self.possible_with_goal == Some(true) || !self.conventions.is_empty()
    }

    /// Whether the number is right. `None` if nothing is known to give it, but not every tie-break could be tried.
    pub fn verdict(&self) -> Option<bool> {
        let is_settled = self.possible.is_some() && self.possible_with_goal.is_some();
        (self.is_explained() || is_settled).then(|| self.is_explained())
    }
}

/// Tries every way to break the ties, depth first.
fn some_tie_break_gives<M: Model>(
    root: Referee<M>,
    count: u64,
    meter: &Meter,
) -> Result<Option<bool>, JobError> {
    let mut work = 0;
    let mut memory = meter.reservation();
    let mut reserved = 0;
    let mut waiting = vec![root];
    while let Some(mut referee) = waiting.pop() {
        meter.poll(Progress::open_ended(Task::Positions, work as u64))?;
        while !referee.has_ended() && referee.listed() <= count {
            let allowed: Vec<usize> = referee.allowed().collect();
            work += 1 + (allowed.len() - 1) * referee.entries.len();
            let held = waiting.len() + allowed.len();
            let bytes = held
                * referee.entries.len()
                * 2
                * (size_of_val(&referee.entries[0]) + referee.model.heap_bytes());
            if work > MAX_TRIED_ENTRIES || memory.grow(bytes.saturating_sub(reserved)).is_err() {
                return Ok(None);
            }
            reserved = reserved.max(bytes);
            for &other in &allowed[1..] {
                let mut branch = referee.clone();
                branch.take(other)?;
                waiting.push(branch);
            }
            referee.take(allowed[0])?;
        }
        if referee.has_ended() && referee.listed() == count {
            return Ok(Some(true));
        }
    }
    Ok(Some(false))
}

/// Tries the tie-breaks of each variant under which an order is accepted.
fn some_variant_gives<M: Model>(
    roots: &[Referee<M>],
    count: u64,
    meter: &Meter,
) -> Result<Option<bool>, JobError> {
    let mut verdict = Some(false);
    for root in roots {
        match some_tie_break_gives(root.clone(), count, meter)? {
            Some(true) => return Ok(Some(true)),
            Some(false) => {}
            None => verdict = None,
        }
    }
    Ok(verdict)
}

fn every_order() -> impl Iterator<Item = [Direction; 4]> {
    let digits = |number: usize| [6, 4, 2, 0].map(|shift| Direction::ALL[number >> shift & 3]);
    (0..256).map(digits).filter(Direction::is_whole_order)
}

/// The settings under each choice of ties, goal test and switch, with the options that ask for it.
fn every_convention<P: Family>(base: &Settings) -> Vec<(String, Settings)> {
    let mut conventions = Vec::new();
    for switch in std::iter::once(None).chain(P::SWITCHES.iter().map(Some)) {
        for &goal_test in GoalTest::ALL {
            for &ties in Ties::ALL {
                let mut settings = base.with_algorithm(base.strategy.algorithm.or_astar());
                (settings.strategy.ties, settings.strategy.goal_test) = (ties, goal_test);
                let mut options = format!("--ties {ties} --goal-test {goal_test}");
                P::SWITCHES.iter().for_each(|switch| settings.clear_option(switch.name));
                if let Some(&switch) = switch {
                    settings.set_option(switch);
                    options += &format!(" --{}", switch.name);
                }
                conventions.push((options, settings));
            }
        }
    }
    conventions
}

impl<P: Solvable> Lab<'_, P> {
    /// Whether the solver's textbook search could expand exactly so many nodes, and under which conventions it does.
    ///
    /// # Errors
    /// `unsupported` for bidirectional search, what the solver refuses, or the limit that was reached.
    pub fn grade_count(&self, expanded: u64) -> Result<CountCheck, JobError> {
        let meter = Meter::start(&self.settings.limits);
        let model = self.refereed_model(&meter)?;
        let roots = Variants::all(self.settings)
            .map(|variants| Referee::new(&model, self.settings, variants))
            .collect::<Result<Vec<_>, _>>()?;
        let strategy = self.settings.with_algorithm(self.settings.strategy.algorithm.or_astar()).strategy;
        let span = span::applies(&model, self.settings)
            .then(|| span::expansions(&model, strategy, &meter))
            .transpose()?;
        let (conventions, own_counts) = self.matching_conventions(expanded, &meter)?;
        let is_possible = |count: Option<u64>| match (count, &span) {
            (None, _) => Ok(Some(false)),
            (Some(count), Some(span)) => Ok(Some(span.contains(&count))),
            (Some(count), None) if own_counts.contains(&count) => Ok(Some(true)),
            (Some(count), None) => some_variant_gives(&roots, count, &meter),
        };
        Ok(CountCheck {
            expanded,
            possible: is_possible(Some(expanded))?,
            possible_with_goal: is_possible(expanded.checked_sub(1))?,
            least: span.as_ref().map(|span| *span.start()),
            most: span.as_ref().map(|span| *span.end()),
            conventions,
        })
    }

    /// The conventions that give the number, and the counts of those that differ from the lab's only in their ties.
    fn matching_conventions(&self, expanded: u64, meter: &Meter) -> Result<(Vec<Match>, Vec<u64>), JobError> {
        let orders: Vec<_> =
            if P::MOVES_HAVE_DIRECTIONS { every_order().collect() } else { vec![self.settings.order] };
        let conventions = every_convention::<P>(self.settings);
        let mut matches = Vec::new();
        let mut own_counts = Vec::new();
        for ((options, settings), done) in conventions.iter().zip(0..) {
            let is_own = settings.strategy.goal_test == self.settings.strategy.goal_test
                && P::SWITCHES
                    .iter()
                    .all(|switch| settings.option(switch.name) == self.settings.option(switch.name));
            let mut counts = Vec::new();
            for &order in &orders {
                meter.poll(Progress::counting(Task::Positions, done, conventions.len() as u64))?;
                let mut limits = meter.remaining().max_nodes(expanded);
                limits.listener = None;
                counts.extend(
                    self.count_under(&Settings { order, limits, ..settings.clone() })?
                        .map(|count| (order, count)),
                );
            }
            own_counts.extend(counts.iter().filter(|_| is_own).map(|&(_, count)| count));
            for counts_goal in [false, true] {
                let giving = counts.iter().filter(|(_, count)| count + u64::from(counts_goal) == expanded);
                let mut orders: Vec<String> =
                    giving.map(|(order, _)| order.map(Direction::letter).concat()).collect();
                if !orders.is_empty() {
                    orders.retain(|_| P::MOVES_HAVE_DIRECTIONS);
                    matches.push(Match { options: options.clone(), orders, counts_goal });
                }
            }
        }
        Ok((matches, own_counts))
    }

    /// What a search expands, unless it does not suit the puzzle or passes its limit on nodes.
    fn count_under(&self, settings: &Settings) -> Result<Option<u64>, JobError> {
        match textbook::solve(self.puzzle, settings) {
            Err(error) if error.code() == ErrorCode::Unsupported => Ok(None),
            Err(error) => Err(error.into()),
            Ok(outcome) => match outcome.verdict {
                Verdict::Stopped(Limit::Nodes, _) => Ok(None),
                Verdict::Stopped(limit, _) if limit != Limit::Depth => Err(limit.into()),
                _ => Ok(Some(outcome.stats.expanded)),
            },
        }
    }
}
