//! A move, written as its piece's label and its path: `H:DL`.

use std::fmt;
use std::sync::Arc;

use super::rules::{Arrangement, Metric, Path, Rules, SpotId};
use crate::base::error::{Error, refuse};
use crate::base::geometry::Direction;
use crate::base::text::excerpt;
use crate::input::move_words;

/// One piece along one path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    label: Arc<str>,
    path: Path,
    pub(crate) piece: usize,
    pub(crate) to: SpotId,
}

impl Move {
    pub(crate) fn new(rules: &Rules, piece: usize, (to, path): (SpotId, Path)) -> Self {
        Self { label: Arc::clone(&rules.start.pieces[piece].label), path, piece, to }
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

pub(super) fn read_moves(
    rules: &Rules,
    metric: Metric,
    mut arrangement: Arrangement,
    text: &str,
) -> Result<Vec<Move>, Error> {
    let read = |(word, number): (String, usize)| {
        let illegal =
            |key| refuse!(IllegalMove, key, number = number, text = excerpt(&word), metric = metric);
        let (label, letters) = word.split_once(':').ok_or_else(|| illegal("blocks.not-a-move"))?;
        let path: Option<Path> = letters.chars().map(Direction::from_letter).collect();
        let path = path.filter(|path| !path.is_empty()).ok_or_else(|| illegal("blocks.not-a-move"))?;
        let piece = rules
            .start
            .pieces
            .iter()
            .position(|piece| &*piece.label == label)
            .ok_or_else(|| illegal("blocks.no-such-piece"))?;
        let others = rules.occupied(&arrangement) ^ rules.spot(arrangement[piece]).cells;
        let to = path.iter().try_fold(arrangement[piece], |at, &way| rules.step(at, way, others));
        arrangement[piece] =
            to.ok_or_else(|| illegal(if rules.lanes { "blocks.blocked-or-lane" } else { "blocks.blocked" }))?;
        let is_one_move = match metric {
            Metric::Moves => true,
            Metric::Slides => path.iter().all(|&way| way == path[0]),
            Metric::Steps => path.len() == 1,
        };
        if is_one_move {
            Ok(Move::new(rules, piece, (arrangement[piece], path)))
        } else {
            Err(illegal("blocks.several-moves"))
        }
    };
    move_words(text).zip(1..).map(read).collect()
}
