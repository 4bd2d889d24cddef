//! Pages to print, in black and white: homework with its key, a booklet of mazes, and a solution move by move.

use super::board::Board;
use super::document::{Block, Card, NO_VALUE, Report, number};
use super::{sentences, titles, trace};
use crate::base::error::{Error, error};
use crate::base::figure::Figure;
use crate::base::message::{Language, message};
use crate::lab::Conventions;
use crate::play::Puzzle;
use crate::search::{JobError, Meter, Outcome, Progress, Task, Verdict};
use crate::solver::{Diagram, Settings, Solvable, Solver, solve, textbook};

const MAX_PUZZLES: usize = 1000;
/// Some twenty pages of boards.
const MAX_DRAWN_MOVES: usize = 600;
/// A picture with a longer description than this has so many walls that it needs a page to itself.
const MAX_SMALL_PICTURE_BYTES: usize = 6000;

pub(crate) fn check_homework_size(count: usize) -> Result<(), Error> {
    if (1..=MAX_PUZZLES).contains(&count) {
        Ok(())
    } else {
        Err(error!(BadOption, "sheet.count", most = MAX_PUZZLES))
    }
}

/// How many boards of this size stand side by side on a page.
fn boards_across(diagram: &Diagram) -> usize {
    (24 / diagram.rows()[0].len()).clamp(1, 6)
}

fn board_card(caption: String, diagram: &Diagram, before: Option<&Diagram>) -> Card {
    Card::new(Board::new(diagram).after(before).alone(&caption), caption)
}

fn solve_each<P: Solvable>(
    puzzles: &[P],
    solver: &Solver,
) -> Result<Vec<Outcome<P::SolutionMove>>, JobError> {
    let meter = Meter::start(&solver.settings.limits);
    let answer = |(puzzle, done)| {
        meter.poll(Progress::counting(Task::Positions, done, puzzles.len() as u64))?;
        let outcome = solve(puzzle, &Settings { limits: meter.remaining(), ..solver.settings.clone() })?;
        if let Verdict::Stopped(limit, _) = outcome.verdict { Err(limit.into()) } else { Ok(outcome) }
    };
    puzzles.iter().zip(0..).map(answer).collect()
}

impl Report {
    /// Numbered puzzles, and their answers from a new page. Mazes make a booklet. If the solver names a textbook
    /// search, the key has the nodes that it expands.
    ///
    /// # Errors
    /// `bad-option` unless there are 1 to 1,000 puzzles, what the solver refuses, or the limit that it reached.
    pub fn homework<P: Solvable>(
        puzzles: &[P],
        solver: &Solver,
        language: Language,
    ) -> Result<Self, JobError> {
        check_homework_size(puzzles.len())?;
        let outcomes = solve_each(puzzles, solver)?;
        let mut report = Self::new(language);
        match puzzles.iter().map(|puzzle| puzzle.illustrate_for_print(&[])).collect() {
            Some(pictures) => report.write_booklet(puzzles, pictures, &outcomes),
            None => {
                report.write_boards(puzzles);
                report.write_key(puzzles, &outcomes, &solver.settings);
            }
        }
        Ok(report)
    }

    fn write_booklet<P: Solvable>(
        &mut self,
        puzzles: &[P],
        pictures: Vec<Figure>,
        outcomes: &[Outcome<P::SolutionMove>],
    ) {
        self.begin_paper(&message!("sheet.booklet"), &["report.name"]);
        self.paragraph(&message!("sheet.booklet-task"));
        let is_small = puzzles.len() > 1
            && pictures.iter().all(|picture| picture.to_svg().len() <= MAX_SMALL_PICTURE_BYTES);
        let cards = pictures
            .into_iter()
            .zip(1..)
            .map(|(figure, number): (_, usize)| Card::new(figure, number.to_string()));
        self.blocks.push(Block::Cards { cards: cards.collect(), across: if is_small { 2 } else { 1 } });
        self.blocks.push(Block::NewPage);
        self.heading("sheet.answers");
        let answer = |((puzzle, outcome), number): ((&P, &Outcome<_>), usize)| {
            let solution = outcome.solution();
            let figure = puzzle.illustrate_for_print(solution.map_or(&[], |solution| &solution.moves))?;
            let caption = if solution.is_some() {
                number.to_string()
            } else {
                format!("{number}: {}", self.say("lab.no-path"))
            };
            Some(Card::new(figure, caption))
        };
        let cards = puzzles.iter().zip(outcomes).zip(1..).filter_map(answer).collect();
        self.blocks.push(Block::Cards { cards, across: if is_small { 3 } else { 2 } });
    }

    fn write_boards<P: Solvable>(&mut self, puzzles: &[P]) {
        self.begin_paper(&message!("sheet.homework"), &["report.name", "report.number", "report.class"]);
        self.paragraph(&message!("sheet.homework-task"));
        // Which letter is which general differs from one layout to the next.
        let keys = Vec::from_iter(puzzles.iter().map(P::notation_key));
        for entry in keys[0].iter().filter(|entry| keys.iter().all(|key| key.contains(entry))) {
            self.paragraph(entry);
        }
        let ends = Vec::from_iter(puzzles.iter().map(P::draw_ends));
        let across = boards_across(&ends[0][0]);
        let mut cards = Vec::new();
        let mut goal_shown = None;
        for ([start, goal], number) in ends.iter().zip(1usize..) {
            if goal_shown.replace(goal) != Some(goal) {
                self.blocks.extend(
                    (!cards.is_empty()).then(|| Block::Cards { cards: std::mem::take(&mut cards), across }),
                );
                self.blocks
                    .push(Block::Cards { cards: vec![board_card(self.say("lab.goal"), goal, None)], across });
            }
            cards.push(board_card(number.to_string(), start, None));
        }
        self.blocks.push(Block::Cards { cards, across });
    }

    fn write_key<P: Solvable>(
        &mut self,
        puzzles: &[P],
        outcomes: &[Outcome<P::SolutionMove>],
        settings: &Settings,
    ) {
        self.blocks.push(Block::NewPage);
        self.heading("sheet.answers");
        self.paragraph(&message!("sheet.key-note"));
        let mut headers = vec!["sheet.number", "lab.start", "lab.length", "lab.proved", "sheet.moves"];
        let has_counts = textbook::is_asked_for::<P>(settings);
        if has_counts {
            headers.push("lab.expanded");
            let [algorithm, heuristic] = [&outcomes[0].algorithm, &outcomes[0].heuristic]
                .map(|name| titles::name(name, self.language));
            self.paragraph(&message!("lab.method", algorithm = algorithm, heuristic = heuristic));
            self.paragraph(&sentences::conventions(&Conventions::of::<P>(settings)));
        }
        let row = |((puzzle, outcome), index): ((&P, &Outcome<_>), usize)| {
            let mut row = vec![index.to_string(), puzzle.format_start()];
            row.extend(match outcome.solution() {
                Some(found) => [
                    number(found.cost),
                    self.yes_or_no(found.optimal),
                    puzzle.format_solution(&found.moves).join(" "),
                ],
                None => [self.say("lab.no-path"), self.yes_or_no(true), NO_VALUE.to_owned()],
            });
            row.extend(has_counts.then(|| outcome.stats.expanded.to_string()));
            row
        };
        let rows = puzzles.iter().zip(outcomes).zip(1..).map(row).collect();
        self.table("key", &headers, rows);
    }

    /// A search's solution: each board on its way with the piece that moved marked, or its path on the map.
    pub fn solution_sheet<P: Puzzle>(puzzle: &P, outcome: &Outcome<P::Move>, language: Language) -> Self {
        let mut report = Self::new(language);
        report.begin_paper(&message!("report.solution"), &[]);
        report.paragraph(&trace::verdict(outcome, language));
        puzzle.notation_key().iter().for_each(|entry| report.paragraph(entry));
        let moves = outcome.solution().map_or(&[][..], |solution| &solution.moves);
        let [mut before, _] = puzzle.draw_ends();
        if let Some(figure) = puzzle.illustrate_for_print(moves) {
            report.blocks.push(Block::Cards { cards: vec![Card::new(figure, String::new())], across: 1 });
        }
        let written = puzzle.format_solution(moves);
        let is_board = before.has_pieces || before.rows().len() > 1;
        if is_board {
            let mut cards = vec![board_card(report.say("lab.start"), &before, None)];
            let mut state = puzzle.initial();
            for ((played, written), number) in moves.iter().zip(&written).zip(1..).take(MAX_DRAWN_MOVES) {
                puzzle.play(&mut state, played);
                let [after, _] = puzzle.starting_at(state.clone()).draw_ends();
                let name = puzzle.name_of_moved(played, language).filter(|name| !written.starts_with(name));
                let caption = match name {
                    Some(name) => format!("{number}. {name} {written}"),
                    None => format!("{number}. {written}"),
                };
                cards.push(board_card(caption, &after, Some(&before)));
                before = after;
            }
            report.paragraph(&message!("sheet.marked"));
            report.blocks.push(Block::Cards { cards, across: boards_across(&before) });
        }
        if moves.len() > if is_board { MAX_DRAWN_MOVES } else { 0 } {
            report.paragraph(&message!("lab.moves-line", moves = written.join(" ")));
        }
        report
    }
}
