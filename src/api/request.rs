//! What the page asks.

use serde::Deserialize;

use super::Method;
use crate::base::message::Language;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Request {
    #[serde(default)]
    pub language: Language,
    pub puzzle: Source,
    pub ask: Ask,
}

/// A puzzle in any form that the command line reads. No part of it is ever taken for a file's name.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Source {
    pub text: String,
    /// A file's content, read in place of `text`.
    #[cfg_attr(test, ts(optional))]
    pub bytes: Option<Vec<u8>>,
    #[serde(flatten)]
    pub setup: Setup,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "family", rename_all = "lowercase")]
pub(crate) enum Setup {
    Tiles(crate::tiles::Setup),
    Blocks(crate::blocks::Setup),
    Maze(crate::maze::Setup),
}

/// `moves` are the moves played so far, joined by spaces.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Ask {
    Inspect,
    Levels,
    Play {
        moves: String,
    },
    /// Each of the moves in words.
    Narrate {
        moves: String,
    },
    New {
        recipe: Recipe,
    },
    /// `watch` is the number of expansions to record.
    Solve {
        moves: String,
        method: Method,
        watch: usize,
    },
    Review {
        moves: String,
    },
    #[serde(untagged)]
    Lab(super::lab::LabAsk),
}

/// What a new puzzle should be like.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Recipe {
    pub seed: u32,
    pub distance: Option<usize>,
    pub size: Option<crate::Size>,
    pub generator: Option<crate::maze::Generator>,
    pub loops: Option<f64>,
}

impl Request {
    /// Whether it is answered at once, with no search. Such a request must never wait behind one that is not.
    #[cfg(feature = "cli")]
    pub fn is_quick(&self) -> bool {
        matches!(self.ask, Ask::Inspect | Ask::Levels | Ask::Play { .. } | Ask::Narrate { .. })
    }
}
