//! A report before it has a format: headings, sentences, tables and figures.

use serde::{Deserialize, Serialize};

use crate::base::message::{Language, Message};
use crate::base::number::Number;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DocumentTable"))]
pub(crate) struct Table {
    pub id: String,
    pub headers: Vec<String>,
    /// A cell may have several lines.
    pub rows: Vec<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Block {
    Heading { text: String },
    Paragraph { text: String },
    Table(Table),
    Figure { id: String, svg: String },
}

/// A document in one language. Add sections in the order wanted, then [`render`](Self::render) it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Report {
    pub(crate) language: Language,
    pub(crate) blocks: Vec<Block>,
}

impl Report {
    /// A report with no sections yet.
    pub fn new(language: Language) -> Self {
        Self { language, blocks: Vec::new() }
    }

    pub(super) fn say(&self, key: &'static str) -> String {
        Message::new(key).text(self.language)
    }

    pub(super) fn heading(&mut self, key: &'static str) {
        self.blocks.push(Block::Heading { text: self.say(key) });
    }

    pub(super) fn paragraph(&mut self, message: &Message) {
        self.blocks.push(Block::Paragraph { text: message.text(self.language) });
    }

    /// A header that is no key, such as `g`, stands as it is.
    pub(super) fn table(&mut self, id: &str, headers: &[&'static str], rows: Vec<Vec<String>>) {
        let headers = headers.iter().map(|key| self.say(key)).collect();
        self.blocks.push(Block::Table(Table { id: id.to_owned(), headers, rows }));
    }

    pub(super) fn figure(&mut self, id: &str, svg: String) {
        self.blocks.push(Block::Figure { id: id.to_owned(), svg });
    }

    pub(super) fn yes_or_no(&self, holds: bool) -> String {
        self.say(if holds { "lab.answer-yes" } else { "lab.answer-no" })
    }
}

/// What a table shows where there is no value.
pub(super) const NO_VALUE: &str = "–";

/// A number to three decimals at most.
pub(super) fn number(value: f64) -> String {
    Number(value).to_string()
}
