//! Where a language model puts its answer among its reasoning: in tags, in a box, in a fence or after a label.

use super::test_case::TestCase;

/// A longer text is taken for moves alone.
const MAX_BYTES: usize = 8 << 20;
const TAGS: [&str; 8] = ["answer", "final_answer", "final", "solution", "moves", "path", "result", "答案"];
const LABELS: [&str; 4] = ["final answer", "answer", "最终答案", "答案"];
const FENCE: &str = "```";
/// Markdown's emphasis, and the dollars around a formula.
const DECORATION: [char; 6] = ['*', '`', '$', ' ', '\n', '\r'];

/// What follows a model's private reasoning.
fn after_thinking(text: &str) -> &str {
    text.rsplit_once("</think>").map_or(text, |(_, rest)| rest)
}

/// The content of the last element with this name that has any. One that a limit on tokens has cut off runs to the end.
fn in_tag<'a>(text: &'a str, tag: &str) -> Option<&'a str> {
    // ASCII's case changes no offset.
    let lower = text.to_ascii_lowercase();
    let (opening, closing) = (format!("<{tag}>"), format!("</{tag}>"));
    let content = |(offset, _)| {
        let start = offset + opening.len();
        &text[start..lower[start..].find(&closing).map_or(text.len(), |length| start + length)]
    };
    let mut contents = lower.rmatch_indices(&opening).map(content).peekable();
    let last = *contents.peek()?;
    Some(contents.find(|content| !content.trim().is_empty()).unwrap_or(last))
}

/// The list or the string that a JSON object has under a key such as `"moves"`.
fn under_key(text: &str) -> Option<&str> {
    let (_, rest) = TAGS.iter().find_map(|tag| text.rsplit_once(&format!("\"{tag}\"")))?;
    let value = rest.trim_start().strip_prefix(':')?.trim_start();
    match value.strip_prefix('"') {
        Some(string) => string.split('"').next(),
        None => value.starts_with('[').then_some(&value[..=value.rfind(']')?]),
    }
}

/// The content of the last `\boxed{…}`, without a command such as `\text{…}` around it.
fn in_box(text: &str) -> Option<&str> {
    let (_, rest) = text.rsplit_once("\\boxed{")?;
    let rest =
        rest.strip_prefix('\\').and_then(|command| command.split_once('{')).map_or(rest, |(_, inner)| inner);
    rest.split('}').next()
}

/// The content of the last fenced block, without the name of its language.
fn in_fence(text: &str) -> Option<&str> {
    let is_board = |block: &str| {
        let is_row = |line: &str| line.split_whitespace().count() > 1 && !line.contains(char::is_alphabetic);
        block.trim().lines().count() > 1 && block.trim().lines().all(is_row)
    };
    let blocks = Vec::from_iter(text.split(FENCE).skip(1).step_by(2));
    // A drawing of the board often follows the moves.
    let block = *blocks.iter().rfind(|block| !is_board(block)).or(blocks.last())?;
    let is_language = |word: &str| word.trim().bytes().all(|byte| byte.is_ascii_lowercase());
    let without_language =
        block.split_once('\n').filter(|(first, rest)| is_language(first) && !rest.trim().is_empty());
    Some(without_language.map_or(block, |(_, rest)| rest))
}

/// What follows the last `Answer:` or `The answer is`, up to an empty line.
fn after_label(text: &str) -> Option<&str> {
    let lower = text.to_ascii_lowercase();
    let label_end = LABELS.iter().filter_map(|label| Some(lower.rfind(label)? + label.len())).max()?;
    let rest = text[label_end..].trim_start_matches(DECORATION);
    let rest = [":", "：", "is:", "is ", "是：", "是"].iter().find_map(|link| rest.strip_prefix(link))?;
    rest.trim_start_matches(DECORATION).split("\n\n").next()?.split("\r\n\r\n").next()
}

fn bare(part: &str) -> &str {
    under_key(part)
        .or_else(|| in_fence(part))
        .unwrap_or(part)
        .trim_end_matches(['.', '。', ' ', '\n'])
        .trim_matches(DECORATION)
}

/// The answer, if the text says for certain where that is: in tags, in a box, or as a Berkeley `.solution` file does.
pub(crate) fn certain_answer(text: &str) -> Option<&str> {
    if text.len() > MAX_BYTES {
        return None;
    }
    if let Ok(file) = TestCase::parse(text)
        && let Some(moves) = file.value("solution").or(file.value("path"))
    {
        return Some(moves);
    }
    let text = after_thinking(text);
    let tagged = text.contains('<').then(|| TAGS.iter().find_map(|tag| in_tag(text, tag))).flatten();
    let marked = tagged.map(|part| in_box(part).unwrap_or(part)).or_else(|| in_box(text));
    marked.map(bare)
}

/// The parts of a text that may be the answer, the likeliest first. A fence may as well hold a drawing of the board.
pub(crate) fn likely_answers(text: &str) -> Vec<&str> {
    if text.len() > MAX_BYTES {
        return Vec::new();
    }
    let spoken = after_thinking(text);
    let parts = [
        after_label(spoken),
        under_key(spoken),
        in_fence(spoken),
        Some(spoken).filter(|spoken| spoken.len() < text.len()),
    ];
    parts.into_iter().flatten().map(bare).filter(|part| !part.is_empty()).collect()
}

/// An answer without LaTeX's arrows and spaces, remarks in brackets such as `(swap with 6)`, or pictures such as ✅.
fn without_ornaments(answer: &str) -> String {
    const LATEX: [&str; 6] = ["\\rightarrow", "\\Rightarrow", "\\to", "\\,", "\\;", "\\ "];
    let is_picture = |next: char| matches!(next, '\u{2600}'..='\u{27bf}' | '\u{1f300}'..='\u{1faff}');
    let plain =
        LATEX.iter().fold(answer.replace(is_picture, " "), |text, command| text.replace(command, " "));
    let mut pieces = plain.split('(');
    let mut kept = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once(')') {
            Some((inside, after)) if inside.starts_with(char::is_alphabetic) && inside.contains(' ') => {
                kept += after
            }
            _ => kept.extend(["(", piece]),
        }
    }
    kept
}

/// Ways to read an answer that cannot be read as it stands: without its ornaments, and then also without each of its
/// last sentences, such as `I hope that this helps!`
pub(crate) fn plainer_answers(answer: &str) -> Vec<String> {
    const MAX_CLOSING_SENTENCES: usize = 3;
    if answer.len() > MAX_BYTES {
        return Vec::new();
    }
    let plain = without_ornaments(answer);
    let ends_sentence = |&(offset, mark): &(usize, &str)| {
        let rest = plain[offset + mark.len()..].trim_start();
        // A single word may be a move that is misspelt.
        rest.lines()
            .next()
            .is_some_and(|line| line.contains(' ') || line.chars().count() > 5 && !line.is_ascii())
    };
    let ends = plain.rmatch_indices(['\n', '.', '!', '。', '！']).filter(ends_sentence);
    let shorter = ends.take(MAX_CLOSING_SENTENCES).map(|(offset, _)| plain[..offset].to_owned());
    std::iter::once(plain.clone()).chain(shorter).collect()
}
