//! How many shortest solutions there are.

use std::fmt;

use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use super::routes::{Routes, START};
use crate::search::{Limit, Meter, Progress, Task};

/// Every whole number up to this is exact as a double, which is how most programs read JSON.
const LARGEST_EXACT: u64 = (1 << 53) - 1;
const NODES_PER_POLL: u64 = 4096;

/// An exact number of solutions, however large. It is infinite if one can go round a cycle that costs nothing.
///
/// It displays as its digits, or as `infinite`. It serialises as a number below 2^53, and otherwise as that text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count(Option<BigUint>);

impl Count {
    /// The number, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        self.0.as_ref()?.try_into().ok()
    }

    /// Whether there is no end to them.
    pub fn is_infinite(&self) -> bool {
        self.0.is_none()
    }
}

impl fmt::Display for Count {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(count) => fmt::Display::fmt(count, formatter),
            None => formatter.pad("infinite"),
        }
    }
}

/// As [`Display`](fmt::Display), in hexadecimal.
impl fmt::LowerHex for Count {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(count) => fmt::LowerHex::fmt(count, formatter),
            None => fmt::Display::fmt(self, formatter),
        }
    }
}

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.to_u64() {
            Some(count) if count <= LARGEST_EXACT => serializer.serialize_u64(count),
            _ => serializer.collect_str(self),
        }
    }
}

/// Passes each node's count on once all the steps into it are counted. The nodes of a cycle never get that far.
pub(super) fn count(routes: &Routes, meter: &Meter) -> Result<Count, Limit> {
    let mut memory = meter.reservation();
    let mut uncounted = memory.filled(routes.nodes(), 0_u32)?;
    for step in routes.steps() {
        uncounted[step.to as usize] += 1;
    }
    let mut ways = memory.filled(routes.nodes(), BigUint::ZERO)?;
    ways[START as usize] = BigUint::from(1_u8);
    let mut ready = Vec::from_iter((uncounted[START as usize] == 0).then_some(START));
    let mut total = BigUint::ZERO;
    let mut done = 0;
    while let Some(node) = ready.pop() {
        done += 1;
        if done % NODES_PER_POLL == 0 {
            meter.poll(Progress::open_ended(Task::Positions, done))?;
        }
        let own = std::mem::take(&mut ways[node as usize]);
        if routes.is_goal(node) {
            total += &own;
        }
        for step in routes.steps_from(node) {
            let to = step.to as usize;
            ways[to] += &own;
            uncounted[to] -= 1;
            ready.extend((uncounted[to] == 0).then_some(step.to));
        }
    }
    Ok(Count(uncounted.iter().all(|&steps| steps == 0).then_some(total)))
}
