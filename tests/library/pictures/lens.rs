//! Photographs a drawing: at an angle, on a table, in uneven light, and with noise.

use image::{Rgba, RgbaImage};

use super::drawing::{Canvas, Place};

const TABLE: [u8; 4] = [90, 60, 40, 255];

#[derive(Clone, Copy, Debug)]
pub struct Shot {
    /// The photograph's width and height.
    pub side: u32,
    pub degrees: f64,
    /// How much nearer the bottom of the picture is than its middle.
    pub tilt: f64,
    /// How far the page's middle curls down, in pixels.
    pub curl: f64,
    /// The light at a place, whose coordinates run from 0 to 1.
    pub light: fn(f64, f64) -> f64,
}

pub const SQUARE_ON: Shot = Shot { side: 400, degrees: 0.0, tilt: 0.0, curl: 0.0, light: |_, _| 0.9 };

impl Shot {
    /// The place on the page that a place in the photograph shows.
    pub fn on_page(&self, page: &Canvas, (x, y): Place) -> Place {
        let half = f64::from(self.side) / 2.0;
        let nearness = 1.0 + self.tilt * (y - half) / half;
        let (x, y) = ((x - half) / nearness, (y - half) / nearness);
        let (sine, cosine) = self.degrees.to_radians().sin_cos();
        let (x, y) = (x * cosine + y * sine, y * cosine - x * sine);
        let (width, height) = (f64::from(page.0.width()), f64::from(page.0.height()));
        (x + width / 2.0, y + height / 2.0 - self.curl * (3.0 * x / width).cos())
    }

    /// The pixel of the photograph that shows a place on the page.
    pub fn pixel_of(&self, page: &Canvas, place: Place) -> (usize, usize) {
        let side = self.side as usize;
        let miss = |&(x, y): &(usize, usize)| {
            super::distance(self.on_page(page, (x as f64 + 0.5, y as f64 + 0.5)), place)
        };
        let pixels = (0..side).flat_map(|y| (0..side).map(move |x| (x, y)));
        pixels.min_by(|one, other| miss(one).total_cmp(&miss(other))).unwrap()
    }

    pub fn take(&self, page: &Canvas) -> Canvas {
        let mut state = 1_u32;
        Canvas(RgbaImage::from_fn(self.side, self.side, |x, y| {
            let (x, y) = (f64::from(x), f64::from(y));
            let samples = [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)].map(|(across, down)| {
                let (x, y) = self.on_page(page, (x + across, y + down));
                let pixel = page.0.get_pixel_checked(x as u32, y as u32).filter(|_| x.min(y) >= 0.0);
                pixel.map_or(TABLE, |pixel| pixel.0)
            });
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let noise = f64::from(state >> 29) - 3.5;
            let light = (self.light)(x / f64::from(self.side), y / f64::from(self.side));
            let [red, green, blue] = [0, 1, 2].map(|channel| {
                let mean = samples.iter().map(|sample| f64::from(sample[channel])).sum::<f64>() / 4.0;
                (mean * light + noise) as u8
            });
            Rgba([red, green, blue, 255])
        }))
    }
}
