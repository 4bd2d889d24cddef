//! A heuristic written as arithmetic over a family's own: `P + 3*S`, `max(W, P)`.

mod bounds;
mod expression;
mod parser;

use std::borrow::Cow;

use self::bounds::Bounds;
use self::expression::Expression;
use crate::base::choice::unknown_choice;
use crate::base::error::{Error, error};
use crate::base::text::fold_width;
use crate::search::Guarantee;

const MAX_CHARACTERS: usize = 200;
/// Keeps sums of estimates in moves exact, and finite.
const MAX_MOVES: f64 = 1e9;
/// Keeps sums of estimates in any other unit finite, under the greatest weight too.
const MAX_COST: f64 = 1e300;
/// Estimates in moves are rounded to twelve decimal places, which keeps `0.1 * P * 10` from passing P.
const PARTS_PER_MOVE: f64 = 1e12;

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
        if folded.chars().count() > MAX_CHARACTERS {
            return Err(error!(TooLarge, "formula.too-long", most = MAX_CHARACTERS));
        }
        let looks_like_a_name = folded.chars().all(|letter| letter.is_alphabetic() || "-_".contains(letter));
        let expression = match parser::parse(&folded, names) {
            Ok(expression) => expression,
            Err(_) if looks_like_a_name => {
                let choices: Vec<&str> = names.iter().map(|&(name, _)| name).collect();
                return Err(unknown_choice("heuristic", text, &choices));
            }
            Err(error) => return Err(error),
        };
        let mut formula = Self { expression, text: folded.into() };
        if let Some(&(name, _)) = names.iter().find(|&&(_, term)| formula.sole_term() == Some(term)) {
            formula.text = name.into();
        }
        Ok(formula)
    }

    pub fn text(&self) -> Cow<'static, str> {
        self.text.clone()
    }

    /// The heuristic, if the formula is no more than one.
    pub fn sole_term(&self) -> Option<T> {
        if let Expression::Term(term) = self.expression { Some(term) } else { None }
    }

    /// The heuristics that it uses, each once.
    pub fn terms(&self) -> Vec<T> {
        let mut terms = Vec::new();
        self.expression.collect_terms(&mut terms);
        terms
    }

    /// The value where a move costs about 1. It is never negative.
    #[inline]
    pub fn evaluate(&self, term: impl Fn(T) -> f64) -> f64 {
        if let Expression::Term(only) = self.expression {
            return term(only);
        }
        let value = self.expression.evaluate(&term);
        if value > 0.0 { (value.min(MAX_MOVES) * PARTS_PER_MOVE).round() / PARTS_PER_MOVE } else { 0.0 }
    }

    /// The value where costs may be of any size. It is never negative.
    pub fn evaluate_cost(&self, term: impl Fn(T) -> f64) -> f64 {
        if let Expression::Term(only) = self.expression {
            return term(only);
        }
        let value = self.expression.evaluate(&term);
        if value > 0.0 { value.min(MAX_COST) } else { 0.0 }
    }

    /// What follows for the formula from what is `known` of its terms.
    pub fn guarantee(&self, known: impl Fn(T) -> Guarantee) -> Guarantee {
        Bounds::of(&self.expression, &known).guarantee()
    }
}
