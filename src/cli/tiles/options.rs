//! The options of the commands on one board, in either metric.

use std::path::PathBuf;

use clap::Args;

use super::goal::GoalOptions;
use crate::base::choice::choice_enum;
use crate::cli::family::SolverOptions;
use crate::cli::lesson::PlayerOptions;
use crate::solver::Solver;
use crate::tiles::{Format, Notation, Tables};

choice_enum! {
    /// What counts as one move.
    pub(in crate::cli) enum Metric as "metric" {
        /// One tile.
        Single = "single",
        /// A push of any number of tiles in one line.
        Multi = "multi",
    }
}

#[derive(Args)]
pub(in crate::cli) struct TilesOptions {
    #[command(flatten)]
    pub(super) target: GoalOptions,
    #[arg(long, value_name = "single|multi")]
    metric: Option<Metric>,
    #[arg(long, value_name = "blank|tile|number")]
    pub(super) notation: Option<Notation>,
    #[arg(long, value_name = "NAME")]
    pub(super) format: Option<Format>,
}

#[derive(Args)]
pub(in crate::cli) struct SolveOptions {
    #[command(flatten)]
    pub(super) player: PlayerOptions,
    #[arg(long)]
    pub(super) compact: bool,
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    pub(super) checkpoint: Option<PathBuf>,
}

#[derive(Args)]
pub(in crate::cli) struct SearchOptions {
    #[arg(long, value_name = "default|large")]
    tables: Option<Tables>,
}

#[derive(Args)]
pub(in crate::cli) struct ConventionOptions {
    #[arg(long)]
    count_blank: bool,
}

impl SolverOptions for SearchOptions {
    fn apply(&self, solver: Solver) -> Solver {
        match self.tables {
            Some(tables) => solver.tables(tables),
            None => solver,
        }
    }
}

impl SolverOptions for ConventionOptions {
    fn apply(&self, solver: Solver) -> Solver {
        solver.count_blank(self.count_blank)
    }
}
