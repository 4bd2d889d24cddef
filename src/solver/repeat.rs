//! Many small jobs under one time limit.

use super::settings::Settings;
use super::solve::Solver;
use crate::search::{JobError, Meter, Progress, Task};

/// Does a job `count` times, each with the time that the others have left.
pub(crate) fn repeat<T>(
    settings: &Settings,
    count: usize,
    mut job: impl FnMut(&Solver) -> Result<T, JobError>,
) -> Result<Vec<T>, JobError> {
    let meter = Meter::start(&settings.limits);
    let once = |done: usize| {
        meter.poll(Progress::counting(Task::Positions, done as u64, count as u64))?;
        job(&Solver { settings: Settings { limits: meter.remaining(), ..settings.clone() } })
    };
    (0..count).map(once).collect()
}
