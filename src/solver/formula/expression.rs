//! A formula as a tree, and its value.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Max,
    Min,
}

#[derive(Clone, Debug)]
pub(super) enum Expression<T> {
    Number(f64),
    Term(T),
    Apply(Operator, Box<[Self; 2]>),
}

impl Operator {
    pub fn apply(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            Self::Max => left.max(right),
            Self::Min => left.min(right),
        }
    }
}

impl<T: Copy> Expression<T> {
    /// Folds numbers as it goes, so that a constant is always a `Number`.
    pub fn join(operator: Operator, left: Self, right: Self) -> Self {
        match (&left, &right) {
            (&Self::Number(left), &Self::Number(right)) => Self::Number(operator.apply(left, right)),
            _ => Self::Apply(operator, Box::new([left, right])),
        }
    }

    pub fn evaluate(&self, term: &impl Fn(T) -> f64) -> f64 {
        match self {
            Self::Number(value) => *value,
            Self::Term(name) => term(*name),
            Self::Apply(operator, sides) => operator.apply(sides[0].evaluate(term), sides[1].evaluate(term)),
        }
    }

    pub fn is_never_negative(&self) -> bool {
        match self {
            Self::Number(value) => *value >= 0.0,
            Self::Term(_) => true,
            Self::Apply(operator, sides) => {
                *operator != Operator::Subtract && sides.iter().all(Self::is_never_negative)
            }
        }
    }

    /// Adds the terms that `terms` lacks, from left to right.
    pub fn collect_terms(&self, terms: &mut Vec<T>)
    where
        T: PartialEq,
    {
        match self {
            Self::Term(name) if !terms.contains(name) => terms.push(*name),
            Self::Term(_) | Self::Number(_) => {}
            Self::Apply(_, sides) => {
                for side in sides.iter() {
                    side.collect_terms(terms);
                }
            }
        }
    }
}
