//! Answers the page's requests, wherever the engine runs.

use huarong::jobs::Job;
use huarong::report::Record;
use huarong::search::Cancel;
use huarong::wording::{error, excerpt};
use huarong::{Language, Solver};
use serde::Deserialize;

use super::bytes::Base64;
use super::command::Command;
use super::families::Setup;
use super::job::Question;
use super::reply::Event;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Request {
    #[serde(default)]
    language: Language,
    puzzle: Source,
    ask: Command,
}

/// A puzzle in any form that the command line reads. No part of it is ever taken for a file's name.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Source {
    text: String,
    /// A file's content, read in place of `text`.
    #[cfg_attr(test, ts(optional))]
    bytes: Option<Vec<u8>>,
    /// The same in base64, for a large file.
    #[cfg_attr(test, ts(as = "Option<String>", optional))]
    base64: Option<Base64>,
    #[serde(flatten)]
    setup: Setup,
}

impl Source {
    fn content(&self) -> &[u8] {
        match (&self.base64, &self.bytes) {
            (Some(Base64(file)), _) | (None, Some(file)) => file,
            (None, None) => self.text.as_bytes(),
        }
    }
}

impl Request {
    /// Whether it is answered at once, with no search. Such a request must never wait behind one that is not.
    #[cfg(feature = "cli")]
    pub fn is_quick(&self) -> bool {
        matches!(
            self.ask,
            Command::Inspect
                | Command::Decode
                | Command::Levels
                | Command::Play { .. }
                | Command::Narrate { .. }
                | Command::Follow { .. }
        )
    }

    /// The event that ends the answer if the engine breaks down, so that the page does not ask again.
    #[cfg(feature = "cli")]
    pub fn breakdown(&self) -> String {
        let error = error!(Io, "request.breakdown");
        json(&Event::Failed(Box::new(Record::of_error(&error, self.language))))
    }
}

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
            let error = error!(BadOption, "request.unreadable", cause = excerpt(&cause.to_string()));
            json(&Event::Failed(Box::new(Record::of_error(&error, Language::English))))
        })
    }

    /// Answers a request in JSON with its last event in JSON, passing those before it to `progress`.
    pub fn answer_json(&self, request: &str, progress: impl Fn(String) + Send + Sync + 'static) -> String {
        match Self::parse(request.as_bytes()) {
            Ok(request) => self.answer(&request, &Cancel::new(), progress),
            Err(refusal) => refusal,
        }
    }

    pub(crate) fn answer(
        &self,
        Request { language, puzzle, ask }: &Request,
        cancel: &Cancel,
        progress: impl Fn(String) + Send + Sync + 'static,
    ) -> String {
        let limits = self.base.get_limits().clone().cancel_with(cancel);
        let limits = limits.on_progress(move |news| progress(json(&Event::Progress(news))));
        let question = Question {
            bytes: puzzle.content(),
            command: ask,
            job: Job::new(self.base.clone().limits(limits), *language),
        };
        json(&match puzzle.setup.answer(&question) {
            Ok(reply) => Event::Done(Box::new(reply)),
            Err(error) => Event::Failed(Box::new(Record::of_job_error(&error, *language))),
        })
    }
}
