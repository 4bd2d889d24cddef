//! Reads back a name that a released type holds as `&'static str`.

use std::sync::{Mutex, PoisonError};

use serde::de::{Deserialize, Deserializer, Error};

/// Each new name is kept for good, so both are bounded. The crate itself has about twenty short ones.
const MOST_NAMES: usize = 1024;
const LONGEST_NAME: usize = 64;

/// serde would take a field that is spelt `&'static str` to borrow from its input. This alias hides that.
pub(crate) type StaticName = &'static str;

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<StaticName, D::Error> {
    static NAMES: Mutex<Vec<StaticName>> = Mutex::new(Vec::new());
    let name = String::deserialize(deserializer)?;
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = names.iter().find(|known| **known == name) {
        return Ok(known);
    }
    if names.len() == MOST_NAMES || name.len() > LONGEST_NAME {
        return Err(D::Error::custom("this is not the name of an algorithm"));
    }
    let kept = name.leak();
    names.push(kept);
    Ok(kept)
}
