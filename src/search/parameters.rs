//! The numbers that steer beam search and the local searches.

use serde::{Deserialize, Serialize};

use super::Algorithm;
use crate::base::error::{Error, error};

/// What steers the searches that may give up. Each algorithm ignores the parameters of the others.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Parameters {
    /// The nodes of each depth that beam search keeps.
    pub width: u32,
    /// The moves in a row that hill climbing may make without lowering h.
    pub sideways: u32,
    /// How often a local search begins again when it is stuck.
    pub restarts: u32,
    /// The temperature at which annealing begins. By default it is the mean change of h over the start's moves.
    pub temperature: Option<f64>,
    /// What the temperature is multiplied by after each step.
    pub cooling: f64,
    /// Fixes the random choices of a local search.
    pub seed: u64,
}

impl Default for Parameters {
    fn default() -> Self {
        Self { width: 10, sideways: 0, restarts: 0, temperature: None, cooling: 0.9999, seed: 1 }
    }
}

impl Parameters {
    /// Annealing is frozen, and gives up, once its temperature has fallen by this factor.
    pub(crate) const FREEZING_FACTOR: f64 = 100.0;
    /// The most random moves with which hill climbing restarts.
    pub(crate) const MAX_RANDOM_MOVES: usize = 30;

    pub(super) fn validate(&self) -> Result<(), Error> {
        if self.width == 0 {
            return Err(error!(BadOption, "option.width"));
        }
        if let Some(temperature) = self.temperature.filter(|&value| !value.is_normal() || value < 0.0) {
            return Err(error!(BadOption, "option.temperature", value = temperature));
        }
        let does_cool = self.cooling > 0.0 && self.cooling < 1.0;
        if does_cool { Ok(()) } else { Err(error!(BadOption, "option.cooling", value = self.cooling)) }
    }

    /// These parameters, with the default for each that the algorithm ignores.
    pub(crate) fn used_by(self, algorithm: Algorithm) -> Self {
        let Self { width, sideways, restarts, temperature, cooling, seed } = self;
        match algorithm {
            Algorithm::Beam => Self { width, ..Self::default() },
            Algorithm::HillClimbing => Self { sideways, restarts, seed, ..Self::default() },
            Algorithm::Annealing => Self { restarts, temperature, cooling, seed, ..Self::default() },
            _ => Self::default(),
        }
    }

    /// The names of those that were changed, and that the algorithm ignores.
    pub(crate) fn ignored_by(self, algorithm: Algorithm) -> impl Iterator<Item = &'static str> {
        let used = self.used_by(algorithm);
        let differences = [
            ("width", self.width != used.width),
            ("sideways", self.sideways != used.sideways),
            ("restarts", self.restarts != used.restarts),
            ("temperature", self.temperature != used.temperature),
            ("cooling", self.cooling != used.cooling),
            ("seed", self.seed != used.seed),
        ];
        differences.into_iter().filter(|&(_, differs)| differs).map(|(name, _)| name)
    }
}
