//! What the page is told about blocks.

use serde::Serialize;

use super::command::Recipe;
use super::family::{PageFamily, PageGame};
use super::reply::CensusView;
use super::view::{Caption, Choice, Inspection, LevelCard};
use crate::base::error::Error;
use crate::base::message::{Language, message};
use crate::blocks::piece_names;
use crate::blocks::{Arrangement, Census, Format, Generator, Level, Move, Piece, Puzzle, ReadOptions};
use crate::play::Join;
use crate::play::game::Game;
use crate::search::JobError;
use crate::solver::{Family, Notate, Solver};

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
        start: puzzle.format_start(),
        goal: puzzle.format_goal(),
        par: level.par(),
        note: level.remark().map(|remark| remark.text(language)),
    }
}

impl PageFamily for Puzzle {
    type Details = BlocksDetails;

    fn inspect(&self, inspection: &mut Inspection, language: Language) -> BlocksDetails {
        if self.unsolvable_reason().is_some() {
            inspection.reachable = Some(false);
            inspection.explanation = Some(message!("blocks.out-of-reach").text(language));
        }
        let start = &self.rules.start;
        let names = piece_names(start, language).into_iter().zip(piece_names(start, Language::Chinese));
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
        let options = ReadOptions::new()
            .format(Format::Grid)
            .goal(self.format_goal())
            .metric(self.metric)
            .lanes(self.has_lanes());
        Ok(Self::read(state.as_bytes(), &options)?.puzzle)
    }

    fn census(&self, solver: &Solver) -> Result<CensusView, JobError> {
        /// An editor asks at every change.
        const MAX_POSITIONS: u64 = 2_000_000;
        let limits = solver.settings.limits.clone().max_nodes(MAX_POSITIONS);
        let Census { positions, at_distance, hardest } = self.census(&solver.clone().limits(limits))?;
        Ok(CensusView { positions, at_distance, hardest: hardest.as_ref().map(Notate::format_start) })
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
                cell: puzzle.rules.start.index_of(puzzle.rules.placement(to).cells.first()),
                direction: next.path()[0],
                steps: next.path().len(),
                amends,
                moves,
            }
        };
        (0..game.state.len()).flat_map(|piece| puzzle.moves_of(piece, &game.state)).map(choice).collect()
    }

    fn caption(&self, _before: &Arrangement, played: &Move, language: Language) -> Caption {
        let name = &piece_names(&self.rules.start, language)[self.piece_of(played)];
        Caption::new(played.label().to_owned(), name, played.path().to_vec(), language)
    }
}
