//! Answers the page's requests, wherever the engine runs.

use std::sync::Arc;

use super::request::{Ask, Setup, Source};
use super::view::{Caption, Critique, Event, Inspection, Plan, Position, Reply, Slip};
use super::{Method, Number, Report, Reported, Request};
use crate::base::error::{Error, refuse};
use crate::base::message::Language;
use crate::base::text::excerpt;
use crate::lab::Recording;
use crate::play::Game;
use crate::search::{Algorithm, Cancel};
use crate::solver::Solver;
use crate::solver::{JobError, Reading};

/// The engine behind the page. Its jobs share one solver's tables, memory and threads.
pub struct Engine {
    base: Solver,
}

fn json(event: &Event) -> String {
    serde_json::to_string(event).expect("events have string keys")
}

impl Engine {
    /// An engine with the cache and limits of `base`.
    pub fn new(base: Solver) -> Self {
        Self { base }
    }

    /// Reads a request, or gives the event that refuses it.
    pub(crate) fn parse(request: &[u8]) -> Result<Request, String> {
        serde_json::from_slice(request).map_err(|cause| {
            let error = refuse!(BadOption, "request.unreadable", cause = excerpt(&cause.to_string()));
            json(&Event::Failed(Box::new(Report::invalid(&error, Language::English))))
        })
    }

    /// Answers a request in JSON with its last event in JSON, passing those before it to `progress`.
    pub fn answer_json(&self, request: &str, progress: impl Fn(String) + Send + Sync + 'static) -> String {
        Self::parse(request.as_bytes())
            .map_or_else(|refusal| refusal, |request| self.answer(&request, &Cancel::new(), progress))
    }

    pub(crate) fn answer(
        &self,
        request: &Request,
        cancel: &Cancel,
        progress: impl Fn(String) + Send + Sync + 'static,
    ) -> String {
        let mut solver = self.base.clone();
        solver.limits.cancel = cancel.clone();
        solver.limits.listener = Some(Arc::new(move |news| progress(json(&Event::Progress(news)))));
        let job = Job { request, solver, language: request.language };
        let reply = match &request.puzzle.setup {
            Setup::Blocks(setup) => job.run::<crate::blocks::Puzzle>(setup),
            Setup::Maze(setup) => job.run::<crate::maze::Puzzle>(setup),
            Setup::Tiles(setup) => job.run::<crate::tiles::Puzzle>(setup),
        };
        json(&match reply {
            Ok(reply) => Event::Done(Box::new(reply)),
            Err(setback) => Event::Failed(Box::new(Report::setback(&setback, request.language))),
        })
    }
}

struct Job<'a> {
    request: &'a Request,
    solver: Solver,
    language: Language,
}

impl Job<'_> {
    fn run<P: Reported>(&self, setup: &P::Setup) -> Result<Reply, JobError> {
        let Source { text, bytes, .. } = &self.request.puzzle;
        let text = bytes.as_deref().unwrap_or(text.as_bytes());
        if text.len() > P::MOST_BYTES {
            return Err(refuse!(TooLarge, "request.too-large", megabytes = P::MOST_BYTES >> 20).into());
        }
        let reading = P::read(text, setup)?;
        let replay = |moves| Game::replay(&reading.puzzle, moves);
        Ok(match &self.request.ask {
            Ask::Inspect => Reply::Inspection(self.inspect(&reading)),
            Ask::Levels => Reply::Levels(P::levels(self.language)),
            Ask::Lab(ask) => ask.answer(&reading, &self.solver, self.language)?,
            Ask::New { recipe } => {
                let puzzle = reading.puzzle.generate(recipe, &self.solver)?;
                Reply::Inspection(self.inspect(&Reading { puzzle, notes: Vec::new() }))
            }
            Ask::Play { moves } => Reply::Position(self.position(&replay(moves)?)),
            Ask::Solve { moves, method, watch } => {
                Reply::Plan(Box::new(self.plan(&replay(moves)?, method, *watch)?))
            }
            Ask::Narrate { moves } => Reply::Captions(self.captions(&reading.puzzle, replay(moves)?.moves())),
            Ask::Review { moves } => Reply::Critique(self.critique(&replay(moves)?)?),
        })
    }

    fn inspect<P: Reported>(&self, Reading { puzzle, notes }: &Reading<P>) -> Inspection {
        let start = puzzle.write_state(&puzzle.initial());
        let notes = notes.iter().map(|note| note.text(self.language)).collect();
        let mut inspection = Inspection {
            text: start.clone(),
            start,
            goal: puzzle.write_goal(),
            notes,
            ..Inspection::default()
        };
        puzzle.inspect(&mut inspection, self.language);
        inspection
    }

    fn position<P: Reported>(&self, game: &Game<P>) -> Position {
        let (puzzle, before) = (game.puzzle, game.position_after(game.moves.len().saturating_sub(1)));
        let last = game.moves.last().map(|step| (&before, step));
        Position {
            state: puzzle.write_state(&game.end),
            solved: game.is_solved(),
            cost: Number(game.cost()),
            last: last.map(|(before, step)| puzzle.caption(before, step, self.language)),
            choices: puzzle.choices(&game.end, last),
        }
    }

    fn captions<P: Reported>(&self, puzzle: &P, moves: &[P::Move]) -> Vec<Caption> {
        let mut state = puzzle.initial();
        let caption = |step| {
            let caption = puzzle.caption(&state, step, self.language);
            puzzle.play(&mut state, step);
            caption
        };
        moves.iter().map(caption).collect()
    }

    fn plan<P: Reported>(&self, game: &Game<P>, method: &Method, watch: usize) -> Result<Plan, Error> {
        let (solver, rest) =
            (method.solver(&self.solver)?, Reading { puzzle: game.remainder(), notes: Vec::new() });
        let (outcome, recording) =
            if watch == 0 || solver.is_tuned() || solver.strategy.algorithm == Algorithm::Jps {
                (solver.advise(&rest.puzzle)?, None)
            } else {
                Recording::of(&rest.puzzle, &solver, watch)
                    .map(|(outcome, recording)| (outcome, Some(recording)))?
            };

        Ok(Plan { report: Report::of_search(&rest, &solver, &outcome, self.language), recording })
    }

    fn critique<P: Reported>(&self, game: &Game<P>) -> Result<Critique, JobError> {
        let (puzzle, review) = (game.puzzle, game.review(&self.solver)?);
        let slips = game.before_mistakes(&review).map(|(state, mistake)| Slip {
            number: mistake.number,
            state: puzzle.write_state(&state),
            better: mistake.better.as_ref().map(|better| puzzle.caption(&state, better, self.language)),
        });
        Ok(Critique {
            played: self.captions(puzzle, game.moves()),
            best: self.captions(puzzle, &review.best),
            distances: review.distances.iter().copied().map(Number).collect(),
            exact: review.exact,
            mistakes: slips.collect(),
        })
    }
}
