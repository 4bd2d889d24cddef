//! Several searches side by side, on one puzzle or averaged over many.

use serde::Serialize;

use super::document::{Block, Writer, number};
use super::study::conventions;
use super::{Studied, chart};
use crate::base::choice::unknown_choice;
use crate::base::error::{Error, refuse};
use crate::base::geometry::Direction;
use crate::base::message::{Language, Message, message};
use crate::base::text::excerpt;
use crate::search::{Algorithm, Limit, Meter, Outcome, Progress, Task, Verdict};
use crate::solver::JobError;
use crate::solver::Solver;

/// With no limit given, each run stops here, so that a weak one becomes a row and not a wait.
const USUAL_NODES: u64 = 2_000_000;
const MOST_RUNS: usize = 32;
const MOST_SAMPLES: usize = 10_000;
const OPTIONS: &[&str] =
    &["weight", "order", "ties", "goal-test", "no-reopen", "count-blank", "max-depth", "max-nodes"];

/// One way to search: `ALGORITHM:HEURISTIC:OPTION=VALUE…`.
pub(crate) struct Run {
    pub label: String,
    pub solver: Solver,
}

impl Run {
    /// The runs that are named, or else the family's usual ones, under the conventions and limits of `base`.
    pub fn list<P: Studied>(named: &[String], puzzle: &P, base: &Solver) -> Result<Vec<Self>, Error> {
        if named.len() > MOST_RUNS {
            return Err(refuse!(TooLarge, "lab.many-runs", most = MOST_RUNS));
        }
        let texts =
            if named.is_empty() { puzzle.usual_runs() } else { named.iter().map(String::as_str).collect() };
        // Counting the blank is a convention of some heuristics only, so the usual set leaves the others out.
        let applies = |text: &&str| !named.is_empty() || !base.count_blank || !text.contains("pattern");
        texts
            .into_iter()
            .filter(applies)
            .map(|text| {
                Self::read(text, base)
                    .map_err(|error| error.within(message!("lab.in-run", run = excerpt(text))))
            })
            .collect()
    }

    fn read(text: &str, base: &Solver) -> Result<Self, Error> {
        let (mut parts, mut solver) = (text.split([':', '：']).map(str::trim), base.clone());
        (solver.strategy.algorithm, solver.heuristic) = (parts.next().unwrap_or_default().parse()?, None);
        if solver.limits.time.is_none() {
            solver.limits.nodes.get_or_insert(USUAL_NODES);
        }
        for (index, part) in parts.enumerate().filter(|(_, part)| !part.is_empty()) {
            let bad_value = || refuse!(BadOption, "lab.run-value", option = excerpt(part));
            match part.split_once('=').unwrap_or((part, "")) {
                ("weight", value) => solver.strategy.weight = value.parse().map_err(|_| bad_value())?,
                ("order", value) => solver.order = Direction::read_order(value)?,
                ("ties", value) => solver.strategy.ties = value.parse()?,
                ("goal-test", value) => solver.strategy.goal_test = value.parse()?,
                ("no-reopen", "") => solver.strategy.reopen = false,
                ("count-blank", "") => solver.count_blank = true,
                ("max-depth", value) => solver.limits.depth = Some(value.parse().map_err(|_| bad_value())?),
                ("max-nodes", value) => solver.limits.nodes = Some(value.parse().map_err(|_| bad_value())?),
                _ if index == 0 && !part.contains('=') => solver.heuristic = Some(part.to_owned()),
                (name, _) => return Err(unknown_choice("option", name, OPTIONS)),
            }
        }
        solver.strategy.validate()?;
        if solver.strategy.algorithm != Algorithm::Auto || solver.heuristic.is_some() {
            solver.limits.cores = crate::search::Cores::new(1);
        }
        Ok(Self { label: text.trim().to_owned(), solver })
    }

    /// Refuses now what the run would refuse later, so that no comparison ends half done.
    pub fn check<P: Studied>(&self, puzzle: &P) -> Result<(), Error> {
        let mut trial = self.solver.clone();
        trial.limits.nodes = Some(0);
        trial
            .solve(puzzle)
            .map(drop)
            .map_err(|error| error.within(message!("lab.in-run", run = excerpt(&self.label))))
    }

    /// b*: the branching of a uniform tree as deep as the solution that has as many nodes as were generated.
    pub fn branching<M>(outcome: &Outcome<M>) -> Option<f64> {
        let (depth, nodes) = (outcome.solution()?.moves.len() as f64, outcome.stats.generated as f64);
        let tree_size = |branching: f64| branching * (branching.powf(depth) - 1.0) / (branching - 1.0);
        let (mut low, mut high) = (1.0, nodes + 1.0);
        while high - low > 1e-6 * high {
            let middle = (low + high) / 2.0;
            (low, high) = if tree_size(middle) < nodes { (middle, high) } else { (low, middle) };
        }
        (depth > 0.0 && nodes >= depth).then_some((low * 1000.0).round() / 1000.0)
    }
}

fn write_conventions(runs: &[Run], base: &Solver, writer: &mut Writer) {
    writer.paragraph(&conventions(base));
    if let Some(most) =
        runs.first().and_then(|run| run.solver.limits.nodes).filter(|_| base.limits.nodes.is_none())
    {
        writer.paragraph(&message!("lab.node-cap", most = most));
    }
}

/// The table and chart of the runs' outcomes.
pub(crate) fn comparison<M>(
    runs: &[Run],
    outcomes: &[Outcome<M>],
    base: &Solver,
    language: Language,
) -> Vec<Block> {
    let mut writer = Writer::new(language);
    let has_costs = outcomes
        .iter()
        .filter_map(Outcome::solution)
        .any(|solution| solution.cost != solution.moves.len() as f64);
    let row = |(run, outcome): (&Run, &Outcome<M>)| {
        let (length, proved) = match &outcome.verdict {
            Verdict::Solved(solution) if has_costs => (
                format!("{} ({})", solution.moves.len(), number(solution.cost)),
                writer.yes_or_no(solution.optimal),
            ),
            Verdict::Solved(solution) => {
                (solution.moves.len().to_string(), writer.yes_or_no(solution.optimal))
            }
            Verdict::Unsolvable => (writer.say("lab.no-path"), writer.yes_or_no(true)),
            Verdict::Stopped(limit, _) => (
                message!("lab.at-limit", limit = limit, bound = number(outcome.lower_bound)).text(language),
                "–".to_owned(),
            ),
        };
        let (stats, branching) =
            (outcome.stats, Run::branching(outcome).map_or("–".to_owned(), |value| format!("{value:.2}")));
        let [expanded, generated, peak] =
            [stats.expanded, stats.generated, stats.peak_open].map(|count| count.to_string());
        vec![
            run.label.clone(),
            length,
            proved,
            expanded,
            generated,
            peak,
            branching,
            format!("{:.3}", stats.seconds * 1e3),
        ]
    };
    let rows = runs.iter().zip(outcomes).map(row).collect();
    let length = if has_costs { "lab.length-cost" } else { "lab.length" };
    writer.heading("lab.comparison");
    write_conventions(runs, base, &mut writer);
    writer.table(
        "comparison",
        &[
            "lab.run-name",
            length,
            "lab.proved",
            "lab.expanded",
            "lab.generated",
            "lab.peak-open",
            "lab.branching",
            "lab.milliseconds",
        ],
        rows,
    );
    writer.paragraph(&message!("lab.branching-key"));
    let bars: Vec<_> = runs
        .iter()
        .zip(outcomes)
        .map(|(run, outcome)| (excerpt(&run.label), outcome.stats.expanded as f64))
        .collect();
    writer.figure("comparison", chart::bars(&writer.say("lab.expanded-log"), &bars));
    writer.blocks
}

/// One run's means over the boards of one depth. There are none unless it solved every board.
#[derive(Serialize)]
pub(crate) struct Mean {
    depth: usize,
    run: String,
    boards: usize,
    solved: usize,
    length: Option<f64>,
    expanded: Option<f64>,
    generated: Option<f64>,
    branching: Option<f64>,
    seconds: Option<f64>,
}

impl Mean {
    fn of<P: Studied>(
        run: &Run,
        depth: usize,
        puzzles: &[P],
        tick: impl Fn() -> Result<(), Limit>,
    ) -> Result<Self, JobError> {
        let (mut sums, mut solved, mut quiet) = ([0.0; 5], 0, run.solver.clone());
        quiet.limits.listener = None;
        for puzzle in puzzles {
            let outcome = quiet.solve(puzzle)?;
            tick()?;
            let Some(solution) = outcome.solution() else { break };
            let (stats, branching) = (outcome.stats, Run::branching(&outcome).unwrap_or(1.0));
            let values = [
                solution.moves.len() as f64,
                stats.expanded as f64,
                stats.generated as f64,
                branching,
                stats.seconds,
            ];
            sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
            solved += 1;
        }
        let [length, expanded, generated, branching, seconds] =
            sums.map(|sum| (solved == puzzles.len()).then(|| sum / solved as f64));
        Ok(Self {
            depth,
            run: run.label.clone(),
            boards: puzzles.len(),
            solved,
            length,
            expanded,
            generated,
            branching,
            seconds,
        })
    }
}

/// Averages each run over `count` seeded puzzles at each depth, telling `hear` of each mean as it is known.
pub(crate) fn sample<P: Studied>(
    puzzle: &P,
    runs: &[Run],
    (count, seed): (usize, u64),
    base: &Solver,
    language: Language,
    mut hear: impl FnMut(&Mean),
) -> Result<Vec<Block>, JobError> {
    let (depths, mut means, mut untimed) = (puzzle.sample_depths(), Vec::new(), base.clone());
    if depths.is_empty() {
        return Err(refuse!(Unsupported, "lab.no-samples").into());
    } else if !(1..=MOST_SAMPLES).contains(&count) {
        return Err(refuse!(BadOption, "lab.sample-size", most = MOST_SAMPLES).into());
    }
    (untimed.limits.time, untimed.limits.nodes, untimed.limits.depth) = (None, None, None);
    let meter = Meter::start(&untimed.limits);
    for &depth in &depths {
        let puzzles = puzzle.draw_samples(depth, count, seed.wrapping_add(depth as u64), &untimed)?;
        for run in runs {
            let progress =
                Progress::counting(Task::Positions, means.len() as u64, (depths.len() * runs.len()) as u64);
            let mean = Mean::of(run, depth, &puzzles, || meter.poll(progress))?;
            hear(&mean);
            means.push(mean);
        }
    }

    let mut writer = Writer::new(language);
    writer.heading("lab.comparison");
    write_conventions(runs, base, &mut writer);
    writer.paragraph(&message!("lab.sample-key", count = count, seed = seed));
    let cell = |mean: &Mean| {
        mean.generated
            .zip(mean.branching)
            .map_or("–".to_owned(), |(nodes, branching)| format!("{nodes:.0} ({branching:.2})"))
    };
    let rows = means
        .chunks(runs.len())
        .map(|means| std::iter::once(means[0].depth.to_string()).chain(means.iter().map(cell)).collect());
    let headers = std::iter::once(Message::new("lab.depth").text(language))
        .chain(runs.iter().map(|run| run.label.clone()));
    writer.blocks.push(Block::Table(super::document::Table {
        id: "sample".to_owned(),
        headers: headers.collect(),
        rows: rows.collect(),
    }));
    let series = |(index, run): (usize, &Run)| {
        let own = means.iter().skip(index).step_by(runs.len());
        (excerpt(&run.label), own.filter_map(|mean| Some((mean.depth as f64, mean.generated?))).collect())
    };
    let series: Vec<_> = runs.iter().enumerate().map(series).collect();
    writer.figure(
        "sample",
        chart::lines(&writer.say("lab.generated-log"), &writer.say("lab.depth"), &series, true),
    );
    Ok(writer.blocks)
}
