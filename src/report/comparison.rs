//! The tables and charts of a comparison and of a sample.

use super::chart::Scale;
use super::document::{Block, NO_VALUE, Report, Table, number};
use super::{chart, sentences, titles};
use crate::base::figure::Figure;
use crate::base::message::{Language, message};
use crate::base::text::printable;
use crate::lab::{Comparison, Conventions, Mean, Row, Sample};
use crate::search::{Limit, Strategy, Verdict};

fn nodes_cell(mean: &Mean) -> Option<String> {
    let nodes = mean.generated?;
    Some(mean.branching.map_or(format!("{nodes:.0}"), |branching| format!("{nodes:.0} ({branching:.2})")))
}

fn success_cell(mean: &Mean) -> Option<String> {
    // Rounded up, a rare failure would pass for none.
    let most = if mean.solved < mean.boards { 99.9 } else { 100.0 };
    let percent = number(((mean.success? * 1000.0).round() / 10.0).min(most));
    Some(mean.length.map_or(format!("{percent}%"), |length| format!("{percent}% ({length:.1})")))
}

fn by_depth(sample: &Sample) -> impl Iterator<Item = &[Mean]> {
    sample.means.chunk_by(|first, second| first.depth == second.depth)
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
        self.begin_comparison(
            &comparison.conventions,
            &comparison.incomplete,
            rows.iter().map(|row| &row.run),
            comparison.node_cap,
        );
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
            rows.iter().map(|row| (printable(&title(row)), row.outcome.stats.expanded as f64)).collect();
        self.figure("comparison", chart::bars(&self.say("lab.expanded-log"), &bars));
    }

    /// Adds a sample: a table and a chart of the nodes that each run generated at each depth. If a run may give up,
    /// each run's rate of success comes first.
    pub fn sample(mut self, sample: &Sample) -> Self {
        self.begin_comparison(&sample.conventions, &sample.incomplete, sample.runs.iter(), sample.node_cap);
        self.write_sample(sample, false);
        self
    }

    pub(super) fn write_sample(&mut self, sample: &Sample, has_titles: bool) {
        let title =
            |run: &String| if has_titles { titles::run_title(run, self.language) } else { run.clone() };
        let titles = Vec::from_iter(sample.runs.iter().map(title));
        if !sample.incomplete.is_empty() {
            self.paragraph(&message!("lab.success-key", count = sample.count, seed = sample.seed));
            self.write_means("success", sample, &titles, success_cell);
            let percent = |mean: &Mean| Some(100.0 * mean.success?);
            self.figure("success", self.means_chart("lab.success", sample, &titles, percent, Scale::Linear));
        }
        self.paragraph(&message!("lab.sample-key", count = sample.count, seed = sample.seed));
        self.write_means("sample", sample, &titles, nodes_cell);
        let nodes = |mean: &Mean| mean.generated;
        self.figure(
            "sample",
            self.means_chart("lab.generated-log", sample, &titles, nodes, Scale::Logarithmic),
        );
    }

    /// A row for each depth, and a column for each run.
    fn write_means(
        &mut self,
        id: &str,
        sample: &Sample,
        titles: &[String],
        cell: fn(&Mean) -> Option<String>,
    ) {
        let row = |means: &[Mean]| {
            let cells = means.iter().map(|mean| cell(mean).unwrap_or_else(|| NO_VALUE.to_owned()));
            std::iter::once(means[0].depth.to_string()).chain(cells).collect()
        };
        let headers = [&[self.say("lab.depth")], titles].concat();
        let rows = by_depth(sample).map(row).collect();
        self.blocks.push(Block::Table(Table { id: id.to_owned(), headers, rows, keys: None }));
    }

    /// A line for each run.
    fn means_chart(
        &self,
        title: &'static str,
        sample: &Sample,
        titles: &[String],
        value: fn(&Mean) -> Option<f64>,
        scale: Scale,
    ) -> Figure {
        let series = |(index, run): (usize, &String)| {
            let point = |means: &[Mean]| Some((means[0].depth as f64, value(means.get(index)?)?));
            (printable(run), by_depth(sample).filter_map(point).collect())
        };
        let series = Vec::from_iter(titles.iter().enumerate().map(series));
        chart::lines(&self.say(title), &self.say("lab.depth"), &series, scale)
    }

    fn begin_comparison<'a>(
        &mut self,
        conventions: &Conventions,
        incomplete: &[Strategy],
        mut labels: impl Iterator<Item = &'a String>,
        node_cap: Option<u64>,
    ) {
        self.heading("lab.comparison");
        self.paragraph(&sentences::conventions(conventions));
        for sentence in incomplete.iter().filter_map(|&strategy| sentences::parameters(strategy)) {
            self.paragraph(&sentence);
        }
        if labels.any(|label| label.contains('=') || label.contains("tree-search")) {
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
            Verdict::Stopped(Limit::Stuck, _) => self.say("name.limit-stuck"),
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
