//! The parts that the traditional pieces play in the story of Cao Cao's escape.

use super::{Layout, Piece};
use crate::base::message::Language;
use crate::base::message::{Message, message};

const SOLDIER: &str = "cast.soldier";
const GENERALS: [&str; 4] = ["cast.zhang-fei", "cast.zhao-yun", "cast.ma-chao", "cast.huang-zhong"];

/// The key of each piece's part in the story, where the pieces are the traditional ones and have only letters.
fn cast(start: &Layout) -> Option<Vec<&'static str>> {
    let cao_cao = start.general()?;
    let mut dominoes = start.pieces().iter().filter(|piece| piece.cells.len() == 2);
    let is_lying = |domino: &&Piece| domino.cells.contains(domino.cells.first() + 1);
    let guan_yu = dominoes.clone().find(is_lying).or(dominoes.next_back());
    let mut generals = GENERALS.into_iter();
    let part = |piece: &Piece| match piece.cells.len() {
        _ if !piece.label().is_ascii() => None,
        _ if piece == cao_cao => Some("cast.cao-cao"),
        1 => Some(SOLDIER),
        2 if Some(piece) == guan_yu => Some("cast.guan-yu"),
        2 => generals.next(),
        _ => None,
    };
    start.pieces().iter().map(part).collect()
}

/// Which letter is who, for a report.
pub(super) fn key(start: &Layout) -> Option<Message> {
    let entry = |(piece, part): (&Piece, &'static str)| {
        message!("lab.cast-entry", label = piece.label()).nest("name", Message::new(part))
    };
    let entries = start.pieces().iter().zip(cast(start)?).filter(|(_, part)| *part != SOLDIER).map(entry);
    Some(message!("lab.cast").nest_all("entries", entries.collect()))
}

/// What each piece is called. Where there are several soldiers they are numbered, in the order of the start.
pub(crate) fn names(start: &Layout, language: Language) -> Vec<String> {
    let Some(parts) = cast(start) else {
        return start.pieces().iter().map(|piece| piece.label().to_owned()).collect();
    };
    let has_several = parts.iter().filter(|&&part| part == SOLDIER).count() > 1;
    let mut number = 0;
    let name = |part: &'static str| {
        if part == SOLDIER && has_several {
            number += 1;
            return message!("cast.soldier-numbered", number = number).text(language);
        }
        Message::new(part).text(language)
    };
    parts.into_iter().map(name).collect()
}
