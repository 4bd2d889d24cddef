//! A whole problem that is written in Python.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use huarong::lab::Describe;
use huarong::search::{self, Guarantee};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use serde::{Serialize, Serializer};

use crate::family::{Converter, Searched};
use crate::guide::Guide;
use crate::job::{Caller, Job, Place, Work, guarantee};
use crate::json;

/// What a state and its move are taken to hold besides the state's own size, for the limit on memory.
const OVERHEAD_BYTES: usize = 160;

struct Object {
    value: Py<PyAny>,
    hash: isize,
    /// The move that made it. Equal states may have different ones.
    action: Option<Py<PyAny>>,
    caller: Arc<Caller>,
}

/// A state. It serves as the action that leads to it too, so that a solution lists both.
#[derive(Clone)]
pub struct State(Arc<Object>);

impl State {
    fn new(value: Bound<PyAny>, action: Option<Bound<PyAny>>, caller: &Arc<Caller>) -> PyResult<Self> {
        let (hash, action) = (value.hash()?, action.map(Bound::unbind));
        Ok(Self(Arc::new(Object { value: value.unbind(), hash, action, caller: Arc::clone(caller) })))
    }
}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash.hash(hasher);
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        let (this, other) = (&self.0, &other.0);
        // A table must still find its states while a cancelled search unwinds.
        let is_equal = || this.caller.call_even_if_cancelled(|py| this.value.bind(py).eq(&other.value));
        this.hash == other.hash && (this.value.is(&other.value) || is_equal().unwrap_or(false))
    }
}

impl Eq for State {}

/// A study needs only the number of a solution's moves, since it keeps them in words too.
impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit()
    }
}

impl<'py> IntoPyObject<'py> for State {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        (&self.0.action, &self.0.value).into_pyobject(py)
    }
}

#[pyclass(frozen, module = "huarong._native")]
pub struct Problem {
    start: Py<PyAny>,
    start_hash: isize,
    successors: Py<PyAny>,
    is_goal: Py<PyAny>,
    /// What is to be reached, in words.
    goal: String,
    guide: Option<Guide>,
    guarantee: Guarantee,
    unit_costs: bool,
    state_bytes: usize,
}

#[pymethods]
impl Problem {
    #[new]
    #[pyo3(signature = (start, successors, is_goal, *, goal, guide, vouch, unit_costs, state_bytes))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        start: Bound<PyAny>,
        successors: Py<PyAny>,
        is_goal: Py<PyAny>,
        goal: String,
        guide: Option<Guide>,
        vouch: Option<&str>,
        unit_costs: bool,
        state_bytes: usize,
    ) -> PyResult<Self> {
        let (start_hash, guarantee) = (start.hash()?, guarantee(vouch)?);
        let start = start.unbind();
        Ok(Self { start, start_hash, successors, is_goal, goal, guide, guarantee, unit_costs, state_bytes })
    }

    fn grade_states(&self, py: Python, job: &Job, states: Vec<Py<PyAny>>) -> PyResult<String> {
        job.run(py, Place::Here, |work| {
            let state = |py: Python, value: Py<PyAny>| State::new(value.into_bound(py), None, &work.caller);
            let states: Option<Vec<State>> =
                work.caller.call(|py| states.into_iter().map(|value| state(py, value)).collect());
            let grade = work.job.lab(&self.run_by(job, work)).grade_states(&states.unwrap_or_default())?;
            Ok(json::write(&grade.to_json(job.language())))
        })
    }
}

impl Problem {
    pub fn run_by(&self, job: &Job, work: &Work) -> Running<'_> {
        let value = Python::attach(|py| self.start.clone_ref(py));
        let start = Object { value, hash: self.start_hash, action: None, caller: Arc::clone(&work.caller) };
        Running { problem: self, start: State(Arc::new(start)), guarantee: self.guarantee.max(job.guarantee) }
    }
}

/// A problem within one job, whose first exception ends it.
pub struct Running<'a> {
    problem: &'a Problem,
    start: State,
    guarantee: Guarantee,
}

impl Running<'_> {
    fn caller(&self) -> &Arc<Caller> {
        &self.start.0.caller
    }

    fn list_successors(&self, py: Python, state: &State) -> PyResult<Vec<(State, f64)>> {
        let each = self.problem.successors.bind(py).call1((&state.0.value,))?.try_iter()?.map(|item| {
            let [action, value, cost]: [Bound<PyAny>; 3] = item?
                .extract()
                .map_err(|_: PyErr| PyTypeError::new_err("successors must give (move, state, cost)"))?;
            Ok((State::new(value, Some(action), self.caller())?, cost.extract()?))
        });
        each.collect()
    }

    fn write(&self, object: Option<&Py<PyAny>>) -> String {
        object
            .and_then(|object| self.caller().call(|py| object.bind(py).str()?.extract()))
            .unwrap_or_default()
    }
}

impl search::Problem for Running<'_> {
    type State = State;
    type Action = State;
    type Cost = f64;

    fn start(&self) -> State {
        self.start.clone()
    }

    /// After an exception every state is a goal, which ends the search at once.
    fn is_goal(&self, state: &State) -> bool {
        self.caller()
            .call(|py| self.problem.is_goal.call1(py, (&state.0.value,))?.is_truthy(py))
            .unwrap_or(true)
    }

    fn successors(&self, state: &State, mut visit: impl FnMut(State, State, f64)) {
        for (next, cost) in self.caller().call(|py| self.list_successors(py, state)).unwrap_or_default() {
            // As on a grid, an infinite cost means that there is no such move.
            if cost != f64::INFINITY {
                visit(next.clone(), next, cost);
            }
        }
    }

    fn heuristic(&self, state: &State) -> f64 {
        let Some(guide) = &self.problem.guide else { return 0.0 };
        self.caller().call(|py| guide.function.call1(py, (&state.0.value,))?.extract(py)).unwrap_or(f64::NAN)
    }

    fn guarantee(&self) -> Guarantee {
        if self.problem.guide.is_some() { self.guarantee } else { Guarantee::Consistent }
    }

    fn unit_costs(&self) -> bool {
        self.problem.unit_costs
    }

    fn heap_bytes(&self) -> usize {
        self.problem.state_bytes + OVERHEAD_BYTES
    }
}

impl Describe for Running<'_> {
    fn describe_state(&self, state: &State) -> String {
        self.write(Some(&state.0.value))
    }

    fn describe_action(&self, state: &State) -> String {
        self.write(state.0.action.as_ref())
    }

    fn describe_goal(&self) -> String {
        self.problem.goal.clone()
    }

    fn heuristic_name(&self) -> String {
        self.problem.guide.as_ref().map_or("zero", |guide| &guide.name).to_owned()
    }
}

impl Searched for Running<'_> {
    fn converter(&self) -> Converter<State> {
        |py, state| Ok(state.0.value.bind(py).clone())
    }
}
