//! What the page is told about tiles.

use huarong::tiles::{Board, Generator, Goal, Puzzle};
use huarong::wording::message;
use huarong::{Direction, Error, Game, JobError, Language, Message, Solver};
use serde::Serialize;

use super::command::Recipe;
use super::family::{PageFamily, PageGame};
use super::view::{Caption, Choice, Inspection};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TilesDetails {
    /// The goals that have names, at this size.
    goals: Vec<Variant>,
    /// Solvable puzzles near an unsolvable one.
    repairs: Vec<Variant>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Variant {
    label: String,
    start: String,
    goal: String,
}

impl Variant {
    fn new(label: &Message, start: &Board, goal: &Board, language: Language) -> Self {
        Self { label: label.text(language), start: start.to_string(), goal: goal.to_string() }
    }
}

fn goal_like(board: &Board, goal: Goal) -> Board {
    goal.board(board.size()).expect("a board's size fits every goal")
}

/// Another goal that the start can reach, and the start with its two highest tiles exchanged.
fn repairs(puzzle: &Puzzle, language: Language) -> Vec<Variant> {
    let start = puzzle.start();
    let mut repairs = Vec::new();
    if let Some(&goal) = Goal::reachable_from(start).first() {
        let label = message!("tiles.use-goal").nest("goal", goal.title());
        repairs.push(Variant::new(&label, start, &goal_like(start, goal), language));
    }
    let highest = start.tiles().len() as u16 - 1;
    let exchange = |&tile: &u16| if tile >= highest - 1 { 2 * highest - 1 - tile } else { tile };
    let tiles = Vec::from_iter(start.tiles().iter().map(exchange));
    let swapped = Board::new(start.size(), &tiles).expect("it has the same tiles");
    let label = message!("tiles.swap", first = highest - 1, second = highest);
    repairs.push(Variant::new(&label, &swapped, puzzle.goal(), language));
    repairs
}

impl PageFamily for Puzzle {
    type Details = TilesDetails;

    fn inspect(&self, inspection: &mut Inspection, language: Language) -> TilesDetails {
        let start = self.start();
        let is_reachable = start.reaches(self.goal());
        inspection.reachable = Some(is_reachable);
        inspection.explanation = Some(self.parity_argument().text(language));
        let named = |&goal: &Goal| Variant::new(&goal.title(), start, &goal_like(start, goal), language);
        TilesDetails {
            goals: Goal::ALL.iter().map(named).collect(),
            repairs: if is_reachable { Vec::new() } else { repairs(self, language) },
        }
    }

    fn starting_at_written(&self, state: &str) -> Result<Self, Error> {
        Self::new(state.parse()?, self.goal().clone())
    }

    fn generate(&self, recipe: &Recipe, solver: &Solver) -> Result<Self, JobError> {
        let puzzle =
            Generator::new(self.goal().clone(), recipe.seed.into()).puzzle(recipe.distance, solver)?;
        Ok(puzzle.notation(self.written_as()))
    }
}

impl PageGame for Puzzle {
    /// Any tile in the blank's row or column can be pushed, with those between.
    fn choices(game: &Game<Self>) -> Vec<Choice> {
        let rest = game.remainder();
        let board = rest.start();
        let mut choices = Vec::new();
        for direction in Direction::ALL {
            let beyond = |&cell: &usize| board.size().neighbour(cell, direction);
            for (cell, steps) in std::iter::successors(beyond(&board.blank()), beyond).zip(1..) {
                choices.push(Choice {
                    piece: board.tiles()[cell].to_string(),
                    cell,
                    direction: direction.opposite(),
                    steps,
                    amends: false,
                    moves: rest.write_moves(&vec![direction; steps]),
                });
            }
        }
        choices
    }

    fn caption(&self, before: &Board, direction: &Direction, language: Language) -> Caption {
        let tile = before.size().neighbour(before.blank(), *direction).map_or(0, |cell| before.tiles()[cell]);
        Caption::new(tile.to_string(), &tile.to_string(), vec![direction.opposite()], language)
    }
}
