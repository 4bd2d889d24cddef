//! A report before it has a format: headings, sentences, tables and figures.

use serde::{Deserialize, Serialize};

use crate::base::message::{Language, Message};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DocumentTable"))]
pub(crate) struct Table {
    pub id: String,
    pub headers: Vec<String>,
    /// A cell may have several lines.
    pub rows: Vec<Vec<String>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Block {
    Heading { text: String },
    Paragraph { text: String },
    Table(Table),
    Figure { id: String, svg: String },
}

/// Collects blocks in one language.
pub(super) struct Writer {
    pub language: Language,
    pub blocks: Vec<Block>,
}

impl Writer {
    pub fn new(language: Language) -> Self {
        Self { language, blocks: Vec::new() }
    }

    pub fn say(&self, key: &'static str) -> String {
        Message::new(key).text(self.language)
    }

    pub fn heading(&mut self, key: &'static str) {
        self.blocks.push(Block::Heading { text: self.say(key) });
    }

    pub fn paragraph(&mut self, message: &Message) {
        self.blocks.push(Block::Paragraph { text: message.text(self.language) });
    }

    /// A header that is no key, such as `g`, stands as it is.
    pub fn table(&mut self, id: &str, headers: &[&'static str], rows: Vec<Vec<String>>) {
        self.blocks.push(Block::Table(Table {
            id: id.to_owned(),
            headers: headers.iter().map(|key| self.say(key)).collect(),
            rows,
        }));
    }

    pub fn figure(&mut self, id: &str, svg: String) {
        self.blocks.push(Block::Figure { id: id.to_owned(), svg });
    }

    pub fn yes_or_no(&self, holds: bool) -> String {
        self.say(if holds { "lab.answer-yes" } else { "lab.answer-no" })
    }
}

/// A number to three decimals at most.
pub(super) fn number(value: impl Into<f64>) -> String {
    ((value.into() * 1000.0).round() / 1000.0).to_string()
}

/// A written state with a line for each row.
pub(super) fn stacked(state: &str) -> String {
    state.replace('/', "\n")
}
