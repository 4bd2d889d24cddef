//! The tables and charts of a comparison and of a sample.

use super::document::{Block, NO_VALUE, Report, Table, number};
use super::{chart, sentences, titles};
use crate::base::message::{Language, message};
use crate::base::text::{excerpt, printable};
use crate::lab::{Comparison, Conventions, Mean, Row, Sample};
use crate::search::Verdict;

fn sample_cell(mean: &Mean) -> String {
    match mean.generated.zip(mean.branching) {
        Some((nodes, branching)) => format!("{nodes:.0} ({branching:.2})"),
        None => NO_VALUE.to_owned(),
    }
}

impl Report {
    /// Adds a comparison: a table of the runs, and a chart of the nodes that each expanded.
    pub fn comparison<M>(mut self, comparison: &Comparison<M>) -> Self {
        // In English a run's label is words enough.
        self.write_comparison(comparison, self.language != Language::English);
        self
    }

    pub(super) fn write_comparison<M>(&mut self, comparison: &Comparison<M>, has_titles: bool) {
        let rows = &comparison.rows;
        let mut solutions = rows.iter().filter_map(|row| row.outcome.solution());
        let has_costs = solutions.any(|solution| solution.cost != solution.moves.len() as f64);
        let headers = [
            "lab.run-name",
            if has_costs { "lab.length-cost" } else { "lab.length" },
            "lab.proved",
            "lab.expanded",
            "lab.generated",
            "lab.peak-open",
            "lab.branching",
            "lab.milliseconds",
        ];
        self.begin_comparison(&comparison.conventions, rows.iter().map(|row| &row.run), comparison.node_cap);
        let language = self.language;
        let title =
            |row: &Row<M>| if has_titles { titles::run_title(&row.run, language) } else { row.run.clone() };
        self.blocks.push(Block::Table(Table {
            id: "comparison".to_owned(),
            headers: headers.map(|key| self.say(key)).into(),
            rows: rows.iter().map(|row| self.comparison_row(title(row), row, has_costs)).collect(),
            keys: has_titles.then(|| rows.iter().map(|row| row.run.clone()).collect()),
        }));
        self.paragraph(&message!("lab.branching-key"));
        let bars: Vec<_> =
            rows.iter().map(|row| (short(&title(row)), row.outcome.stats.expanded as f64)).collect();
        self.figure("comparison", chart::bars(&self.say("lab.expanded-log"), &bars));
    }

    /// Adds a sample: a table and a chart of the nodes that each run generated at each depth.
    pub fn sample(mut self, sample: &Sample) -> Self {
        let by_depth = || sample.means.chunk_by(|first, second| first.depth == second.depth);
        let row = |means: &[Mean]| {
            std::iter::once(means[0].depth.to_string()).chain(means.iter().map(sample_cell)).collect()
        };
        let headers = std::iter::once(self.say("lab.depth")).chain(sample.runs.iter().cloned()).collect();
        self.begin_comparison(&sample.conventions, sample.runs.iter(), sample.node_cap);
        self.paragraph(&message!("lab.sample-key", count = sample.count, seed = sample.seed));
        self.blocks.push(Block::Table(Table {
            id: "sample".to_owned(),
            headers,
            rows: by_depth().map(row).collect(),
            keys: None,
        }));

        let series = |(index, run): (usize, &String)| {
            let point = |means: &[Mean]| Some((means[0].depth as f64, means.get(index)?.generated?));
            (short(run), by_depth().filter_map(point).collect())
        };
        let series: Vec<_> = sample.runs.iter().enumerate().map(series).collect();
        let chart = chart::lines(
            &self.say("lab.generated-log"),
            &self.say("lab.depth"),
            &series,
            chart::Scale::Logarithmic,
        );
        self.figure("sample", chart);
        self
    }

    fn begin_comparison<'a>(
        &mut self,
        conventions: &Conventions,
        mut labels: impl Iterator<Item = &'a String>,
        node_cap: Option<u64>,
    ) {
        self.heading("lab.comparison");
        self.paragraph(&sentences::conventions(conventions));
        if labels.any(|label| label.contains('=')) {
            self.paragraph(&message!("lab.run-differs"));
        }
        if let Some(most) = node_cap {
            self.paragraph(&message!("lab.node-cap", most = most));
        }
    }

    fn comparison_row<M>(
        &self,
        title: String,
        Row { outcome, branching, .. }: &Row<M>,
        has_costs: bool,
    ) -> Vec<String> {
        let length = match &outcome.verdict {
            Verdict::Solved(solution) if has_costs => {
                format!("{} ({})", solution.moves.len(), number(solution.cost))
            }
            Verdict::Solved(solution) => solution.moves.len().to_string(),
            Verdict::Unsolvable => self.say("lab.no-path"),
            Verdict::Stopped(limit, _) => message!(
                "lab.at-limit",
                limit = titles::limit(*limit, self.language),
                bound = number(outcome.lower_bound)
            )
            .text(self.language),
        };
        let proved = match &outcome.verdict {
            Verdict::Solved(solution) => self.yes_or_no(solution.optimal),
            Verdict::Unsolvable => self.yes_or_no(true),
            Verdict::Stopped(..) => NO_VALUE.to_owned(),
        };
        vec![
            title,
            length,
            proved,
            outcome.stats.expanded.to_string(),
            outcome.stats.generated.to_string(),
            outcome.stats.peak_open.to_string(),
            branching.map_or(NO_VALUE.to_owned(), |value| format!("{value:.2}")),
            format!("{:.3}", outcome.stats.seconds * 1e3),
        ]
    }
}

/// A run's label as a chart can hold it.
fn short(label: &str) -> String {
    printable(&excerpt(label))
}
