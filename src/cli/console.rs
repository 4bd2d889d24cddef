//! The process's surroundings: language, output, signals and exit codes.

use std::ffi::OsString;
use std::io::{self, BufWriter, Stdout, Write};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use huarong::report::{Record, Status};
use huarong::search::{Cancel, Limit};
use huarong::wording::{displayable, error, message};
use huarong::{Error, ErrorCode, JobError, Language, Message};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::progress::ProgressLine;

pub(super) const CANCELLED: u8 = 130;

/// Why a command ended early.
pub(super) enum Failure {
    Job(JobError),
    /// Whoever was reading our output has gone, as `head` does.
    ClosedPipe,
}

impl From<JobError> for Failure {
    fn from(error: JobError) -> Self {
        Self::Job(error)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Job(error.into())
    }
}

impl From<Limit> for Failure {
    fn from(limit: Limit) -> Self {
        Self::Job(limit.into())
    }
}

impl From<io::Error> for Failure {
    /// For errors on standard output. Those on files say which file.
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => error!(Io, "io.output", cause = error).into(),
        }
    }
}

pub(super) fn exit_code(record: &Record) -> u8 {
    match record.status {
        Status::Solved => 0,
        Status::Unsolvable | Status::Unfinished => 1,
        Status::Invalid if record.error.as_ref().is_some_and(|error| error.code == ErrorCode::Io) => 4,
        Status::Limit if record.limit == Some(Limit::Cancelled) => CANCELLED,
        Status::Limit => 3,
        _ => 2,
    }
}

/// One line of JSON. It is ASCII, which a shell reads alike under every code page.
pub(super) fn json_line(record: &impl serde::Serialize) -> Vec<u8> {
    let mut line = Vec::with_capacity(1024);
    serde_json::to_writer(&mut line, record).expect("records have string keys, and a vector takes any write");
    line.push(b'\n');
    if line.is_ascii() {
        return line;
    }
    escape_beyond_ascii(&String::from_utf8_lossy(&line), |unit| format!("\\u{unit:04x}")).into_bytes()
}

/// Replaces each UTF-16 unit that is not ASCII with its `escape`.
pub(super) fn escape_beyond_ascii(text: &str, escape: impl Fn(u16) -> String) -> String {
    let mut ascii = String::with_capacity(text.len());
    for unit in text.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => ascii.push(byte.into()),
            _ => ascii += &escape(unit),
        }
    }
    ascii
}

pub(super) struct Console {
    /// The program's name, and then its arguments.
    pub arguments: Vec<OsString>,
    pub language: Language,
    pub json: bool,
    /// The terminal's width in columns.
    pub width: usize,
    pub cancel: Cancel,
    pub progress: ProgressLine,
    output: Mutex<BufWriter<Stdout>>,
}

/// The language of the first variable that is set, on every platform, or else the system's own.
fn system_language() -> Language {
    let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    let locale = ["LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(variable);
    match locale.or_else(sys_locale::get_locale) {
        Some(locale) if locale.to_lowercase().starts_with("zh") => Language::Chinese,
        _ => Language::English,
    }
}

/// The last `--lang` that names a language.
fn chosen_language(words: &[String]) -> Option<Language> {
    words.iter().enumerate().rev().find_map(|(index, word)| match word.strip_prefix("--lang")? {
        "" => words.get(index + 1)?.parse().ok(),
        rest => rest.strip_prefix('=')?.parse().ok(),
    })
}

impl Console {
    pub fn new(arguments: Vec<OsString>) -> Self {
        let words = arguments.iter().map(|word| word.to_string_lossy().into_owned());
        let words: Vec<String> = words.take_while(|word| word != "--").collect();
        let language = chosen_language(&words).unwrap_or_else(system_language);
        let columns = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
        let measured = console::Term::stdout().size_checked().map(|(_, columns)| usize::from(columns));
        // A write past a file-size limit should fail like any other, not kill the process.
        #[cfg(unix)]
        let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        Self {
            arguments,
            language,
            json: words.iter().any(|word| word == "--json"),
            width: measured.or(columns).unwrap_or(80),
            cancel: Cancel::new(),
            progress: ProgressLine::new(language),
            output: Mutex::new(BufWriter::with_capacity(1 << 16, io::stdout())),
        }
    }

    /// From here on, Ctrl-C and SIGTERM cancel the work instead of killing the process. A second Ctrl-C kills.
    /// A second SIGTERM does not, because GNU `timeout` always sends two.
    pub fn catch_signals(&self) {
        // If a handler cannot be set, the signal keeps its usual effect.
        let was_interrupted = Arc::default();
        let _ = flag::register_conditional_shutdown(SIGINT, CANCELLED.into(), Arc::clone(&was_interrupted));
        let _ = flag::register(SIGINT, was_interrupted);
        for signal in [SIGINT, SIGTERM] {
            let _ = flag::register(signal, self.cancel.flag());
        }
    }

    pub fn say(&self, message: &Message) -> String {
        message.text(self.language)
    }

    pub fn line(&self, message: &Message) -> String {
        self.say(message) + "\n"
    }

    fn output(&self) -> MutexGuard<'_, BufWriter<Stdout>> {
        self.output.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Queues output. Nothing is sure to be seen before `flush`.
    pub fn write(&self, text: impl AsRef<[u8]>) -> io::Result<()> {
        self.progress.make_way();
        let text = text.as_ref();
        if text.is_ascii() {
            return self.output().write_all(text);
        }
        self.output().write_all(displayable(&String::from_utf8_lossy(text)).as_bytes())
    }

    pub fn flush(&self) -> io::Result<()> {
        self.output().flush()
    }

    /// Writes to standard error, where a failure has no one left to tell.
    pub fn remark(&self, message: &Message) {
        self.progress.clear();
        let _ = writeln!(io::stderr(), "{}", displayable(&self.say(message)));
    }

    /// Prints the record as JSON, or else the text that `describe` makes, and gives the exit code.
    pub fn conclude(&self, record: &Record, describe: impl FnOnce() -> String) -> Result<u8, Failure> {
        self.write(if self.json { json_line(record) } else { describe().into_bytes() })?;
        Ok(exit_code(record))
    }

    /// Flushes the output, reports a failure, and gives the exit code.
    pub fn finish(&self, result: Result<u8, Failure>) -> u8 {
        self.progress.clear();
        let flushed = self.flush();
        match result.and_then(|code| Ok(flushed.map(|()| code)?)) {
            Ok(code) => code,
            Err(Failure::ClosedPipe) => 0,
            Err(Failure::Job(error)) => {
                let record = Record::of_job_error(&error, self.language);
                if !self.json || self.write(json_line(&record)).and_then(|()| self.flush()).is_err() {
                    self.remark(&match error {
                        JobError::Refused(error) => self.complaint(&error),
                        JobError::Stopped(limit) => stopped(limit),
                    });
                }
                exit_code(&record)
            }
        }
    }

    fn complaint(&self, error: &Error) -> Message {
        message!("text.error", cause = error.text(self.language))
    }
}

/// Prints for a job's listener, which can ask the job to stop but cannot give it an error.
pub(super) struct Stream<'a> {
    console: &'a Console,
    written: io::Result<()>,
}

impl<'a> Stream<'a> {
    pub fn new(console: &'a Console) -> Self {
        Self { console, written: Ok(()) }
    }

    /// Writes without flushing. It breaks if that fails.
    pub fn queue(&mut self, text: impl AsRef<[u8]>) -> ControlFlow<()> {
        self.keep(self.console.write(text))
    }

    /// Writes and flushes.
    pub fn show(&mut self, text: impl AsRef<[u8]>) -> ControlFlow<()> {
        self.queue(text)?;
        self.keep(self.console.flush())
    }

    /// Shows a line if JSON was asked for.
    pub fn show_json(&mut self, record: &impl serde::Serialize) -> ControlFlow<()> {
        if self.console.json { self.show(json_line(record)) } else { ControlFlow::Continue(()) }
    }

    fn keep(&mut self, written: io::Result<()>) -> ControlFlow<()> {
        if written.is_ok() {
            return ControlFlow::Continue(());
        }
        self.written = written;
        ControlFlow::Break(())
    }

    /// The failure that stopped the job, if one did.
    pub fn end(self) -> io::Result<()> {
        self.written
    }
}

/// Says which limit was reached, and how to lift it.
pub(super) fn stopped(limit: Limit) -> Message {
    Message::new(match limit {
        Limit::Depth => "text.limit-depth",
        Limit::Nodes => "text.limit-nodes",
        Limit::Time => "text.limit-time",
        Limit::Memory => "text.limit-memory",
        Limit::Stuck => "text.limit-stuck",
        _ => "text.limit-cancelled",
    })
}
