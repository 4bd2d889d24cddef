//! The corners of a playing area, as a user gives them.

use std::fmt;
use std::str::FromStr;

use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::base::error::{Error, error};
use crate::base::geometry::Size;
use crate::base::text::{excerpt, fold_width};

/// A corner must stand this many pixels off the line between its neighbours.
const MIN_HEIGHT: f64 = 1.0;
/// How far a corner may lie outside the picture, as a share of the picture's side. A photograph may cut one off.
const MAX_OVERHANG: f64 = 0.25;

/// The four corners of a playing area, clockwise from the top left, in pixels of the upright picture.
///
/// ```
/// use huarong::camera::Corners;
///
/// let corners: Corners = "(10, 20), (300, 25.5), (310, 400), (5, 390)".parse()?;
/// assert_eq!(corners.to_string(), "10,20 300,25.5 310,400 5,390");
/// # Ok::<(), huarong::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, SerializeDisplay, DeserializeFromStr)]
pub struct Corners([(f64, f64); 4]);

impl Corners {
    /// The corners at these `(x, y)`.
    ///
    /// # Errors
    /// `bad-option` unless they are finite, and go clockwise round a convex outline.
    pub fn new(points: [(f64, f64); 4]) -> Result<Self, Error> {
        let corners = Self(points);
        // Positive where the outline turns clockwise.
        let heights = [0, 1, 2, 3].map(|corner| {
            let [before, own, after] = [3, 0, 1].map(|step| points[(corner + step) % 4]);
            let chord = (after.0 - before.0, after.1 - before.1);
            let cross = (own.0 - before.0) * chord.1 - (own.1 - before.1) * chord.0;
            cross / (chord.0 * chord.0 + chord.1 * chord.1).sqrt()
        });
        if !heights.iter().all(|height| height.is_finite() && height.abs() >= MIN_HEIGHT) {
            return Err(error!(BadOption, "corners.degenerate", corners = excerpt(&corners.to_string())));
        }
        let key = match heights.iter().filter(|&&height| height > 0.0).count() {
            4 => return Ok(corners),
            0 => "corners.anticlockwise",
            2 => "corners.crossed",
            _ => "corners.concave",
        };
        Err(error!(BadOption, key, corners = excerpt(&corners.to_string())))
    }

    /// The `(x, y)` of the top left, top right, bottom right and bottom left corner.
    pub fn points(&self) -> [(f64, f64); 4] {
        self.0
    }

    /// Refuses corners that lie far outside a picture of this size, as those measured on a larger copy do.
    pub(crate) fn check_within(&self, size: Size) -> Result<(), Error> {
        let is_near = |place: f64, side: usize| (place / side as f64 - 0.5).abs() <= 0.5 + MAX_OVERHANG;
        match self.0.iter().find(|&&(x, y)| !is_near(x, size.width) || !is_near(y, size.height)) {
            Some((x, y)) => {
                Err(error!(BadOption, "corners.outside", corner = excerpt(&format!("{x},{y}")), size = size))
            }
            None => Ok(()),
        }
    }
}

impl FromStr for Corners {
    type Err = Error;

    /// Reads `X,Y X,Y X,Y X,Y`. Brackets, semicolons and further commas or spaces may stand between the numbers.
    fn from_str(text: &str) -> Result<Self, Error> {
        let plain: String = text.chars().map(fold_width).collect();
        let words = plain.split(|letter: char| letter.is_whitespace() || ",;()[]{}\"'".contains(letter));
        let mut numbers = Vec::new();
        for word in words.filter(|word| !word.is_empty()) {
            let number = word.parse::<f64>().ok().filter(|number| number.is_finite());
            numbers
                .push(number.ok_or_else(|| error!(BadOption, "corners.not-a-number", text = excerpt(word)))?);
        }
        if numbers.len() != 8 {
            return Err(error!(BadOption, "corners.count", count = numbers.len()));
        }
        Self::new([0, 2, 4, 6].map(|first| (numbers[first], numbers[first + 1])))
    }
}

impl fmt::Display for Corners {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (x, y)) in self.0.iter().enumerate() {
            write!(formatter, "{}{x},{y}", if index == 0 { "" } else { " " })?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::error::ErrorCode;

    #[test]
    fn corners_are_read_as_people_type_them() {
        let plain = "1,2 30.5,2 30,40 -1,40";
        for text in [plain, "[(1, 2), (30.5, 2), (30, 40), (-1, 40)]", "1，2；30.5，2；（30，40）；-1，40"]
        {
            assert_eq!(text.parse::<Corners>().unwrap().to_string(), plain);
        }
        let corners: Corners = serde_json::from_value(plain.into()).unwrap();
        assert_eq!(serde_json::to_value(corners).unwrap(), plain);
    }

    #[test]
    fn each_bad_outline_is_refused_by_name() {
        for (text, cause) in [
            ("0,0 9,0 9,9", "6 numbers"),
            ("0,0 9,0 9,9 0,nan", "\"nan\""),
            ("0,0 0,9 9,9 9,0", "anticlockwise"),
            ("0,0 9,0 0,9 9,9", "cross"),
            ("0,0 9,0 3,3 0,9", "inwards"),
            ("0,0 5,0 9,0 0,9", "on a line"),
            ("0,0 0,0 0,0 0,0", "on a line"),
        ] {
            let error = text.parse::<Corners>().unwrap_err();
            assert!(error.code() == ErrorCode::BadOption && error.to_string().contains(cause), "{error}");
        }
    }

    #[test]
    fn a_corner_may_be_cut_off_but_not_far_outside() {
        let corners: Corners = "-5,0 110,0 100,100 0,100".parse().unwrap();
        assert_eq!(corners.check_within(Size::new(100, 100)), Ok(()));
        assert!(corners.check_within(Size::new(100, 50)).unwrap_err().to_string().contains("100x50"));
    }
}
