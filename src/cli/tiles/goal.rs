//! The options that name a size and a goal.

use std::ffi::OsString;

use clap::Args;

use crate::base::error::Error;
use crate::base::geometry::Size;
use crate::cli::source;
use crate::tiles::{Board, Goal, read_goal};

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
