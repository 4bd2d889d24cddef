//! How far each pixel is from the nearest of some others, by the 3-4 chamfer transform.

use super::bounds::Pixel;
use crate::base::error::Error;
use crate::base::geometry::Size;
use crate::camera::raster::filled;

/// The distance to an orthogonal neighbour. That to a diagonal one is 4, so distances are within 6% of Euclidean.
pub(crate) const SIDE: u16 = 3;
const CORNER: u16 = 4;

pub(crate) struct Distances {
    size: Size,
    values: Vec<u16>,
}

/// Relaxes a row's distances through the row that was swept before it.
fn relax_from(row: &mut [u16], before: &[u16]) {
    let mut relax = |skipped: usize, others: &[u16], step: u16| {
        for (own, other) in row[skipped..].iter_mut().zip(others) {
            *own = (*own).min(other.saturating_add(step));
        }
    };
    relax(0, before, SIDE);
    relax(0, &before[1..], CORNER);
    relax(1, before, CORNER);
}

fn sweep<'a>(row: impl Iterator<Item = &'a mut u16>) {
    let mut last = u16::MAX;
    for value in row {
        last = last.saturating_add(SIDE).min(*value);
        *value = last;
    }
}

impl Distances {
    /// The distances from the pixels for which `is_source` holds.
    pub fn new(size: Size, is_source: impl Fn(Pixel) -> bool) -> Result<Self, Error> {
        let mut values = filled(size.cells(), 0, size)?;
        let width = size.width;
        for y in 0..size.height {
            let (above, rest) = values.split_at_mut(y * width);
            let row = &mut rest[..width];
            for (x, value) in row.iter_mut().enumerate() {
                *value = if is_source((x, y)) { 0 } else { u16::MAX };
            }
            if y > 0 {
                relax_from(row, &above[(y - 1) * width..]);
            }
            sweep(row.iter_mut());
        }
        for y in (0..size.height).rev() {
            let (row, below) = values[y * width..].split_at_mut(width);
            if y + 1 < size.height {
                relax_from(row, &below[..width]);
            }
            sweep(row.iter_mut().rev());
        }
        Ok(Self { size, values })
    }

    /// In units of which a pixel's side has [`SIDE`]. It is 0 beyond the picture.
    #[inline(always)]
    pub fn at(&self, (x, y): Pixel) -> u16 {
        if x < self.size.width && y < self.size.height { self.values[y * self.size.width + x] } else { 0 }
    }
}
