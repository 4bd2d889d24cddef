//! From the bytes that people save to rows of cells, each with its line and column. It knows no puzzle.

mod comments;
mod decode;
mod lines;
mod pair;
mod rows;
mod sections;
mod tokens;

pub(crate) use decode::decode;
#[cfg(feature = "cli")]
pub(crate) use decode::utf16_kind;
pub(crate) use lines::{Line, Text};
pub(crate) use pair::read_pair;
pub(crate) use rows::{Cell, Row, rectangle};
pub(crate) use sections::{Dialect, Found, read_grid};
pub(crate) use tokens::move_words;
