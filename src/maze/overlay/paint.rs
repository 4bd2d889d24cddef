//! Paints strokes with smooth edges on a picture's pixels.

use std::io::{self, Write};

use super::centre::{between, distance_to_stroke};
use crate::camera::{Colour, Raster};
use crate::maze::scan::{Place, length};

/// The same picture with three channels.
pub(super) fn in_colour(mut raster: Raster) -> io::Result<Raster> {
    if raster.channels == 1 {
        let mut samples = Vec::new();
        samples.try_reserve_exact(3 * raster.samples.len())?;
        samples.extend(raster.samples.iter().flat_map(|&grey| [grey; 3]));
        raster.samples = samples;
        raster.channels = 3;
    }
    Ok(raster)
}

/// Paints all within `radius` of a straight stroke, on a picture in colour.
pub(super) fn stroke(raster: &mut Raster, [from, to]: [Place; 2], radius: f64, colour: Colour) {
    /// A long slanting stroke is painted in pieces, since each costs the area of its bounds.
    const LONGEST_PIECE: f64 = 64.0;
    if length(from, to) > LONGEST_PIECE.max(4.0 * radius) {
        let middle = between(from, to, 0.5);
        stroke(raster, [from, middle], radius, colour);
        return stroke(raster, [middle, to], radius, colour);
    }
    let span = |first: f64, second: f64, limit: usize| {
        (first.min(second) - radius - 0.5) as usize..((first.max(second) + radius + 1.5) as usize).min(limit)
    };
    for y in span(from.1, to.1, raster.size.height) {
        for x in span(from.0, to.0, raster.size.width) {
            let distance = distance_to_stroke((x as f64 + 0.5, y as f64 + 0.5), from, to);
            let cover = (radius + 0.5 - distance).min(1.0);
            if cover > 0.0 {
                let pixel = &mut raster.samples[3 * (y * raster.size.width + x)..][..3];
                for (sample, paint) in pixel.iter_mut().zip(colour) {
                    *sample = (f64::from(*sample) * (1.0 - cover) + f64::from(paint) * cover + 0.5) as u8;
                }
            }
        }
    }
}

pub(super) fn write_png(raster: &Raster, out: &mut impl Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, raster.size.width as u32, raster.size.height as u32);
    encoder.set_color(if raster.channels == 1 { png::ColorType::Grayscale } else { png::ColorType::Rgb });
    // The usual level takes seconds over a large picture with JPEG's noise in it.
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    // Streamed, so that an `out` that fails stops the work early.
    let mut stream = writer.stream_writer_with_size(1 << 16)?;
    stream.write_all(&raster.samples)?;
    stream.finish()?;
    Ok(writer.finish()?)
}
