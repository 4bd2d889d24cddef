//! One request, once its family is known.

use std::collections::HashSet;
use std::sync::Arc;

use huarong::jobs::{self, Job};
use huarong::lab::Selection;
use huarong::report::{Format, Number, animate};
use huarong::search::Limit;
use huarong::wording::error;
use huarong::{Error, Game, JobError, Reading, read_text};

use super::command::{Command, Recipe, job_for};
use super::family::PageFamily;
use super::reply::{Plan, Reply};
use super::view::{Advice, Caption, Inspection, Joining, MistakeView, PositionView, ReviewView, StageView};

/// More than the longest path through the largest maze that the page shows.
const MAX_MOVES: usize = 1 << 20;

/// What is asked, about the puzzle in `bytes`.
pub(super) struct Question<'a> {
    pub bytes: &'a [u8],
    pub command: &'a Command,
    /// The tuned solver, within the engine's limits.
    pub job: Job,
}

impl Question<'_> {
    /// Fails once the client has gone.
    pub fn check_wanted(&self) -> Result<(), Limit> {
        if self.job.limits().is_cancelled() { Err(Limit::Cancelled) } else { Ok(()) }
    }

    /// Answers what can be asked of every family.
    pub fn answer<P: PageFamily>(&self, options: &P::ReadOptions) -> Result<Reply, JobError> {
        let job = &self.job;
        let read = || self.read::<P>(options);
        let replay = |moves: &str| Game::replay_at_most(&read()?.puzzle, moves, MAX_MOVES);
        Ok(match self.command {
            Command::Decode => Reply::Text(read_text(self.bytes)?.replace('\0', "")),
            Command::Inspect => Reply::Inspection(self.inspect(&read()?)),
            Command::Levels => Reply::Levels(P::levels(job.language())),
            Command::Lab(command) => command.answer(&read()?, job)?,
            Command::New { recipe } => {
                let reading = read()?;
                let puzzle = reading.puzzle.generate(recipe, job.solver())?;
                Reply::Inspection(self.inspect(&reading.derive(puzzle, Vec::new())))
            }
            Command::Play { moves, pushed } => {
                Reply::Position(self.position(replay(moves)?, pushed.as_deref())?)
            }
            Command::Solve { moves, method, watch } => {
                let jobs::Plan { record, playback, .. } =
                    job_for(method, job)?.plan(&replay(moves)?, *watch)?;
                Reply::Plan(Box::new(Plan { report: record, recording: playback, joining: None }))
            }
            Command::Continue { moves, method, watch } => {
                let game = replay(moves)?;
                let jobs::Plan { outcome, record, playback, .. } =
                    job_for(method, job)?.plan_continuation(&game, *watch)?;
                let first = outcome.solution().and_then(|solution| solution.moves.first());
                let joining = first.and_then(|first| Joining::of(&game.join(first)));
                Reply::Plan(Box::new(Plan { report: record, recording: playback, joining }))
            }
            Command::Follow { moves, given_after, advice } => {
                let game = replay(moves)?;
                let advised = Game::replay_at_most(game.puzzle(), given_after, MAX_MOVES)?;
                Reply::Advice(self.advice(&game, &game.rest_of_advice(advised, advice)?))
            }
            Command::Narrate { moves } => Reply::Captions(self.captions(&replay(moves)?)?),
            Command::Homework { recipe, count } => {
                Reply::Text(self.homework(&read()?.puzzle, recipe, *count)?)
            }
            Command::Sheet => Reply::Text(job.solution_sheet(&read()?.puzzle)?.render(Format::Html)),
            Command::Coach { moves } => Reply::Stage(self.stage(&replay(moves)?)?.map(Box::new)),
            Command::Animation { moves } => {
                let game = replay(moves)?;
                Reply::Text(animate(game.puzzle(), game.moves())?)
            }
            Command::Review { moves } => Reply::Review(self.review(&replay(moves)?)?),
            // Each of these is one family's, which answers it itself.
            Command::Field | Command::Line | Command::Paths { .. } => {
                return Err(error!(Unsupported, "request.no-field").into());
            }
            Command::Census => return Err(error!(Unsupported, "request.no-census").into()),
            Command::Picture { .. } => return Err(error!(Unsupported, "request.no-pictures").into()),
        })
    }

    pub fn check_length<P: PageFamily>(&self) -> Result<(), Error> {
        if self.bytes.len() > P::MAX_BYTES {
            return Err(error!(TooLarge, "request.too-large", megabytes = P::MAX_BYTES >> 20));
        }
        Ok(())
    }

    pub fn read<P: PageFamily>(&self, options: &P::ReadOptions) -> Result<Reading<P>, Error> {
        self.check_length::<P>()?;
        P::check_packed(self.bytes)?;
        P::read(self.bytes, options)
    }

    fn inspect<P: PageFamily>(&self, Reading { puzzle, notes, .. }: &Reading<P>) -> Inspection {
        let language = self.job.language();
        let mut inspection = Inspection {
            text: puzzle.format_start(),
            start: puzzle.format_start(),
            goal: puzzle.format_goal(),
            notes: notes.iter().map(|note| note.text(language)).collect(),
            ..Inspection::default()
        };
        let details = puzzle.inspect(&mut inspection, language);
        let Ok(serde_json::Value::Object(details)) = serde_json::to_value(details) else {
            unreachable!("a family's details are a struct")
        };
        Inspection { details, ..inspection }
    }

    /// `count` different puzzles like this one and their answers, as HTML.
    fn homework<P: PageFamily>(&self, puzzle: &P, recipe: &Recipe, count: usize) -> Result<String, JobError> {
        let mut recipe = recipe.clone();
        let (_, sheet) = self.job.homework(&Selection::new(count).distinct(true), |solver| {
            recipe.seed = recipe.seed.wrapping_add(1);
            puzzle.generate(&recipe, solver)
        })?;
        Ok(sheet.render(Format::Html))
    }

    fn position<P: PageFamily>(
        &self,
        mut game: Game<P>,
        pushed: Option<&str>,
    ) -> Result<PositionView, Error> {
        if let Some(pushed) = pushed {
            for next in Game::replay_at_most(&game.remainder(), pushed, MAX_MOVES)?.moves() {
                game.push(next.clone())?;
            }
        }
        let last = game.previous_position().zip(game.moves().last());
        Ok(PositionView {
            state: game.remainder().format_start(),
            solved: game.is_solved(),
            cost: Number(game.cost()),
            last: last.map(|(before, last)| game.puzzle().caption(&before, last, self.job.language())),
            choices: P::choices(&game),
            moves: pushed.map(|_| game.written_moves()),
        })
    }

    fn advice<P: PageFamily>(&self, game: &Game<P>, rest: &[P::Move]) -> Option<Advice> {
        let next = rest.first()?;
        let joining = Joining::of(&game.join(next));
        let left = rest.len() - usize::from(joining.is_some());
        Some(Advice {
            next: game.puzzle().caption(&game.position(), next, self.job.language()),
            joining,
            left,
        })
    }

    fn stage<P: PageFamily>(&self, game: &Game<P>) -> Result<Option<StageView>, JobError> {
        let language = self.job.language();
        let first = game.stages(1, self.job.solver(), language)?.into_iter().next();
        Ok(first.and_then(|stage| {
            Some(StageView {
                aim: stage.aim.text(language),
                reasons: stage.reasons.iter().map(|reason| reason.text(language)).collect(),
                end: stage.remainder(game.puzzle()).format_start(),
                advice: self.advice(game, &stage.moves)?,
                targets: stage.targets,
                finished: stage.finished,
            })
        }))
    }

    fn captions<P: PageFamily>(&self, game: &Game<P>) -> Result<Vec<Arc<Caption>>, Limit> {
        // A long game has few different captions, so each is held once.
        let mut distinct = HashSet::new();
        let mut captions = Vec::with_capacity(game.moves().len());
        for (played, before) in game.moves().iter().zip(game.positions()) {
            self.check_wanted()?;
            let caption = Arc::new(game.puzzle().caption(&before, played, self.job.language()));
            captions.push(Arc::clone(distinct.get(&caption).unwrap_or(&caption)));
            distinct.insert(caption);
        }
        Ok(captions)
    }

    fn review<P: PageFamily>(&self, game: &Game<P>) -> Result<ReviewView, JobError> {
        let puzzle = game.puzzle();
        let review = game.review(self.job.solver())?;
        let mistakes = game.mistakes_in_place(&review).map(|(remainder, mistake)| {
            let state = remainder.format_start();
            let before = Game::new(remainder).position();
            let better =
                mistake.better.as_ref().map(|better| puzzle.caption(&before, better, self.job.language()));
            MistakeView { number: mistake.number, state, better }
        });
        Ok(ReviewView {
            played: self.captions(game)?,
            best: self.captions(&Game::with_moves(puzzle.clone(), review.best.iter().cloned())?)?,
            distances: review.distances.iter().copied().map(Number).collect(),
            exact: review.exact,
            mistakes: mistakes.collect(),
        })
    }
}
