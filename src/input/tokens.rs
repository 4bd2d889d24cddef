//! Words and punctuation, without the quotes, calls and comments that programs print around them.

use super::comments::starts_comment;
use super::lines::Line;
use crate::base::error::Place;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token<'a> {
    Word(&'a str),
    Comma,
    Semicolon,
    Tab,
    Bar,
    Open,
    Close,
    Slash,
    LineEnd,
}

/// NumPy prints strings with no commas, so only its quotes show a cell that holds a space.
const QUOTED_SPACE: &str = "' '";

fn punctuation(character: char) -> Option<Token<'static>> {
    Some(match character {
        ',' => Token::Comma,
        ';' => Token::Semicolon,
        '\t' => Token::Tab,
        '|' => Token::Bar,
        '[' | '{' | '(' => Token::Open,
        ']' | '}' | ')' => Token::Close,
        '/' => Token::Slash,
        _ => return None,
    })
}

fn is_padding(character: char) -> bool {
    matches!(character, ' ' | '"' | '\'' | '`')
}

/// Whether a word is a name such as the `array` of `array([…])`. Shorter ones may be labels.
fn names_a_call(word: &str, after: &str) -> bool {
    word.len() > 2
        && word.starts_with(|first: char| first.is_ascii_alphabetic())
        && after.starts_with(['(', '[', '{'])
}

/// Whether a call wraps one number. NumPy 2 prints each as `np.int64(2)`.
fn wraps_a_scalar(name: &str, after: &str) -> bool {
    let argument = &after[1..];
    name.starts_with("np.") && !argument.is_empty() && !argument.starts_with(['[', '('])
}

/// Adds a line's tokens, and then its end.
pub(super) fn tokenize<'a>(line: Line<'a>, tokens: &mut Vec<(Token<'a>, Place)>) {
    let mut rest = line.text;
    let mut place = line.place;
    let mut in_scalar = false;
    while let Some(first) = rest.chars().next() {
        let before = || &line.text[..line.text.len() - rest.len()];
        let mut length = first.len_utf8();
        if rest.starts_with(QUOTED_SPACE) && before().ends_with([' ', '[']) {
            tokens.push((Token::Word(""), place));
            length = QUOTED_SPACE.len();
        } else if rest.strip_prefix("//").is_some_and(|after| starts_comment(before(), after)) {
            break;
        } else if let Some(token) = punctuation(first) {
            if in_scalar && token == Token::Close {
                in_scalar = false;
            } else {
                tokens.push((token, place));
            }
        } else if !is_padding(first) {
            length = rest.find(|next| is_padding(next) || punctuation(next).is_some()).unwrap_or(rest.len());
            let (word, after) = rest.split_at(length);
            if word.starts_with("dtype=") {
                length = rest.find(')').unwrap_or(rest.len());
            } else if !names_a_call(word, after) {
                tokens.push((Token::Word(word), place));
            } else if wraps_a_scalar(word, after) {
                // Its brackets are not a row's, so both are skipped.
                in_scalar = true;
                length += 1;
            }
        }
        place.column += if length == 1 { 1 } else { rest[..length].chars().count() };
        rest = &rest[length..];
    }
    tokens.push((Token::LineEnd, place));
}
