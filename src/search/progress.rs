//! What a running job tells of itself.

use serde::{Deserialize, Serialize};

use crate::base::choice::choice_enum;
use crate::base::message::{Message, message};

choice_enum! {
    /// What a job is busy with.
    pub enum Task as "task" {
        /// Searching: `done` counts expanded nodes.
        Search = "search",
        /// Building a table: `done` counts its entries.
        Table = "table",
        /// Waiting for a table that another job is building.
        Wait = "wait",
        /// Working through a list of positions: `done` counts them.
        Positions = "positions",
    }
}

/// A report from a job that is still running.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Progress {
    /// What it is doing.
    pub task: Task,
    /// How much it has done.
    pub done: u64,
    /// How much there is to do, if that is known.
    pub total: Option<u64>,
    /// The lower bound proved so far.
    pub lower_bound: Option<f64>,
    /// The length of the best solution so far, in an optimal search of tiles.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub upper_bound: Option<f64>,
    /// About what share of this round is done, from 0 to 1. A round rules out solutions as long as the lower bound.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub round_share: Option<f64>,
    /// About how long the rest of this round will take.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub round_seconds_left: Option<f64>,
    /// About how long it will take to prove the best solution so far optimal. It is less if a shorter one turns up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub seconds_left: Option<f64>,
}

impl Progress {
    pub(crate) fn searching(expanded: u64, lower_bound: f64) -> Self {
        Self { lower_bound: Some(lower_bound), ..Self::open_ended(Task::Search, expanded) }
    }

    pub(crate) fn counting(task: Task, done: u64, total: u64) -> Self {
        Self { total: Some(total), ..Self::open_ended(task, done) }
    }

    /// The bounds, the share of the round and the time left in words, for a search that can foresee its cost.
    pub fn outlook(&self) -> Option<Message> {
        let (lower, share) = (self.lower_bound?, self.round_share?);
        let bounds = match self.upper_bound {
            Some(upper) => message!("outlook.between", lower = lower, upper = upper),
            None => message!("outlook.at-least", lower = lower),
        };
        let percent = (100.0 * share).floor();
        Some(match (self.round_seconds_left, self.seconds_left) {
            (None, _) => message!("outlook.share", percent = percent).nest("bounds", bounds),
            (Some(round), Some(all)) if all > round => message!("outlook.proof", percent = percent)
                .nest("bounds", bounds)
                .nest("round", rough_time(round))
                .nest("all", rough_time(all)),
            (Some(round), _) => message!("outlook.round", percent = percent)
                .nest("bounds", bounds)
                .nest("round", rough_time(round)),
        })
    }

    /// Progress through work whose amount is not known.
    pub fn open_ended(task: Task, done: u64) -> Self {
        Self {
            task,
            done,
            total: None,
            lower_bound: None,
            upper_bound: None,
            round_share: None,
            round_seconds_left: None,
            seconds_left: None,
        }
    }
}

/// A time in the largest unit of which it has at least two.
fn rough_time(seconds: f64) -> Message {
    const MINUTE: f64 = 60.0;
    const HOUR: f64 = 60.0 * MINUTE;
    const DAY: f64 = 24.0 * HOUR;
    if seconds < 2.0 * MINUTE {
        message!("outlook.seconds", count = seconds.ceil())
    } else if seconds < 2.0 * HOUR {
        message!("outlook.minutes", count = (seconds / MINUTE).round())
    } else if seconds < 2.0 * DAY {
        message!("outlook.hours", count = (seconds / HOUR).round())
    } else {
        message!("outlook.days", count = (seconds / DAY).round())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::message::Language;

    #[test]
    fn an_outlook_says_only_what_is_known() {
        let words = |progress: Progress| progress.outlook().map(|outlook| outlook.text(Language::English));
        let mut progress = Progress::searching(9, 112.0);
        assert_eq!(words(progress), None);
        progress.round_share = Some(0.439);
        assert_eq!(words(progress).unwrap(), "At least 112 moves; round 43% done");
        (progress.upper_bound, progress.round_seconds_left, progress.seconds_left) =
            (Some(120.0), Some(700.0), Some(1e6));
        assert_eq!(
            words(progress).unwrap(),
            "112 to 120 moves; round 43% done, about 12 min left (12 days in all)"
        );
    }
}
