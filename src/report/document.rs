//! A report before it has a format: headings, sentences, tables and figures.

use serde::{Deserialize, Serialize};

use crate::base::figure::Figure;
use crate::base::message::{Language, Message};
use crate::base::number::Number;

/// A table of a report.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DocumentTable"))]
#[non_exhaustive]
pub struct Table {
    /// What kind of table it is, in every language.
    pub id: String,
    /// The header of each column.
    pub headers: Vec<String>,
    /// A cell may have several lines.
    pub rows: Vec<Vec<String>>,
    /// What a program knows each row by, where its first cell is in a reader's words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub keys: Option<Vec<String>>,
}

impl Table {
    /// The headers and then each row, with its key for a first cell.
    pub fn keyed_rows(&self) -> Vec<Vec<String>> {
        let mut rows = self.rows.clone();
        for (cell, key) in rows.iter_mut().filter_map(|row| row.first_mut()).zip(self.keys.iter().flatten()) {
            cell.clone_from(key);
        }
        rows.insert(0, self.headers.clone());
        rows
    }
}

/// A drawing and its caption, among others in rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DocumentCard"))]
pub struct Card {
    #[serde(rename = "svg")]
    #[cfg_attr(test, ts(type = "string"))]
    pub(crate) figure: Figure,
    pub(crate) caption: String,
}

impl Card {
    pub(crate) fn new(figure: Figure, caption: String) -> Self {
        Self { figure, caption }
    }
}

/// The parts of a cell, each with whether it is a board in brackets, which must stay on one line.
pub(super) fn split_at_boards(cell: &str) -> impl Iterator<Item = (&str, bool)> {
    cell.split_inclusive(']').flat_map(|part| {
        let (before, board) =
            part.split_at(part.find('[').filter(|_| part.ends_with(']')).unwrap_or(part.len()));
        [(before, false), (board, true)].into_iter().filter(|(text, _)| !text.is_empty())
    })
}

/// One part of a report.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names are those of any word processor")]
pub enum Block {
    Heading {
        text: String,
    },
    Paragraph {
        text: String,
    },
    Table(Table),
    Figure {
        id: String,
        #[serde(rename = "svg")]
        #[cfg_attr(test, ts(type = "string"))]
        figure: Figure,
    },
    // The rest stand only in what is made for paper.
    Title {
        text: String,
    },
    /// Blanks to fill in.
    Fields {
        labels: Vec<String>,
    },
    Subheading {
        text: String,
    },
    Code {
        lines: Vec<String>,
    },
    Cards {
        cards: Vec<Card>,
        across: usize,
    },
    /// Lines to write on.
    Ruled {
        lines: u8,
    },
    NewPage,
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

    /// A report of these parts, which other reports have given.
    pub fn from_blocks(language: Language, blocks: Vec<Block>) -> Self {
        Self { language, blocks }
    }

    /// Its parts, for a program that shows them in its own way.
    pub fn into_blocks(self) -> Vec<Block> {
        self.blocks
    }

    pub(super) fn say(&self, key: &'static str) -> String {
        Message::new(key).text(self.language)
    }

    pub(super) fn heading(&mut self, key: &'static str) {
        self.blocks.push(Block::Heading { text: self.say(key) });
    }

    pub(super) fn begin_paper(&mut self, title: &Message, fields: &[&'static str]) {
        self.blocks.push(Block::Title { text: title.text(self.language) });
        self.blocks.push(Block::Fields { labels: fields.iter().map(|key| self.say(key)).collect() });
    }

    pub(super) fn subheading(&mut self, message: &Message) {
        self.blocks.push(Block::Subheading { text: message.text(self.language) });
    }

    pub(super) fn paragraph(&mut self, message: &Message) {
        self.blocks.push(Block::Paragraph { text: message.text(self.language) });
    }

    /// A header that is no key, such as `g`, stands as it is.
    pub(super) fn table(&mut self, id: &str, headers: &[&'static str], rows: Vec<Vec<String>>) {
        let headers = headers.iter().map(|key| self.say(key)).collect();
        self.blocks.push(Block::Table(Table { id: id.to_owned(), headers, rows, keys: None }));
    }

    pub(super) fn figure(&mut self, id: &str, figure: Figure) {
        self.blocks.push(Block::Figure { id: id.to_owned(), figure });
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
