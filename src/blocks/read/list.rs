//! A list of layouts: a search's expansions, or a solution shown board by board.

use crate::base::error::{Error, refuse};
use crate::blocks::Layout;
use crate::blocks::rules::{Arrangement, Rules};
use crate::input::{StateList, read_boards};

/// Each cell's label. Labels of one character may be run together.
fn labels(text: &str, count: usize) -> Vec<String> {
    let words = text.split(|next: char| next.is_whitespace() || ",;|/[](){}\"'".contains(next));
    let words = words.filter(|word| !word.is_empty());
    if words.clone().count() == count {
        return words.map(str::to_owned).collect();
    }
    words.flat_map(str::chars).map(String::from).collect()
}

/// Where each of the puzzle's pieces stands. A piece is known by its label if it has the same, or else by its shape.
fn arrange(layout: &Layout, rules: &Rules) -> Option<Arrangement> {
    let mut unplaced = layout.pieces.clone();
    let mut spots = vec![None; rules.origin.len()];
    for needs_label in [true, false] {
        for (index, piece) in rules.start.pieces.iter().enumerate() {
            let class = &rules.classes[rules.spot(rules.origin[index]).class];
            let spot_of = |cells| class.spots.clone().find(|&spot| rules.spot(spot).cells == cells);
            let found = unplaced.iter().position(|other| {
                spots[index].is_none()
                    && (!needs_label || other.label == piece.label)
                    && spot_of(other.cells).is_some()
            });
            if let Some(found) = found {
                spots[index] = spot_of(unplaced.remove(found).cells);
            }
        }
    }
    spots.into_iter().collect::<Option<_>>().filter(|_| unplaced.is_empty())
}

pub(in crate::blocks) fn read_list(text: &str, rules: &Rules) -> StateList<Arrangement> {
    let size = rules.start.size;
    let read = |board: &str| -> Result<Arrangement, Error> {
        let layout = Layout::from_cells(size, &labels(board, size.cells()))?;
        arrange(&layout, rules).ok_or_else(|| refuse!(GoalMismatch, "blocks.other-pieces"))
    };
    let is_title = |line: &str| {
        let is_cell = |label: &String| ".#0卒".contains(label) || rules.piece_labelled(label).is_some();
        let cells = labels(line, size.width);
        2 * cells.iter().filter(|label| is_cell(label)).count() <= cells.len() || cells.len() < size.width - 1
    };
    read_boards(text, size.height, read, is_title)
}
