//! One request, once its family is known.

use std::ops::ControlFlow;

use super::ask::{Ask, PageMethod};
use super::family::{PageFamily, PageGame};
use super::recording::RecordingView;
use super::reply::{Plan, Reply};
use super::view::{Caption, Inspection, MistakeView, PositionView, ReviewView};
use crate::base::error::{Error, refuse};
use crate::base::message::Language;
use crate::base::number::Number;
use crate::lab::Lab;
use crate::play::game::Game;
use crate::play::solve_for_game;
use crate::report::Record;
use crate::search::{JobError, Outcome};
use crate::solver::{Reading, Settings, Solver, solve};

/// How a puzzle is solved when its search is not watched.
type Unwatched<P, M> = fn(&P, &Settings) -> Result<Outcome<M>, Error>;

pub(super) struct Job<'a> {
    pub bytes: &'a [u8],
    pub ask: &'a Ask,
    pub solver: Solver,
    pub language: Language,
}

impl Job<'_> {
    /// Answers what needs no game.
    pub fn study<P: PageFamily>(&self, options: &P::ReadOptions) -> Result<Reply, JobError> {
        let reading = self.read::<P>(options)?;
        Ok(match self.ask {
            Ask::Inspect => Reply::Inspection(self.inspect(&reading)),
            Ask::Levels => Reply::Levels(P::levels(self.language)),
            Ask::Lab(ask) => ask.answer(&reading, &self.solver, self.language)?,
            Ask::New { recipe } => {
                let puzzle = reading.puzzle.generate(recipe, &self.solver)?;
                Reply::Inspection(self.inspect(&Reading { puzzle, notes: Vec::new() }))
            }
            Ask::Solve { moves, method, watch } if moves.is_empty() => {
                Reply::Plan(Box::new(self.plan(&reading.puzzle, method, *watch, solve)?))
            }
            _ => return Err(refuse!(Unsupported, "request.no-game").into()),
        })
    }

    /// Answers anything.
    pub fn play<P: PageGame>(&self, options: &P::ReadOptions) -> Result<Reply, JobError> {
        let replay = |moves| Game::replay(&self.read::<P>(options)?.puzzle, moves);
        Ok(match self.ask {
            Ask::Play { moves } => Reply::Position(self.position(&replay(moves)?)),
            Ask::Solve { moves, method, watch } => Reply::Plan(Box::new(self.plan(
                &replay(moves)?.remainder(),
                method,
                *watch,
                solve_for_game,
            )?)),
            Ask::Narrate { moves } => {
                let game = replay(moves)?;
                Reply::Captions(self.captions(game.puzzle(), game.moves()))
            }
            Ask::Review { moves } => Reply::Review(self.review(&replay(moves)?)?),
            _ => self.study::<P>(options)?,
        })
    }

    fn read<P: PageFamily>(&self, options: &P::ReadOptions) -> Result<Reading<P>, Error> {
        if self.bytes.len() > P::MOST_BYTES {
            return Err(refuse!(TooLarge, "request.too-large", megabytes = P::MOST_BYTES >> 20));
        }
        P::read(self.bytes, options)
    }

    fn inspect<P: PageFamily>(&self, Reading { puzzle, notes }: &Reading<P>) -> Inspection {
        let mut inspection = Inspection {
            text: puzzle.write_start(),
            start: puzzle.write_start(),
            goal: puzzle.write_goal(),
            notes: notes.iter().map(|note| note.text(self.language)).collect(),
            ..Inspection::default()
        };
        let details = puzzle.inspect(&mut inspection, self.language);
        let Ok(serde_json::Value::Object(details)) = serde_json::to_value(details) else {
            unreachable!("a family's details are a struct")
        };
        Inspection { details, ..inspection }
    }

    fn position<P: PageGame>(&self, game: &Game<P>) -> PositionView {
        let puzzle = game.puzzle();
        let caption = |last| {
            let mut before = game.state.clone();
            puzzle.take_back(&mut before, last);
            puzzle.caption(&before, last, self.language)
        };
        PositionView {
            state: puzzle.write_state(&game.state),
            solved: game.is_solved(),
            cost: Number(game.cost()),
            last: game.moves().last().map(caption),
            choices: P::choices(game),
        }
    }

    fn captions<P: PageGame>(&self, puzzle: &P, moves: &[P::Move]) -> Vec<Caption> {
        let mut state = puzzle.initial();
        let mut captions = Vec::new();
        for played in moves {
            captions.push(puzzle.caption(&state, played, self.language));
            puzzle.play(&mut state, played);
        }
        captions
    }

    fn plan<P: PageFamily>(
        &self,
        puzzle: &P,
        method: &PageMethod,
        watch: usize,
        unwatched: Unwatched<P, P::SolutionMove>,
    ) -> Result<Plan, Error> {
        let solver = method.solver(&self.solver)?;
        let settings = &solver.settings;
        let has_steps = !settings.is_plain_auto() && settings.strategy.algorithm.or_astar().is_textbook();
        let (outcome, recording) = if watch > 0 && has_steps {
            let lab = Lab::new(puzzle, &solver).recorded_steps(watch);
            let trace = lab.record(&mut |_| ControlFlow::Continue(()))?;
            (trace.outcome, Some(RecordingView::from(trace.recording)))
        } else {
            (unwatched(puzzle, settings)?, None)
        };
        Ok(Plan { report: Record::of_search(puzzle, &solver, &outcome, self.language), recording })
    }

    fn review<P: PageGame>(&self, game: &Game<P>) -> Result<ReviewView, JobError> {
        let puzzle = game.puzzle();
        let review = game.review(&self.solver)?;
        let mistakes = game.mistakes_in_place(&review).map(|(state, mistake)| MistakeView {
            number: mistake.number,
            state: puzzle.write_state(&state),
            better: mistake.better.as_ref().map(|better| puzzle.caption(&state, better, self.language)),
        });
        Ok(ReviewView {
            played: self.captions(puzzle, game.moves()),
            best: self.captions(puzzle, &review.best),
            distances: review.distances.iter().copied().map(Number).collect(),
            exact: review.exact,
            mistakes: mistakes.collect(),
        })
    }
}
