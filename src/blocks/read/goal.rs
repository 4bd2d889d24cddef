//! A goal, which is drawn in the form of its start.

use super::classic::pieces_by_kind;
use super::source::Written;
use super::table::Table;
use super::{Format, arrows, course, kinds, titles};
use crate::base::error::Error;
use crate::base::geometry::Size;
use crate::blocks::{Layout, Piece};
use crate::input::{Dialect, Found, Legend, Line, Row, read_grid};

struct Goals {
    format: Format,
    legend: Legend,
}

/// The pieces that a table gives by kind. The start has none of their labels, so any piece of the shape will do.
fn unnamed(table: &Table, format: Format) -> Option<Layout> {
    let kinds = match format {
        Format::Kinds => kinds::KINDS,
        Format::Arrows => arrows::KINDS,
        _ => return None,
    };
    let pieces = pieces_by_kind(table, kinds)?.into_iter().zip('a'..);
    let pieces = pieces.map(|(cells, letter)| Piece { label: letter.to_string().into(), cells }).collect();
    Some(Layout { pieces, ..Layout::lettered(Vec::new()) })
}

impl Dialect for Goals {
    type Grid = Layout;

    fn read(&self, rows: Vec<Row>) -> Result<Found<Layout>, Error> {
        titles::check_first_row(&rows)?;
        let Found { grid: mut table, notes } = Table::of_rows(rows, &self.legend)?;
        if self.format == Format::Course {
            table = course::with_singles_lettered(&table, 'a');
        }
        let layout = unnamed(&table, self.format).map_or_else(|| table.layout(), Ok)?;
        Ok(Found { grid: layout, notes })
    }

    fn size(layout: &Layout) -> Size {
        layout.size
    }

    fn is_title(&self, line: Line, below: Option<&Layout>) -> bool {
        titles::is_layout_title(line, below)
    }
}

pub(super) fn read(lines: &[Line], start: &Written, legend: &Legend) -> Result<Found<Layout>, Error> {
    let mut legend = legend.clone();
    if let Some(mark) = start.empty_mark {
        legend.add("empty", mark);
    }
    let Found { grid, notes } = read_grid(lines, &Goals { format: start.format, legend })?;
    Ok(Found { grid: grid.as_goal_of(&start.layout)?, notes })
}
