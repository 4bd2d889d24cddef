//! A short cut for boards as programs write them, which a batch holds by the million.

use crate::base::geometry::Size;
use crate::tiles::board::{Board, Tiles};

/// The board in a text such as `2 8 3/1 6 4/7 0 5`, `2,8,3,1,6,4,7,0,5` or `283164705`. Any other text, and any
/// fault, is left to the full reader, which would read these in the same way.
pub(super) fn read_plain(text: &str) -> Option<Board> {
    let text = text.as_bytes();
    let mut tiles = Tiles::new();
    let mut width = None;
    if text.iter().all(u8::is_ascii_digit) {
        tiles.extend(text.iter().map(|digit| u16::from(digit - b'0')));
    } else {
        let separator = if text.contains(&b',') { b',' } else { b' ' };
        for (above, row) in text.split(|&byte| byte == b'/').enumerate() {
            for word in row.split(|&byte| byte == separator) {
                tiles.push(read_number(word)?);
            }
            if tiles.len() != (above + 1) * *width.get_or_insert(tiles.len()) {
                return None;
            }
        }
    }
    let size = match width {
        Some(width) if width < tiles.len() => Size::new(width, tiles.len() / width),
        // A single row is a list of a square board's tiles.
        _ => Size::new(tiles.len().isqrt(), tiles.len().isqrt()),
    };
    Board::checked(size, tiles, |_| None).ok()
}

/// A number of up to four digits, with no zero in front.
fn read_number(word: &[u8]) -> Option<u16> {
    if word.len() > 4 || matches!(word, [] | [b'0', _, ..]) {
        return None;
    }
    word.iter()
        .try_fold(0, |number, byte| byte.is_ascii_digit().then(|| 10 * number + u16::from(byte - b'0')))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;
    use crate::tiles::{Puzzle, ReadOptions};

    /// A shuffled board in each of the forms. The first three do not suit every size.
    fn written_forms(random: &mut Random) -> [String; 5] {
        let size = Size::new(2 + random.below(4), 2 + random.below(4));
        let mut tiles = Vec::from_iter(0..size.cells() as u16);
        random.shuffle(&mut tiles);
        let rows = Board::new(size, &tiles).unwrap().write();
        [
            rows.replace(['/', ' '], ""),
            rows.replace('/', " "),
            rows.replace(['/', ' '], ","),
            rows.replace(' ', ","),
            rows,
        ]
    }

    #[test]
    fn whatever_the_short_cut_reads_the_full_reader_reads_alike() {
        let mut random = Random::new(1);
        let mut counts = [0; 5];
        for _ in 0..3000 {
            for (form, mut text) in written_forms(&mut random).into_iter().enumerate() {
                if random.below(2) == 0 {
                    let at = random.below(text.len());
                    let typed = *random.pick(&["", " ", "/", "0", "1", "9", ",", "x"]);
                    text.replace_range(at..at + random.below(2), typed);
                }
                let Some(board) = read_plain(&text) else { continue };
                counts[form] += 1;
                let short = Puzzle::read_line(&text, &ReadOptions::new()).unwrap();
                // The space keeps it from the short cut.
                let full = Puzzle::read_line(&format!("{text} "), &ReadOptions::new()).unwrap();
                assert_eq!(full.puzzle.start(), &board, "{text}");
                assert_eq!((short.puzzle, short.notes, short.format), (full.puzzle, full.notes, full.format));
            }
        }
        assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
    }
}
