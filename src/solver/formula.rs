//! A heuristic written as arithmetic over a family's own: `P + 3*S`, `max(W, P)`.

use std::borrow::Cow;

use crate::base::choice::unknown_choice;
use crate::base::error::{Error, refuse};
use crate::base::text::fold_width;
use crate::base::text::{excerpt, listing};
use crate::search::Guarantee;

const MOST_CHARACTERS: usize = 200;
const MOST_NESTING: usize = 20;
/// Keeps sums of estimates exact, and finite.
const LARGEST_VALUE: f64 = 1e9;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Max,
    Min,
}

#[derive(Clone, Debug)]
enum Expression<T> {
    Number(f64),
    Term(T),
    Apply(Operator, Box<[Self; 2]>),
}

/// What is known of an expression, as multiples of the true distance. Infinity stands for nothing.
#[derive(Clone, Copy)]
struct Bounds {
    /// It is never more than this many times the distance.
    above: f64,
    /// It is never negative, and a move changes it by at most this many times its cost.
    change: f64,
}

impl Operator {
    fn apply(self, left: f64, right: f64) -> f64 {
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
    fn join(operator: Operator, left: Self, right: Self) -> Self {
        match (&left, &right) {
            (&Self::Number(left), &Self::Number(right)) => Self::Number(operator.apply(left, right)),
            _ => Self::Apply(operator, Box::new([left, right])),
        }
    }

    fn evaluate(&self, term: &impl Fn(T) -> f64) -> f64 {
        match self {
            Self::Number(value) => *value,
            Self::Term(name) => term(*name),
            Self::Apply(operator, sides) => operator.apply(sides[0].evaluate(term), sides[1].evaluate(term)),
        }
    }

    fn is_never_negative(&self) -> bool {
        match self {
            Self::Number(value) => *value >= 0.0,
            Self::Term(_) => true,
            Self::Apply(operator, sides) => {
                *operator != Operator::Subtract && sides.iter().all(Self::is_never_negative)
            }
        }
    }

    fn bounds(&self, known: &impl Fn(T) -> Guarantee) -> Bounds {
        const UNKNOWN: f64 = f64::INFINITY;
        let if_true = |holds: bool, value: f64| if holds { value } else { UNKNOWN };
        let (operator, [left, right]) = match self {
            Self::Number(value) => {
                return Bounds { above: if_true(*value <= 0.0, 0.0), change: if_true(*value == 0.0, 0.0) };
            }
            &Self::Term(name) => {
                let (is_admissible, is_consistent) =
                    (known(name) >= Guarantee::Admissible, known(name) == Guarantee::Consistent);
                return Bounds { above: if_true(is_admissible, 1.0), change: if_true(is_consistent, 1.0) };
            }
            Self::Apply(operator, sides) => (*operator, &**sides),
        };
        let (first, second) = (left.bounds(known), right.bounds(known));
        let each = |operator: Operator, by: Bounds, with: Bounds| Bounds {
            above: operator.apply(by.above, with.above),
            change: operator.apply(by.change, with.change),
        };
        let constant = |value: f64| Bounds { above: value, change: value };
        match (operator, left, right) {
            (Operator::Add | Operator::Max, ..) => each(operator, first, second),
            (Operator::Min, ..) => {
                Bounds { above: first.above.min(second.above), change: first.change.max(second.change) }
            }
            (Operator::Subtract, ..) => {
                Bounds { above: if_true(right.is_never_negative(), first.above), change: UNKNOWN }
            }
            (_, _, &Self::Number(factor)) if factor > 0.0 => each(operator, first, constant(factor)),
            (Operator::Multiply, &Self::Number(factor), _) if factor > 0.0 => {
                each(operator, second, constant(factor))
            }
            _ => constant(UNKNOWN),
        }
    }

    fn collect_terms(&self, terms: &mut Vec<T>) {
        match self {
            Self::Number(_) => {}
            Self::Term(name) => terms.push(*name),
            Self::Apply(_, sides) => sides.iter().for_each(|side| side.collect_terms(terms)),
        }
    }
}

/// A parser by recursive descent. `rest` has no spaces at its front.
struct Parser<'a, T> {
    whole: &'a str,
    rest: &'a str,
    names: &'a [(&'a str, T)],
    nesting: usize,
}

impl<T: Copy> Parser<'_, T> {
    fn fault(&self, key: &'static str) -> Error {
        let column = self.whole[..self.whole.len() - self.rest.len()].chars().count() + 1;
        let terms = listing(self.names.iter().map(|(name, _)| name));
        refuse!(BadOption, key, formula = excerpt(self.whole), column = column, terms = terms)
    }

    fn take(&mut self, word: &str) -> bool {
        let is_next = self.rest.get(..word.len()).is_some_and(|next| next.eq_ignore_ascii_case(word));
        let runs_on = is_next
            && word.ends_with(char::is_alphabetic)
            && self.rest[word.len()..].starts_with(char::is_alphabetic);
        if is_next && !runs_on {
            self.rest = self.rest[word.len()..].trim_start();
        }
        is_next && !runs_on
    }

    fn take_operator(&mut self, choices: &[(&str, Operator)]) -> Option<Operator> {
        choices.iter().find(|(word, _)| self.take(word)).map(|&(_, operator)| operator)
    }

    fn sum(&mut self) -> Result<Expression<T>, Error> {
        let mut sum = self.product()?;
        while let Some(operator) = self.take_operator(&[("+", Operator::Add), ("-", Operator::Subtract)]) {
            sum = Expression::join(operator, sum, self.product()?);
        }
        Ok(sum)
    }

    fn product(&mut self) -> Result<Expression<T>, Error> {
        let mut product = self.factor()?;
        loop {
            // `3S` is a product too.
            let is_implied = matches!(product, Expression::Number(_))
                && self.rest.starts_with(|next: char| next.is_alphabetic() || next == '(');
            let written = self.take_operator(&[
                ("*", Operator::Multiply),
                ("×", Operator::Multiply),
                ("/", Operator::Divide),
            ]);
            let Some(operator) = written.or(is_implied.then_some(Operator::Multiply)) else {
                return Ok(product);
            };
            let (before, factor) = (self.fault("formula.divisor"), self.factor()?);
            if operator == Operator::Divide
                && !matches!(factor, Expression::Number(divisor) if divisor != 0.0)
            {
                return Err(before);
            }
            product = Expression::join(operator, product, factor);
        }
    }

    fn factor(&mut self) -> Result<Expression<T>, Error> {
        let digits = self.rest.len()
            - self.rest.trim_start_matches(|next: char| next.is_ascii_digit() || next == '.').len();
        if let Ok(number) = self.rest[..digits].parse() {
            self.rest = self.rest[digits..].trim_start();
            return Ok(Expression::Number(number));
        } else if let Some(&(_, term)) = self.names.iter().find(|(name, _)| self.take(name)) {
            return Ok(Expression::Term(term));
        }
        let function = self.take_operator(&[("max", Operator::Max), ("min", Operator::Min)]);
        if self.nesting == MOST_NESTING {
            return Err(self.fault("formula.too-deep"));
        } else if !self.take("(") {
            return Err(self.fault("formula.expected-term"));
        }
        self.nesting += 1;
        let mut inner = self.sum()?;
        while let Some(operator) = function.filter(|_| self.take(",")) {
            inner = Expression::join(operator, inner, self.sum()?);
        }
        self.nesting -= 1;
        if self.take(")") { Ok(inner) } else { Err(self.fault("formula.unclosed")) }
    }
}

/// One of a family's heuristics, or arithmetic over them.
#[derive(Clone, Debug)]
pub(crate) struct Formula<T> {
    expression: Expression<T>,
    text: Cow<'static, str>,
}

impl<T: Copy + PartialEq> Formula<T> {
    /// Reads a formula over `names`. A term's first name there is the one that results call it by.
    pub fn parse(text: &str, names: &[(&'static str, T)]) -> Result<Self, Error> {
        let folded: String = text.trim().chars().map(fold_width).collect();
        if folded.chars().count() > MOST_CHARACTERS {
            return Err(refuse!(TooLarge, "formula.too-long", most = MOST_CHARACTERS));
        }
        let mut parser = Parser { whole: &folded, rest: &folded, names, nesting: 0 };
        match parser.sum().and_then(|expression| {
            parser
                .rest
                .is_empty()
                .then_some(expression)
                .ok_or_else(|| parser.fault("formula.expected-operator"))
        }) {
            Ok(expression) => {
                let own_name = names
                    .iter()
                    .find(|(_, term)| matches!(expression, Expression::Term(only) if only == *term));
                Ok(Self {
                    text: own_name.map_or_else(|| folded.clone().into(), |&(name, _)| name.into()),
                    expression,
                })
            }
            Err(_) if folded.chars().all(|letter| letter.is_alphabetic() || "-_".contains(letter)) => Err(
                unknown_choice("heuristic", text, &names.iter().map(|&(name, _)| name).collect::<Vec<_>>()),
            ),
            Err(fault) => Err(fault),
        }
    }

    pub fn text(&self) -> Cow<'static, str> {
        self.text.clone()
    }

    /// The heuristic, if the formula is no more than one.
    pub fn sole_term(&self) -> Option<T> {
        if let Expression::Term(term) = self.expression { Some(term) } else { None }
    }

    pub fn terms(&self) -> Vec<T> {
        let mut terms = Vec::new();
        self.expression.collect_terms(&mut terms);
        terms
            .iter()
            .enumerate()
            .filter(|&(index, term)| !terms[..index].contains(term))
            .map(|(_, &term)| term)
            .collect()
    }

    /// The value, which is never negative. Rounding keeps `0.1 * P * 10` from passing P.
    #[inline]
    pub fn evaluate(&self, term: impl Fn(T) -> f64) -> f64 {
        match self.expression {
            Expression::Term(only) => term(only),
            _ => match self.expression.evaluate(&term) {
                value if value > 0.0 => (value.min(LARGEST_VALUE) * 1e12).round() / 1e12,
                _ => 0.0,
            },
        }
    }

    /// What follows for the formula from what is `known` of its terms.
    pub fn guarantee(&self, known: impl Fn(T) -> Guarantee) -> Guarantee {
        match self.expression.bounds(&known) {
            Bounds { above: ..=1.0, change: ..=1.0 } => Guarantee::Consistent,
            Bounds { above: ..=1.0, .. } => Guarantee::Admissible,
            _ => Guarantee::None,
        }
    }
}
