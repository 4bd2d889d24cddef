//! A photograph or a screenshot of a board.

use super::options::ReadOptions;
use crate::base::error::Error;
use crate::camera::BoardKind;
use crate::camera::board::read_file;
use crate::input::Found;
use crate::tiles::Board;

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Found<Board>, Error> {
    let sighting = read_file(bytes, &[BoardKind::Tiles], options.corners, options.size)?;
    let tiles = Vec::from_iter(sighting.cells.iter().copied().map(u16::from));
    Ok(Found::plain(Board::new(sighting.size, &tiles)?).noting([sighting.note()]))
}
