//! Mazes as a game.

use super::goals::Goals;
use super::grid::CellId;
use super::moves::Heuristic;
use super::triples::find_triples;
use super::{Diagonals, Move, Puzzle};
use crate::base::error::{Error, error};
use crate::base::geometry::Direction;
use crate::base::text::excerpt;
use crate::input::{move_words, take_direction};
use crate::play::{self, BadMove, Rules, check_count};
use crate::search::Outcome;
use crate::solver::{Family, Settings, textbook};

/// Where a player stands.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Walker {
    pub(crate) cell: CellId,
    /// On a tour, how often each goal has been entered, so that a move can be taken back.
    visits: Vec<u32>,
}

/// A word of the letters `N`, `S`, `E` and `W` as our own. North is up.
fn in_compass_letters(word: &str) -> Option<String> {
    let own =
        |letter: char| Direction::from_compass(letter).filter(|_| letter.is_ascii()).map(Direction::letter);
    word.chars().map(own).collect()
}

/// Joins `up-left` and `north-east` into one word, where the dash cannot be what separates the moves.
fn join_diagonals(text: &str) -> String {
    let join = |item: &str| match item.to_lowercase().split_once('-') {
        Some((first @ ("up" | "down" | "north" | "south"), second))
            if second.len() > 3 && !second.contains(['-', '>']) =>
        {
            format!("{first}{second}")
        }
        _ => item.to_owned(),
    };
    text.split_inclusive([' ', ',', ';', '\n']).map(join).collect()
}

impl Puzzle {
    /// The walker's count of visits to its cell, if that is a goal of a tour.
    fn visits_here<'a>(&self, walker: &'a mut Walker) -> Option<&'a mut u32> {
        walker.visits.get_mut(self.goals.index_of(walker.cell)?)
    }

    /// The moves of one word, with `None` for a letter that is no move.
    fn read_word(&self, word: &str) -> Vec<Option<Move>> {
        let letters = in_compass_letters(word);
        let word = letters.as_deref().unwrap_or(word);
        let mut rest = word;
        let mut directions = Vec::new();
        while let Some(direction) = take_direction(&mut rest) {
            directions.push(direction);
        }
        // Without diagonals, `DR` can only be two moves. Chinese names a diagonal from its other side: 右下.
        let diagonal = match directions[..] {
            _ if self.map.rule == Diagonals::Never || !rest.is_empty() => None,
            [first, second] if word.is_ascii() => format!("{first}{second}").parse().ok(),
            [first, second] if word.contains(['左', '右', '东', '西']) => {
                format!("{second}{first}").parse().ok()
            }
            _ => None,
        };
        if diagonal.is_some() {
            return vec![diagonal];
        }
        directions
            .into_iter()
            .map(|direction| Some(direction.into()))
            .chain((!rest.is_empty()).then_some(None))
            .collect()
    }
}

impl play::Puzzle for Puzzle {
    type Move = Move;
}

impl Rules for Puzzle {
    type State = Walker;

    fn initial(&self) -> Walker {
        let counted = if self.goals.is_tour() { self.goals.cells() } else { &[] };
        Walker {
            cell: self.start,
            visits: counted.iter().map(|&goal| u32::from(goal == self.start)).collect(),
        }
    }

    fn starting_at(&self, Walker { cell, visits }: Walker) -> Self {
        let mut puzzle = Self { start: cell, ..self.clone() };
        if self.goals.is_tour() {
            let left = self
                .goals
                .cells()
                .iter()
                .zip(visits)
                .filter(|&(_, visits)| visits == 0)
                .map(|(&goal, _)| goal);
            // With none left, the tour ends where the walker stands.
            puzzle.goals = Goals::new(left, self.goals.visit()).unwrap_or_else(|_| Goals::one(cell));
        }
        puzzle
    }

    fn is_goal(&self, walker: &Walker) -> bool {
        if self.goals.is_tour() {
            !walker.visits.contains(&0)
        } else {
            self.goals.index_of(walker.cell).is_some()
        }
    }

    fn position(&self, walker: &Walker) -> (usize, usize) {
        self.map.grid.locate(walker.cell)
    }

    fn format_state(&self, walker: &Walker) -> String {
        self.map.write_cell(walker.cell)
    }

    fn legal_moves(&self, walker: &Walker) -> Vec<Move> {
        self.exits(walker.cell).map(|(next, _)| next).collect()
    }

    fn check_move(&self, walker: &Walker, next: &Move, number: usize) -> Result<(), Error> {
        self.try_move(walker.cell, *next, number).map(drop)
    }

    fn play(&self, walker: &mut Walker, next: &Move) -> f64 {
        walker.cell = self.map.grid.neighbour(walker.cell, next.offset());
        if let Some(visits) = self.visits_here(walker) {
            *visits += 1;
        }
        self.map.grid.move_cost(walker.cell, *next)
    }

    fn take_back(&self, walker: &mut Walker, last: &Move) -> f64 {
        let cost = self.map.grid.move_cost(walker.cell, *last);
        if let Some(visits) = self.visits_here(walker) {
            *visits -= 1;
        }
        walker.cell = self.map.grid.neighbour(walker.cell, last.opposite().offset());
        cost
    }

    const MAX_MOVES: usize = 1 << 26;

    fn read_moves_into(&self, text: &str, max: usize, moves: &mut Vec<Move>) -> Result<(), BadMove> {
        if let Some(triples) = find_triples(text) {
            return self.read_triples(&triples, max, moves);
        }
        let mut cell = self.start;
        let joined = text.contains('-').then(|| join_diagonals(text));
        for word in move_words(joined.as_deref().unwrap_or(text)) {
            let read = self.read_word(&word);
            // `let` is no move to the left that earns credit.
            let is_prose = read.contains(&None) && word.contains(char::is_lowercase);
            for next in read {
                let number = moves.len() + 1;
                let unreadable =
                    || error!(IllegalMove, "maze.not-a-move", number = number, text = excerpt(&word));
                let next = next.filter(|_| !is_prose).ok_or_else(unreadable).map_err(BadMove::unreadable)?;
                cell = self.try_move(cell, next, number).map_err(BadMove::illegal)?;
                check_count(number, max)?;
                moves.push(next);
            }
        }
        Ok(())
    }

    /// A tour that is too long for the tuned solver is left to A*.
    fn solve_for_game(&self, settings: &Settings) -> Result<Outcome<Move>, Error> {
        if self.goals.check_tuned().is_ok() {
            return self.solve_tuned(settings);
        }
        let heuristic = Some(Heuristic::SpanningTree.name().to_owned());
        textbook::solve(self, &Settings { heuristic, ..settings.clone() })
    }
}
