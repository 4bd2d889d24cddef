//! A maze and its path as the content of a picture file.

use std::io::{self, Write};

use super::{Move, Overlay, Picture, Puzzle};
use crate::base::choice::choice_enum;
use crate::search::{JobError, Limits, Meter, Reservation};

/// Red, green, blue and opacity.
const DECODED_PIXEL_BYTES: usize = 4;

choice_enum! {
    /// A file format for a picture.
    pub enum PictureFormat as "format" {
        /// Pixels.
        Png = "png",
        /// Shapes.
        Svg = "svg",
    }
}

enum Content {
    Overlay(Overlay),
    Picture(Picture),
}

/// A picture that is ready to be written: an [`Overlay`] if the maze was read from a picture, and else a [`Picture`].
pub struct PictureFile {
    content: Content,
    format: PictureFormat,
    _memory: Reservation,
}

impl PictureFile {
    /// Prepares the picture, and reserves the memory that writing it takes.
    ///
    /// # Errors
    /// If a move is illegal, the picture would be too large, or a limit is reached.
    pub fn new(
        maze: &Puzzle,
        moves: &[Move],
        format: PictureFormat,
        limits: &Limits,
    ) -> Result<Self, JobError> {
        let mut memory = Meter::start(limits).reservation();
        if let Some(overlay) = Overlay::new(maze, moves, &Limits { listener: None, ..limits.clone() })? {
            memory.grow(overlay.size().cells() * DECODED_PIXEL_BYTES)?;
            return Ok(Self { content: Content::Overlay(overlay), format, _memory: memory });
        }
        memory.grow(moves.len() * size_of::<(usize, usize)>())?;
        let picture = Picture::new(maze, moves)?;
        if format == PictureFormat::Png {
            let (width, height) = picture.extent();
            memory.grow(width * height)?;
        }
        Ok(Self { content: Content::Picture(picture), format, _memory: memory })
    }

    /// Writes the file's content.
    ///
    /// # Errors
    /// What `out` gives.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        match (&self.content, self.format) {
            (Content::Overlay(overlay), PictureFormat::Png) => overlay.write_png(out),
            (Content::Overlay(overlay), PictureFormat::Svg) => overlay.write_svg(out),
            (Content::Picture(picture), PictureFormat::Png) => picture.write_png(out),
            (Content::Picture(picture), PictureFormat::Svg) => picture.write_svg(out),
        }
    }
}
