//! Graphs from text.

mod berkeley;
mod children;
mod dot;
mod dot_tokens;
mod draft;
mod edges;
mod fields;
mod lines;
mod list;
mod matrix;
mod nested;
mod options;
mod sections;
mod value;
mod vocabulary;

use std::str::FromStr;

use self::draft::Draft;
use self::lines::read_lines;
pub(super) use self::list::read_nodes;
pub use self::options::{Format, ReadOptions};
use super::Puzzle;
use super::built_in::{self, BUILT_IN, Source};
use crate::base::error::{Error, refuse};
use crate::base::message::message;
use crate::base::text::{excerpt, listing};
use crate::input::{Text, read_decoded};
use crate::solver::Reading;

fn read_built_in(name: &str, options: &mut ReadOptions, draft: &mut Draft) -> Result<(), Error> {
    let names = || listing(BUILT_IN.iter().map(|(names, _)| names[0]));
    match built_in::named(name)
        .ok_or_else(|| refuse!(UnknownName, "graph.unknown", name = excerpt(name), names = names()))?
    {
        Source::Lines(lines) => {
            (draft.start, draft.goals) = (Some("S".to_owned()), vec!["G".to_owned()]);
            read_lines(&Text::new(lines), None, true, draft).map(drop)
        }
        Source::Romania(language) => {
            let city = |name: &str| built_in::city_name(name, language).to_owned();
            (draft.start, draft.goals) = (Some(city("Arad")), vec![city("Bucharest")]);
            options
                .from
                .iter_mut()
                .chain(options.to.iter_mut().flatten())
                .for_each(|name| *name = city(name));
            let has_estimates = options.to.iter().flatten().all(|goal| *goal == draft.goals[0]);
            draft.notes.extend((!has_estimates).then(|| message!("graph.other-goal")));
            draft.builder = built_in::romania(language, has_estimates)?;
            Ok(())
        }
    }
}

/// The one word that a text is.
fn sole_word<'a>(text: &'a Text) -> Option<&'a str> {
    let mut lines = text.lines().map(|line| line.text.trim()).filter(|line| !line.is_empty());
    let is_word =
        |line: &&str| line.split('-').all(|part| !part.is_empty() && part.chars().all(char::is_alphabetic));
    lines.next().filter(|_| lines.next().is_none()).filter(is_word)
}

fn read_text(raw: &str, options: &ReadOptions) -> Result<Reading<Puzzle>, Error> {
    let rows = nested::square_as_rows(raw).filter(|_| options.format != Some(Format::Json));
    let raw = rows.as_deref().unwrap_or(raw);
    let text = &Text::new(raw);
    let mut options = options.clone();
    let mut draft = Draft::default();
    let is_directed = options.directed == Some(true);
    let mut format = match options.format {
        Some(format) => format,
        None if sole_word(text).is_some() => Format::Name,
        None if berkeley::fits(text) => Format::Berkeley,
        None if dot::fits(text) => Format::Graphviz,
        None if nested::fits(text) => Format::Json,
        None => Format::Edges,
    };
    match format {
        Format::Name => read_built_in(sole_word(text).unwrap_or(raw), &mut options, &mut draft)?,
        Format::Berkeley => berkeley::read(text, &mut draft)?,
        Format::Graphviz => dot::read(text, &mut draft)?,
        Format::Json => nested::read(raw, text, is_directed, &mut draft)?,
        Format::Edges | Format::Matrix => format = read_lines(text, options.format, is_directed, &mut draft)?,
    }
    let (puzzle, notes) = draft.finish(&options)?;
    Ok(Reading::new(puzzle, notes, format.name()))
}

impl Puzzle {
    /// Reads a file's content, in any form and encoding that the command line reads.
    ///
    /// # Errors
    /// If it is no graph, or an end is missing or unknown, naming the cause and the place.
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading<Self>, Error> {
        let read = |text: &str| read_text(text, options);
        read_decoded(bytes, options.encoding.as_deref(), read, |reading| &mut reading.notes)
    }
}

#[cfg(feature = "engine")]
impl crate::solver::Readable for Puzzle {
    type ReadOptions = ReadOptions;

    const MOST_BYTES: usize = 128 << 20;

    #[cfg(feature = "cli")]
    fn encoded(options: ReadOptions, label: &str) -> ReadOptions {
        options.encoding(label)
    }

    fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading<Self>, Error> {
        Self::read(bytes, options)
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    /// Reads a built-in graph's name, or a graph that names its ends or calls them `S` and `G`.
    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(read_text(text, &ReadOptions::new())?.puzzle)
    }
}
