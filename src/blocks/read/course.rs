//! A form of university courses: `1` the 2x2, `2` to `6` the dominoes, and `7` every single.

use super::source::{Source, Written};
use super::table::Table;
use crate::base::message::message;
use crate::blocks::Piece;
use crate::input::{Fit, Found};

const SINGLE: &str = "7";
const DOMINOES: [&str; 5] = ["2", "3", "4", "5", "6"];

/// The table with a letter for each single, from `first` on.
pub(super) fn with_singles_lettered(table: &Table, first: char) -> Table {
    let mut table = table.clone();
    for (label, letter) in table.labels.iter_mut().filter(|label| *label == SINGLE).zip(first..) {
        *label = letter.into();
    }
    table
}

pub(super) fn read(source: &Source) -> Fit<Found<Written>> {
    let Ok(Found { grid: table, notes }) = source.table else { return Fit::No };
    let is_known =
        |label: &String| [".", "1", SINGLE].contains(&label.as_str()) || DOMINOES.contains(&label.as_str());
    let has_only_dominoes = DOMINOES.iter().all(|label| matches!(table.count(label), 0 | 2));
    if !(table.labels.iter().all(is_known) && has_only_dominoes && table.count(SINGLE) > 1) {
        return Fit::No;
    }
    let Ok(layout) = with_singles_lettered(table, 'A').layout() else { return Fit::No };
    if layout.general().map(Piece::label) != Some("1") {
        return Fit::No;
    }
    let is_traditional_set = table.count(SINGLE) == 4 && table.count(".") == 2;
    let written = Ok(Found { grid: layout.into(), notes: notes.clone() }.noting([message!("blocks.sevens")]));
    if source.is_named || is_traditional_set || table.layout().is_err() {
        Fit::Certain(written)
    } else if source.has_goal {
        // Whoever draws a goal knows our own form, in which the 7s that touch are one piece.
        Fit::No
    } else {
        Fit::Likely(written)
    }
}
