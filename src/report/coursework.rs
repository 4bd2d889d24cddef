//! A lab report to hand in: the problem, the method, the comparison, each run's first steps, and room to conclude.

use super::document::{Block, Report};
use super::flow::flow_chart;
use super::pseudocode::pseudocode;
use super::titles::run_title;
use super::tree::{Tree, heights_chart};
use super::{sentences, trace};
use crate::base::choice::choice_enum;
use crate::base::error::error;
use crate::base::message::{Language, message};
use crate::lab::{Comparison, Conventions, DRAWN_STEPS, Lab, Row, Run, Sample, Trace};
use crate::search::{Algorithm, JobError, Limit};
use crate::solver::{Solvable, textbook};

/// The steps that all the traced runs share by default, and the least and most for one. They keep to about eight pages.
const DEFAULT_STEPS: usize = 15;
const DEFAULT_STEPS_PER_RUN: [usize; 2] = [2, 6];
/// A longer solution is listed, and not drawn.
const MAX_DRAWN_CELLS: usize = 1700;

choice_enum! {
    /// A part of a [`Coursework`], in the order that they stand.
    pub enum Section as "section" {
        /// The start, the goal, the notation and any argument from parity.
        Problem = "problem",
        /// The table and chart of the runs.
        Comparison = "comparison",
        /// The flow chart, the pseudocode and the conventions.
        Algorithm = "algorithm",
        /// The definition of each heuristic that was used.
        Heuristics = "heuristics",
        /// The tree and the first steps of each run that was asked for.
        Steps = "steps",
        /// The best solution found.
        Solution = "solution",
        /// A table of h along each traced solution. It is left out by default.
        Check = "check",
        /// What was measured, in sentences.
        Findings = "findings",
        /// Lines for the student to write on.
        Conclusion = "conclusion",
    }
}

/// What a lab report holds.
///
/// ```
/// use huarong::lab::Lab;
/// use huarong::report::Coursework;
/// use huarong::{Language, Solver, tiles};
///
/// let puzzle: tiles::Puzzle = "283164705 -> spiral".parse()?;
/// let solver = Solver::new();
/// let lab = Lab::new(&puzzle, &solver);
/// let runs = lab.runs(&["astar:misplaced", "astar:manhattan"])?;
/// let word_file = Coursework::new(Language::Chinese).steps(3).write(&lab, &runs)?.to_docx();
/// assert!(word_file.starts_with(b"PK"));
/// # Ok::<(), huarong::JobError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Coursework {
    language: Language,
    sections: Vec<Section>,
    steps: Option<usize>,
    traced: Option<Vec<String>>,
    sample: Option<Sample>,
}

impl Coursework {
    /// Every section but [`Section::Check`], with a few steps of each run.
    pub fn new(language: Language) -> Self {
        let sections = Section::ALL.iter().copied().filter(|&section| section != Section::Check).collect();
        Self { language, sections, steps: None, traced: None, sample: None }
    }

    /// Holds only these sections.
    pub fn sections(self, sections: &[Section]) -> Self {
        Self { sections: sections.to_vec(), ..self }
    }

    /// Shows this many steps of each run, from 1 to 2,000.
    pub fn steps(self, steps: usize) -> Self {
        Self { steps: Some(steps), ..self }
    }

    /// Shows the steps of only the runs with these labels. If no run has one, it shows those of the run that did best.
    pub fn traced(self, labels: &[impl AsRef<str>]) -> Self {
        Self { traced: Some(labels.iter().map(|label| label.as_ref().trim().to_owned()).collect()), ..self }
    }

    /// Adds this sample's tables to the comparison.
    pub fn with_sample(self, sample: Sample) -> Self {
        Self { sample: Some(sample), ..self }
    }

    /// Compares the runs, and writes them up.
    ///
    /// # Errors
    /// What any run refuses, `bad-option` for a number of steps out of range, or a cancellation.
    pub fn write<P: Solvable>(&self, lab: &Lab<P>, runs: &[Run<P>]) -> Result<Report, JobError> {
        self.check()?;
        self.write_up(lab, runs, &lab.compare(runs)?)
    }

    pub(crate) fn check(&self) -> Result<(), JobError> {
        let is_sound = self.steps.is_none_or(|steps| (1..=DRAWN_STEPS).contains(&steps));
        if is_sound {
            Ok(())
        } else {
            Err(error!(BadOption, "report.steps-range", most = DRAWN_STEPS).into())
        }
    }

    /// As `write`, for runs that have been compared.
    pub(crate) fn write_up<P: Solvable>(
        &self,
        lab: &Lab<P>,
        runs: &[Run<P>],
        comparison: &Comparison<P::SolutionMove>,
    ) -> Result<Report, JobError> {
        let rows = &comparison.rows;
        let has_steps = |&index: &usize| textbook::is_asked_for::<P>(&runs[index].settings);
        let best = (0..rows.len())
            .filter(has_steps)
            .min_by(|&one, &other| merit(&rows[one], rows).cmp(&merit(&rows[other], rows)));
        let is_asked_for =
            |&index: &usize| self.traced.as_ref().is_none_or(|labels| labels.contains(&rows[index].run));
        let mut asked: Vec<usize> = (0..rows.len()).filter(has_steps).filter(is_asked_for).collect();
        if asked.is_empty() {
            asked.extend(best);
        }
        let [fewest, most] = DEFAULT_STEPS_PER_RUN;
        let steps = self.steps.unwrap_or((DEFAULT_STEPS / asked.len().max(1)).clamp(fewest, most));
        let trace_of = |index: usize| {
            Ok::<_, JobError>((
                run_title(runs[index].label(), self.language),
                lab.trace_run(&runs[index], steps)?,
            ))
        };
        let traces = asked.iter().map(|&index| trace_of(index)).collect::<Result<Vec<_>, _>>()?;
        let best = best.map(trace_of).transpose()?;
        if rows
            .iter()
            .map(|row| &row.outcome)
            .chain(traces.iter().map(|(_, trace)| &trace.outcome))
            .any(|outcome| outcome.is_cancelled())
        {
            return Err(Limit::Cancelled.into());
        }

        let mut report = Report::new(self.language);
        report.begin_paper(
            &message!("report.title"),
            &["report.name", "report.number", "report.class", "report.date"],
        );
        for section in Section::ALL.iter().filter(|section| self.sections.contains(section)) {
            match section {
                Section::Problem => report.write_problem(
                    lab.puzzle.illustrate(&[]),
                    &lab.puzzle.draw_ends(),
                    &lab.puzzle.glossary(),
                ),
                Section::Comparison => {
                    report.write_comparison(comparison, true);
                    if let Some(sample) = &self.sample {
                        report.heading("lab.sample");
                        report.write_sample(sample, true);
                    }
                }
                Section::Algorithm => report.write_algorithms(&traces),
                Section::Heuristics => {
                    let definitions = lab.definitions_of(runs);
                    if !definitions.is_empty() {
                        report.heading("report.heuristics");
                    }
                    definitions.iter().for_each(|definition| report.paragraph(definition));
                }
                Section::Steps => report.write_runs(&traces, steps),
                Section::Solution => best.iter().for_each(|(title, trace)| report.write_best(title, trace)),
                Section::Check => {
                    traces.iter().for_each(|(title, trace)| report.write_check(Some(title), trace))
                }
                Section::Findings => {
                    report.heading("report.findings");
                    report.write_findings(rows);
                    self.sample.iter().for_each(|sample| report.write_success(sample));
                    traces.iter().for_each(|(title, trace)| report.write_monotony(title, trace));
                }
                Section::Conclusion => {
                    report.heading("report.conclusion");
                    report.blocks.push(Block::Ruled { lines: 6 });
                }
            }
        }
        Ok(report)
    }
}

/// The least is the cheapest solution, proved if possible, and then the least work.
fn merit<M>(row: &Row<M>, rows: &[Row<M>]) -> (usize, bool, u64) {
    let solution = row.outcome.solution();
    let cost = rows.iter().filter(|other| row.cost().exceeds(other.cost())).count();
    (cost, !solution.is_some_and(|solution| solution.optimal), row.outcome.stats.expanded)
}

impl Report {
    /// The pseudocode of each algorithm. A*, or else the first, has a flow chart, and so has each local search.
    fn write_algorithms<M>(&mut self, traces: &[(String, Trace<M>)]) {
        let mut distinct: Vec<&Conventions> = Vec::new();
        for (_, Trace { conventions, .. }) in traces {
            let kind = |conventions: &Conventions| {
                (conventions.strategy.algorithm, conventions.strategy.tree_search)
            };
            if distinct.iter().all(|known| kind(known) != kind(conventions)) {
                distinct.push(conventions);
            }
        }
        distinct.sort_by_key(|conventions| conventions.strategy.algorithm.or_astar() != Algorithm::AStar);
        for (index, conventions) in distinct.into_iter().enumerate() {
            let strategy = conventions.strategy;
            let variant = if strategy.tree_search { ":tree-search" } else { "" };
            let algorithm = run_title(&format!("{}{variant}", strategy.algorithm.or_astar()), self.language);
            if index == 0 {
                self.heading("report.algorithm");
                self.paragraph(&message!("report.about-lists"));
            }
            if index == 0 || strategy.algorithm.is_local() {
                self.subheading(&message!("report.flow-chart-of", algorithm = algorithm));
                self.figure("flow", flow_chart(strategy, self.language));
            }
            self.subheading(&message!("report.pseudocode-of", algorithm = algorithm));
            let lines = pseudocode(conventions, self.language).iter().map(|line| line.indented()).collect();
            self.blocks.push(Block::Code { lines });
        }
    }

    fn write_runs<M>(&mut self, traces: &[(String, Trace<M>)], steps: usize) {
        for (index, (title, trace)) in
            traces.iter().filter(|(_, trace)| trace.outcome.stats.expanded > 0).enumerate()
        {
            if index == 0 {
                self.heading("report.runs");
                self.paragraph(&message!("report.steps-key", most = sentences::MAX_LISTED_NODES));
            }
            let shown = steps.min(trace.recording.steps.len());
            self.subheading(&message!("report.plain", text = title));
            let total = trace.outcome.stats.expanded;
            if trace.recording.algorithm.is_local() {
                self.paragraph(&message!("report.walk-extent", shown = shown, total = total));
                self.figure("heights", heights_chart(trace, self.language));
                self.write_step_table(&trace.recording, shown, !trace.recording.has_names);
                continue;
            }
            let tree = Tree::fitted(trace, steps, self.language);
            let extent = message!("report.run-extent", drawn = tree.steps, shown = shown, total = total);
            self.paragraph(&extent.nest("formula", sentences::formula(trace.conventions.strategy)));
            self.figure("tree", tree.figure(self.language));
            // The tree shows the boards, if it reaches as far as the table.
            self.write_step_table(&trace.recording, shown, tree.steps < shown && !trace.recording.has_names);
        }
    }

    fn write_best<M>(&mut self, title: &str, trace: &Trace<M>) {
        let Some(solution) = trace.outcome.solution() else { return };
        self.heading("report.solution");
        self.paragraph(
            &message!("report.solution-by", run = title)
                .nest("verdict", trace::verdict(&trace.outcome, self.language)),
        );
        let cells = trace.ends[0].rows().concat().len();
        self.format_solution(trace, solution.moves.len(), cells * trace.stations.len() <= MAX_DRAWN_CELLS);
    }
}
