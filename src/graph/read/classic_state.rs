//! A state of a classic problem as a program prints it. One that the rules forbid is no node, and must not be passed
//! over as if it were a remark: an eaten missionary is the very mistake that is being looked for.

use crate::base::error::{Error, error};
use crate::base::text::{excerpt, fold_width};
use crate::graph::Builder;
use crate::graph::adjacency::NodeId;

/// No state is written in more.
const MAX_BYTES: usize = 48;

/// The parts of the tuple that a text begins with, in brackets or bare, and its length.
fn leading_tuple(text: &str) -> Option<(Vec<String>, usize)> {
    let (inside, length) = match text.strip_prefix(['(', '[', '（']) {
        Some(rest) => {
            let mut within_reach = rest.char_indices().take_while(|&(offset, _)| offset < MAX_BYTES);
            let (end, closing) = within_reach.find(|(_, next)| [')', ']', '）'].contains(next))?;
            (&rest[..end], text.len() - rest.len() + end + closing.len_utf8())
        }
        None => {
            let run =
                text.split(|next: char| !next.is_ascii_digit() && next != ',').next()?.trim_end_matches(',');
            (run, run.len())
        }
    };
    let inside = String::from_iter(inside.chars().map(fold_width)).to_lowercase();
    let parts = Vec::from_iter(inside.split(',').map(|part| part.trim_matches([' ', '\'', '"']).to_owned()));
    parts[0].parse::<i64>().is_ok().then_some((parts, length))
}

/// The boat's side as a number, in the ways that programs write it. It begins on the left.
fn as_number(part: &str) -> &str {
    match part {
        "l" | "left" | "true" | "左" => "1",
        "r" | "right" | "false" | "右" => "0",
        number => number,
    }
}

/// Whether a text begins with what only a state in words has: a river, a peg's discs, or a jug's litres.
fn begins_in_words(text: &str) -> bool {
    let after_digits = text.trim_start_matches(|next: char| next.is_ascii_digit());
    let is_litres = after_digits.len() < text.len() && after_digits.starts_with(['L', '升']);
    let is_peg = text.strip_prefix('[').is_some_and(|discs| {
        let rest = discs.trim_start_matches(|next: char| next.is_ascii_digit() || next == ' ');
        rest.starts_with("] [")
    });
    text.starts_with('~') || is_litres || is_peg
}

/// The state that `text` begins with and its length, where no node's name does. `line` is quoted if it is no node.
pub(super) fn leading_state(
    given: &Builder,
    text: &str,
    line: &str,
) -> Option<(Result<NodeId, Error>, usize)> {
    given.about.as_ref()?;
    let forbidden = |text: &str| error!(IllegalMove, "classic.no-such-state", text = excerpt(text));
    let arity = given.aliases.keys().next().map(|alias| alias.split(',').count());
    if let Some((parts, length)) = leading_tuple(text).filter(|(parts, _)| Some(parts.len()) == arity) {
        let alias = Vec::from_iter(parts.iter().map(|part| as_number(part))).join(",");
        return Some((given.aliases.get(&alias).copied().ok_or_else(|| forbidden(&text[..length])), length));
    }
    begins_in_words(text).then(|| (Err(forbidden(line.trim())), 1))
}
