//! Chooses the car that must get out.

use super::area::Area;
use super::kind::{CAR_PARK, EXIT_ROW};
use super::pyramid::Pyramid;
use super::tiling::Placement;
use crate::base::geometry::Size;

/// The frame is looked at in strips of this part of a cell, since it may be thin or thick.
const STRIP_WIDTH: f64 = 0.06;
const STRIPS: usize = 5;

/// The part of a car that is red.
fn redness(pyramid: &Pyramid, area: &Area, car: Placement) -> f32 {
    const INSET: f64 = 0.25;
    const SAMPLES: Size = Size::new(12, 12);
    let (x, y) = area.size.locate(car.corner);
    let shape = car.shape.unwrap_or(Size::new(1, 1));
    let window = [
        x as f64 + INSET,
        y as f64 + INSET,
        shape.width as f64 - 2.0 * INSET,
        shape.height as f64 - 2.0 * INSET,
    ];
    let is_red = |&&[red, green, blue]: &&[f32; 3]| {
        let lead = red - green.max(blue);
        // Orange has more green than blue, and pink more blue than green.
        lead > 0.35 * red && lead > 40.0 && (green - blue).abs() < 0.35 * lead
    };
    let pixels = pyramid.cut(&area.plane(), window, SAMPLES).values;
    pixels.as_chunks().0.iter().filter(is_red).count() as f32 / SAMPLES.cells() as f32
}

/// Whether the frame at a side looks the same beside every row but the exit's.
fn has_opening(pyramid: &Pyramid, area: &Area, left: f64) -> bool {
    const MIN_CONTRAST: f32 = 40.0;
    let beside = |row: usize| {
        pyramid.cut(&area.plane(), [left, row as f64 + 0.1, STRIP_WIDTH, 0.8], Size::new(4, 16)).means()
    };
    let colours = Vec::from_iter((0..CAR_PARK.height).map(beside));
    let contrast = |row: usize, other: usize| {
        colours[row].iter().zip(&colours[other]).map(|(own, other)| (own - other).abs()).fold(0.0, f32::max)
    };
    let mut others = (0..CAR_PARK.height).filter(|&row| row != EXIT_ROW);
    others.all(|row| contrast(row, EXIT_ROW) > MIN_CONTRAST && contrast(row, 0) < MIN_CONTRAST / 2.0)
}

/// The car that must get out, and the cells of those that leave it in doubt.
///
/// It is the car that lies along the exit's lane. If that one is not red while another is, the picture may be turned.
pub(super) fn red_car(pyramid: &Pyramid, area: &Area, cars: &[Placement]) -> (Option<usize>, Vec<usize>) {
    const MIN_REDNESS: f32 = 0.3;
    let is_red = Vec::from_iter(cars.iter().map(|&car| redness(pyramid, area, car) >= MIN_REDNESS));
    let is_in_lane = |&car: &usize| {
        cars[car].corner / CAR_PARK.width == EXIT_ROW
            && cars[car].shape.is_some_and(|shape| shape.height == 1)
    };
    // On the standard board the red car is short, and two lanes from an edge whichever way the board is turned.
    let could_face_exit = |car: usize| {
        let (x, y) = CAR_PARK.locate(cars[car].corner);
        let lane = match cars[car].shape {
            Some(Size { width: 2, .. }) => y,
            Some(Size { height: 2, .. }) => x,
            _ => return false,
        };
        lane == EXIT_ROW || lane == CAR_PARK.height - 1 - EXIT_ROW
    };
    let in_lane = Vec::from_iter((0..cars.len()).filter(is_in_lane));
    let red_in_lane = Vec::from_iter(in_lane.iter().copied().filter(|&car| is_red[car]));
    let rivals = Vec::from_iter((0..cars.len()).filter(|&car| is_red[car] && could_face_exit(car)));
    let depths = || (1..=STRIPS).map(|strip| strip as f64 * STRIP_WIDTH);
    let opens_left = depths().any(|depth| has_opening(pyramid, area, -depth - STRIP_WIDTH))
        && !depths().any(|depth| has_opening(pyramid, area, CAR_PARK.width as f64 + depth));
    // A car ahead in the same lane could never make way, so the exit must be elsewhere.
    let can_leave_right = |car: usize| !opens_left && in_lane.last() == Some(&car);
    match (&red_in_lane[..], &in_lane[..]) {
        (&[car], _) if can_leave_right(car) => (Some(car), Vec::new()),
        (_, &[car]) if rivals.is_empty() && can_leave_right(car) => (Some(car), Vec::new()),
        _ => {
            let lane = EXIT_ROW * CAR_PARK.width..(EXIT_ROW + 1) * CAR_PARK.width;
            let cells = rivals.iter().flat_map(|&car| cars[car].cells(CAR_PARK)).chain(lane);
            (in_lane.first().copied(), cells.collect())
        }
    }
}
