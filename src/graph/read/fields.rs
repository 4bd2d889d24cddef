//! The fields of one line. A name may hold spaces where commas, tabs or quotes mark its ends.

use smallvec::SmallVec;

pub(super) type Fields<'a> = SmallVec<[&'a str; 4]>;

/// Each character with its offset, but for those inside double quotes.
pub(super) fn unquoted(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut is_quoted = false;
    text.char_indices().filter(move |&(_, character)| {
        is_quoted ^= character == '"';
        !is_quoted && character != '"'
    })
}

/// A field without the spaces and quotes around it.
pub(super) fn bare(field: &str) -> &str {
    let field = field.trim();
    let inside = |quote| field.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).map_or(field, str::trim)
}

pub(super) fn split_at(text: &str, is_separator: impl Fn(char) -> bool) -> Fields<'_> {
    let mut fields = Fields::new();
    let mut start = 0;
    for (offset, separator) in unquoted(text).filter(|&(_, character)| is_separator(character)) {
        fields.push(&text[start..offset]);
        start = offset + separator.len_utf8();
    }
    fields.push(&text[start..]);
    fields
}

/// The fields between spaces.
pub(super) fn words(text: &str) -> Fields<'_> {
    split_at(text, char::is_whitespace).into_iter().filter(|word| !word.is_empty()).map(bare).collect()
}

/// The cells of a row of a table, empty ones too. Semicolons come before commas, which may then be decimal.
pub(super) fn cells(line: &str) -> Fields<'_> {
    let is_tuple = line.starts_with(['(', '[', '{']);
    let line = if is_tuple { line.trim_matches(['(', '[', '{', ')', ']', '}', ',', ';', ' ']) } else { line };
    let line = line.strip_prefix('|').and_then(|rest| rest.strip_suffix('|')).unwrap_or(line);
    // A semicolon at the end only closes a statement.
    let parts_cells = |separator: &char| {
        line.contains(*separator)
            && unquoted(line.trim_end_matches([';', '\t'])).any(|(_, found)| found == *separator)
    };
    match ['\t', '|', ';', ','].into_iter().find(parts_cells) {
        Some(separator) => split_at(line, |character| character == separator).into_iter().map(bare).collect(),
        None => words(line.trim_end_matches(';')),
    }
}

/// The cells that are not a spreadsheet's empty margin.
pub(super) fn filled_cells(line: &str) -> Fields<'_> {
    let cells = cells(line);
    let first = cells.iter().position(|cell| !cell.is_empty()).unwrap_or(0);
    let end = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
    Fields::from_slice(&cells[first..end])
}

/// A line without its comment.
pub(super) fn uncommented(line: &str) -> &str {
    if !line.contains(['#', '/']) {
        return line;
    }
    let begins_comment = |&(offset, _): &(usize, char)| {
        let (before, rest) = line.split_at(offset);
        (rest.starts_with('#') || rest.starts_with("//"))
            && (before.is_empty() || before.ends_with([' ', '\t']))
    };
    unquoted(line).find(begins_comment).map_or(line, |(offset, _)| &line[..offset])
}

/// Whether a word is one of these, in any case.
pub(super) fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}
