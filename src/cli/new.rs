//! `new`: seeded puzzles, one a line.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::OnceLock;

use clap::Args;
use huarong::jobs::Options;
use huarong::lab::{DistanceRange, Selection};
use huarong::search::Limit;
use huarong::wording::{error, excerpt};
use huarong::{Error, JobError, Solvable, Solver};
use serde_json::json;

use super::args::LimitArguments;
use super::console::{Console, Failure, json_line};
use super::documents;
use super::source::FILES;

/// The least and the most, written `8-12`, or one number for both.
#[derive(Clone, Copy)]
struct Band(u64, u64);

impl FromStr for Band {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (least, most) =
            text.split_once("..").or(text.split_once(['-', '–', '~'])).unwrap_or((text, text));
        match (least.trim().parse(), most.trim().parse()) {
            (Ok(least), Ok(most)) if least <= most => Ok(Self(least, most)),
            _ => Err(error!(BadOption, "option.band", value = excerpt(text))),
        }
    }
}

/// How many puzzles to make, and which to keep.
#[derive(Args)]
pub(super) struct SelectionArguments {
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(long, value_name = "N", default_value_t = 1, hide_default_value = true)]
    pub count: u64,
    #[arg(long)]
    distinct: bool,
    #[arg(long, value_name = "MIN-MAX")]
    expanded: Option<Band>,
    #[arg(long, value_name = "NAME", requires = "expanded")]
    heuristic: Option<String>,
    #[arg(long, value_name = "FILE.html")]
    sheet: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArguments,
}

#[derive(Args)]
pub(super) struct SeriesArguments {
    #[arg(long, value_name = "D|MIN-MAX")]
    distance: Option<Band>,
    #[command(flatten)]
    pub selection: SelectionArguments,
}

/// This run's seed for a user who gave none. It is small enough for JSON readers to keep whole.
fn fresh_seed() -> u64 {
    static SEED: OnceLock<u32> = OnceLock::new();
    u64::from(*SEED.get_or_init(|| getrandom::u32().unwrap_or_else(|_| std::process::id())))
}

impl SelectionArguments {
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(fresh_seed)
    }

    /// Whether all the puzzles must be in hand before any is printed.
    pub fn is_selective(&self) -> bool {
        self.distinct || self.expanded.is_some() || self.sheet.is_some()
    }

    /// Shows each puzzle that is kept. `population` is how many different ones `draw` has, if that is known.
    pub fn make<F: Solvable>(
        &self,
        population: Option<usize>,
        console: &Console,
        mut draw: impl FnMut(&Solver) -> Result<F, JobError>,
        mut show: impl FnMut(&F) -> Result<(), Failure>,
    ) -> Result<u8, Failure> {
        let mut options = Options::default();
        options.algorithm = self.expanded.map(|_| "astar".to_owned());
        options.heuristic = self.heuristic.clone();
        let job = self.limits.job_for(options, console)?;
        documents::check_output(self.sheet.as_deref(), &["html"])?;
        console.catch_signals();
        if !self.is_selective() {
            for _ in 0..self.count {
                if console.cancel.is_cancelled() {
                    return Err(Limit::Cancelled.into());
                }
                show(&draw(job.solver())?)?;
            }
            return Ok(0);
        }
        let mut selection = Selection::new(self.count as usize).distinct(self.distinct).among(population);
        if let Some(Band(least, most)) = self.expanded {
            selection = selection.expanded(least..=most);
        }
        let puzzles = match &self.sheet {
            Some(path) => {
                let (puzzles, sheet) = job.homework(&selection, draw)?;
                FILES.save_report(path, &sheet, job.limits())?;
                puzzles
            }
            None => selection.draw(job.solver(), draw)?,
        };
        puzzles.iter().try_for_each(show).map(|()| 0)
    }
}

impl SeriesArguments {
    pub fn distances(&self) -> Result<Option<DistanceRange>, Error> {
        let range =
            |Band(least, most)| DistanceRange::new(least as usize..=most as usize, self.selection.seed());
        self.distance.map(range).transpose()
    }
}

/// Prints the puzzles that `draw` makes, each at the distance that it is given.
pub(super) fn print_series<F: Solvable>(
    series: &SeriesArguments,
    population: Option<usize>,
    console: &Console,
    mut draw: impl FnMut(Option<usize>, &Solver) -> Result<F, JobError>,
) -> Result<u8, Failure> {
    let selection = &series.selection;
    let mut distances = series.distances()?;
    // The distance of each puzzle that may yet be shown, by its start.
    let drawn_at = RefCell::new(HashMap::new());
    let draw = |solver: &Solver| {
        let distance = distances.as_mut().map(DistanceRange::draw);
        let puzzle = draw(distance, solver)?;
        if !selection.is_selective() {
            drawn_at.borrow_mut().clear();
        }
        drawn_at.borrow_mut().extend(distance.map(|distance| (puzzle.format_start(), distance)));
        Ok(puzzle)
    };
    selection.make(population, console, draw, |puzzle| {
        let start = puzzle.format_start();
        let distance = drawn_at.borrow().get(&start).copied();
        if console.json {
            let mut record = json!({"start": start, "goal": puzzle.format_goal(), "seed": selection.seed()});
            if let Some(distance) = distance {
                record["distance"] = distance.into();
            }
            // Without its rules, a car park would be read back as a layout whose pieces move freely.
            for (name, value) in puzzle.rule_facts() {
                record[name] = value;
            }
            console.write(json_line(&record))?;
        } else {
            console.write(start + "\n")?;
        }
        if distance.is_some() {
            console.flush()?;
        }
        Ok(())
    })
}
