//! The tokens of Graphviz's language.

use std::borrow::Cow;

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

#[derive(Clone, PartialEq)]
pub(super) enum Token<'a> {
    /// A name or a value, without its quotes.
    Id(Cow<'a, str>),
    /// One of [`KEYWORDS`], however it was capitalised.
    Keyword(&'static str),
    /// Whether it leads one way.
    Arrow(bool),
    Mark(char),
    End,
}

/// A text after its spaces and comments. Markdown's fences count as comments.
pub(super) fn after_remarks(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let closing = match text.as_bytes() {
            [b'/', b'*', ..] => "*/",
            [b'/', b'/', ..] | [b'#', ..] | [b'`', b'`', b'`', ..] => "\n",
            _ => return text,
        };
        match text.split_once(closing) {
            Some((_, rest)) => text = rest,
            None => return if closing == "\n" { "" } else { text },
        }
    }
}

/// A string in double quotes, and what follows it.
fn quoted(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let inside = text.strip_prefix('"')?;
    let mut is_escaped = false;
    let end = inside.find(|character| {
        let is_end = character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        is_end
    })?;
    let string = match &inside[..end] {
        plain if !plain.contains('\\') => plain.into(),
        escaped => escaped.replace("\\\n", "").replace("\\\"", "\"").into(),
    };
    Some((string, &inside[end + 1..]))
}

/// The text of an HTML label without its tags, and what follows it.
fn html(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let mut depth = 0;
    let mut shown = String::new();
    for (offset, character) in text.char_indices() {
        match character {
            '<' => depth += 1,
            '>' if depth == 1 => return Some((shown.into(), &text[offset + 1..])),
            '>' => depth -= 1,
            _ if depth == 1 => shown.push(character),
            _ => {}
        }
    }
    None
}

fn word_length(text: &str) -> usize {
    let mut previous = ' ';
    let is_numeral = text.starts_with(|first: char| first.is_ascii_digit() || "-.".contains(first));
    let ends = |(offset, next): &(usize, char)| {
        // Python prints a small number as `1e-05`.
        let is_sign = matches!(next, '-' | '+')
            && is_numeral
            && (*offset == 0 || previous == 'e' && text[offset + 1..].starts_with(char::is_numeric));
        previous = *next;
        !(next.is_alphanumeric()
            || matches!(next, '_' | '.')
            || !next.is_ascii() && !next.is_whitespace()
            || is_sign)
    };
    text.char_indices().find(ends).map_or(text.len(), |(end, _)| end)
}

/// The token that a text begins with, and what follows it.
pub(super) fn first_token(text: &str) -> Option<(Token<'_>, &str)> {
    let Some(first) = text.chars().next() else { return Some((Token::End, text)) };
    Some(match first {
        '-' if text.starts_with("->") || text.starts_with("--") => {
            (Token::Arrow(text.starts_with("->")), &text[2..])
        }
        '{' | '}' | '[' | ']' | '=' | ';' | ',' | ':' => (Token::Mark(first), &text[1..]),
        '<' => html(text).map(|(label, rest)| (Token::Id(label), rest))?,
        '"' => {
            let (mut string, mut rest) = quoted(text)?;
            while let Some(after_plus) = after_remarks(rest).strip_prefix('+') {
                let (more, after) = quoted(after_remarks(after_plus))?;
                string.to_mut().push_str(&more);
                rest = after;
            }
            (Token::Id(string), rest)
        }
        _ => {
            let (word, rest) = text.split_at(Some(word_length(text)).filter(|&length| length > 0)?);
            let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word));
            (keyword.map_or(Token::Id(word.into()), Token::Keyword), rest)
        }
    })
}
