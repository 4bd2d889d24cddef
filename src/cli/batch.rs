//! Answers the lines of a file, in their order, through the library's batch.
//!
//! The batch has a thread of its own. The calling thread only flushes and watches for Ctrl-C, which it can then
//! do even while the batch is waiting for input.

use std::ops::ControlFlow;
use std::path::Path;
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::console::{CANCELLED, Console, Failure};
use super::lines::Lines;
use super::source;
use crate::base::error::{Error, refuse};
use crate::base::message::message;
use crate::base::text::excerpt;
use crate::input::{Line, Text, decode};
use crate::search::{Limits, Progress, Task, in_order};

const FLUSH_EVERY: Duration = Duration::from_millis(10);
const SHOW_PROGRESS_EVERY: Duration = Duration::from_millis(300);

/// Every `count`th puzzle of a batch, starting at the `first`, from 1.
#[derive(Clone, Copy)]
pub(super) struct Shard {
    first: usize,
    count: usize,
}

impl Shard {
    /// Whether the puzzle at this index, from 0, belongs to the shard.
    fn holds(self, index: usize) -> bool {
        index % self.count + 1 == self.first
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (first, count) = text.split_once('/').unwrap_or_default();
        match (first.parse(), count.parse()) {
            (Ok(first), Ok(count)) if (1..=count).contains(&first) => Ok(Self { first, count }),
            _ => Err(refuse!(BadOption, "option.shard", value = excerpt(text))),
        }
    }
}

/// What a line prints, and its exit code.
pub(super) struct Answer {
    pub text: Vec<u8>,
    pub exit_code: u8,
}

pub(super) struct Batch<'a> {
    pub path: &'a Path,
    pub shard: Option<Shard>,
    pub most_line_bytes: usize,
    /// Lines that hold no puzzle, besides blank ones.
    pub is_skipped: fn(&[u8]) -> bool,
    /// They must stop on the console's switch.
    pub limits: &'a Limits,
    pub console: &'a Console,
}

/// What the batch's threads tell the calling one.
#[derive(Default)]
struct Tally {
    begun: u64,
    printed: u64,
    exit_code: u8,
    failure: Option<Failure>,
}

struct Run<'a> {
    batch: Batch<'a>,
    tally: Mutex<Tally>,
    /// Whoever sends the next line may be waiting for our answers, which are then flushed at once.
    awaits_input: AtomicBool,
}

impl Batch<'_> {
    /// Whether a line is more than a comment, or what a spreadsheet or Markdown puts around its rows.
    fn holds_puzzle(&self, line: &[u8]) -> bool {
        // Nearly every line starts so, and is spared decoding while the input is locked.
        if line.first().is_some_and(u8::is_ascii_alphanumeric) {
            let names_separator = matches!(line, [b's', b'e', b'p', b'=', _]);
            return !names_separator && !(self.is_skipped)(line);
        }
        let Ok(text) = decode(line) else { return true };
        let is_filler =
            |line: Line| line.is_vacant() || line.is_rule() || (self.is_skipped)(line.text.as_bytes());
        !Text::new(&text).lines().all(is_filler)
    }

    /// Calls `answer` with each line and its number, and gives the highest exit code.
    pub fn run(self, answer: impl Fn(&[u8], usize) -> Answer + Sync) -> Result<u8, Failure> {
        let lines = Lines::new(source::open(self.path)?, self.most_line_bytes);
        source::invite_batch(self.path, self.console);
        let run = Run { batch: self, tally: Mutex::default(), awaits_input: AtomicBool::new(false) };
        thread::scope(|scope| {
            // Nothing is sent: the sender is dropped when the batch ends, even by a panic.
            let (running, ended) = mpsc::channel::<()>();
            let work = || {
                let _running = running;
                run.answer_all(lines, &answer);
            };
            thread::Builder::new().spawn_scoped(scope, work).map_err(|_| refuse!(Io, "io.no-threads"))?;
            run.supervise(&ended)
        })
    }
}

impl Run<'_> {
    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn fail(&self, failure: impl Into<Failure>) {
        self.tally().failure.get_or_insert(failure.into());
        self.batch.console.cancel.cancel();
    }

    fn answer_all(&self, mut lines: Lines, answer: &(impl Fn(&[u8], usize) -> Answer + Sync)) {
        let mut puzzles_seen = 0;
        let puzzles = std::iter::from_fn(|| self.next_puzzle(&mut lines, &mut puzzles_seen));
        let work = |(line, number): (Vec<u8>, usize)| {
            self.tally().begun += 1;
            let answer = answer(&line, number);
            let bytes = answer.text.len();
            (answer, bytes)
        };
        in_order(self.batch.limits, puzzles, work, |answer| self.print(answer));
        if puzzles_seen == 0 && !self.batch.console.cancel.is_cancelled() {
            self.batch.console.remark(&message!("io.no-puzzles", path = self.batch.path.display()));
        }
    }

    /// The shard's next puzzle, and the number of its line.
    fn next_puzzle(&self, lines: &mut Lines, puzzles_seen: &mut usize) -> Option<(Vec<u8>, usize)> {
        let mut line = Vec::new();
        loop {
            let number = self.read_line(lines, &mut line)?;
            if self.batch.holds_puzzle(&line) {
                let is_ours = self.batch.shard.is_none_or(|shard| shard.holds(*puzzles_seen));
                *puzzles_seen += 1;
                if is_ours {
                    return Some((line, number));
                }
            }
        }
    }

    fn read_line(&self, lines: &mut Lines, line: &mut Vec<u8>) -> Option<usize> {
        let may_block = lines.may_block();
        if may_block {
            self.awaits_input.store(true, SeqCst);
            self.flush();
        }
        let number = lines.read(line);
        if may_block {
            self.awaits_input.store(false, SeqCst);
        }
        number.unwrap_or_else(|error| {
            self.fail(source::read_error(self.batch.path, &error));
            None
        })
    }

    fn flush(&self) {
        if let Err(error) = self.batch.console.flush() {
            self.fail(error);
        }
    }

    fn print(&self, Answer { text, exit_code }: Answer) -> ControlFlow<()> {
        if let Err(error) = self.batch.console.write(text) {
            self.fail(error);
            return ControlFlow::Break(());
        }
        if self.awaits_input.load(SeqCst) {
            self.flush();
        }
        let mut tally = self.tally();
        tally.printed += 1;
        tally.exit_code = tally.exit_code.max(exit_code);
        ControlFlow::Continue(())
    }

    fn supervise(&self, ended: &Receiver<()>) -> Result<u8, Failure> {
        let console = self.batch.console;
        let mut shown = Instant::now();
        while ended.recv_timeout(FLUSH_EVERY) == Err(RecvTimeoutError::Timeout) {
            self.flush();
            let tally = self.tally();
            let is_idle = tally.begun == tally.printed;
            let has_failed = tally.failure.is_some();
            let printed = tally.printed;
            drop(tally);
            if console.cancel.is_cancelled() && (is_idle || has_failed) {
                // The batch may be blocked on input that will never come, and so cannot be joined.
                std::process::exit(console.finish(self.result()).into());
            }
            if shown.elapsed() > SHOW_PROGRESS_EVERY && !is_idle && printed > 0 {
                console.progress.show(Progress::open_ended(Task::Positions, printed));
                shown = Instant::now();
            }
        }
        self.result()
    }

    fn result(&self) -> Result<u8, Failure> {
        let mut tally = self.tally();
        match tally.failure.take() {
            Some(failure) => Err(failure),
            None if self.batch.console.cancel.is_cancelled() => Ok(CANCELLED),
            None => Ok(tally.exit_code),
        }
    }
}
