//! The `.test` and `.solution` files of the autograder of Berkeley's CS 188.
//!
//! ```text
//! # A comment
//! algorithm: "breadthFirstSearch"
//! layout: """
//! %%%%
//! """
//! ```

use super::lines::{numbered_lines, place_at};
use crate::base::error::{Error, Place, error};
use crate::base::text::excerpt;

const BLOCK_MARK: &str = "\"\"\"";

pub(crate) struct Field<'a> {
    /// In small letters and without underscores, since editions of the course spell one name in several ways.
    pub name: String,
    /// That of a block begins with the end of the field's own line.
    pub value: &'a str,
    pub place: Place,
}

pub(crate) struct TestCase<'a> {
    pub fields: Vec<Field<'a>>,
}

/// A name as a [`Field`] has it.
pub(crate) fn plain_name(name: &str) -> String {
    name.trim().to_lowercase().replace('_', "")
}

impl<'a> TestCase<'a> {
    /// Whether a text has a block of this name.
    pub fn has_block(text: &str, name: &str) -> bool {
        text.contains(BLOCK_MARK)
            && text
                .split(['\n', '\r'])
                .filter_map(|line| line.split_once(':'))
                .any(|(own, rest)| own.trim() == name && rest.trim() == BLOCK_MARK)
    }

    pub fn parse(text: &'a str) -> Result<Self, Error> {
        let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
        let mut fields = Vec::new();
        let mut lines = numbered_lines(text);
        while let Some(line) = lines.next() {
            let content = line.text.trim();
            if content.is_empty() || content.starts_with('#') {
                continue;
            }
            let stray = || error!(UnknownToken, "input.test-line", text = excerpt(content)).at(line.place);
            let (name, rest) = content.split_once(':').ok_or_else(stray)?;
            let value = if rest.trim() == BLOCK_MARK {
                let start = offset(content) + content.len();
                let unclosed = || {
                    error!(UnknownToken, "input.test-unclosed", name = excerpt(name))
                        .at(place_at(text, start))
                };
                let end = lines.find(|line| line.text.trim() == BLOCK_MARK).ok_or_else(unclosed)?;
                &text[start..offset(end.text)]
            } else {
                rest.trim().strip_prefix('"').and_then(|value| value.strip_suffix('"')).ok_or_else(stray)?
            };
            fields.push(Field { name: plain_name(name), value, place: line.place });
        }
        Ok(Self { fields })
    }

    pub fn field(&self, name: &str) -> Option<&Field<'a>> {
        self.fields.iter().find(|field| field.name == name)
    }

    pub fn value(&self, name: &str) -> Option<&'a str> {
        self.field(name).map(|field| field.value)
    }
}
