//! The options of the commands on tiles, in either metric.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;
use huarong::camera::Corners;
use huarong::jobs::Options;
use huarong::tiles::{Board, Format, Goal, Metric, Notation, read_goal};
use huarong::{Error, Size};

use crate::cli::family::FamilyOptions;
use crate::cli::lesson::PlayerOptions;
use crate::cli::source;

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
    #[arg(long, value_name = "\"X,Y X,Y X,Y X,Y\"", allow_hyphen_values = true)]
    pub(super) corners: Option<Corners>,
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
    tables: Option<String>,
}

#[derive(Args)]
pub(in crate::cli) struct ConventionOptions {
    #[arg(long)]
    count_blank: bool,
}

impl FamilyOptions for SearchOptions {
    fn add_to(&self, options: &mut Options) {
        options.tables = self.tables.clone();
    }
}

impl FamilyOptions for ConventionOptions {
    fn add_to(&self, options: &mut Options) {
        options.count_blank = Some(self.count_blank);
    }
}

#[derive(Args)]
pub(super) struct GoalOptions {
    #[arg(long, value_name = "GOAL")]
    goal: Option<OsString>,
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
}

impl GoalOptions {
    pub fn text(&self) -> Result<Option<String>, Error> {
        self.goal.as_deref().map(source::option_text).transpose()
    }

    pub fn is_given(&self) -> bool {
        self.goal.is_some() || self.size.is_some()
    }

    /// The goal, at the `usual` size if nothing tells another.
    pub fn board_or(&self, usual: Size) -> Result<Board, Error> {
        let text = self.text()?.unwrap_or_else(|| Goal::Ordered.name().to_owned());
        let is_named = text.parse::<Goal>().is_ok();
        read_goal(&text, self.size.or(is_named.then_some(usual)))
    }

    pub fn board(&self) -> Result<Board, Error> {
        self.board_or(Size::new(3, 3))
    }
}
