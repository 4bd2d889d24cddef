//! A cost as people and JSON see it.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_with::{As, FromInto};

/// A cost. It displays to three decimals at most, or three figures if it is small. In JSON a whole one has no point, and infinity is null.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Cost"))]
pub struct Number(pub f64);

/// For `#[serde(with = "…")]` on an `f64` that may be infinite.
pub(crate) type AsNumber = As<FromInto<Number>>;
/// The same for a `Vec<f64>`.
pub(crate) struct AsNumbers;

impl AsNumbers {
    pub fn serialize<S: Serializer>(values: &[f64], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(values.iter().copied().map(Number))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<f64>, D::Error> {
        Ok(Vec::<Number>::deserialize(deserializer)?.into_iter().map(f64::from).collect())
    }
}

/// A number in the fewest characters that read back as it, with no point if it is whole.
pub fn in_full(value: f64) -> String {
    let text = format!("{value:?}");
    text.strip_suffix(".0").map(str::to_owned).unwrap_or(text)
}

/// Two numbers that a sentence compares, with as many decimals as it takes to tell them apart.
pub(crate) fn told_apart(one: f64, other: f64) -> [String; 2] {
    const DECIMALS: std::ops::RangeInclusive<usize> = 4..=12;
    let shown = [one, other].map(|value| Number(value).to_string());
    if shown[0] != shown[1] || one == other {
        return shown;
    }
    let rounded = |decimals: usize| {
        [one, other].map(|value| in_full(format!("{value:.decimals$}").parse().unwrap_or(value)))
    };
    DECIMALS.map(rounded).find(|[one, other]| one != other).unwrap_or_else(|| [one, other].map(in_full))
}

impl From<f64> for Number {
    fn from(value: f64) -> Self {
        Self(value)
    }
}

impl From<Number> for f64 {
    fn from(number: Number) -> Self {
        number.0
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i64;
        if whole as f64 == self.0 && serializer.is_human_readable() {
            serializer.serialize_i64(whole)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            Ok(Self(Option::deserialize(deserializer)?.unwrap_or(f64::INFINITY)))
        } else {
            f64::deserialize(deserializer).map(Self)
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            f64::INFINITY => formatter.pad("∞"),
            value if value != 0.0 && value.abs() < 0.1 => {
                formatter.pad(&in_full(format!("{value:.2e}").parse().unwrap_or(value)))
            }
            value if value.abs() >= 1e15 => formatter.pad(&format!("{value:.5e}")),
            value => formatter.pad(&((value * 1000.0).round() / 1000.0).to_string()),
        }
    }
}
