//! Several searches, averaged over seeded puzzles of each depth.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::compare::effective_branching;
use super::{Conventions, Lab, Run};
use crate::base::error::error;
use crate::search::{JobError, Limit, Limits, Meter, Outcome, Progress, Strategy, Task, Verdict};
use crate::solver::{Settings, Solvable};

const MAX_SAMPLES: usize = 10_000;

/// Each run's means at each depth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sample {
    /// The runs' labels.
    pub runs: Vec<String>,
    /// By depth, and then in the order of the runs.
    pub means: Vec<Mean>,
    /// The puzzles at each depth.
    pub count: usize,
    /// The seed that they were drawn from.
    pub seed: u64,
    /// What the runs share, unless their labels say otherwise.
    pub conventions: Conventions,
    /// Whether the time limit, which holds for the whole sample, left some of it undone.
    pub timed_out: bool,
    pub(crate) node_cap: Option<u64>,
    /// Those of the runs that may give up.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) incomplete: Vec<Strategy>,
}

/// One run's means over the puzzles of one depth. There are none unless it solved or gave up on each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mean {
    /// The length of each puzzle's shortest solution.
    pub depth: usize,
    /// The run's label.
    pub run: String,
    /// The number of puzzles.
    pub boards: usize,
    /// How many it solved. A run that cannot give up stops at the first puzzle on which it reaches a limit.
    pub solved: usize,
    /// The share of the puzzles that it solved, from 0 to 1.
    #[serde(default)]
    pub success: Option<f64>,
    /// Of the lengths of the solutions that it found.
    pub length: Option<f64>,
    /// Of the nodes expanded.
    pub expanded: Option<f64>,
    /// Of the nodes generated.
    pub generated: Option<f64>,
    /// Of the effective branching factors, where it found a solution.
    pub branching: Option<f64>,
    /// Of the times.
    pub seconds: Option<f64>,
}

impl Mean {
    fn of<M>(run: &str, depth: usize, boards: usize, outcomes: &[Outcome<M>]) -> Self {
        let is_whole = outcomes.len() == boards;
        // The mean over the outcomes that have the value.
        let mean = |value: fn(&Outcome<M>) -> Option<f64>| {
            let values = Vec::from_iter(outcomes.iter().filter_map(value));
            (is_whole && !values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
        };
        let solved = outcomes.iter().filter_map(Outcome::solution).count();
        Self {
            depth,
            run: run.to_owned(),
            boards,
            solved,
            success: is_whole.then(|| solved as f64 / boards as f64),
            length: mean(|outcome| Some(outcome.solution()?.moves.len() as f64)),
            expanded: mean(|outcome| Some(outcome.stats.expanded as f64)),
            generated: mean(|outcome| Some(outcome.stats.generated as f64)),
            branching: mean(|outcome| {
                outcome.solution().map(|_| effective_branching(outcome).unwrap_or(1.0))
            }),
            seconds: mean(|outcome| Some(outcome.stats.seconds)),
        }
    }
}

/// Fails on cancellation.
fn is_out_of_time(meter: &Meter, progress: Progress) -> Result<bool, Limit> {
    match meter.poll(progress) {
        Err(Limit::Time) => Ok(true),
        polled => polled.map(|()| false),
    }
}

/// The outcomes up to the first puzzle on which a limit stops the run. Moves are kept only as a count.
fn solve_until_stopped<P: Solvable>(
    run: &Run<P>,
    puzzles: &[P],
    meter: &Meter,
    progress: Progress,
) -> Result<Vec<Outcome<()>>, JobError> {
    let mut quiet = run.settings.clone();
    quiet.limits.listener = None;
    let mut outcomes = Vec::new();
    for puzzle in puzzles {
        quiet.limits.time = meter.remaining().time.or(run.settings.limits.time);
        let outcome = run.solve(puzzle, &quiet)?;
        // For a search that may give up, to run out of nodes is one more way to fail.
        let has_given_up = run.settings.strategy.algorithm.may_give_up()
            && matches!(outcome.verdict, Verdict::Stopped(Limit::Stuck | Limit::Nodes, _));
        if is_out_of_time(meter, progress)? || outcome.solution().is_none() && !has_given_up {
            break;
        }
        outcomes.push(outcome.map_moves(|moves| vec![(); moves.len()]));
    }
    Ok(outcomes)
}

impl<P: Solvable> Lab<'_, P> {
    /// Averages each run over `count` seeded puzzles like this one, at each of a range of depths.
    ///
    /// # Errors
    /// `unsupported` unless the puzzle is of tiles or traditional blocks, `bad-option` for a count outside 1 to
    /// 10,000, what any run refuses, or a cancellation.
    pub fn sample(&self, runs: &[Run<P>], count: usize, seed: u64) -> Result<Sample, JobError> {
        self.sample_each(runs, count, seed, |_| ControlFlow::Continue(()))
    }

    /// As [`sample`](Self::sample), and tells `listener` of each mean as it is known. A break cancels it.
    ///
    /// # Errors
    /// As for `sample`.
    pub fn sample_each(
        &self,
        runs: &[Run<P>],
        count: usize,
        seed: u64,
        mut listener: impl FnMut(&Mean) -> ControlFlow<()>,
    ) -> Result<Sample, JobError> {
        self.check_runs(runs)?;
        let depths = self.puzzle.sample_depths();
        if depths.is_empty() {
            return Err(error!(Unsupported, "lab.no-samples").into());
        }
        if !(1..=MAX_SAMPLES).contains(&count) {
            return Err(error!(BadOption, "lab.sample-size", most = MAX_SAMPLES).into());
        }
        // A run's limits on nodes and depth do not hold for drawing the puzzles.
        let limits = Limits { nodes: None, depth: None, ..self.settings.limits.clone() };
        let meter = Meter::start(&limits);
        let total = (depths.len() * runs.len()) as u64;
        let mut means = Vec::new();
        let mut timed_out = false;
        for depth in depths {
            let drawing = Settings::new(meter.remaining(), self.settings.cache.clone());
            let puzzles =
                match self.puzzle.draw_samples(depth, count, seed.wrapping_add(depth as u64), &drawing) {
                    Err(JobError::Stopped(Limit::Time)) => Vec::new(),
                    drawn => drawn?,
                };
            for run in runs {
                let progress = Progress::counting(Task::Positions, means.len() as u64, total);
                let outcomes = solve_until_stopped(run, &puzzles, &meter, progress)?;
                timed_out |= outcomes.len() < count && is_out_of_time(&meter, progress)?;
                let mean = Mean::of(run.label(), depth, count, &outcomes);
                if listener(&mean).is_break() {
                    return Err(Limit::Cancelled.into());
                }
                means.push(mean);
            }
        }
        Ok(Sample {
            runs: runs.iter().map(|run| run.label().to_owned()).collect(),
            means,
            count,
            seed,
            conventions: self.shared_conventions(runs),
            timed_out,
            node_cap: self.node_cap(runs),
            incomplete: self.incomplete_strategies(runs),
        })
    }
}
