//! The quadrilateral that best explains many guesses at where points lie on a board.

use super::area::{Point, Quadrilateral, UNIT_SQUARE};
use crate::camera::Homography;

/// A guess that misses by this part of the board's side counts half.
const OUTLIER_DISTANCE: f64 = 0.03;
/// Pulls the fit towards no perspective, which matters only when the guesses are few.
const RIDGE: f64 = 1e-3;
const ROUNDS: usize = 4;

/// Both points are in the unit square, or near it.
pub(super) struct Guess {
    pub in_view: Point,
    pub on_board: Point,
    pub weight: f64,
}

/// Solves eight linear equations, whose last column is the right-hand side. They are normal equations, which need no
/// pivoting.
fn solve(mut rows: [[f64; 9]; 8]) -> [f64; 8] {
    for pivot in 0..8 {
        let leading = rows[pivot].map(|entry| entry / rows[pivot][pivot]);
        for row in &mut rows {
            *row = std::array::from_fn(|column| row[column] - row[pivot] * leading[column]);
        }
        rows[pivot] = leading;
    }
    rows.map(|row| row[8])
}

/// The homography from the view to the board, by the direct linear transform.
fn least_squares(guesses: &[Guess], trust: impl Fn(&Guess) -> f64) -> Homography {
    let mut normal = [[0.0; 9]; 8];
    normal[6][6] = RIDGE;
    normal[7][7] = RIDGE;
    for guess in guesses {
        let ((x, y), (u, v)) = (guess.in_view, guess.on_board);
        let weight = guess.weight * trust(guess);
        for equation in
            [[x, y, 1.0, 0.0, 0.0, 0.0, -u * x, -u * y, u], [0.0, 0.0, 0.0, x, y, 1.0, -v * x, -v * y, v]]
        {
            for (row, factor) in normal.iter_mut().zip(equation) {
                row.iter_mut().zip(equation).for_each(|(entry, term)| *entry += weight * factor * term);
            }
        }
    }
    let [a, b, c, d, e, f, g, h] = solve(normal);
    Homography::from_rows([[a, b, c], [d, e, f], [g, h, 1.0]])
}

/// The same, with ever less trust in the guesses that disagree with the rest.
pub(super) fn view_to_board(guesses: &[Guess]) -> Homography {
    (1..ROUNDS).fold(least_squares(guesses, |_| 1.0), |earlier, _| {
        least_squares(guesses, |guess| {
            let miss = super::pyramid::distance(earlier.apply(guess.in_view), guess.on_board);
            1.0 / (1.0 + (miss / OUTLIER_DISTANCE).powi(2))
        })
    })
}

/// The board's corners in the view. They are not finite if the guesses lie on a line.
pub(super) fn corners(guesses: &[Guess]) -> Quadrilateral {
    let board_to_view = view_to_board(guesses).inverse();
    UNIT_SQUARE.map(|corner| board_to_view.apply(corner))
}

#[cfg(test)]
mod tests {
    use super::super::area::displacement;
    use super::*;

    #[test]
    fn a_few_wild_guesses_do_not_move_the_corners() {
        let wanted = [(0.2, 0.1), (0.8, 0.15), (0.95, 0.9), (0.05, 0.8)];
        let guess = |index: usize| {
            let place = ((index % 10) as f64 / 9.0, (index / 10) as f64 / 9.0);
            let on_board = if index % 13 == 5 { (0.9, 0.1) } else { place };
            Guess { in_view: Homography::from_unit_square(wanted).apply(place), on_board, weight: 1.0 }
        };
        assert!(displacement(&corners(&Vec::from_iter((0..100).map(guess))), &wanted) < 0.005);
    }
}
