//! The nodes of a log: a search's expansions, or a path.

use std::ops::Range;

use super::classic_state::leading_state;
use crate::base::error::Error;
use crate::graph::Puzzle;
use crate::graph::adjacency::NodeId;
use crate::input::Found;
use crate::input::log::{Log, LogLine, Mention, Mentions, Role, role_of};

const FIRST_CJK: char = '\u{2e80}';
/// At most one misspelt name is looked up among so many mentions.
const MENTIONS_PER_FAULT: usize = 1000;

struct Finder<'a> {
    puzzle: &'a Puzzle,
    longest_name: usize,
    /// Whether `a` may be the node `A`, and is not the article.
    are_letters_loose: bool,
    /// The nodes' names that the log uses for values, as in `G=3`.
    value_names: Vec<&'a str>,
}

/// Whether a word of Latin letters and digits goes on between two characters. Chinese has no spaces to go by.
fn is_one_word(before: Option<char>, after: Option<char>) -> bool {
    let is_in_word = |next: char| (next.is_alphanumeric() || next == '_') && next < FIRST_CJK;
    before.is_some_and(is_in_word) && after.is_some_and(is_in_word)
}

fn leading(text: &str, belongs: impl Fn(char) -> bool) -> &str {
    text.split(|next| !belongs(next)).next().unwrap_or_default()
}

/// Whether a word stands where a list's next node would. `gap` is what parts it from the node before.
fn is_item(gap: &str, word: &str, after: &str) -> bool {
    const PADDING: [char; 3] = [' ', '\'', '"'];
    let after = after.trim_start_matches(PADDING);
    [",", "->", "→"].contains(&gap.trim_matches(PADDING))
        && (after.is_empty() || after.starts_with([',', '-', '→', ']']))
        && !word.starts_with(char::is_numeric)
        && role_of(&word.to_lowercase()) == Role::Unknown
}

impl Finder<'_> {
    fn node(&self, name: &str) -> Option<NodeId> {
        let is_loose = (name.len() > 1 || self.are_letters_loose) && name.trim() == name;
        let loosely = || self.puzzle.graph.given().folded_id(name).filter(|_| is_loose);
        self.puzzle.graph.given().id(name).or_else(loosely)
    }

    /// The node with the longest name that `text` begins with, and that name's length.
    fn leading_node(&self, text: &str) -> Option<(NodeId, usize)> {
        let ends = text.char_indices().map(|(offset, last)| (offset + last.len_utf8(), last));
        let is_whole = |&(end, last): &(usize, char)| {
            let rest = &text[end..];
            let goes_on = rest
                .strip_prefix('.')
                .is_some_and(|after| last.is_numeric() && after.starts_with(char::is_numeric));
            // `A*` is the algorithm.
            !is_one_word(Some(last), rest.chars().next()) && !goes_on && !rest.starts_with('*')
        };
        let ends = ends.take_while(|&(end, _)| end <= self.longest_name).filter(is_whole);
        ends.filter_map(|(end, _)| Some((self.node(&text[..end])?, end))).last()
    }

    /// The nodes of a last word that is their names run together, as `SABG` is.
    fn run_together(&self, word: &str, is_whole_log: bool) -> Option<Vec<NodeId>> {
        let nodes: Vec<NodeId> =
            word.matches(|_| true).map(|letter| self.node(letter)).collect::<Option<_>>()?;
        let has_only_letters = self.puzzle.graph.nodes().iter().all(|name| name.chars().count() == 1);
        ((is_whole_log || nodes[0] == self.puzzle.start) && has_only_letters).then_some(nodes)
    }

    /// Whether the name of a node at `span` is something else there: a step's number, a value, or a value's name.
    fn is_homonym(&self, text: &str, span: Range<usize>, is_in_value: bool, last_end: Option<usize>) -> bool {
        let name = &text[span.clone()];
        let is_step = text[span.end..].starts_with(". ");
        let is_bracketed_value = last_end.is_some_and(|end| &text[end..span.start] == "(");
        let is_number = name.starts_with(char::is_numeric) && (is_step || is_in_value || is_bracketed_value);
        let is_exact = self.puzzle.graph.given().id(name).is_some();
        is_number || is_in_value && (!is_exact || self.value_names.contains(&name))
    }

    fn find_in_line(
        &self,
        line: &LogLine,
        index: usize,
        is_whole_log: bool,
        found: &mut Vec<Mention<NodeId>>,
    ) -> Result<(), Error> {
        let text = line.text.trim_end();
        let mut start = text.len() - text.trim_start().len();
        if let Some(node) = self.node(&text[start..]) {
            found.push(Mention::new(index, start..text.len(), Ok(node)));
            return Ok(());
        }
        let mut values = line.values.iter().map(|value| value.span.clone()).peekable();
        let mut last_end = None;
        while let Some(first) = text[start..].chars().next() {
            let rest = &text[start..];
            let value = values.next_if(|value| value.start <= start);
            let named = self.leading_node(rest).filter(|&(_, length)| {
                !self.is_homonym(text, start..start + length, value.is_some(), last_end)
            });
            let word = leading(rest, |next| next.is_alphanumeric() || next == '_');
            if let Some((node, length)) = named {
                found.push(Mention::new(index, start..start + length, Ok(node)));
                start += length;
                last_end = Some(start);
            } else if let Some(value) = value {
                start = start.max(value.end);
            } else if let Some((node, length)) = leading_state(self.puzzle.graph.given(), rest, text) {
                found.push(Mention::new(index, start..start + length, node));
                start += length;
                last_end = Some(start);
            } else if word.is_empty() {
                start += first.len_utf8();
            } else if word == rest
                && let Some(nodes) = self.run_together(word, is_whole_log)
            {
                for (letter, node) in word.chars().zip(nodes) {
                    found.push(Mention::new(index, start..start + letter.len_utf8(), Ok(node)));
                    start += letter.len_utf8();
                }
            } else if last_end.is_some_and(|end| is_item(&text[end..start], word, &rest[word.len()..]))
                || word.contains('_') && self.node(&word.replace('_', " ")).is_some()
            {
                // An item that is no node is misspelt. One is enough to report, and the nearest names are slow to find.
                if found.iter().rev().take(MENTIONS_PER_FAULT).all(|mention| mention.state.is_ok()) {
                    found.push(Mention::new(
                        index,
                        start..start + word.len(),
                        self.puzzle.graph.given().find(word),
                    ));
                }
                start += word.len();
                last_end = Some(start);
            } else {
                let latin = leading(word, |next| next < FIRST_CJK);
                let number = leading(rest, |next| next.is_ascii_digit() || next == '.');
                start += latin.len().max(number.len()).max(first.len_utf8());
            }
            Log::check_count(found.len())?;
        }
        Ok(())
    }
}

pub(in crate::graph) fn find_nodes(log: &Log, puzzle: &Puzzle) -> Result<Mentions<NodeId>, Error> {
    let names = puzzle.graph.nodes();
    let names_values = |name: &&str| {
        let named = format!("{name}=");
        log.lines.iter().filter(|line| line.text.replace(' ', "").contains(&named)).nth(1).is_some()
    };
    let has_word = |word: &str| {
        log.lines
            .iter()
            .any(|line| line.bare.split(|next: char| !next.is_alphanumeric()).any(|own| own == word))
    };
    let finder = Finder {
        puzzle,
        longest_name: names.iter().map(String::len).max().unwrap_or(0),
        are_letters_loose: !names.iter().filter(|name| name.len() == 1).any(|name| has_word(name)),
        value_names: ["f", "g", "h", "F", "G", "H"].into_iter().filter(names_values).collect(),
    };
    let is_one_word = log.lines.iter().flat_map(|line| line.text.split_whitespace()).nth(1).is_none();
    let mut found = Vec::new();
    for (index, line) in log.lines.iter().enumerate() {
        finder.find_in_line(line, index, is_one_word, &mut found)?;
    }
    Ok(vec![Found::plain(found)])
}
