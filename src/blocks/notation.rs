//! A move, written as its piece's label and its path: `H:DL`.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::base::geometry::Direction;

pub(super) type Path = SmallVec<[Direction; 8]>;

/// One piece along one path.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Move {
    pub(super) label: Arc<str>,
    pub(super) path: Path,
}

impl Move {
    /// The piece with this label along this path. A [`Game`](crate::Game) checks that it can be played.
    pub fn new(label: &str, path: &[Direction]) -> Self {
        Self { label: label.into(), path: Path::from_slice(path) }
    }

    pub(super) fn read(word: &str) -> Option<Self> {
        let (label, letters) = word.split_once(':')?;
        Some(Self {
            label: label.into(),
            path: letters.chars().map(Direction::from_letter).collect::<Option<_>>()?,
        })
    }

    /// The label of the piece.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The way that it goes, a cell at a time.
    pub fn path(&self) -> &[Direction] {
        &self.path
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:", self.label)?;
        self.path.iter().try_for_each(|way| formatter.write_str(way.letter()))
    }
}
