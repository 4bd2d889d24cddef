//! Moves as people write them: `G:DL`, `B+3`, `曹操向下`, `Guan Yu left`.

use super::notation::Path;
use super::{Layout, Move, Piece, cast};
use crate::base::geometry::Direction;
use crate::base::message::Language;
use crate::input::{MoveText, take_direction, take_number};

/// No move goes further in a straight line.
const LONGEST_SLIDE: usize = super::cells::SIDE;

/// Everything that a layout's pieces may be called.
pub(super) struct Names<'a> {
    labels: Vec<(String, &'a Piece)>,
    /// Their parts in the story, in lower case.
    parts: Vec<(String, &'a Piece)>,
}

/// Takes `+3` or `-1`: so many cells along the piece's long axis, where plus is right or down.
fn take_signed(text: &mut &str, piece: &Piece) -> Option<Path> {
    let mut rest = text.strip_prefix(['+', '-'])?;
    let (left, top, right, bottom) = piece.cells.bounds();
    let forward = match (right - left).cmp(&(bottom - top)) {
        std::cmp::Ordering::Greater => Direction::Right,
        std::cmp::Ordering::Less => Direction::Down,
        std::cmp::Ordering::Equal => return None,
    };
    let way = if text.starts_with('+') { forward } else { forward.opposite() };
    let cells = take_number(&mut rest).filter(|cells| (1..=LONGEST_SLIDE).contains(cells))?;
    *text = rest;
    Some(Path::from_elem(way, cells))
}

/// Takes the count after a direction: `D2`, or the page's `down 2` and `向下 2 格`.
fn take_count(text: &mut &str, is_spelt: bool) -> Option<usize> {
    let mut rest = text.strip_prefix(' ').filter(|_| is_spelt).unwrap_or(text);
    let count = take_number(&mut rest)?;
    // After a space, a number may also be the next piece, or the next move's own number.
    let is_next_move = rest.starts_with(['.', ':', ')']) || rest.starts_with(' ') && !rest.starts_with(" 格");
    if text.starts_with(' ')
        && (is_next_move && rest.trim() != "." && !rest.trim().is_empty()
            || rest.starts_with(['向', '上', '下', '左', '右']))
    {
        return None;
    }
    *text = rest.strip_prefix(" 格").or(rest.strip_prefix('格')).unwrap_or(rest);
    Some(count)
}

/// Takes directions, each perhaps with a count. `→` is one of them only among arrows.
fn take_path(text: &mut &str) -> Option<Path> {
    let mut rest = text.trim_start_matches([':', ' ', '-', '>']);
    rest = rest
        .strip_prefix('→')
        .filter(|after| after.starts_with(['上', '下', '左', '右', '向']))
        .unwrap_or(rest);
    let is_in_arrows = rest.starts_with(['←', '↑', '→', '↓']);
    let mut path = Path::new();
    let mut before = rest;
    while (is_in_arrows || !rest.starts_with('→'))
        && let Some(way) = take_direction(&mut rest)
    {
        let is_spelt = before.len() - rest.len() > 1;
        let cells = Some(take_count(&mut rest, is_spelt).unwrap_or(1))
            .filter(|cells| (1..=LONGEST_SLIDE).contains(cells))?;
        path.extend(std::iter::repeat_n(way, cells));
        // The page writes a path that turns as `down, left`.
        let turns =
            |next: &&str| ["left", "right", "up", "down", "向"].iter().any(|word| next.starts_with(word));
        rest = rest.strip_prefix(',').map(str::trim_start).filter(turns).unwrap_or(rest);
        before = rest;
    }
    *text = rest;
    (!path.is_empty()).then_some(path)
}

impl<'a> Names<'a> {
    pub fn new(start: &'a Layout) -> Self {
        let labels = start.pieces.iter().map(|piece| (piece.label().to_owned(), piece)).collect();
        let mut parts = Vec::new();
        for &language in Language::ALL {
            for (name, piece) in cast::names(start, language).into_iter().zip(&start.pieces) {
                if name != piece.label() {
                    parts.extend(
                        [name.replace(' ', ""), name.replace('卒', "兵"), name].map(|name| (name, piece)),
                    );
                }
            }
        }
        Self { labels, parts }
    }

    /// The move that the rest of `text` begins with, and its length in bytes.
    fn find_move(&self, text: &MoveText) -> Option<(Move, usize)> {
        let whole = text.rest();
        let labelled = self.labels.iter().filter(|(label, _)| whole.starts_with(label));
        let is_begun =
            |name: &String| whole.get(..name.len()).is_some_and(|head| head.eq_ignore_ascii_case(name));
        let read = |(name, piece): &(String, &Piece)| {
            let mut rest = &whole[name.len()..];
            if rest.starts_with(|next: char| next.is_ascii_alphanumeric()) {
                return None;
            }
            let path = take_signed(&mut rest, piece).or_else(|| take_path(&mut rest))?;
            let has_ended = rest.chars().next().is_none_or(|next| text.is_separator(next) || next == '→');
            has_ended.then(|| (Move { label: piece.label.clone(), path }, whole.len() - rest.len()))
        };
        // The longest name wins, so that `卒12` is not `卒1`.
        let names = self.parts.iter().filter(|(name, _)| is_begun(name)).chain(labelled);
        names
            .filter_map(|name| Some((name.0.len(), read(name)?)))
            .max_by_key(|&(length, _)| length)
            .map(|(_, found)| found)
    }

    /// The next move and how it was written. It is `None` there if the words name no piece and path.
    pub fn take_move(&self, text: &mut MoveText) -> Option<(Option<Move>, String)> {
        while !text.rest().is_empty() {
            if let Some((found, length)) = self.find_move(text) {
                let written = text.rest()[..length].to_owned();
                text.pass_move(length);
                return Some((Some(found), written));
            } else if !text.pass_filler() {
                let word = text.rest().split([' ', '\n', '\r', '\t', ',', ';', '"', '\'', ']']).next()?;
                // It may be well formed, and only name a piece that is not there.
                return Some((Move::read(word), word.to_owned()));
            }
        }
        None
    }
}
