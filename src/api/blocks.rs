//! What the page is told about blocks.

use huarong::blocks::{Census, Format, Generator, Layout, Level, Move, Puzzle, ReadOptions};
use huarong::play::Join;
use huarong::wording::message;
use huarong::{Error, Game, JobError, Language, Notate, Solver};
use serde::Serialize;

use super::command::Recipe;
use super::family::{PageFamily, PageGame};
use super::job::Question;
use super::reply::{CensusView, Reply};
use super::view::{Caption, Choice, Inspection, LevelCard};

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
        _ => (level.latin_name(), level.chinese_name()),
    };
    LevelCard {
        id: level.latin_name().to_lowercase().replace('\'', "").replace(' ', "-"),
        name,
        other_name,
        start: puzzle.format_start(),
        goal: puzzle.format_goal(),
        par: level.par(),
        note: level.remark().map(|remark| remark.text(language)),
        size: None,
    }
}

/// Every position that is connected to the start.
pub(super) fn census(question: &Question, options: &ReadOptions) -> Result<Reply, JobError> {
    /// An editor asks at every change.
    const MAX_POSITIONS: u64 = 2_000_000;
    let solver = question.job.solver().clone().limits(question.job.limits().clone().max_nodes(MAX_POSITIONS));
    let Census { positions, at_distance, hardest, .. } =
        question.read::<Puzzle>(options)?.puzzle.census(&solver)?;
    Ok(Reply::Census(CensusView {
        positions,
        at_distance,
        hardest: hardest.as_ref().map(Notate::format_start),
    }))
}

/// Where a move takes the first cell of its piece, in reading order.
fn destination(layout: &Layout, next: &Move) -> Option<usize> {
    let first = layout.labels().iter().position(|&label| label == next.label())?;
    next.path().iter().try_fold(first, |cell, &direction| layout.size().neighbour(cell, direction))
}

impl PageFamily for Puzzle {
    type Details = BlocksDetails;

    fn inspect(&self, inspection: &mut Inspection, language: Language) -> BlocksDetails {
        if self.is_out_of_reach() {
            inspection.reachable = Some(false);
            inspection.explanation = Some(message!("blocks.out-of-reach").text(language));
        }
        let names = self.piece_names(language).into_iter().zip(self.piece_names(Language::Chinese));
        let piece_name = |((label, name), (_, chinese)): ((&str, String), (&str, String))| PieceName {
            label: label.to_owned(),
            name,
            // Soldiers are told apart by number, but all are carved alike.
            carving: if chinese.starts_with('卒') { "卒".to_owned() } else { chinese },
        };
        BlocksDetails { pieces: names.map(piece_name).collect(), lanes: self.has_lanes() }
    }

    fn starting_at_written(&self, state: &str) -> Result<Self, Error> {
        let options = ReadOptions::new()
            .format(Format::Grid)
            .goal(self.format_goal())
            .metric(self.counted_in())
            .lanes(self.has_lanes());
        Ok(Self::read(state.as_bytes(), &options)?.puzzle)
    }

    fn levels(language: Language) -> Vec<LevelCard> {
        Level::all().iter().map(|level| level_card(level, language)).collect()
    }

    fn generate(&self, recipe: &Recipe, solver: &Solver) -> Result<Self, JobError> {
        Generator::new(recipe.seed.into()).of_size(recipe.size, recipe.distance, solver)
    }
}

impl PageGame for Puzzle {
    fn choices(game: &Game<Self>) -> Vec<Choice> {
        let layout = game.position();
        let choice = |next: Move| {
            let (amends, moves) = match game.join(&next) {
                Join::Separate => (false, vec![next.to_string().into()]),
                Join::Merged(whole) => (true, vec![whole.to_string().into()]),
                Join::Cancelled => (true, Vec::new()),
            };
            Choice {
                piece: next.label().to_owned(),
                cell: destination(&layout, &next).expect("a legal move keeps its piece on the board"),
                direction: next.path()[0],
                steps: next.path().len(),
                amends,
                moves,
            }
        };
        game.legal_moves().into_iter().map(choice).collect()
    }

    fn caption(&self, _before: &Layout, played: &Move, language: Language) -> Caption {
        let names = self.piece_names(language);
        let name = names.iter().find(|(label, _)| *label == played.label()).map_or("", |(_, name)| name);
        Caption::new(played.label().to_owned(), name, played.path().to_vec(), language)
    }
}
