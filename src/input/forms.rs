//! Chooses among a family's readers by how well they fit, so that no reading wins by coming last.

use std::fmt::Display;

use crate::base::error::{Error, error};
use crate::base::message::Message;

/// A grid with what was assumed to get it.
pub struct Found<G> {
    pub grid: G,
    pub notes: Vec<Message>,
}

impl<G> Found<G> {
    /// With nothing assumed.
    pub fn plain(grid: G) -> Self {
        Self { grid, notes: Vec::new() }
    }

    pub fn noting(mut self, notes: impl IntoIterator<Item = Message>) -> Self {
        self.notes.extend(notes);
        self
    }

    pub fn map<H>(self, change: impl FnOnce(G) -> H) -> Found<H> {
        Found { grid: change(self.grid), notes: self.notes }
    }
}

/// What one reader makes of an input.
pub(crate) enum Fit<T> {
    /// Nothing shows it to be of this form.
    No,
    /// It looks like this form, though it may look like another too.
    Likely(Result<T, Error>),
    /// It has what only this form has, among the forms that are asked after this one.
    Certain(Result<T, Error>),
}

/// The refusal of an input that is not in the form that was named.
pub(crate) fn not_in_form(form: impl Display) -> Error {
    error!(UnknownToken, "input.other-form", format = form)
}

/// Reads an input in the form that is `named`, or else in the one of `forms` that fits. Two that fit must `agree`.
/// If those that fit all refuse it, the first one's reason is given.
pub(crate) fn choose<F: Copy + Display, T>(
    forms: &[F],
    named: Option<F>,
    read: impl Fn(F) -> Fit<T>,
    agree: impl Fn(&T, &T) -> bool,
) -> Result<(F, T), Error> {
    let mut readings = Vec::new();
    let mut refusal = None;
    for &form in if named.is_some() { named.as_slice() } else { forms } {
        match read(form) {
            Fit::No => {}
            Fit::Certain(result) => return Ok((form, result?)),
            Fit::Likely(Ok(reading)) => readings.push((form, reading)),
            Fit::Likely(Err(error)) => refusal = refusal.or(Some(error)),
        }
    }
    let mut readings = readings.into_iter();
    let Some((form, reading)) = readings.next() else {
        return Err(refusal.or(named.map(not_in_form)).unwrap_or_else(|| error!(EmptyInput, "input.empty")));
    };
    match readings.find(|(_, other)| !agree(&reading, other)) {
        Some((other, _)) => Err(error!(Ambiguous, "input.two-forms", first = form, second = other)),
        None => Ok((form, reading)),
    }
}
