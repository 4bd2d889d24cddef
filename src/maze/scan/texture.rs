//! Fills in the texture of a game's walls: the dark joints of bricks, say, which have the floor's tone.

use super::bounds::Bounds;
use super::filter::closing;
use super::mask::{Kind, Mask};
use crate::base::error::Error;
use crate::camera::Raster;

/// A corridor is at least this many times as wide as a line of texture.
const MIN_RATIO: usize = 4;

/// The width of the corridors, if much narrower runs of floor are common beside them.
fn corridor_among_texture(mask: &Mask) -> Option<usize> {
    let [runs, _] = mask.runs(Bounds::whole(mask.size));
    let mut counts = vec![0; runs.iter().max()? + 1];
    runs.iter().for_each(|&length| counts[length] += 1);
    // Weighted by length, the corridors outnumber the texture. Half of their area is in runs across them.
    let mut remaining = runs.iter().sum::<usize>() * 2 / 5;
    let corridor = (0..counts.len()).find(|&length| {
        remaining = remaining.saturating_sub(length * counts[length]);
        remaining == 0
    })?;
    let narrow: usize = counts[..=corridor / MIN_RATIO].iter().sum();
    (3 * narrow >= runs.len()).then_some(corridor)
}

/// Turns into wall all floor that is far narrower than the corridors, if there is much of it, and says whether it did.
pub(super) fn fill(mask: &mut Mask) -> Result<bool, Error> {
    let Some(corridor) = corridor_among_texture(mask) else { return Ok(false) };
    let mut walls = Raster::blank(mask.size, 1)?;
    for (sample, &kind) in walls.samples.iter_mut().zip(&mask.kinds) {
        *sample = u8::from(kind == Kind::Wall);
    }
    let walls = closing(&walls, (corridor / MIN_RATIO).div_ceil(2) + 1)?;
    // Thin lines with nothing wide among them are a maze in their own right.
    let is_texture =
        2 * walls.samples.iter().filter(|&&sample| sample == 0).count() >= mask.count(Kind::Floor);
    if is_texture {
        for (kind, &sample) in mask.kinds.iter_mut().zip(&walls.samples) {
            *kind = if sample == 0 { Kind::Floor } else { Kind::Wall };
        }
    }
    Ok(is_texture)
}
