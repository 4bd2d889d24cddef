//! Graphs from text. Each form has marks that no other has, so the first that fits is read.

mod actions;
mod attributes;
mod berkeley;
mod classic_state;
mod dimacs;
mod dot;
mod dot_tokens;
mod draft;
mod edge_table;
mod estimates;
mod graphml;
mod lines;
mod list;
mod literal;
mod matrix;
mod matrix_table;
mod names;
mod nested;
mod options;
mod places;
mod records;
mod sections;
mod statements;
mod vocabulary;

use std::str::FromStr;

pub(super) use self::actions::actions;
use self::draft::Draft;
use self::lines::read_lines;
pub(super) use self::list::find_nodes;
pub use self::options::{Format, ReadOptions};
use super::built_in::{self, Source};
use super::{Builder, Puzzle};
use crate::base::error::{Error, error};
use crate::base::message::message;
use crate::base::text::{excerpt, listing};
use crate::input::{Text, foreign_format, read_decoded};
use crate::solver::Reading;

/// The forms that are known and not read, each with the beginning of a line that only it has, without spaces.
const FOREIGN: [(&str, &[&str]); 5] = [
    ("GML", &["graph[", "graph\n[", "creator\""]),
    ("Pajek", &["*vertices", "*network"]),
    ("Matrix Market", &["%%matrixmarket"]),
    ("TSPLIB", &["edge_weight_type:"]),
    (
        "Mermaid",
        &["graphlr\n", "graphtd\n", "graphtb\n", "graphlr;", "graphtd;", "flowchartlr", "flowchartt"],
    ),
];

fn foreign_name(text: &Text) -> Option<&'static str> {
    let head = text.lines().take(8).flat_map(|line| line.text.chars().take(40).chain(['\n']));
    let head = format!("\n{}", String::from_iter(head.filter(|next| !" \t".contains(*next))).to_lowercase());
    FOREIGN
        .iter()
        .find(|(_, marks)| marks.iter().any(|mark| head.contains(&format!("\n{mark}"))))
        .map(|&(name, _)| name)
}

fn read_built_in(text: &str, draft: &mut Draft) -> Result<(), Error> {
    let (name, size) = name_and_size(text).unwrap_or((text, None));
    let names = || listing(built_in::built_in().iter().map(|graph| graph.name));
    let unknown = || error!(UnknownName, "graph.unknown", name = excerpt(name), names = names());
    match built_in::named(name).ok_or_else(unknown)? {
        Source::Classic(classic, language) => {
            let space = classic.build(size, language)?;
            (draft.builder, draft.start, draft.goals) = (space.builder, Some(space.start), space.goals);
            // Its h estimates the way to its own goal.
            if draft.options.to.as_ref().is_some_and(|goals| !goals.is_empty()) {
                draft.builder.estimates.fill(None);
            }
            Ok(())
        }
        _ if size.is_some() => Err(error!(BadOption, "graph.no-size", name = name)),
        Source::Lines(lines) => {
            (draft.start, draft.goals) = (Some("S".to_owned()), vec!["G".to_owned()]);
            read_lines(lines, None, draft).map(drop)
        }
        Source::Romania(language) => {
            let city = |name: &str| built_in::city_name(name, language).to_owned();
            (draft.start, draft.goals) = (Some(city("Arad")), vec![city("Bucharest")]);
            let ReadOptions { from, to, estimates, .. } = &mut draft.options;
            from.iter_mut().chain(to.iter_mut().flatten()).for_each(|name| *name = city(name));
            let other_goals = to.as_deref().filter(|goals| goals.iter().any(|goal| *goal != draft.goals[0]));
            draft
                .notes
                .extend((other_goals.is_some() && estimates.is_none()).then(|| message!("graph.other-goal")));
            draft.builder = built_in::romania(language, other_goals)?;
            Ok(())
        }
    }
}

/// The one word that a text is, with any numbers after it, as in `jugs:4,3,2`. `A:1,2` is a node with its children.
fn name_and_size(text: &str) -> Option<(&str, Option<&str>)> {
    const MIN_NAME_BYTES: usize = 4;
    let is_word = |part: &str| !part.is_empty() && part.chars().all(char::is_alphabetic);
    let text = text.trim();
    let (name, size) = match text.split_once([':', '：']) {
        Some((name, size)) if name.len() >= MIN_NAME_BYTES => (name.trim_end(), Some(size)),
        _ => (text, None),
    };
    let is_size = |size: &str| !size.contains(|next: char| next.is_alphabetic() || next == '\n');
    (name.split('-').all(is_word) && size.is_none_or(is_size)).then_some((name, size))
}

fn find_format(text: &Text) -> Result<Format, Error> {
    Ok(if name_and_size(text.as_str()).is_some() {
        Format::Name
    } else if berkeley::fits(text) {
        Format::Berkeley
    } else if dot::fits(text.as_str()) {
        Format::Graphviz
    } else if let Some(name) = foreign_name(text) {
        return Err(foreign_format(name));
    } else if graphml::fits(text.as_str()) {
        Format::GraphMl
    } else if dimacs::fits(text) {
        Format::Dimacs
    } else if literal::fits(text.as_str()) {
        Format::Json
    } else {
        Format::Edges
    })
}

fn read_text(raw: &str, options: &ReadOptions) -> Result<Reading<Puzzle>, Error> {
    let text = &Text::verbatim(raw);
    let mut draft = Draft::new(options)?;
    let format = match options.format {
        // A program's list may be edges or a matrix too.
        Some(Format::Edges | Format::Matrix) if literal::fits(text.as_str()) => Format::Json,
        Some(format) => format,
        None => find_format(text)?,
    };
    let format = match format {
        Format::Name => read_built_in(text.as_str().trim(), &mut draft).map(|()| format),
        Format::Berkeley => berkeley::read(text, &mut draft).map(|()| format),
        Format::Graphviz => dot::read(text.as_str(), &mut draft).map(|()| format),
        Format::GraphMl => graphml::read(text.as_str(), &mut draft).map(|()| format),
        Format::Dimacs => dimacs::read(text, &mut draft).map(|()| format),
        Format::Json => nested::read(text.as_str(), &mut draft),
        Format::Edges | Format::Matrix => read_lines(text.as_str(), options.format, &mut draft),
    }?;
    if matches!(format, Format::Edges | Format::Json) {
        names::check(&draft)?;
    }
    draft.check_twins(text)?;
    finish(draft, format.name())
}

fn finish(mut draft: Draft, format: &'static str) -> Result<Reading<Puzzle>, Error> {
    if let Some(text) = draft.options.estimates.take() {
        estimates::replace(&text, &mut draft)
            .map_err(|error| error.within(message!("graph.in-estimates")))?;
    }
    let search = draft.search.take();
    let (puzzle, notes) = draft.finish()?;
    Ok(Reading { search, ..Reading::new(puzzle, notes, format) })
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

    /// As [`read`](Self::read), for a graph that is values and no text. Its ends are those of the options, or else
    /// the nodes `S` and `G`.
    ///
    /// # Errors
    /// If it has no node, or an end is missing or unknown.
    pub fn from_builder(builder: Builder, options: &ReadOptions) -> Result<Reading<Self>, Error> {
        let mut draft = Draft::new(options)?;
        draft.builder = builder;
        finish(draft, "values")
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    /// Reads a built-in graph's name, or a graph that names its ends or calls them `S` and `G`.
    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(read_text(text, &ReadOptions::new())?.puzzle)
    }
}

impl TryFrom<String> for Puzzle {
    type Error = Error;

    /// Reads a serialised puzzle, whose names were told apart when it was made.
    fn try_from(text: String) -> Result<Self, Error> {
        Ok(read_text(&text, &ReadOptions::new().case_sensitive(true))?.puzzle)
    }
}
