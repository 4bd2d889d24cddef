//! The filters that a photograph goes through: shrinking, smoothing, and finding the paper behind the ink.

use crate::base::error::Error;
use crate::base::geometry::Size;
use crate::camera::Raster;

/// Each pixel is the mean of a square of `factor` pixels a side, so that a thin wall fades but is never skipped.
pub(super) fn reduced(raster: &Raster, factor: usize) -> Result<Raster, Error> {
    let Raster { size, channels, .. } = *raster;
    let mut small =
        Raster::blank(Size::new(size.width.div_ceil(factor), size.height.div_ceil(factor)), channels)?;
    let stride = size.width * channels;
    let mut sums = vec![0_u32; stride];
    let small_rows = small.samples.chunks_mut(small.size.width * channels);
    for (band, small_row) in raster.samples.chunks(factor * stride).zip(small_rows) {
        sums.fill(0);
        for row in band.chunks(stride) {
            sums.iter_mut().zip(row).for_each(|(sum, &sample)| *sum += u32::from(sample));
        }
        for (square, pixel) in sums.chunks(factor * channels).zip(small_row.chunks_mut(channels)) {
            let weight = (stride * channels) as f32 / (band.len() * square.len()) as f32;
            for (channel, sample) in pixel.iter_mut().enumerate() {
                let mut sum = 0;
                let mut index = channel;
                while index < square.len() {
                    sum += square[index];
                    index += channels;
                }
                *sample = (sum as f32 * weight + 0.5) as u8;
            }
        }
    }
    Ok(small)
}

/// It gets a line of samples, space for a copy of them, and the distance between neighbours in the line.
type LineFilter<'a> = &'a dyn Fn(&mut [u8], &mut Vec<u8>, usize);

/// Applies a separable filter along the rows and then down the columns.
fn along_and_down(raster: &mut Raster, filter: LineFilter) {
    let stride = raster.size.width * raster.channels;
    let mut copy = Vec::new();
    for row in raster.samples.chunks_mut(stride) {
        filter(row, &mut copy, raster.channels);
    }
    filter(&mut raster.samples, &mut copy, stride);
}

/// The 3x3 binomial blur. It evens out noise, and the strength of a thin wall wherever it falls between pixels.
pub(super) fn smooth(raster: &mut Raster) {
    along_and_down(raster, &|line, copy, step| {
        line.clone_into(copy);
        for index in step..line.len().saturating_sub(step) {
            let sum =
                u16::from(copy[index - step]) + 2 * u16::from(copy[index]) + u16::from(copy[index + step]);
            line[index] = ((sum + 2) / 4) as u8;
        }
    });
}

/// Gives each sample the greatest value within `radius` of it. The reach doubles with each pass.
fn dilate(raster: &mut Raster, radius: usize) {
    fn raise(samples: &mut [u8], others: &[u8]) {
        for index in 0..samples.len().min(others.len()) {
            samples[index] = samples[index].max(others[index]);
        }
    }
    along_and_down(raster, &|line, copy, step| {
        let mut reach = 0;
        while reach < radius {
            let further = (reach + 1).min(radius - reach);
            let shift = (further * step).min(line.len());
            line.clone_into(copy);
            raise(line, &copy[shift..]);
            raise(&mut line[shift..], copy);
            reach += further;
        }
    });
}

pub(super) fn invert(raster: &mut Raster) {
    raster.samples.iter_mut().for_each(|sample| *sample = !*sample);
}

/// The picture without whatever is dark and narrower than twice `radius`: a morphological closing. Unlike a blur, it
/// keeps the edge of a shadow, or of the table, where it is.
pub(super) fn closing(raster: &Raster, radius: usize) -> Result<Raster, Error> {
    let mut closed = Raster::blank(raster.size, raster.channels)?;
    closed.samples.copy_from_slice(&raster.samples);
    for _ in 0..2 {
        dilate(&mut closed, radius);
        invert(&mut closed);
    }
    Ok(closed)
}
