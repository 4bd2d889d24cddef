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

/// The content of the last element with this name. One that a limit on tokens has cut off runs to the end.
fn in_tag<'a>(text: &'a str, tag: &str) -> Option<&'a str> {
    // ASCII's case changes no offset.
    let lower = text.to_ascii_lowercase();
    let opening = format!("<{tag}>");
    let start = lower.rfind(&opening)? + opening.len();
    let end = lower[start..].find(&format!("</{tag}>")).map_or(text.len(), |length| start + length);
    Some(&text[start..end])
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
    let block = text.split(FENCE).skip(1).step_by(2).last()?;
    let is_language = |word: &str| word.trim().bytes().all(|byte| byte.is_ascii_lowercase());
    let without_language =
        block.split_once('\n').filter(|(first, rest)| is_language(first) && !rest.trim().is_empty());
    Some(without_language.map_or(block, |(_, rest)| rest))
}

/// What follows the last `Answer:` or `The answer is`, on its own line or else on the next.
fn after_label(text: &str) -> Option<&str> {
    let lower = text.to_ascii_lowercase();
    let label_end = LABELS.iter().filter_map(|label| Some(lower.rfind(label)? + label.len())).max()?;
    let rest = text[label_end..].trim_start_matches(DECORATION);
    let rest = [":", "：", "is:", "is ", "是：", "是"].iter().find_map(|link| rest.strip_prefix(link))?;
    rest.trim_start_matches(DECORATION).lines().next()
}

fn bare(part: &str) -> &str {
    in_fence(part).unwrap_or(part).trim_end_matches(['.', '。', ' ', '\n']).trim_matches(DECORATION)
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
    let parts =
        [after_label(spoken), in_fence(spoken), Some(spoken).filter(|spoken| spoken.len() < text.len())];
    parts.into_iter().flatten().map(bare).filter(|part| !part.is_empty()).collect()
}
