//! A black-and-white PNG, a pixel a cell, entered at the top and left at the bottom.

use std::io::Cursor;

use super::marked::MarkedGrid;
use crate::base::error::{Error, refuse};
use crate::base::geometry::Size;
use crate::maze::grid::{Grid, MOST_FILE_BYTES, WALL, check_size};
use crate::maze::{Map, ReadOptions};

pub(super) fn fits(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

/// The size that a PNG's header gives, if it is one.
#[cfg(feature = "engine")]
pub(crate) fn png_size(bytes: &[u8]) -> Option<Size> {
    let (width, height) = png::Decoder::new(Cursor::new(bytes)).read_header_info().ok()?.size();
    Some(Size::new(width as usize, height as usize))
}

/// Whether a pixel of one to four samples is light when laid on white.
fn is_light(pixel: &[u8]) -> bool {
    let (colour, opacity) =
        if pixel.len().is_multiple_of(2) { pixel.split_at(pixel.len() - 1) } else { (pixel, &[u8::MAX][..]) };
    let darkness = 255 - colour.iter().map(|&sample| usize::from(sample)).sum::<usize>() / colour.len();
    darkness * usize::from(opacity[0]) < 128 * 255
}

pub(super) fn read(bytes: &[u8], _options: &ReadOptions) -> Result<MarkedGrid, Error> {
    let damaged = |cause: png::DecodingError| refuse!(UnknownToken, "maze.bad-png", cause = cause);
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let header = decoder.read_header_info().map_err(damaged)?;
    let size = Size::new(header.width as usize, header.height as usize);
    check_size(size)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let length = reader.output_buffer_size().filter(|&length| length <= MOST_FILE_BYTES);
    let too_large = || refuse!(TooLarge, "maze.large-png", size = size, most = MOST_FILE_BYTES >> 20);
    let mut pixels = vec![0; length.ok_or_else(too_large)?];
    let frame = reader.next_frame(&mut pixels).map_err(damaged)?;

    let grid = Grid::build(size, |y, row| {
        let line = pixels[y * frame.line_size..].chunks(frame.color_type.samples());
        for (cost, pixel) in row.iter_mut().zip(line) {
            *cost = u8::from(is_light(pixel));
        }
        Ok(())
    })?;
    let gaps = |y: usize| {
        let begins_gap = |&x: &usize| grid.row(y)[x] != WALL && (x == 0 || grid.row(y)[x - 1] == WALL);
        (0..size.width).filter(begins_gap).take(2).map(|x| (x, y)).collect()
    };
    let ends = [gaps(0), gaps(size.height - 1)];
    Ok(MarkedGrid { map: Map::of(grid), ends, notes: Vec::new() })
}
