//! Our own form: a label for each piece, of any shape.

use super::source::{Source, Written};
use super::table::Table;
use crate::base::error::{Error, error};
use crate::base::text::excerpt;
use crate::blocks::layout::plain_label;
use crate::blocks::{Layout, Level, Piece};
use crate::input::{Fit, Found, Row};

/// Whether a lone row is a word or a phrase. A layout of one row would have an empty cell.
fn is_phrase(row: &Row) -> bool {
    let has_empty_cell = row.spare > 1 || row.cells.iter().any(|cell| plain_label(cell.text) == ".");
    row.cells.len() == 1 || !has_empty_cell
}

/// Whether it is worth suggesting levels for a line. A layout's labels come in runs, and a name's letters do not.
fn looks_like_name(line: &str) -> bool {
    let letters = line.chars().filter(|character| character.is_alphabetic()).count();
    let doubled = line.chars().zip(line.chars().skip(1)).filter(|(first, next)| first == next).count();
    letters * 2 > line.chars().count() && doubled < 3
}

/// Whether the digits may stand for kinds of piece, so that pieces of one kind have run together.
fn may_be_kinds(layout: &Layout) -> bool {
    const KINDS: usize = 4;
    let is_digit = |piece: &Piece| piece.label().bytes().all(|byte| byte.is_ascii_digit());
    let is_large = |piece: &&Piece| piece.cells.len() > 2;
    layout.general().is_some()
        && layout.pieces.len() <= KINDS
        && layout.pieces.iter().all(is_digit)
        && layout.pieces.iter().filter(is_large).count() > 2
}

fn read_table(source: &Source, table: &Table) -> Result<Layout, Error> {
    let is_sure = source.is_named || source.has_goal || !source.legend.is_empty();
    if let Some(place) = table.place_of("-1").filter(|_| !is_sure) {
        return Err(error!(Ambiguous, "blocks.minus-one").at(place));
    }
    let layout = table.layout()?;
    if !is_sure && may_be_kinds(&layout) {
        return Err(error!(Ambiguous, "blocks.other-kinds"));
    }
    Ok(layout.with_soldiers_numbered())
}

pub(super) fn read(source: &Source) -> Fit<Found<Written>> {
    let is_unflattened = source.table.as_ref().is_ok_and(|table| table.grid.size.height > 1);
    if let Some(line) = source.lone_line().filter(|_| is_phrase(&source.rows[0]) && !is_unflattened) {
        let unknown =
            || error!(UnknownName, "blocks.no-form", text = excerpt(&line), count = line.chars().count());
        return Fit::Likely(Err(if looks_like_name(&line) { Level::unknown(&line) } else { unknown() }));
    }
    Fit::Likely(source.table.as_ref().map_err(Error::clone).and_then(|Found { grid: table, notes }| {
        Ok(Found { grid: read_table(source, table)?.into(), notes: notes.clone() })
    }))
}
