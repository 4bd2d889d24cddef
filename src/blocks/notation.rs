//! How moves and pieces are written. A move is printed as a label and a path, such as `H:DL`, and is also read in the
//! forms that people write: `B+3`, `曹操向下`, `Guan Yu left`.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Layout, Piece};
use crate::base::geometry::Direction;
use crate::base::message::{Language, Message, message};
use crate::input::{MoveText, take_direction, take_number};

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

    /// The direction of each one-cell step.
    pub fn path(&self) -> &[Direction] {
        &self.path
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:", self.label)?;
        self.path.iter().try_for_each(|direction| formatter.write_str(direction.letter()))
    }
}

// Message keys.
const SOLDIER: &str = "cast.soldier";
const GENERALS: [&str; 4] = ["cast.zhang-fei", "cast.zhao-yun", "cast.ma-chao", "cast.huang-zhong"];

/// The message key of each piece's role in the story of Cao Cao's escape. `None` unless the pieces are the
/// traditional ones and are labelled only with letters.
fn role_keys(start: &Layout) -> Option<Vec<&'static str>> {
    let cao_cao = start.general()?;
    let mut dominoes = start.pieces().iter().filter(|piece| piece.cells.len() == 2);
    let is_horizontal = |domino: &&Piece| domino.cells.contains(domino.cells.first() + 1);
    let guan_yu = dominoes.clone().find(is_horizontal).or(dominoes.next_back());
    let mut generals = GENERALS.into_iter();
    let role = |piece: &Piece| match piece.cells.len() {
        _ if !piece.label().is_ascii() => None,
        _ if piece == cao_cao => Some("cast.cao-cao"),
        1 => Some(SOLDIER),
        2 if Some(piece) == guan_yu => Some("cast.guan-yu"),
        2 => generals.next(),
        _ => None,
    };
    start.pieces().iter().map(role).collect()
}

/// A legend for reports, which says which character each letter stands for.
pub(super) fn role_legend(start: &Layout) -> Option<Message> {
    let entry = |(piece, role): (&Piece, &'static str)| {
        message!("lab.cast-entry", label = piece.label()).nest("name", Message::new(role))
    };
    let entries =
        start.pieces().iter().zip(role_keys(start)?).filter(|(_, role)| *role != SOLDIER).map(entry);
    Some(message!("lab.cast").nest_all("entries", entries.collect()))
}

/// What each piece is called. Where there are several soldiers they are numbered, in the order of the start.
pub(crate) fn piece_names(start: &Layout, language: Language) -> Vec<String> {
    let Some(roles) = role_keys(start) else {
        return start.pieces().iter().map(|piece| piece.label().to_owned()).collect();
    };
    let has_several = roles.iter().filter(|&&role| role == SOLDIER).count() > 1;
    let mut number = 0;
    let name = |role: &'static str| {
        if role == SOLDIER && has_several {
            number += 1;
            return message!("cast.soldier-numbered", number = number).text(language);
        }
        Message::new(role).text(language)
    };
    roles.into_iter().map(name).collect()
}

/// No move goes further in a straight line.
const MAX_SLIDE: usize = super::cells::SIDE;

/// Everything that a layout's pieces may be called.
pub(super) struct PieceNames<'a> {
    labels: Vec<(String, &'a Piece)>,
    /// The names of their roles in the story, which are matched without regard to case.
    role_names: Vec<(String, &'a Piece)>,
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
    let direction = if text.starts_with('+') { forward } else { forward.opposite() };
    let cells = take_number(&mut rest).filter(|cells| (1..=MAX_SLIDE).contains(cells))?;
    *text = rest;
    Some(Path::from_elem(direction, cells))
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
        && let Some(direction) = take_direction(&mut rest)
    {
        let is_spelt = before.len() - rest.len() > 1;
        let cells = Some(take_count(&mut rest, is_spelt).unwrap_or(1))
            .filter(|cells| (1..=MAX_SLIDE).contains(cells))?;
        path.extend(std::iter::repeat_n(direction, cells));
        // The page writes a path that turns as `down, left`.
        let turns =
            |next: &&str| ["left", "right", "up", "down", "向"].iter().any(|word| next.starts_with(word));
        rest = rest.strip_prefix(',').map(str::trim_start).filter(turns).unwrap_or(rest);
        before = rest;
    }
    *text = rest;
    (!path.is_empty()).then_some(path)
}

impl<'a> PieceNames<'a> {
    pub fn new(start: &'a Layout) -> Self {
        let labels = start.pieces.iter().map(|piece| (piece.label().to_owned(), piece)).collect();
        let mut role_names = Vec::new();
        for &language in Language::ALL {
            for (name, piece) in piece_names(start, language).into_iter().zip(&start.pieces) {
                if name != piece.label() {
                    role_names.extend(
                        [name.replace(' ', ""), name.replace('卒', "兵"), name].map(|name| (name, piece)),
                    );
                }
            }
        }
        Self { labels, role_names }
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
        let names = self.role_names.iter().filter(|(name, _)| is_begun(name)).chain(labelled);
        names
            .filter_map(|name| Some((name.0.len(), read(name)?)))
            .max_by_key(|&(length, _)| length)
            .map(|(_, found)| found)
    }

    /// The next move and the text that it was read from. The move is `None` if that text names no piece and path.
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
