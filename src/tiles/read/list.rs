//! A list of boards: a search's expansions, or a solution shown board by board.

use super::board::Boards;
use crate::base::geometry::Size;
use crate::input::{StateList, Text, read_boards, read_grid};
use crate::tiles::Board;

/// Whether a line is words, a move or a step's number, and not a row with a slip in it.
fn is_title(line: &str, size: Size) -> bool {
    let numbers = line.split(|next: char| !next.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let digits: usize = numbers.clone().map(str::len).sum();
    let is_few = numbers.count() <= 1 && digits < size.cells() - 1;
    is_few && (line.contains(char::is_alphabetic) || digits < size.width - 1)
}

pub(in crate::tiles) fn read_list(text: &str, size: Size) -> StateList<Board> {
    let read = |board: &str| {
        let text = Text::new(board);
        Ok(read_grid(&Vec::from_iter(text.lines()), &Boards { size: Some(size) })?.grid)
    };
    read_boards(text, size.height, read, |line| is_title(line, size))
}
