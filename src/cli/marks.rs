//! `check --batch`: marks a class's answers.

use std::ops::ControlFlow;
use std::path::Path;

use super::console::{CANCELLED, Console, Failure, Stream, exit_code};
use super::documents;
use super::family::TerminalGame;
use crate::base::error::error;
use crate::base::message::message;
use crate::base::number::{Number, in_full};
use crate::base::text::excerpt;
use crate::input::{Answer, Answers};
use crate::play::game::Game;
use crate::report::record::Status;
use crate::report::{Block, Record, Report, Table};
use crate::search::{JobError, Progress, Task, in_order};
use crate::solver::Solver;

/// What a mark adds to a row of the file, in the order of `cells_of`.
const COLUMNS: [&str; 6] = ["status", "length", "cost", "optimum", "excess", "remark"];

pub(super) struct Marking<'a, F: TerminalGame> {
    pub answers: Answers,
    /// The file of the puzzle, if all the answers are to one.
    pub shared: Option<Vec<u8>>,
    pub options: F::ReadOptions,
    pub solver: Solver,
    pub reviews: bool,
    pub console: &'a Console,
}

fn cells_of(record: &Record) -> [String; 6] {
    let number = |value: Option<Number>| value.map(|value| in_full(value.0)).unwrap_or_default();
    let status = serde_json::json!(record.status).as_str().unwrap_or_default().to_owned();
    let remarks = record
        .error
        .iter()
        .map(|fault| &fault.message)
        .chain(record.notes.iter().flatten().skip(record.assumptions));
    let length = record.length.map(|length| length.to_string()).unwrap_or_default();
    [
        status,
        length,
        number(record.cost),
        number(record.optimum),
        number(record.excess),
        remarks.cloned().collect::<Vec<_>>().join("; "),
    ]
}

impl<F: TerminalGame> Marking<'_, F> {
    fn mark(&self, answer: &Answer) -> Result<Record, JobError> {
        answer.fault.clone().map_or(Ok(()), Err)?;
        let language = self.console.language;
        let [_, start, goal, moves] = self.answers.parts(answer);
        if start.is_none() && self.shared.is_none() {
            return Err(error!(NoStart, "marks.no-start").into());
        }
        let in_cell = |error: crate::base::error::Error| error.unplaced();
        let reading =
            F::read_assigned(self.shared.as_deref(), start, goal, self.options.clone()).map_err(in_cell)?;
        let moves = moves.unwrap_or_default();
        let game = Game::replay(&reading.puzzle, moves).map_err(in_cell)?;
        let other_reading = (!game.is_solved()).then(|| reading.puzzle.other_reading(moves)).flatten();
        let record = Record::of_game(&game)
            .with_notes(other_reading.as_slice(), language)
            .with_reading(&reading, language);
        let marked = game.mark(&self.solver).and_then(|mark| {
            let record = mark.iter().fold(record.clone(), Record::with_mark);
            Ok(if self.reviews { record.with_review(&game.review(&self.solver)?) } else { record })
        });
        match marked {
            Err(JobError::Stopped(limit)) => Ok(record.stopped_by(limit)),
            marked => marked,
        }
    }

    /// Marks each row, printing JSON as it goes.
    fn mark_all(&self) -> Result<Vec<Record>, Failure> {
        let console = self.console;
        let work = |answer: &Answer| {
            let mut record =
                self.mark(answer).unwrap_or_else(|error| Record::of_job_error(&error, console.language));
            record.id =
                Some(self.answers.parts(answer)[0].map_or_else(|| answer.line.to_string(), str::to_owned));
            record.line = Some(answer.line);
            (record, answer.cells.iter().map(String::len).sum())
        };
        let mut records = Vec::new();
        let mut stream = Stream::new(console);
        let meter = crate::search::Meter::start(&self.solver.settings.limits);
        in_order(&self.solver.settings.limits, self.answers.rows.iter(), work, |record| {
            stream.show_json(&record)?;
            records.push(Record { moves: None, distances: None, ..record });
            meter.report(Progress::counting(
                Task::Positions,
                records.len() as u64,
                self.answers.rows.len() as u64,
            ));
            ControlFlow::Continue(())
        });
        stream.end()?;
        Ok(records)
    }

    fn print(&self, records: &[Record]) -> Result<(), Failure> {
        let console = self.console;
        for note in &self.answers.notes {
            console.write(console.line(&message!("text.note", note = console.say(note))))?;
        }
        for record in records {
            let [.., cost, optimum, excess, remark] = cells_of(record);
            let key = match record.status {
                Status::Solved if record.excess == Some(Number(0.0)) => "marks.shortest",
                Status::Solved => "marks.longer",
                Status::Limit => "marks.stopped",
                Status::Invalid => "marks.invalid",
                _ => "marks.unfinished",
            };
            let verdict = console.say(&message!(key, cost = cost, optimum = optimum, excess = excess));
            let id = excerpt(record.id.as_deref().unwrap_or_default());
            console.write(
                console
                    .say(&message!("marks.line", id = id, verdict = verdict, remark = remark))
                    .trim_end()
                    .to_owned()
                    + "\n",
            )?;
        }
        let count = |is_counted: fn(&&Record) -> bool| records.iter().filter(is_counted).count();
        let solved = count(|record| record.status == Status::Solved);
        let shortest = count(|record| record.excess == Some(Number(0.0)));
        let summary = message!("marks.summary", count = records.len(), solved = solved, shortest = shortest);
        Ok(console.write(format!("\n{}", console.line(&summary)))?)
    }

    /// The file's own columns, and then the marks, which replace any that it had.
    fn table(&self, records: &[Record]) -> Report {
        let marks = COLUMNS.map(str::to_owned);
        let own = self.answers.headers.strip_suffix(&marks[..]).unwrap_or(&self.answers.headers);
        let row = |(answer, record): (&Answer, &Record)| {
            let cells = answer.cells.iter().cloned().chain(std::iter::repeat(String::new()));
            cells.take(own.len()).chain(cells_of(record)).collect()
        };
        let headers = [own, &marks].concat();
        let rows = self.answers.rows.iter().zip(records).map(row).collect();
        let table = Table { id: "marks".to_owned(), headers, rows, keys: None };
        Report { language: self.console.language, blocks: vec![Block::Table(table)] }
    }

    pub fn run(&self, output: Option<&Path>) -> Result<u8, Failure> {
        let console = self.console;
        let records = self.mark_all()?;
        if !console.json {
            self.print(&records)?;
        }
        if console.cancel.is_cancelled() {
            return Ok(CANCELLED);
        } else if let Some(path) = output {
            documents::save(path, &self.table(&records), console)?;
        }
        Ok(records.iter().map(exit_code).max().unwrap_or(0))
    }
}
