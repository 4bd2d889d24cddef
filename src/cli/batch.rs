//! Works through the lines of a file on every core, printing results in the order of the input.
//!
//! Workers take one line at a time, so a slow puzzle holds up no other, and run at most `WINDOW` lines ahead
//! of the output, so memory stays constant. The calling thread only flushes and watches for Ctrl-C, which it
//! can do even while a worker is waiting for input.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::args::Shard;
use super::console::{CANCELLED, Console, Failure};
use super::lines::Lines;
use super::source;
use crate::base::error::refuse;
use crate::base::message::message;
use crate::input::{Line, Text, decode};
use crate::search::{Cores, Progress, Task};

const WINDOW: usize = 1024;
const MOST_WAITING_BYTES: usize = 16 << 20;
const FLUSH_EVERY: Duration = Duration::from_millis(10);

/// A line's output and exit code.
pub(super) type Answer = (Vec<u8>, u8);

pub(super) struct Batch<'a> {
    pub path: &'a Path,
    pub shard: Option<Shard>,
    pub most_line_bytes: usize,
    /// Lines that hold no puzzle, besides blank ones.
    pub is_skipped: fn(&[u8]) -> bool,
    pub cores: &'a Cores,
    pub console: &'a Console,
}

struct Input {
    lines: Lines,
    puzzles_seen: usize,
    handed_out: usize,
}

#[derive(Default)]
struct Output {
    /// A place for each line that has been begun and not printed.
    waiting: VecDeque<Option<Answer>>,
    waiting_bytes: usize,
    printed: usize,
    exit_code: u8,
    failure: Option<Failure>,
    workers: usize,
}

struct Run<'a> {
    batch: Batch<'a>,
    input: Mutex<Input>,
    output: Mutex<Output>,
    worker_ended: Condvar,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Batch<'_> {
    /// Whether a line is more than a comment, or what a spreadsheet or Markdown puts around its rows.
    fn holds_puzzle(&self, line: &[u8]) -> bool {
        // Nearly every line starts so, and is spared decoding while the input is locked.
        if line.first().is_some_and(u8::is_ascii_alphanumeric) {
            return !matches!(line, [b's', b'e', b'p', b'=', _]) && !(self.is_skipped)(line);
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
        let input = Mutex::new(Input { lines, puzzles_seen: 0, handed_out: 0 });
        let run = Run { batch: self, input, output: Mutex::default(), worker_ended: Condvar::new() };
        let cores = run.batch.cores;
        let _own_core = cores.lend();
        let exit_code = thread::scope(|scope| {
            let mut output = lock(&run.output);
            let claimed: Vec<_> = std::iter::from_fn(|| cores.claim()).collect();
            for core in claimed {
                output.workers += usize::from(Cores::spawn(scope, core, || run.work(&answer)));
            }
            if output.workers == 0 {
                return Err(refuse!(Io, "io.no-threads").into());
            }
            run.supervise(output)
        })?;
        if exit_code == 0 && lock(&run.input).puzzles_seen == 0 {
            run.batch.console.remark(&message!("io.no-puzzles", path = run.batch.path.display()));
        }
        Ok(exit_code)
    }
}

impl Run<'_> {
    fn supervise(&self, mut output: MutexGuard<Output>) -> Result<u8, Failure> {
        let (console, mut shown) = (self.batch.console, Instant::now());
        while output.workers > 0
            && !(console.cancel.is_cancelled() && (output.waiting.is_empty() || output.failure.is_some()))
        {
            output =
                self.worker_ended.wait_timeout(output, FLUSH_EVERY).unwrap_or_else(PoisonError::into_inner).0;
            if let Err(error) = console.flush() {
                self.fail(&mut output, error.into());
            }
            if shown.elapsed() > 30 * FLUSH_EVERY && !output.waiting.is_empty() && output.printed > 0 {
                console.progress.show(Progress {
                    task: Task::Positions,
                    done: output.printed as u64,
                    total: None,
                    lower_bound: None,
                });
                shown = Instant::now();
            }
        }
        let exit_code = if console.cancel.is_cancelled() { CANCELLED } else { output.exit_code };
        let result = output.failure.take().map_or(Ok(exit_code), Err);
        if output.workers > 0 {
            // A worker may be blocked on input that will never come, and so cannot be joined.
            std::process::exit(console.finish(result).into());
        }
        result
    }

    fn fail(&self, output: &mut Output, failure: Failure) {
        output.failure.get_or_insert(failure);
        self.batch.console.cancel.cancel();
    }

    fn work(&self, answer: &impl Fn(&[u8], usize) -> Answer) {
        /// Signs the worker off even if it panics, so that the batch ends rather than hangs.
        struct SignOff<'a>(&'a Run<'a>);
        impl Drop for SignOff<'_> {
            fn drop(&mut self) {
                if thread::panicking() {
                    self.0.batch.console.cancel.cancel();
                }
                lock(&self.0.output).workers -= 1;
                self.0.worker_ended.notify_one();
            }
        }
        let (_sign_off, mut line) = (SignOff(self), Vec::new());
        while let Some((turn, number)) = self.take(&mut line) {
            self.deliver(turn, answer(&line, number));
        }
    }

    /// The next puzzle's turn in the output and its line number.
    fn take(&self, line: &mut Vec<u8>) -> Option<(usize, usize)> {
        let Batch { path, shard, cores, console, .. } = &self.batch;
        let mut input = lock(&self.input);
        let number = loop {
            let read = input.lines.read(line).map_err(|error| source::read_error(path, &error));
            let number = read.map_err(|error| self.fail(&mut lock(&self.output), error.into())).ok()??;
            if self.batch.holds_puzzle(line) {
                input.puzzles_seen += 1;
                if shard.is_none_or(|shard| shard.holds(input.puzzles_seen - 1)) {
                    break number;
                }
            }
        };
        while !console.cancel.is_cancelled() {
            let mut output = lock(&self.output);
            if output.waiting.len() < WINDOW && output.waiting_bytes < MOST_WAITING_BYTES {
                output.waiting.push_back(None);
                input.handed_out += 1;
                return Some((input.handed_out - 1, number));
            }
            drop(output);
            let _idle = cores.lend();
            thread::sleep(Duration::from_micros(200));
        }
        None
    }

    fn deliver(&self, turn: usize, answer: Answer) {
        let mut output = lock(&self.output);
        let place = turn - output.printed;
        output.waiting_bytes += answer.0.len();
        output.waiting[place] = Some(answer);
        while let Some((text, exit_code)) = output.waiting.front_mut().and_then(Option::take) {
            output.waiting.pop_front();
            output.waiting_bytes -= text.len();
            (output.printed, output.exit_code) = (output.printed + 1, output.exit_code.max(exit_code));
            if let Err(error) = self.batch.console.write(text) {
                self.fail(&mut output, error.into());
            }
        }
    }
}
