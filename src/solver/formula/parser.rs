//! Reads a formula by recursive descent: a sum of products of factors.

use super::expression::{Expression, Operator};
use crate::base::error::{Error, error};
use crate::base::text::{excerpt, listing};

/// Each level of brackets takes stack, and no real formula needs this many.
const MAX_NESTING: usize = 20;

/// Reads all of `text`, which has no spaces at its front, as arithmetic over `names`.
pub(super) fn parse<T: Copy>(text: &str, names: &[(&str, T)]) -> Result<Expression<T>, Error> {
    let mut parser = Parser { whole: text, rest: text, names, nesting: 0 };
    let expression = parser.sum()?;
    if !parser.rest.is_empty() {
        return Err(parser.fault("formula.expected-operator"));
    }
    Ok(expression)
}

/// `rest` is what is left of `whole`, and has no spaces at its front.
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
        error!(BadOption, key, formula = excerpt(self.whole), column = column, terms = terms)
    }

    /// Passes `word` if it comes next, and is not the beginning of a longer one.
    fn take(&mut self, word: &str) -> bool {
        let Some((next, after)) = self.rest.split_at_checked(word.len()) else { return false };
        let runs_on = word.ends_with(char::is_alphabetic) && after.starts_with(char::is_alphabetic);
        if !next.eq_ignore_ascii_case(word) || runs_on {
            return false;
        }
        self.rest = after.trim_start();
        true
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
            let operator = match written {
                Some(operator) => operator,
                None if is_implied => Operator::Multiply,
                None => return Ok(product),
            };
            // Made before the factor is read, so that it points at the factor's beginning.
            let bad_divisor = self.fault("formula.divisor");
            let factor = self.factor()?;
            let can_divide = matches!(factor, Expression::Number(divisor) if divisor != 0.0);
            if operator == Operator::Divide && !can_divide {
                return Err(bad_divisor);
            }
            product = Expression::join(operator, product, factor);
        }
    }

    fn factor(&mut self) -> Result<Expression<T>, Error> {
        let is_numeral = |next: char| next.is_ascii_digit() || next == '.';
        let digits = self.rest.find(|next| !is_numeral(next)).unwrap_or(self.rest.len());
        if let Ok(number) = self.rest[..digits].parse() {
            self.rest = self.rest[digits..].trim_start();
            return Ok(Expression::Number(number));
        }
        if let Some(&(_, term)) = self.names.iter().find(|(name, _)| self.take(name)) {
            return Ok(Expression::Term(term));
        }
        self.brackets()
    }

    /// A sum in brackets, or `max` or `min` of several.
    fn brackets(&mut self) -> Result<Expression<T>, Error> {
        let function = self.take_operator(&[("max", Operator::Max), ("min", Operator::Min)]);
        if self.nesting == MAX_NESTING {
            return Err(self.fault("formula.too-deep"));
        } else if !self.take("(") {
            return Err(self.fault("formula.expected-term"));
        }
        self.nesting += 1;
        let mut inner = self.sum()?;
        while let Some(operator) = function
            && self.take(",")
        {
            inner = Expression::join(operator, inner, self.sum()?);
        }
        self.nesting -= 1;
        if self.take(")") { Ok(inner) } else { Err(self.fault("formula.unclosed")) }
    }
}
