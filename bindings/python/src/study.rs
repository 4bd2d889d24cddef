//! What the lab found, kept so that it can be drawn and written up.

use huarong::lab::{Audit, Comparison, Sample, Trace};
use huarong::report::{Report, draw_tree_after};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::errors::{self, Raise};
use crate::json;

/// Moves are held as JSON, so that one type serves every family.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Findings {
    Trace(Box<Trace<Value>>),
    Comparison(Box<Comparison<Value>>),
    Audit(Box<Audit>),
    Sample(Box<Sample>),
}

#[pyclass(frozen, module = "huarong._native")]
pub struct Study(pub Findings);

impl Study {
    pub fn of<T: DeserializeOwned>(kind: fn(T) -> Findings, found: &impl Serialize) -> Self {
        Self(kind(serde_json::from_str(&json::write(found)).expect("what the lab found reads back")))
    }

    pub fn add_to(&self, report: Report) -> Report {
        match &self.0 {
            Findings::Trace(trace) => report.trace(trace),
            Findings::Comparison(comparison) => report.comparison(comparison),
            Findings::Audit(audit) => report.audit(audit),
            Findings::Sample(sample) => report.sample(sample),
        }
    }

    fn trace(&self) -> PyResult<&Trace<Value>> {
        match &self.0 {
            Findings::Trace(trace) => Ok(trace),
            _ => Err(PyTypeError::new_err("not a trace")),
        }
    }
}

#[pymethods]
impl Study {
    #[new]
    fn new(pickled: &str) -> PyResult<Self> {
        json::read(pickled).map(Self)
    }

    fn __getnewargs__(&self) -> (String,) {
        (json::write(&self.0),)
    }

    fn steps(&self) -> PyResult<String> {
        Ok(json::write(&Vec::from_iter(self.trace()?.steps())))
    }

    fn heights(&self) -> PyResult<Vec<(u64, f64)>> {
        Ok(self.trace()?.heights().to_vec())
    }

    fn is_cut(&self) -> PyResult<bool> {
        Ok(self.trace()?.is_cut())
    }

    fn open_after(&self, steps: usize) -> PyResult<String> {
        Ok(json::write(&self.trace()?.open_after(steps)))
    }

    fn closed_after(&self, steps: usize) -> PyResult<String> {
        Ok(json::write(&self.trace()?.closed_after(steps)))
    }

    fn tree(&self, steps: usize, format: &str, lang: &str) -> PyResult<String> {
        let language = errors::language(lang)?;
        Ok(draw_tree_after(self.trace()?, steps, format.parse().raise(language)?, language))
    }
}
