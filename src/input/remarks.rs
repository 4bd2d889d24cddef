//! The moves in a program's output, without their label and the sentences and statistics around them.
//!
//! ```text
//!   Solved!                        a remark
//!   path_to_goal: ['Up', 'Left']   the moves, after their label
//!   cost_of_path: 2                a statistic
//! ```

use super::lines::{Line, Text};
use super::log::{Role, role_of, without_colours};
use super::moves::{take_direction, take_number};
use super::title::is_prose;
use crate::base::error::{Error, error};
use crate::base::text::excerpt;

/// A longer text is taken for moves alone.
const MAX_BYTES: usize = 1 << 20;
/// Parts of a label of moves, besides those of any path.
const MOVE_WORDS: [&str; 8] = ["move", "action", "step", "direction", "sequence", "移动", "步", "解"];

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|next: char| !next.is_alphanumeric() && !"←↑↓".contains(next)).filter(|word| !word.is_empty())
}

/// Whether a word is directions and nothing else, as `UUL` and `U2L` are.
pub(crate) fn is_directions(mut word: &str) -> bool {
    while take_direction(&mut word).is_some() {
        take_number(&mut word);
    }
    word.is_empty()
}

pub(super) fn is_only_directions(text: &str) -> bool {
    words(text).next().is_some() && words(text).all(is_directions)
}

fn count_directions(text: &str) -> usize {
    words(text).map(|mut word| std::iter::from_fn(|| take_direction(&mut word)).count()).sum()
}

/// Directions without their count, as in `UULDR (5 moves)`. Any other number may be a tile or a repetition, and stays.
fn without_count(text: &str) -> Option<&str> {
    let (before, mut after) = text.split_at(text.find(|next: char| next.is_ascii_digit())?);
    let count = take_number(&mut after)?;
    let before = before.trim_end_matches([' ', '(', '共']);
    let unit =
        ["moves", "steps", "步"].iter().find_map(|unit| after.trim_start_matches(' ').strip_prefix(unit));
    let after = unit.unwrap_or(after).trim_start_matches([' ', ')', '.']);
    let stands_alone = match (before, after) {
        ("", _) => after.starts_with('\n'),
        (_, "") => before.ends_with('\n') || unit.is_some() && !before.contains('\n'),
        _ => false,
    };
    let moves = if before.is_empty() { after } else { before };
    (stands_alone && count > 1 && count == count_directions(moves)).then_some(moves)
}

/// Directions without the words for the two ends, as in `[None, 'Up']` or `Start -> Up -> Goal`.
fn without_ends(text: &str) -> &str {
    let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    let is_among = |word: &str, names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    let first = words(text).next().filter(|word| is_among(word, &["none", "null", "start", "起点", "开始"]));
    let last = words(text).last().filter(|word| is_among(word, &["goal", "end", "终点", "目标", "结束"]));
    let inside = &text[first.map_or(0, |word| offset(word) + word.len())..last.map_or(text.len(), offset)];
    if has_direction(inside) { inside } else { text }
}

fn has_direction(text: &str) -> bool {
    text.contains(['上', '下', '左', '右', '东', '南', '西', '北']) || words(text).any(is_directions)
}

/// Whether a text is words or a count, and holds no move.
fn is_remark(text: &str) -> bool {
    let is_count = words(text).count() == 1 && text.trim().parse::<f64>().is_ok();
    let is_word = |word: &str| {
        is_prose(word) && (!word.is_ascii() || word.contains(char::is_lowercase) || word.len() > 4)
    };
    !has_direction(text) && (is_count || words(text).any(is_word))
}

/// A line's label in letters alone and what follows it, if the label is one of moves.
fn split_label(line: Line<'_>) -> Option<(String, &str)> {
    let (label, rest) = line.text.split_once([':', '='])?;
    let label = label.to_lowercase().replace(|next: char| !next.is_alphabetic(), " ");
    let names_moves = role_of(&label) == Role::Path || MOVE_WORDS.iter().any(|word| label.contains(word));
    names_moves.then(|| (label.replace(' ', ""), rest))
}

/// The text without what is known to hold no move. `None` if that leaves nothing.
pub(crate) fn without_remarks(text: &str) -> Option<Result<String, Error>> {
    if text.len() > MAX_BYTES {
        return None;
    }
    let text = without_colours(text);
    let text = Text::new(&text);
    let lines = text.lines().filter(|line| !line.is_blank() && !line.is_rule());
    let labelled = lines.clone().filter_map(|line| Some((line, split_label(line)?)));
    let mut answers = labelled.filter(|(_, (_, rest))| !rest.trim().is_empty() && !is_remark(rest));
    let first = answers.next();
    let mut repeated = None;
    if let Some((line, (label, moves))) = &first {
        for (other_line, (_, other_moves)) in answers.filter(|(_, (other, _))| other != label) {
            if !words(moves).eq(words(other_moves)) {
                let [first, second] = [*line, other_line].map(|line| excerpt(line.text.trim()));
                return Some(Err(error!(Ambiguous, "moves.two-answers", first = first, second = second)
                    .at(other_line.place)));
            }
            repeated = Some(other_line.place.line);
        }
    }
    // Beside directions, numbers alone are a board or a count.
    let is_in_directions = first.is_some_and(|(_, (_, moves))| has_direction(moves));
    let moves_in = |line: Line<'_>| -> Option<String> {
        let label = split_label(line);
        let rest = label.as_ref().map_or(line.text, |&(_, rest)| rest);
        // A word alone may be a move that is misspelt, and a number alone may be a tile.
        let is_lone =
            label.is_none() && words(rest).count() == 1 && !rest.trim_end().ends_with(['!', '.', ':']);
        let is_harmless = rest.trim().is_empty()
            || rest.trim_end().ends_with(':')
            || is_remark(rest) && !is_lone
            || is_in_directions && !rest.contains(char::is_alphabetic) && !has_direction(rest)
            || repeated == Some(line.place.line);
        (!is_harmless).then(|| rest.to_owned())
    };
    let kept = Vec::from_iter(lines.clone().filter_map(|line| Some((line.place.line, moves_in(line)?))));
    let span = kept.first()?.0..kept.last()?.0;
    // Among the moves, only a statistic is harmless. Any other line is read, and so is reported.
    let is_doubtful = |line: &Line| {
        span.contains(&line.place.line)
            && !line.text.contains([':', '='])
            && is_remark(line.text)
            && moves_in(*line).is_none()
    };
    let mut kept = Vec::from_iter(
        lines.filter(is_doubtful).map(|line| (line.place.line, line.text.to_owned())).chain(kept),
    );
    kept.sort_by_key(|&(number, _)| number);
    let moves = Vec::from_iter(kept.into_iter().map(|(_, moves)| moves)).join("\n");
    Some(Ok(without_ends(without_count(moves.trim()).unwrap_or(&moves)).to_owned()))
}
