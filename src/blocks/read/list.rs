//! The layouts of a log: a search's expansions, or a solution shown board by board.

use crate::base::error::{Error, error};
use crate::base::geometry::Size;
use crate::blocks::Layout;
use crate::blocks::layout::{SOLDIER, plain_label};
use crate::blocks::rules::{Arrangement, Rules};
use crate::input::Found;
use crate::input::log::{BoardReader, Log, Mentions, find_boards};

/// Where each of the puzzle's pieces stands. A piece is known by its label if it has the same, or else by its shape.
fn arrange(layout: &Layout, rules: &Rules) -> Option<Arrangement> {
    let mut unplaced = layout.pieces.clone();
    let mut placements = vec![None; rules.origin.len()];
    for needs_label in [true, false] {
        for (index, piece) in rules.start.pieces.iter().enumerate() {
            let class = &rules.classes[rules.placement(rules.origin[index]).class];
            let placement_of =
                |cells| class.placements.clone().find(|&placement| rules.placement(placement).cells == cells);
            let found = unplaced.iter().position(|other| {
                placements[index].is_none()
                    && (!needs_label || other.label == piece.label)
                    && placement_of(other.cells).is_some()
            });
            if let Some(found) = found {
                placements[index] = placement_of(unplaced.remove(found).cells);
            }
        }
    }
    placements.into_iter().collect::<Option<_>>().filter(|_| unplaced.is_empty())
}

impl BoardReader for Rules {
    type State = Arrangement;

    fn size(&self) -> Size {
        self.start.size
    }

    /// Any letter or number may be a label, since a piece is also known by its shape.
    fn is_cell(&self, word: &str) -> bool {
        let is_short =
            matches!(word.as_bytes(), [letter] if letter.is_ascii_alphabetic()) || word.parse::<u8>().is_ok();
        is_short || [".", "#", SOLDIER].contains(&plain_label(word)) || self.piece_labelled(word).is_some()
    }

    fn is_run(&self, word: &str) -> bool {
        let cells = Vec::from_iter(word.matches(|_| true));
        let is_known = |cell: &&str| {
            [".", "#", SOLDIER].contains(&plain_label(cell)) || self.piece_labelled(cell).is_some()
        };
        let has_length = cells.len() == self.size().width || cells.len().abs_diff(self.size().cells()) <= 1;
        let has_pair = cells.windows(2).any(|pair| pair[0] == pair[1]);
        let is_relabelled = (has_pair || word.contains(['.', '0']))
            && (!word.contains(char::is_lowercase) || word == word.to_lowercase());
        has_length
            && self.piece_labelled(word).is_none()
            && (cells.iter().all(is_known) || is_relabelled || word.parse::<u64>().is_ok())
    }

    fn read(&self, cells: &[&str]) -> Result<Arrangement, Error> {
        let layout = Layout::from_cells(self.size(), cells)?;
        arrange(&layout, self).ok_or_else(|| error!(GoalMismatch, "blocks.other-pieces"))
    }
}

pub(in crate::blocks) fn find_states<S>(
    log: &Log,
    rules: &Rules,
    state_of: fn(Arrangement) -> S,
) -> Result<Mentions<S>, Error> {
    Ok(vec![Found::plain(find_boards(log, rules)?.into_iter().map(|layout| layout.map(state_of)).collect())])
}
