//! A picture at several scales, from which any quadrilateral can be cut out and straightened.

use super::network::Tensor;
use crate::base::geometry::Size;
use crate::camera::{Homography, Raster};

/// The finest level has no longer side. A board that is a tenth of it still has cells of 50 pixels.
const MAX_SIDE: usize = 2048;
/// The grey that the networks were trained to expect beyond a picture's edge.
pub(super) const BEYOND: f32 = 128.0;

struct Level {
    size: Size,
    /// How many of the picture's pixels span one of these.
    scale: f64,
    pixels: Vec<[u8; 3]>,
}

impl Level {
    /// Averages each square of `factor` by `factor` pixels. Those at the far edges may be cut short.
    fn reduced(size: Size, samples: &[u8], factor: usize, scale: f64) -> Self {
        let channels = samples.len() / size.cells();
        let reduced = Size::new(size.width.div_ceil(factor), size.height.div_ceil(factor));
        let mut pixels = Vec::with_capacity(reduced.cells());
        let mut sums = vec![0_u16; size.width * channels];
        for band in samples.chunks(factor * sums.len()) {
            sums.fill(0);
            for row in band.chunks_exact(sums.len()) {
                sums.iter_mut().zip(row).for_each(|(sum, &sample)| *sum += u16::from(sample));
            }
            let rows = band.len() / sums.len();
            for square in sums.chunks(factor * channels) {
                let mut total = [0; 3];
                for column in square.chunks_exact(channels) {
                    // A grey picture's one channel serves for all three.
                    total[0] += u32::from(column[0]);
                    total[1] += u32::from(column[channels / 2]);
                    total[2] += u32::from(column[channels - 1]);
                }
                let count = (rows * square.len() / channels) as u32;
                pixels.push([(total[0] / count) as u8, (total[1] / count) as u8, (total[2] / count) as u8]);
            }
        }
        Self { size: reduced, scale, pixels }
    }

    /// Adds the colour at a place in the picture, blended from the four pixels around it.
    #[inline(always)]
    fn add_sample(&self, (x, y): (f64, f64), weight: f32, sum: &mut [f32; 3]) {
        let (x, y) = (((x / self.scale - 0.5) as f32).max(0.0), ((y / self.scale - 0.5) as f32).max(0.0));
        let (left, top) = (x as usize, y as usize);
        let (across, down) = (x - left as f32, y - top as f32);
        let mut add = |x: usize, y: usize, share: f32| {
            let pixel =
                self.pixels[y.min(self.size.height - 1) * self.size.width + x.min(self.size.width - 1)];
            sum[0] += weight * share * f32::from(pixel[0]);
            sum[1] += weight * share * f32::from(pixel[1]);
            sum[2] += weight * share * f32::from(pixel[2]);
        };
        add(left, top, (1.0 - across) * (1.0 - down));
        add(left + 1, top, across * (1.0 - down));
        add(left, top + 1, (1.0 - across) * down);
        add(left + 1, top + 1, across * down);
    }
}

/// A rectangle of some plane: its left, top, width and height.
pub(super) type Window = [f64; 4];

pub(super) struct Pyramid {
    pub size: Size,
    /// Each is half as large as the one before.
    levels: Vec<Level>,
}

impl Pyramid {
    pub fn new(raster: &Raster) -> Self {
        const MIN_SIDE: usize = 128;
        let factor = raster.size.width.max(raster.size.height).div_ceil(MAX_SIDE);
        let mut levels = vec![Level::reduced(raster.size, &raster.samples, factor, factor as f64)];
        while let Some(last) = levels.last().filter(|last| last.size.width.max(last.size.height) > MIN_SIDE) {
            levels.push(Level::reduced(last.size, last.pixels.as_flattened(), 2, 2.0 * last.scale));
        }
        Self { size: raster.size, levels }
    }

    /// A window of a plane as so many pixels. `plane` takes its points to the picture's.
    pub fn cut(&self, plane: &Homography, [left, top, width, height]: Window, size: Size) -> Tensor {
        let (step_x, step_y) = (width / size.width as f64, height / size.height as f64);
        let place = |x: f64, y: f64| plane.apply((left + x * step_x, top + y * step_y));
        let (middle_x, middle_y) = (size.width as f64 / 2.0, size.height as f64 / 2.0);
        let (from, to) = (place(middle_x, middle_y), place(middle_x + 1.0, middle_y + 1.0));
        let (other_from, other_to) = (place(middle_x + 1.0, middle_y), place(middle_x, middle_y + 1.0));
        let pixel_side = (distance(from, to) + distance(other_from, other_to)) / 8.0_f64.sqrt();
        // Each new pixel averages four samples, which must not be so far apart that a thin line falls between them.
        let level =
            self.levels.iter().rfind(|level| 1.5 * level.scale <= pixel_side).unwrap_or(&self.levels[0]);

        let mut values = Vec::with_capacity(3 * size.cells());
        for pixel in 0..size.cells() {
            let (x, y) = size.locate(pixel);
            let mut sum = [0.0; 3];
            for (across, down) in [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)] {
                let (x, y) = place(x as f64 + across, y as f64 + down);
                if (0.0..self.size.width as f64).contains(&x) && (0.0..self.size.height as f64).contains(&y) {
                    level.add_sample((x, y), 0.25, &mut sum);
                } else {
                    sum.iter_mut().for_each(|channel| *channel += 0.25 * BEYOND);
                }
            }
            values.extend(sum);
        }
        Tensor { width: size.width, height: size.height, channels: 3, values }
    }
}

pub(super) fn distance(from: (f64, f64), to: (f64, f64)) -> f64 {
    ((to.0 - from.0).powi(2) + (to.1 - from.1).powi(2)).sqrt()
}
