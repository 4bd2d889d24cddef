//! How the h of one state is made up.

use serde::Serialize;

use super::Lab;
use crate::search::{Cost, JobError, Meter, Problem};
use crate::solver::{Model, Solvable, textbook};

/// A state's h, and its parts.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Estimate {
    /// The value of the heuristic.
    pub h: f64,
    /// Each named heuristic in its formula.
    pub terms: Vec<TermValue>,
    /// What each piece adds, where h is a sum over pieces.
    pub shares: Vec<PieceContribution>,
}

/// The value of one named heuristic.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TermValue {
    /// The heuristic's name.
    pub name: &'static str,
    /// Its value.
    pub value: f64,
}

/// What one piece adds to h.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PieceContribution {
    /// The piece's label.
    pub piece: String,
    /// What it adds.
    pub value: f64,
}

impl<P: Solvable> Lab<'_, P> {
    /// How the h of the puzzle's start is made up. It is 0 where the search would use no h.
    ///
    /// # Errors
    /// `bad-option` for an unknown heuristic, or a limit that is reached while its tables are built.
    pub fn estimate(&self) -> Result<Estimate, JobError> {
        let meter = Meter::start(&self.settings.limits);
        let has_h =
            self.settings.strategy.algorithm.uses_heuristic() && self.puzzle.unsolvable_reason().is_none();
        let model = textbook::model(self.puzzle, self.settings, has_h.then_some(&meter))?;
        if !has_h {
            return Ok(Estimate::default());
        }
        let state = model.start();
        let shares =
            model.shares(&state).into_iter().map(|(piece, value)| PieceContribution { piece, value });
        Ok(Estimate {
            h: model.heuristic(&state).to_f64(),
            terms: model.terms(&state).into_iter().map(|(name, value)| TermValue { name, value }).collect(),
            shares: shares.collect(),
        })
    }
}
