//! A text of lines, whose edges are a list or a matrix.

use super::draft::Draft;
use super::matrix::Matrix;
use super::sections::Sections;
use super::{Format, children, edges};
use crate::base::error::{Error, refuse};
use crate::base::message::message;
use crate::base::text::excerpt;
use crate::input::{Text, not_in_form};

/// Reads edges or a matrix, with the sections around them, and says which it was.
pub(super) fn read_lines(
    text: &Text,
    named: Option<Format>,
    is_directed: bool,
    draft: &mut Draft,
) -> Result<Format, Error> {
    let sections = Sections::of(text);
    let lines = &sections.edges[..];
    let after_title = lines.get(1..).unwrap_or_default();
    let matrix = Matrix::with_names(lines)
        .or_else(|| Matrix::without_names(lines))
        .or_else(|| Matrix::with_header(lines))
        .or_else(|| {
            let matrix = Matrix::with_names(after_title).filter(|_| named != Some(Format::Edges))?;
            draft.notes.push(message!("note.title", title = excerpt(lines[0].text)));
            Some(matrix)
        });
    let format = match (matrix, named) {
        (Some(matrix), None) if matrix.is_ambiguous() => {
            return Err(refuse!(
                Ambiguous,
                "input.two-forms",
                first = Format::Edges,
                second = Format::Matrix
            ));
        }
        (Some(matrix), None | Some(Format::Matrix)) => matrix.add_to(draft).map(|()| Format::Matrix),
        (None, Some(Format::Matrix)) => Err(not_in_form(Format::Matrix)),
        _ if children::fit(lines) => children::read(lines, draft).map(|()| Format::Edges),
        _ => edges::read(lines, is_directed, draft).map(|()| Format::Edges),
    }?;
    sections.add_to(draft)?;
    Ok(format)
}
