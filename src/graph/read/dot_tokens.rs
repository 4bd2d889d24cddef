//! The words and marks of Graphviz's language. The parsers on crates.io refuse Chinese names without quotes, or
//! name no place for a fault.

use crate::base::error::{Error, Place, refuse};
use crate::input::{Line, Text};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token<'a> {
    /// A name or a value, without its quotes.
    Word(&'a str),
    /// Whether it leads one way.
    Arrow(bool),
    Mark(char),
}

fn word_length(text: &str) -> usize {
    let sign = usize::from(text.starts_with('-'));
    let is_in_word = |letter: char| letter.is_alphanumeric() || "_.".contains(letter) || !letter.is_ascii();
    text[sign..].find(|letter| !is_in_word(letter)).map_or(text.len(), |end| sign + end)
}

/// The token that a text begins with, and its length.
fn first_token(text: &str) -> Option<(Token<'_>, usize)> {
    let first = text.chars().next()?;
    Some(match first {
        '-' if text.starts_with("->") || text.starts_with("--") => (Token::Arrow(text.starts_with("->")), 2),
        '"' => {
            let end = text.match_indices('"').skip(1).find(|&(end, _)| !text[..end].ends_with('\\'))?.0;
            (Token::Word(&text[1..end]), end + 1)
        }
        '{' | '}' | '[' | ']' | '=' | ';' | ',' | ':' => (Token::Mark(first), 1),
        _ => Some(word_length(text))
            .filter(|&length| length > 0)
            .map(|length| (Token::Word(&text[..length]), length))?,
    })
}

pub(super) fn tokenize<'a>(text: &'a Text) -> Result<Vec<(Token<'a>, Place)>, Error> {
    let mut tokens = Vec::new();
    let mut is_in_comment = false;
    for mut rest in text.lines().filter(|line: &Line| !line.text.trim_start().starts_with("```")) {
        loop {
            rest = rest.after(rest.text.len() - rest.text.trim_start().len());
            if is_in_comment || rest.text.starts_with("/*") {
                let end = rest.text.find("*/");
                is_in_comment = end.is_none();
                let Some(end) = end else { break };
                rest = rest.after(end + 2);
            } else if rest.text.is_empty() || rest.text.starts_with("//") || rest.text.starts_with('#') {
                break;
            } else {
                let (token, length) = first_token(rest.text)
                    .ok_or_else(|| refuse!(UnknownToken, "graph.bad-dot").at(rest.place))?;
                tokens.push((token, rest.place));
                rest = rest.after(length);
            }
        }
    }
    Ok(tokens)
}
