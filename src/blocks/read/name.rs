//! A built-in level, by its name.

use super::source::{Source, Written};
use crate::base::error::Error;
use crate::base::geometry::Size;
use crate::blocks::{Layout, Level};
use crate::input::{Fit, Found};

/// A grid of the list of levels: a character a cell, and rows joined by `/`.
fn listed(grid: &str) -> Result<Layout, Error> {
    let rows: Vec<&str> = grid.split('/').collect();
    let labels: Vec<&str> = rows.iter().flat_map(|row| row.matches(|_| true)).collect();
    Layout::from_cells(Size::new(labels.len() / rows.len(), rows.len()), &labels)
}

pub(super) fn read(source: &Source) -> Fit<Found<Written>> {
    let Some(line) = source.lone_line() else { return Fit::No };
    let Some(level) = Level::named(&line) else {
        return if source.is_named { Fit::Certain(Err(Level::unknown(&line))) } else { Fit::No };
    };
    let goal = (!level.goal.is_empty()).then(|| listed(level.goal).map(Found::plain));
    Fit::Certain(
        listed(level.start).map(|layout| Found::plain(Written { goal, level: Some(level), ..layout.into() })),
    )
}
