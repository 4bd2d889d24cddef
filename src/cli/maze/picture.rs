//! A maze and its path in a file.

use std::path::Path;

use crate::base::error::Error;
use crate::cli::sink;
use crate::maze::{Move, Overlay, Picture, Puzzle};
use crate::search::{JobError, Limits, Meter};

/// Red, green, blue and opacity.
const DECODED_PIXEL_BYTES: usize = 4;

pub(super) fn picture_ending(path: &Path) -> Result<&'static str, Error> {
    sink::ending(path, &["png", "svg"])
}

pub(super) fn save_picture(
    maze: &Puzzle,
    moves: &[Move],
    path: &Path,
    meter: &Meter,
) -> Result<(), JobError> {
    let is_svg = picture_ending(path)? == "svg";
    let mut memory = meter.reservation();
    if let Some(overlay) = Overlay::new(maze, moves, &Limits { listener: None, ..meter.remaining() })? {
        memory.grow(overlay.size().cells() * DECODED_PIXEL_BYTES)?;
        return sink::write_file(path, meter, |out| {
            if is_svg { overlay.write_svg(out) } else { overlay.write_png(out) }
        });
    }
    memory.grow(moves.len() * size_of::<(usize, usize)>())?;
    let picture = Picture::new(maze, moves)?;
    if is_svg {
        return sink::write_file(path, meter, |out| picture.write_svg(out));
    }
    let (width, height) = picture.extent();
    memory.grow(width * height)?;
    sink::write_file(path, meter, |out| picture.write_png(out))
}
