//! One line of progress on standard error, when that is a terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, PoisonError};

use huarong::Language;
use huarong::report::Number;
use huarong::search::{Limits, Progress, Task};
use huarong::wording::message;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};

#[derive(Clone)]
pub(super) struct ProgressLine {
    language: Language,
    is_wanted: bool,
    shares_terminal: bool,
    bar: Arc<Mutex<Option<ProgressBar>>>,
}

impl ProgressLine {
    pub fn new(language: Language) -> Self {
        let is_wanted = io::stderr().is_terminal();
        Self {
            language,
            is_wanted,
            shares_terminal: is_wanted && io::stdout().is_terminal(),
            bar: Arc::default(),
        }
    }

    /// `limits` with this line listening.
    pub fn watch(&self, limits: Limits) -> Limits {
        let line = self.clone();
        if self.is_wanted { limits.on_progress(move |progress| line.show(progress)) } else { limits }
    }

    pub fn show(&self, progress: Progress) {
        if !self.is_wanted {
            return;
        }
        let Progress { task, done, total, lower_bound, .. } = progress;
        let message = match task {
            Task::Search => progress.outlook().unwrap_or_else(|| {
                message!(
                    "progress.search",
                    nodes = HumanCount(done),
                    bound = Number(lower_bound.unwrap_or(0.0))
                )
            }),
            Task::Table => message!("progress.table"),
            Task::Wait => message!("progress.wait"),
            _ => message!("progress.positions", count = HumanCount(done)),
        };
        let template = if total.is_some() { "{msg} {bar:30} {percent}%" } else { "{spinner} {wide_msg}" };
        let mut bar = self.bar.lock().unwrap_or_else(PoisonError::into_inner);
        let bar = bar.get_or_insert_with(ProgressBar::no_length);
        bar.set_style(ProgressStyle::with_template(template).expect("both templates are valid"));
        bar.update(|state| {
            state.set_len(total.unwrap_or(done));
            state.set_pos(done);
        });
        bar.set_message(message.text(self.language));
        // The cursor is left at the right edge, where an echoed `^C` would wrap and strand the line.
        let _ = io::stderr().write_all(b"\r");
    }

    pub fn clear(&self) {
        if let Some(bar) = self.bar.lock().unwrap_or_else(PoisonError::into_inner).take() {
            bar.finish_and_clear();
        }
    }

    /// Clears the line if results are about to appear on the same screen.
    pub fn make_way(&self) {
        if self.shares_terminal {
            self.clear();
        }
    }
}
