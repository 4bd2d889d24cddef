//! What the page is told about blocks.

use serde::Serialize;

use super::ask::Recipe;
use super::family::{PageFamily, PageGame};
use super::view::{Caption, Choice, Inspection, LevelCard};
use crate::base::error::Error;
use crate::base::message::{Language, Message, message};
use crate::blocks::{Arrangement, Generator, Layout, Level, Move, Piece, Puzzle, ReadOptions};
use crate::play::Join;
use crate::play::game::Game;
use crate::search::JobError;
use crate::solver::{Family, Solver};

const SOLDIER: &str = "cast.soldier";
const GENERALS: [&str; 4] = ["cast.zhang-fei", "cast.zhao-yun", "cast.ma-chao", "cast.huang-zhong"];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct BlocksDetails {
    pieces: Vec<PieceName>,
    lanes: bool,
}

/// What a labelled piece is called, and what is carved on it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PieceName {
    label: String,
    name: String,
    carving: String,
}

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

/// What each piece is called. Where there are several soldiers they are numbered, in the order of the start.
fn names(start: &Layout, language: Language) -> Vec<String> {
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

fn level_card(level: &Level, language: Language) -> LevelCard {
    let puzzle = level.puzzle();
    let (name, other_name) = match language {
        Language::Chinese => (level.chinese_name(), level.latin_name()),
        Language::English => (level.latin_name(), level.chinese_name()),
    };
    LevelCard {
        id: level.latin_name().to_lowercase().replace('\'', "").replace(' ', "-"),
        name,
        other_name,
        start: puzzle.write_start(),
        goal: puzzle.write_goal(),
        par: level.par(),
        note: level.remark().map(|remark| remark.text(language)),
    }
}

impl PageFamily for Puzzle {
    type Details = BlocksDetails;

    fn inspect(&self, inspection: &mut Inspection, language: Language) -> BlocksDetails {
        if self.refutation().is_some() {
            inspection.reachable = Some(false);
            inspection.explanation = Some(message!("blocks.out-of-reach").text(language));
        }
        let start = &self.rules.start;
        let names = names(start, language).into_iter().zip(names(start, Language::Chinese));
        let piece_name = |(piece, (name, chinese)): (&Piece, (String, String))| PieceName {
            label: piece.label().to_owned(),
            name,
            // Soldiers are told apart by number, but all are carved alike.
            carving: if chinese.starts_with('卒') { "卒".to_owned() } else { chinese },
        };
        BlocksDetails {
            pieces: start.pieces().iter().zip(names).map(piece_name).collect(),
            lanes: self.has_lanes(),
        }
    }

    fn starting_at_written(&self, state: &str) -> Result<Self, Error> {
        let options = ReadOptions::new().goal(self.write_goal()).metric(self.metric).lanes(self.has_lanes());
        Ok(Self::read(state.as_bytes(), &options)?.puzzle)
    }

    fn levels(language: Language) -> Vec<LevelCard> {
        Level::all().iter().map(|level| level_card(level, language)).collect()
    }

    fn generate(&self, recipe: &Recipe, solver: &Solver) -> Result<Self, JobError> {
        Generator::new(recipe.seed.into()).layout(recipe.distance, solver)
    }
}

impl PageGame for Puzzle {
    fn choices(game: &Game<Self>) -> Vec<Choice> {
        let puzzle = game.puzzle();
        let choice = |(to, next): (_, Move)| {
            let (amends, moves) = match game.join(&next) {
                Join::Separate => (false, vec![next.to_string().into()]),
                Join::Merged(whole) => (true, vec![whole.to_string().into()]),
                Join::Cancelled => (true, Vec::new()),
            };
            Choice {
                piece: next.label().to_owned(),
                cell: puzzle.rules.start.index_of(puzzle.rules.spot(to).cells.first()),
                direction: next.path()[0],
                steps: next.path().len(),
                amends,
                moves,
            }
        };
        (0..game.state.len()).flat_map(|piece| puzzle.moves_of(piece, &game.state)).map(choice).collect()
    }

    fn caption(&self, _before: &Arrangement, played: &Move, language: Language) -> Caption {
        let name = &names(&self.rules.start, language)[self.piece_of(played)];
        Caption::new(played.label().to_owned(), name, played.path().to_vec(), language)
    }
}
