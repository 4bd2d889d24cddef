//! Comparing several searches of one puzzle, and writing them up as coursework.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::Job;
use crate::base::error::{Error, error};
use crate::base::message::Language;
use crate::lab::{Comparison, MAX_RUNS, Mean, Run, Sample};
use crate::report::{Coursework, Record, Report, Section};
use crate::search::{JobError, Limit, Verdict};
use crate::solver::{Heuristic, Solvable, Solver};

/// Among the runs that a user names, this stands for all the usual ones.
const USUAL_RUNS: &str = "usual";

/// The runs that a user asked for.
pub struct Runs<P: Solvable> {
    all: Vec<Run<P>>,
    /// The labels of those that were named. Coursework shows their steps, or else those of the best run.
    named: Vec<String>,
}

impl<P: Solvable> Runs<P> {
    /// The runs, in the order of their rows.
    pub fn as_slice(&self) -> &[Run<P>] {
        &self.all
    }
}

/// One run's result, as `compare --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RowRecord {
    /// The run's label.
    pub run: String,
    /// What solving under the run's own settings prints, with its warnings.
    #[serde(flatten)]
    pub record: Record,
    /// The effective branching factor.
    pub branching: Option<f64>,
}

/// A comparison, and the record of each of its rows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compared<M> {
    /// The comparison, from which a report is made.
    pub comparison: Comparison<M>,
    /// A record for each of its rows.
    pub records: Vec<RowRecord>,
}

impl<M> Compared<M> {
    /// Whether a run has proved that the goal is out of reach.
    pub fn is_unsolvable(&self) -> bool {
        self.comparison.rows.iter().any(|row| matches!(row.outcome.verdict, Verdict::Unsolvable))
    }

    /// Fails if the comparison was cut short by a cancellation.
    ///
    /// # Errors
    /// [`Limit::Cancelled`].
    pub fn check_complete(&self) -> Result<(), Limit> {
        let is_cancelled = self.comparison.rows.iter().any(|row| row.outcome.is_cancelled());
        if is_cancelled { Err(Limit::Cancelled) } else { Ok(()) }
    }
}

/// What a report to hand in holds. What is left out has its default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ReportOptions {
    /// Its sections.
    pub sections: Option<Vec<Section>>,
    /// How many steps of each run it shows.
    pub steps: Option<usize>,
    /// How many random puzzles of each depth the runs are also compared on.
    pub sample: Option<usize>,
}

impl ReportOptions {
    /// Refuses, before any work, what [`Job::coursework`] would.
    ///
    /// # Errors
    /// `bad-option` for a number of steps that is out of range.
    pub fn check(&self) -> Result<(), JobError> {
        self.coursework(Language::default()).check()
    }

    fn coursework(&self, language: Language) -> Coursework {
        let mut coursework = Coursework::new(language);
        if let Some(sections) = &self.sections {
            coursework = coursework.sections(sections);
        }
        if let Some(steps) = self.steps {
            coursework = coursework.steps(steps);
        }
        coursework
    }
}

impl Job {
    /// The runs with these texts, as [`Lab::run`](crate::lab::Lab::run) reads them. The family's usual runs come first
    /// if there is no text, or if one is `usual`.
    ///
    /// # Errors
    /// `bad-option` for a text that is no run, and `too-large` for more than 32.
    pub fn runs<P: Solvable>(&self, puzzle: &P, texts: &[impl AsRef<str>]) -> Result<Runs<P>, Error> {
        self.read_runs(puzzle, &Vec::from_iter(texts.iter().map(AsRef::as_ref)), &|_, run| run)
    }

    /// As [`runs`](Self::runs), where each may be guided by a heuristic of your own.
    ///
    /// # Errors
    /// As for `runs`.
    pub fn guided_runs<P: Solvable>(
        &self,
        puzzle: &P,
        runs: &[(String, Option<Heuristic<P::Position>>)],
    ) -> Result<Runs<P>, Error> {
        let texts = Vec::from_iter(runs.iter().map(|(text, _)| text.as_str()));
        self.read_runs(puzzle, &texts, &|index, run| match &runs[index].1 {
            Some(heuristic) => run.guided_by(heuristic),
            None => run,
        })
    }

    /// The job's own search, and then the usual runs that differ from it.
    ///
    /// # Errors
    /// `bad-option` if the weight is out of range.
    pub fn own_and_usual_runs<P: Solvable>(&self, puzzle: &P) -> Result<Runs<P>, Error> {
        let all = self.lab(puzzle).own_and_usual_runs()?;
        Ok(Runs { named: vec![all[0].label().to_owned()], all })
    }

    fn read_runs<P: Solvable>(
        &self,
        puzzle: &P,
        texts: &[&str],
        guide: &dyn Fn(usize, Run<P>) -> Run<P>,
    ) -> Result<Runs<P>, Error> {
        if texts.len() > MAX_RUNS {
            return Err(error!(TooLarge, "lab.many-runs", most = MAX_RUNS));
        }
        let lab = self.lab(puzzle);
        let is_usual = |text: &str| text.trim().eq_ignore_ascii_case(USUAL_RUNS);
        let wants_usual = texts.is_empty() || texts.iter().copied().any(is_usual);
        let mut all = if wants_usual { lab.usual_runs()? } else { Vec::new() };
        let usual_count = all.len();
        let mut named = Vec::new();
        for (index, text) in texts.iter().enumerate().filter(|(_, text)| !is_usual(text)) {
            let run = guide(index, lab.run(text)?);
            named.push(run.label().to_owned());
            if all[..usual_count].iter().all(|usual| usual.label() != run.label()) {
                all.push(run);
            }
        }
        Ok(Runs { all, named })
    }

    /// Solves the puzzle with each run in turn, and tells `listener` of each record. A break leaves out the rest.
    ///
    /// # Errors
    /// What any run refuses, before the first begins.
    pub fn compare<P: Solvable>(
        &self,
        puzzle: &P,
        runs: &Runs<P>,
        mut listener: impl FnMut(&RowRecord) -> ControlFlow<()>,
    ) -> Result<Compared<P::SolutionMove>, Error> {
        let mut records = Vec::new();
        let comparison = self.lab(puzzle).compare_each(&runs.all, |run, row| {
            let solver = Solver { settings: run.settings.clone() };
            let record = Record::of_search(puzzle, &solver, &row.outcome, self.language);
            records.push(RowRecord { run: row.run.clone(), record, branching: row.branching });
            listener(&records[records.len() - 1])
        })?;
        Ok(Compared { comparison, records })
    }

    /// Compares the runs, and writes them up as a report to hand in.
    ///
    /// # Errors
    /// What any run refuses, `bad-option` for a number of steps out of range, or a cancellation.
    pub fn coursework<P: Solvable>(
        &self,
        puzzle: &P,
        runs: &Runs<P>,
        options: &ReportOptions,
    ) -> Result<Report, JobError> {
        options.check()?;
        let sample =
            options.sample.map(|count| self.sample(puzzle, runs, count, |_| ControlFlow::Continue(())));
        self.write_up(puzzle, runs, &self.lab(puzzle).compare(&runs.all)?, sample.transpose()?, options)
    }

    /// Averages the runs over `count` puzzles at each depth, which are drawn from the job's seed.
    ///
    /// # Errors
    /// As for [`Lab::sample`](crate::lab::Lab::sample).
    pub fn sample<P: Solvable>(
        &self,
        puzzle: &P,
        runs: &Runs<P>,
        count: usize,
        listener: impl FnMut(&Mean) -> ControlFlow<()>,
    ) -> Result<Sample, JobError> {
        self.lab(puzzle).sample_each(
            &runs.all,
            count,
            self.solver.settings.strategy.parameters.seed,
            listener,
        )
    }

    /// As [`coursework`](Self::coursework), with the comparison and any sample that these runs have given already.
    ///
    /// # Errors
    /// As for `coursework`.
    pub fn write_up<P: Solvable>(
        &self,
        puzzle: &P,
        runs: &Runs<P>,
        comparison: &Comparison<P::SolutionMove>,
        sample: Option<Sample>,
        options: &ReportOptions,
    ) -> Result<Report, JobError> {
        options.check()?;
        let mut coursework = options.coursework(self.language).traced(&runs.named);
        if let Some(sample) = sample {
            coursework = coursework.with_sample(sample);
        }
        coursework.write_up(&self.lab(puzzle), &runs.all, comparison)
    }
}
