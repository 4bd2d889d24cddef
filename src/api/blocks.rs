//! What the front ends are told about blocks.

use std::borrow::Cow;

use super::view::{LevelCard, PieceName};
use super::{Caption, Choice, Inspection, Recipe, Reported};
use crate::base::message::{Language, Message, message};
use crate::blocks::{Arrangement, Generator, Level, Move, Puzzle};
use crate::solver::Solver;
use crate::solver::{Family, JobError};

const GENERALS: [&str; 4] = ["cast.zhang-fei", "cast.zhao-yun", "cast.ma-chao", "cast.huang-zhong"];

impl Puzzle {
    /// Each piece's part in the story, where the pieces are the traditional ones and have only letters.
    fn cast(&self) -> Option<Vec<&'static str>> {
        let (start, general) = (&self.rules.start, self.rules.start.general()?);
        let is_lying = |piece: usize| {
            start.pieces[piece].cells.iter().eq([0, 1].map(|step| start.pieces[piece].cells.first() + step))
        };
        let dominoes: Vec<usize> =
            (0..start.pieces.len()).filter(|&piece| start.pieces[piece].cells.len() == 2).collect();
        let guan_yu = dominoes.iter().copied().find(|&piece| is_lying(piece)).or(dominoes.last().copied());
        let mut generals = GENERALS.into_iter();
        let part = |(number, piece): (usize, &_)| match start.pieces[number].cells.len() {
            _ if !start.pieces[number].label.is_ascii() => None,
            _ if piece == general => Some("cast.cao-cao"),
            1 => Some("cast.soldier"),
            2 if Some(number) == guan_yu => Some("cast.guan-yu"),
            2 => generals.next(),
            _ => None,
        };
        start.pieces.iter().enumerate().map(part).collect()
    }

    fn name_of(&self, piece: usize, cast: Option<&[&'static str]>, language: Language) -> String {
        cast.map_or_else(
            || self.rules.start.pieces[piece].label.to_string(),
            |cast| Message::new(cast[piece]).text(language),
        )
    }

    /// The choice of `step`, with a move of the same piece just before it folded in, or refunded.
    fn choice(&self, step: Move, state: &Arrangement, last: Option<(&Arrangement, &Move)>) -> Choice {
        let mut after = state.clone();
        self.play(&mut after, &step);
        let before = last.filter(|(_, last)| last.piece == step.piece).map(|(before, _)| before);
        let whole = match before {
            Some(before) => self.moves_of(step.piece, before).find(|whole| whole.to == step.to),
            None => Some(step.clone()),
        };
        // In the stricter counts, two moves of one piece may not make one.
        let amends = before.is_some_and(|before| whole.is_some() || *before == after);
        Choice {
            piece: step.label().to_owned(),
            cell: self.rules.start.index_of(self.rules.spot(step.to).cells.first()),
            direction: step.path()[0],
            steps: step.path().len(),
            amends,
            moves: if amends { whole } else { Some(step) }
                .iter()
                .map(|step| Cow::Owned(step.to_string()))
                .collect(),
        }
    }
}

impl Reported for Puzzle {
    fn inspect(&self, inspection: &mut Inspection, language: Language) {
        let cast = self.cast();
        let name = |piece| PieceName {
            label: self.name_of(piece, None, language),
            name: self.name_of(piece, cast.as_deref(), language),
            carving: Some(self.name_of(piece, cast.as_deref(), Language::Chinese))
                .filter(|name| !name.starts_with('卒'))
                .unwrap_or_else(|| "卒".to_owned()),
        };
        (inspection.pieces, inspection.lanes) = ((0..self.start.len()).map(name).collect(), self.rules.lanes);
        if self.quick_refutation().is_some() {
            (inspection.reachable, inspection.explanation) =
                (Some(false), Some(message!("blocks.out-of-reach").text(language)));
        }
    }

    fn choices(&self, state: &Arrangement, last: Option<(&Arrangement, &Move)>) -> Vec<Choice> {
        (0..state.len())
            .flat_map(|piece| self.moves_of(piece, state))
            .map(|step| self.choice(step, state, last))
            .collect()
    }

    fn caption(&self, _before: &Arrangement, step: &Move, language: Language) -> Caption {
        let name = self.name_of(step.piece, self.cast().as_deref(), language);
        Caption::new(step.label().to_owned(), &name, step.path().to_vec(), language)
    }

    fn generate(&self, recipe: &Recipe, solver: &Solver) -> Result<Self, JobError> {
        Generator::new(recipe.seed.into()).layout(recipe.distance, solver)
    }

    fn levels(language: Language) -> Vec<LevelCard> {
        let card = |level: &Level| {
            let (puzzle, mut names) = (level.puzzle(), [level.latin_name(), level.chinese_name()]);
            names.rotate_left(usize::from(language == Language::Chinese));
            LevelCard {
                id: level.latin_name().to_lowercase().replace('\'', "").replace(' ', "-"),
                name: names[0],
                other_name: names[1],
                start: puzzle.write_state(&puzzle.start),
                goal: puzzle.write_goal(),
                par: level.par(),
                note: level.remark().map(|remark| remark.text(language)),
            }
        };
        Level::all().iter().map(card).collect()
    }
}
