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

use huarong::search::{Limits, Progress, Task, in_order};
use huarong::wording::{error, excerpt, message};
use huarong::{Error, Lines};

use super::console::{CANCELLED, Console, Failure};
use super::source;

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
            _ => Err(error!(BadOption, "option.shard", value = excerpt(text))),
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
    pub max_line_bytes: usize,
    pub encoding: Option<&'a str>,
    /// Lines that hold no puzzle, besides blank ones.
    pub is_skipped: fn(&[u8]) -> bool,
    /// How many lines a puzzle takes, given its first and whether that is the first of all.
    pub lines_spanned: &'a (dyn Fn(&str, bool) -> usize + Sync),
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

/// What the lines so far have held.
#[derive(Default)]
struct Seen {
    puzzles: usize,
    /// The count that a judge's file begins with.
    announced: Option<String>,
}

struct Run<'a> {
    batch: Batch<'a>,
    tally: Mutex<Tally>,
    /// Whoever sends the next line may be waiting for our answers, which are then flushed at once.
    awaits_input: AtomicBool,
}

impl Batch<'_> {
    /// Whether a line is more than a comment, or what a spreadsheet or Markdown puts around its rows.
    fn holds_puzzle(&self, line: &str) -> bool {
        !Lines::is_filler(line) && !(self.is_skipped)(line.as_bytes())
    }

    /// Calls `answer` with each line and its number, and gives the highest exit code.
    pub fn run(self, answer: impl Fn(&str, usize) -> Answer + Sync) -> Result<u8, Failure> {
        let lines = Lines::new(source::open(self.path)?, self.encoding, self.max_line_bytes)?;
        source::invite_batch(self.path, self.console);
        let run = Run { batch: self, tally: Mutex::default(), awaits_input: AtomicBool::new(false) };
        thread::scope(|scope| {
            // Nothing is sent: the sender is dropped when the batch ends, even by a panic.
            let (running, ended) = mpsc::channel::<()>();
            let work = || {
                let _running = running;
                run.answer_all(lines, &answer);
            };
            thread::Builder::new().spawn_scoped(scope, work).map_err(|_| error!(Io, "io.no-threads"))?;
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

    fn answer_all(&self, mut lines: Lines, answer: &(impl Fn(&str, usize) -> Answer + Sync)) {
        let mut seen = Seen::default();
        let puzzles = std::iter::from_fn(|| self.next_puzzle(&mut lines, &mut seen));
        let work = |(line, number): (String, usize)| {
            self.tally().begun += 1;
            let answer = answer(&line, number);
            let bytes = answer.text.len();
            (answer, bytes)
        };
        in_order(self.batch.limits, puzzles, work, |answer| self.print(answer));
        let console = self.batch.console;
        match seen.announced {
            _ if console.cancel.is_cancelled() => {}
            Some(count) if count != seen.puzzles.to_string() => {
                console.remark(&message!("io.miscounted", announced = count, count = seen.puzzles));
            }
            _ if seen.puzzles == 0 => {
                console.remark(&message!("io.no-puzzles", path = self.batch.path.display()))
            }
            _ => {}
        }
    }

    /// The shard's next puzzle, and the number of its first line.
    fn next_puzzle(&self, lines: &mut Lines, seen: &mut Seen) -> Option<(String, usize)> {
        loop {
            let (mut puzzle, number) = self.read_line(lines)?;
            if !self.batch.holds_puzzle(&puzzle) {
                continue;
            }
            let spanned = (self.batch.lines_spanned)(&puzzle, seen.puzzles == 0 && seen.announced.is_none());
            if spanned == 0 {
                seen.announced = Some(puzzle.trim().to_owned());
                continue;
            }
            // A blank line ends a board that is short of rows, so that those after it are still read.
            let later = std::iter::from_fn(|| self.read_line(lines)).take(spanned - 1);
            for (line, _) in later.take_while(|(line, _)| !line.trim().is_empty()) {
                if puzzle.len() <= self.batch.max_line_bytes {
                    puzzle.extend(["\n", &line]);
                }
            }
            let is_ours = self.batch.shard.is_none_or(|shard| shard.holds(seen.puzzles));
            seen.puzzles += 1;
            if is_ours {
                return Some((puzzle, number));
            }
        }
    }

    fn read_line(&self, lines: &mut Lines) -> Option<(String, usize)> {
        let may_block = lines.may_block();
        if may_block {
            self.awaits_input.store(true, SeqCst);
            self.flush();
        }
        let line = lines.read();
        if may_block {
            self.awaits_input.store(false, SeqCst);
        }
        line.unwrap_or_else(|error| {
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
