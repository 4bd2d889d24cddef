//! Finds a table's columns, or a record's keys, by their names.

use crate::base::choice::unknown_choice;
use crate::base::error::{Error, error};
use crate::base::text::{excerpt, fold_width, listing};

/// A form's longest question has fewer.
const MAX_HEADER_CHARACTERS: usize = 300;
/// Words that do not change what a header names.
const FILLERS: &[&str] =
    &["the", "your", "enter", "state", "position", "node", "vertex", "city", "id", "name"];
const CHINESE_FILLERS: &[&str] = &["请输入", "请填写", "你的", "您的", "节点", "结点", "顶点", "城市"];
/// What programs and people call a column of row numbers.
const INDEX_HEADERS: &[&str] = &[
    "", "id", "index", "idx", "no", "row", "key", "unnamed0", "edge", "edgeid", "fid", "序号", "编号", "行",
    "行号",
];

/// The words of a header in lower case, without a form's `1、` before them or anything in brackets.
fn words(header: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut depth = 0usize;
    let mut previous = ' ';
    for character in header.chars().take(MAX_HEADER_CHARACTERS).map(fold_width) {
        depth += usize::from("([".contains(character));
        if previous.is_lowercase() && character.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if depth == 0 && character.is_alphanumeric() { character } else { ' ' });
        depth -= usize::from(depth > 0 && ")]".contains(character));
        previous = character;
    }
    let is_number = |word: &&str| word.trim_start_matches('q').parse::<u32>().is_ok();
    spaced.to_lowercase().split_whitespace().skip_while(is_number).map(str::to_owned).collect()
}

/// Whether a header is one of `names`, which are in lower case with no spaces. `Start node` and `1、start` are `start`.
pub(crate) fn is_named(header: &str, names: &[&str]) -> bool {
    let words = words(header);
    let plain: String = words.iter().map(String::as_str).filter(|word| !FILLERS.contains(word)).collect();
    let plain = CHINESE_FILLERS.iter().fold(plain, |plain, filler| plain.replace(filler, ""));
    names.contains(&words.concat().as_str()) || names.contains(&plain.as_str())
}

/// Whether a header has one of `names` among its words, as `Road length in km` has `length`.
pub(crate) fn mentions(header: &str, names: &[&str]) -> bool {
    let words = words(header);
    let is_mentioned = |name: &&str| match name.chars().count() {
        1 => false,
        _ if name.is_ascii() => words.iter().any(|word| word == name),
        _ => words.iter().any(|word| word.contains(name)),
    };
    is_named(header, names) || names.iter().any(is_mentioned)
}

pub(crate) fn is_index_header(header: &str) -> bool {
    !header.starts_with(|first: char| first.is_ascii_digit())
        && INDEX_HEADERS.contains(&words(header).concat().as_str())
}

/// The refusal of two headers that could each play a role.
pub(crate) fn two_columns(role: &str, first: &str, second: &str) -> Error {
    error!(Ambiguous, "table.two-columns", role = role, first = excerpt(first), second = excerpt(second))
}

/// What a user says that the columns are: `from=a,to=b`.
#[derive(Clone, Default)]
pub(crate) struct Columns(Vec<(&'static str, String)>);

impl Columns {
    pub fn parse(text: Option<&str>, roles: &[&'static str]) -> Result<Self, Error> {
        let mut columns: Vec<(&str, String)> = Vec::new();
        for entry in text.unwrap_or_default().split([',', '，']).filter(|entry| !entry.trim().is_empty()) {
            match (entry.split_once(['=', '＝']), columns.last_mut()) {
                (Some((name, header)), _) => {
                    let role = roles.iter().find(|role| role.eq_ignore_ascii_case(name.trim()));
                    let role = *role.ok_or_else(|| unknown_choice("columns", name.trim(), roles))?;
                    columns.retain(|(known, _)| *known != role);
                    columns.push((role, header.to_owned()));
                }
                // The header has a comma of its own.
                (None, Some((_, header))) => *header += &format!(",{entry}"),
                (None, None) => return Err(error!(BadOption, "option.columns", value = excerpt(entry))),
            }
        }
        Ok(Self(columns))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The header that the user gave for a role.
    pub fn given(&self, role: &str) -> Option<&str> {
        self.0.iter().find(|(known, _)| *known == role).map(|(_, header)| header.trim())
    }

    /// Where the header that the user gave for a role stands among `headers`.
    pub fn position(&self, role: &str, headers: &[&str]) -> Option<usize> {
        let given = self.given(role)?;
        let is_alike = |header: &&str| !words(given).is_empty() && words(header) == words(given);
        headers.iter().position(|&header| header == given).or_else(|| headers.iter().position(is_alike))
    }

    /// The column of a role: the one that the user gave, or else the only one that `fits` and has no other role.
    pub fn find(
        &self,
        role: &str,
        headers: &[&str],
        fits: impl Fn(&str) -> bool,
    ) -> Result<Option<usize>, Error> {
        if let Some(given) = self.given(role) {
            let headers_shown =
                || listing(headers.iter().filter(|header| !header.is_empty()).map(|header| excerpt(header)));
            let missing =
                || error!(UnknownName, "table.no-column", name = excerpt(given), headers = headers_shown());
            return self.position(role, headers).map(Some).ok_or_else(missing);
        }
        let is_taken =
            |column: usize| self.0.iter().any(|(other, _)| self.position(other, headers) == Some(column));
        let mut fitting = (0..headers.len()).filter(|&column| fits(headers[column]) && !is_taken(column));
        match (fitting.next(), fitting.next()) {
            (Some(first), Some(second)) => Err(two_columns(role, headers[first], headers[second])),
            (only, _) => Ok(only),
        }
    }
}
