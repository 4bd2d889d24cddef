//! A photograph or a screenshot of Huarong Dao or of a car park.

use super::cars;
use super::options::{Format, ReadOptions};
use super::source::Written;
use crate::base::error::Error;
use crate::blocks::Layout;
use crate::camera::BoardKind;
use crate::camera::board::read_file;
use crate::input::{Found, Legend};

pub(super) fn read(bytes: &[u8], options: &ReadOptions, legend: &Legend) -> Result<Found<Written>, Error> {
    let sighting = read_file(bytes, &[BoardKind::Blocks, BoardKind::Cars], options.corners, options.size)?;
    if options.goal.is_none() {
        sighting.check_upright()?;
    }
    let layout = Layout::from_cells(sighting.size, &sighting.labels())?;
    let written = match sighting.kind {
        BoardKind::Cars => {
            Written { format: Format::Cars, goal: Some(cars::goal(&layout, legend)), ..layout.into() }
        }
        _ => layout.into(),
    };
    Ok(Found::plain(written).noting([sighting.note()]))
}
