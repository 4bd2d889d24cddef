//! Works out whether a formula is admissible or consistent, from what is known of its terms.

use super::expression::{Expression, Operator};
use crate::search::Guarantee;

/// The bound where nothing is known.
const UNBOUNDED: f64 = f64::INFINITY;

/// What is known of an expression, as multiples of the true distance.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    /// It is never more than this many times the distance.
    above: f64,
    /// It is never negative, and a move changes it by at most this many times its cost.
    change: f64,
}

fn bound_if(holds: bool, bound: f64) -> f64 {
    if holds { bound } else { UNBOUNDED }
}

impl Bounds {
    pub fn of<T: Copy>(expression: &Expression<T>, known: &impl Fn(T) -> Guarantee) -> Self {
        match *expression {
            // The distance is zero at the goal, so no multiple of it bounds a positive number.
            Expression::Number(value) => {
                Self { above: bound_if(value <= 0.0, 0.0), change: bound_if(value == 0.0, 0.0) }
            }
            Expression::Term(name) => Self {
                above: bound_if(known(name) >= Guarantee::Admissible, 1.0),
                change: bound_if(known(name) == Guarantee::Consistent, 1.0),
            },
            Expression::Apply(operator, ref sides) => Self::of_operation(operator, sides, known),
        }
    }

    fn of_operation<T: Copy>(
        operator: Operator,
        [left, right]: &[Expression<T>; 2],
        known: &impl Fn(T) -> Guarantee,
    ) -> Self {
        let first = Self::of(left, known);
        let second = Self::of(right, known);
        match (operator, left, right) {
            (Operator::Add | Operator::Max, ..) => first.combined(operator, second),
            (Operator::Min, ..) => {
                Self { above: first.above.min(second.above), change: first.change.max(second.change) }
            }
            (Operator::Subtract, ..) => {
                Self { above: bound_if(right.is_never_negative(), first.above), change: UNBOUNDED }
            }
            (_, _, &Expression::Number(factor)) if factor > 0.0 => first.scaled(operator, factor),
            (Operator::Multiply, &Expression::Number(factor), _) if factor > 0.0 => {
                second.scaled(operator, factor)
            }
            _ => Self { above: UNBOUNDED, change: UNBOUNDED },
        }
    }

    fn combined(self, operator: Operator, other: Self) -> Self {
        Self {
            above: operator.apply(self.above, other.above),
            change: operator.apply(self.change, other.change),
        }
    }

    /// Multiplied or divided by a positive number.
    fn scaled(self, operator: Operator, factor: f64) -> Self {
        self.combined(operator, Self { above: factor, change: factor })
    }

    pub fn guarantee(self) -> Guarantee {
        match self {
            Self { above: ..=1.0, change: ..=1.0 } => Guarantee::Consistent,
            Self { above: ..=1.0, .. } => Guarantee::Admissible,
            _ => Guarantee::None,
        }
    }
}
