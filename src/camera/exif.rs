//! The turn that a camera records beside a picture's pixels.

use crate::base::geometry::Size;

/// EXIF's orientation, from 1 for upright to 8.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Orientation(pub u8);

impl Orientation {
    pub const UPRIGHT: Self = Self(1);

    /// Reads it from the first directory of an EXIF block.
    pub fn read(exif: &[u8]) -> Option<Self> {
        const TAG: usize = 0x112;
        const ENTRY_BYTES: usize = 12;
        // Some programs copy JPEG's prefix into a PNG.
        let exif = exif.strip_prefix(b"Exif\0\0").unwrap_or(exif);
        let number = |offset: usize, length: usize| {
            let bytes = exif.get(offset..)?.get(..length)?.iter();
            let append = |number: usize, &byte: &u8| number << 8 | usize::from(byte);
            Some(if exif.starts_with(b"II") { bytes.rev().fold(0, append) } else { bytes.fold(0, append) })
        };
        let directory = number(4, 4)?;
        let mut entries = (0..number(directory, 2)?).map(|entry| directory + 2 + entry * ENTRY_BYTES);
        let entry = entries.find(|&entry| number(entry, 2) == Some(TAG))?;
        number(entry + 8, 2).filter(|value| (1..=8).contains(value)).map(|value| Self(value as u8))
    }

    fn swaps_axes(self) -> bool {
        self.0 >= 5
    }

    /// Copies stored pixels of `channels` samples into `upright`, and returns the size that they have there.
    pub fn apply(self, stored: &[u8], size: Size, channels: usize, upright: &mut [u8]) -> Size {
        let turned = if self.swaps_axes() { Size::new(size.height, size.width) } else { size };
        let mirrors_x = matches!(self.0, 2 | 3 | 6 | 7);
        let mirrors_y = matches!(self.0, 3 | 4 | 7 | 8);
        // In bands of rows, so that a quarter turn writes whole cache lines.
        const BAND: usize = 32;
        for top in (0..size.height).step_by(BAND) {
            for column in 0..size.width {
                for row in top..(top + BAND).min(size.height) {
                    let (x, y) = if self.swaps_axes() { (row, column) } else { (column, row) };
                    let x = if mirrors_x { turned.width - 1 - x } else { x };
                    let y = if mirrors_y { turned.height - 1 - y } else { y };
                    for channel in 0..channels {
                        upright[(y * turned.width + x) * channels + channel] =
                            stored[(row * size.width + column) * channels + channel];
                    }
                }
            }
        }
        turned
    }
}
