//! A 4x5 matrix of kinds: 0 empty, 1 single, 2 lying, 3 standing, and one 2x2 of 4s.

use super::classic::{Kind, pieces_by_kind};
use super::source::{Source, Written};
use crate::base::message::message;
use crate::blocks::Layout;
use crate::input::{Fit, Found};

pub(super) const KINDS: &[Kind] = &[(&["1"], 1), (&["2"; 2], 2), (&["3"; 2], 1), (&["4"; 4], 2)];

pub(super) fn read(source: &Source) -> Fit<Found<Written>> {
    let Ok(Found { grid: table, notes }) = source.table else { return Fit::No };
    let Some(pieces) = pieces_by_kind(table, KINDS).filter(|_| table.count("4") == 4) else { return Fit::No };
    let written = Found { grid: Layout::lettered(pieces).into(), notes: notes.clone() };
    Fit::Certain(Ok(written.noting([message!("blocks.kinds")])))
}
