//! One request, once its family is known.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::command::{Command, PageMethod};
use super::family::{PageFamily, PageGame};
use super::paper;
use super::recording::RecordingView;
use super::reply::{Plan, Reply};
use super::view::{Advice, Caption, Inspection, Joining, MistakeView, PositionView, ReviewView, StageView};
use crate::base::error::{Error, error};
use crate::base::message::Language;
use crate::base::number::Number;
use crate::input::decode;
use crate::lab::Lab;
use crate::play::game::Game;
use crate::play::solve_for_game;
use crate::report::{Record, animate};
use crate::search::{JobError, Limit, Meter, Outcome, Verdict};
use crate::solver::{Reading, Settings, Solver, solve};

/// More than the longest path through the largest maze that the page shows.
const MAX_MOVES: usize = 1 << 20;

/// How a puzzle is solved when its search is not watched.
type Unwatched<P, M> = fn(&P, &Settings) -> Result<Outcome<M>, Error>;

pub(super) struct Job<'a> {
    pub bytes: &'a [u8],
    pub ask: &'a Command,
    pub solver: Solver,
    pub language: Language,
}

impl Job<'_> {
    /// Fails once the client has gone.
    pub fn check_wanted(&self) -> Result<(), Limit> {
        if self.solver.settings.limits.cancel.is_cancelled() { Err(Limit::Cancelled) } else { Ok(()) }
    }

    /// Answers what needs no game.
    fn study<P: PageFamily>(&self, options: &P::ReadOptions) -> Result<Reply, JobError> {
        if let Command::Decode = self.ask {
            return Ok(Reply::Text(decode(self.bytes, None)?.0.replace('\0', "")));
        }
        if let Command::Picture { taps } = *self.ask {
            self.check_size::<P>()?;
            let view = P::picture(self.bytes, options, taps, &self.solver, self.language)?;
            return Ok(Reply::Picture(Box::new(view)));
        }
        let reading = self.read::<P>(options)?;
        Ok(match self.ask {
            Command::Inspect => Reply::Inspection(self.inspect(&reading)),
            Command::Field => Reply::Field(reading.puzzle.field(&self.solver)?),
            Command::Census => Reply::Census(reading.puzzle.census(&self.solver)?),
            Command::Levels => Reply::Levels(P::levels(self.language)),
            Command::Lab(ask) => ask.answer(&reading, &self.solver, self.language)?,
            Command::New { recipe } => {
                let puzzle = reading.puzzle.generate(recipe, &self.solver)?;
                Reply::Inspection(self.inspect(&Reading { puzzle, notes: Vec::new(), ..reading }))
            }
            Command::Solve { moves, method, watch } if moves.is_empty() => {
                Reply::Plan(Box::new(self.plan(&reading.puzzle, method, *watch, solve)?))
            }
            _ => return Err(error!(Unsupported, "request.no-game").into()),
        })
    }

    /// Answers anything.
    pub fn play<P: PageGame>(&self, options: &P::ReadOptions) -> Result<Reply, JobError> {
        let replay = |moves| Game::replay_at_most(&self.read::<P>(options)?.puzzle, moves, MAX_MOVES);
        Ok(match self.ask {
            Command::Play { moves, pushed } => {
                Reply::Position(self.position(replay(moves)?, pushed.as_deref())?)
            }
            Command::Continue { moves, method, watch } => {
                Reply::Plan(Box::new(self.continuation(&replay(moves)?, method, *watch)?))
            }
            Command::Follow { moves, given_after, advice } => {
                let game = replay(moves)?;
                let advised = Game::replay_at_most(game.puzzle(), given_after, MAX_MOVES)?;
                let advice = advised.remainder().read_moves(advice, MAX_MOVES)?;
                Reply::Advice(self.advice(&game, game.rest_of_advice(advised, &advice)))
            }
            Command::Solve { moves, method, watch } => Reply::Plan(Box::new(self.plan(
                &replay(moves)?.remainder(),
                method,
                *watch,
                solve_for_game,
            )?)),
            Command::Narrate { moves } => {
                let game = replay(moves)?;
                Reply::Captions(self.captions(game.puzzle(), game.moves())?)
            }
            Command::Homework { recipe, count } => Reply::Text(paper::homework(
                &self.read::<P>(options)?.puzzle,
                recipe,
                *count,
                &self.solver,
                self.language,
            )?),
            Command::Sheet => {
                Reply::Text(paper::solution(&self.read::<P>(options)?.puzzle, &self.solver, self.language)?)
            }
            Command::Coach { moves } => Reply::Stage(self.stage(&replay(moves)?)?.map(Box::new)),
            Command::Animation { moves } => {
                let game = replay(moves)?;
                Reply::Text(animate(game.puzzle(), game.moves())?)
            }
            Command::Review { moves } => Reply::Review(self.review(&replay(moves)?)?),
            _ => self.study::<P>(options)?,
        })
    }

    fn check_size<P: PageFamily>(&self) -> Result<(), Error> {
        if self.bytes.len() > P::MAX_BYTES {
            return Err(error!(TooLarge, "request.too-large", megabytes = P::MAX_BYTES >> 20));
        }
        P::check_packed(self.bytes)
    }

    fn read<P: PageFamily>(&self, options: &P::ReadOptions) -> Result<Reading<P>, Error> {
        self.check_size::<P>()?;
        P::read(self.bytes, options)
    }

    fn inspect<P: PageFamily>(&self, Reading { puzzle, notes, .. }: &Reading<P>) -> Inspection {
        let mut inspection = Inspection {
            text: puzzle.format_start(),
            start: puzzle.format_start(),
            goal: puzzle.format_goal(),
            notes: notes.iter().map(|note| note.text(self.language)).collect(),
            ..Inspection::default()
        };
        let details = puzzle.inspect(&mut inspection, self.language);
        let Ok(serde_json::Value::Object(details)) = serde_json::to_value(details) else {
            unreachable!("a family's details are a struct")
        };
        Inspection { details, ..inspection }
    }

    fn position<P: PageGame>(&self, mut game: Game<P>, pushed: Option<&str>) -> Result<PositionView, Error> {
        if let Some(pushed) = pushed {
            for next in game.remainder().read_moves(pushed, MAX_MOVES)? {
                game.push(next)?;
            }
        }
        let puzzle = game.puzzle();
        let caption = |last| {
            let mut before = game.state.clone();
            puzzle.take_back(&mut before, last);
            puzzle.caption(&before, last, self.language)
        };
        Ok(PositionView {
            state: puzzle.format_state(&game.state),
            solved: game.is_solved(),
            cost: Number(game.cost()),
            last: game.moves().last().map(caption),
            choices: P::choices(&game),
            moves: pushed.map(|_| game.written_moves()),
        })
    }

    fn advice<P: PageGame>(&self, game: &Game<P>, rest: &[P::Move]) -> Option<Advice> {
        let next = rest.first()?;
        let joining = Joining::of(&game.join(next));
        let left = rest.len() - usize::from(joining.is_some());
        Some(Advice { next: game.puzzle().caption(&game.state, next, self.language), joining, left })
    }

    fn stage<P: PageGame>(&self, game: &Game<P>) -> Result<Option<StageView>, JobError> {
        let first = game.stages(1, &self.solver, self.language)?.into_iter().next();
        Ok(first.and_then(|stage| {
            Some(StageView {
                aim: stage.aim.text(self.language),
                reasons: stage.reasons.iter().map(|reason| reason.text(self.language)).collect(),
                end: game.puzzle().format_state(&stage.end),
                advice: self.advice(game, &stage.moves)?,
                targets: stage.targets,
                finished: stage.finished,
            })
        }))
    }

    fn captions<P: PageGame>(&self, puzzle: &P, moves: &[P::Move]) -> Result<Vec<Arc<Caption>>, Limit> {
        let mut state = puzzle.initial();
        // A long game has few different captions, so each is held once.
        let mut distinct = HashSet::new();
        let mut captions = Vec::with_capacity(moves.len());
        for played in moves {
            self.check_wanted()?;
            let caption = Arc::new(puzzle.caption(&state, played, self.language));
            captions.push(Arc::clone(distinct.get(&caption).unwrap_or(&caption)));
            distinct.insert(caption);
            puzzle.play(&mut state, played);
        }
        Ok(captions)
    }

    fn plan<P: PageFamily>(
        &self,
        puzzle: &P,
        method: &PageMethod,
        watch: usize,
        unwatched: Unwatched<P, P::SolutionMove>,
    ) -> Result<Plan, Error> {
        let solver = method.solver(&self.solver)?;
        let (outcome, recording) = search(puzzle, &solver, watch, unwatched)?;
        let report = Record::of_search(puzzle, &solver, &outcome, self.language);
        Ok(Plan { report, recording, joining: None })
    }

    fn continuation<P: PageGame>(
        &self,
        game: &Game<P>,
        method: &PageMethod,
        watch: usize,
    ) -> Result<Plan, Error> {
        let solver = method.solver(&self.solver)?;
        let meter = Meter::start(&solver.settings.limits);
        let remainder = game.remainder();
        let (mut outcome, recording) = search(&remainder, &solver, watch, solve_for_game)?;
        // A search that stopped keeps its own bound, which is the one that its depth limit is about.
        if matches!(outcome.verdict, Verdict::Solved(_)) {
            outcome = game.prefer_joining(outcome, &solver.settings, &meter)?;
        }
        let joining = match &outcome.verdict {
            Verdict::Solved(solution) => {
                solution.moves.first().and_then(|first| Joining::of(&game.join(first)))
            }
            _ => None,
        };
        Ok(Plan {
            report: Record::of_search(&remainder, &solver, &outcome, self.language),
            recording,
            joining,
        })
    }

    fn review<P: PageGame>(&self, game: &Game<P>) -> Result<ReviewView, JobError> {
        let puzzle = game.puzzle();
        let review = game.review(&self.solver)?;
        let mistakes = game.mistakes_in_place(&review).map(|(state, mistake)| MistakeView {
            number: mistake.number,
            state: puzzle.format_state(&state),
            better: mistake.better.as_ref().map(|better| puzzle.caption(&state, better, self.language)),
        });
        Ok(ReviewView {
            played: self.captions(puzzle, game.moves())?,
            best: self.captions(puzzle, &review.best)?,
            distances: review.distances.iter().copied().map(Number).collect(),
            exact: review.exact,
            mistakes: mistakes.collect(),
        })
    }
}

/// Solves a puzzle, and records the first `watch` steps if the search has any to show.
fn search<P: PageFamily>(
    puzzle: &P,
    solver: &Solver,
    watch: usize,
    unwatched: Unwatched<P, P::SolutionMove>,
) -> Result<(Outcome<P::SolutionMove>, Option<RecordingView>), Error> {
    let settings = &solver.settings;
    let has_steps = !settings.is_plain_auto();
    if watch == 0 || !has_steps {
        return Ok((unwatched(puzzle, settings)?, None));
    }
    let lab = Lab::new(puzzle, solver).recorded_steps(watch);
    let trace = lab.record(&mut |_| ControlFlow::Continue(()))?;
    Ok((trace.outcome, Some(RecordingView::from(trace.recording))))
}
