//! A form of university courses, in which a domino is drawn as its two ends.
//!
//! ```text
//!   ^11^      1 the 2x2
//!   v11v      2 every single
//!   ^<>^
//!   v22v
//!   2..2
//! ```

use super::classic::{Kind, pieces_by_kind};
use super::source::{Source, Written};
use crate::base::error::error;
use crate::blocks::Layout;
use crate::input::{Fit, Found};

pub(super) const KINDS: &[Kind] = &[(&["1"; 4], 2), (&["2"], 1), (&["<", ">"], 2), (&["^", "v"], 1)];

pub(super) fn read(source: &Source) -> Fit<Found<Written>> {
    let Ok(Found { grid: table, notes }) = source.table else { return Fit::No };
    let is_known =
        |label: &String| label == "." || KINDS.iter().any(|(labels, _)| labels.contains(&label.as_str()));
    let has_domino = table.count(">") > 0 || (table.count("^") > 0 && table.count("v") > 0);
    if !(source.is_named || has_domino && table.labels.iter().all(is_known)) {
        return Fit::No;
    }
    match pieces_by_kind(table, KINDS).filter(|_| table.count("1") == 4) {
        Some(pieces) => {
            Fit::Certain(Ok(Found { grid: Layout::lettered(pieces).into(), notes: notes.clone() }))
        }
        None => Fit::Likely(Err(error!(UnknownToken, "blocks.bad-arrows"))),
    }
}
