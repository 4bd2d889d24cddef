//! A graph of numbered nodes that is built once and asked many things.

use huarong::graph;
use huarong::search::{Stats, Verdict};
use numpy::{IntoPyArray, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::errors::{self, Raise};
use crate::job::{Job, PLAIN_SOLVER, Place};
use crate::puzzle::Puzzle;

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// The nodes after the start with their cost, if there is a path; any limit that was met; the lower bound; the
/// algorithm; and the statistics.
type PlainOutcome = (Option<(Vec<u32>, f64)>, Option<&'static str>, f64, String, (u64, u64, u64, f64));

#[pyclass(frozen, module = "huarong._native")]
pub struct SparseGraph(graph::SparseGraph);

#[pymethods]
impl SparseGraph {
    #[new]
    fn new(
        starts: PyReadonlyArray1<u32>,
        heads: PyReadonlyArray1<u32>,
        costs: PyReadonlyArray1<f64>,
        lang: &str,
    ) -> PyResult<Self> {
        let graph = graph::SparseGraph::from_rows(starts.to_vec()?, heads.to_vec()?, costs.to_vec()?);
        graph.map(Self).raise(errors::language(lang)?)
    }

    #[staticmethod]
    fn of(puzzle: &Puzzle) -> PyResult<Self> {
        Ok(Self(puzzle.graph()?.graph().to_sparse()))
    }

    fn rows<'py>(&self, py: Python<'py>) -> (Array<'py, u32>, Array<'py, u32>, Array<'py, f64>) {
        let (starts, heads, costs) = self.0.to_rows();
        (starts.into_pyarray(py), heads.into_pyarray(py), costs.into_pyarray(py))
    }

    /// With no job, the search cannot be interrupted.
    fn path(&self, py: Python, job: Option<&Job>, start: u32, goals: Vec<u32>) -> PyResult<PlainOutcome> {
        let outcome = match job {
            Some(job) => {
                job.run(py, Place::Here, |work| Ok(self.0.path(start, &goals, work.job.limits())?))?
            }
            None => py
                .detach(|| self.0.path(start, &goals, PLAIN_SOLVER.get_limits()))
                .raise(Default::default())?,
        };
        let (solution, limit) = match outcome.verdict {
            Verdict::Solved(solution) => (Some((solution.moves, solution.cost)), None),
            Verdict::Unsolvable => (None, None),
            Verdict::Stopped(limit, _) => (None, Some(limit.name())),
        };
        let Stats { expanded, generated, peak_open, seconds, .. } = outcome.stats;
        let stats = (expanded, generated, peak_open, seconds);
        Ok((solution, limit, outcome.lower_bound, outcome.algorithm.into_owned(), stats))
    }

    fn field<'py>(
        &self,
        py: Python<'py>,
        job: &Job,
        goals: Vec<u32>,
        max_cost: Option<f64>,
    ) -> PyResult<Array<'py, f64>> {
        Ok(job
            .run(py, Place::Here, |work| self.0.field(&goals, max_cost, work.job.limits()))?
            .into_pyarray(py))
    }
}
