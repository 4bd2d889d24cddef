//! What a comparison measured, in sentences. What follows from it is for the student to say.

use super::document::{Report, number};
use super::titles::run_title;
use crate::base::message::message;
use crate::lab::{Row, Sample, Trace};
use crate::search::{Limit, Verdict};

fn cost<M>(row: &Row<M>) -> Option<f64> {
    row.outcome.solution().map(|solution| solution.cost)
}

impl Report {
    pub(super) fn write_findings<M>(&mut self, rows: &[Row<M>]) {
        let language = self.language;
        let title = |row: &Row<M>| run_title(&row.run, language);
        if rows.iter().any(|row| matches!(row.outcome.verdict, Verdict::Unsolvable)) {
            self.paragraph(&message!("report.found-no-path"));
        }
        let Some(least) =
            rows.iter().map(Row::cost).min_by(|one, other| one.value().total_cmp(&other.value()))
        else {
            return;
        };
        let cheapest = || rows.iter().filter(|row| cost(row).is_some() && !row.is_dearer_than_any(rows));
        let expanded = |row: &&Row<M>| row.outcome.stats.expanded;
        if let Some((fewest, most)) = cheapest().min_by_key(expanded).zip(cheapest().max_by_key(expanded)) {
            let is_proved =
                cheapest().any(|row| row.outcome.solution().is_some_and(|solution| solution.optimal));
            let key = if is_proved { "report.found-optimum" } else { "report.found-best" };
            self.paragraph(&message!(
                key,
                cost = number(least.value()),
                count = cheapest().count(),
                runs = rows.len()
            ));
            if (1..expanded(&most)).contains(&expanded(&fewest)) {
                let all_like = |one: &Row<M>| {
                    let tied = cheapest().filter(|row| expanded(row) == expanded(&one));
                    Vec::from_iter(tied.map(title)).join(&message!("report.and").text(language))
                };
                self.paragraph(&message!(
                    "report.found-work",
                    best = all_like(fewest),
                    fewest = expanded(&fewest),
                    worst = all_like(most),
                    most = expanded(&most),
                    ratio = format!("{:.1}", expanded(&most) as f64 / expanded(&fewest) as f64)
                ));
            }
        }
        for row in rows {
            let count = row.outcome.stats.expanded;
            match cost(row) {
                Some(cost) if row.is_dearer_than_any(rows) => {
                    let (cost, excess) = (number(cost), number((row.cost() - least).to_decimal()));
                    self.paragraph(&message!(
                        "report.found-dearer",
                        run = title(row),
                        cost = cost,
                        excess = excess,
                        count = count
                    ));
                }
                None if matches!(row.outcome.verdict, Verdict::Stopped(Limit::Stuck, _)) => {
                    self.paragraph(&message!("report.found-stuck", run = title(row), count = count));
                }
                None if matches!(row.outcome.verdict, Verdict::Stopped(..)) => {
                    self.paragraph(&message!("report.found-stopped", run = title(row), count = count));
                }
                _ => {}
            }
        }
    }

    /// How many of a sample's puzzles each run solved, if one of them may give up.
    pub(super) fn write_success(&mut self, sample: &Sample) {
        for (index, run) in sample.runs.iter().enumerate().filter(|_| !sample.incomplete.is_empty()) {
            let means = sample.means.iter().skip(index).step_by(sample.runs.len());
            let finished = means.filter(|mean| mean.success.is_some());
            let solved: usize = finished.clone().map(|mean| mean.solved).sum();
            let count: usize = finished.map(|mean| mean.boards).sum();
            let run = run_title(run, self.language);
            self.paragraph(&message!("report.found-success", run = run, solved = solved, count = count));
        }
    }

    /// Whether h kept to the monotone restriction along a run's own solution.
    pub(super) fn write_monotony<M>(&mut self, title: &str, trace: &Trace<M>) {
        let count = trace.stations.len().saturating_sub(1);
        let breaches = (0..count).filter(|&index| trace.is_monotone_at(index) == Some(false)).count();
        if count > 0 && trace.conventions.strategy.algorithm.uses_heuristic() {
            let key = if breaches == 0 { "report.found-monotone" } else { "report.found-not-monotone" };
            self.paragraph(&message!(key, run = title, count = count, breaches = breaches));
        }
    }
}
