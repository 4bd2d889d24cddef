//! From the bytes that people save to rows of cells, each with its line and column. It knows no puzzle.

mod comments;
mod decode;
mod forms;
mod gaps;
mod legend;
mod lines;
mod moves;
mod pair;
mod record;
mod rows;
mod sections;
mod states;
mod tokens;

#[cfg(feature = "cli")]
pub(crate) use decode::Decoding;
#[cfg(feature = "engine")]
pub(crate) use decode::decode;
pub(crate) use decode::read_decoded;
pub(crate) use forms::{Fit, Found, choose, not_in_form};
pub(crate) use gaps::with_gaps_filled;
pub(crate) use legend::Legend;
#[cfg(feature = "cli")]
pub(crate) use lines::Cleaner;
pub(crate) use lines::{Line, Text};
pub(crate) use moves::{MoveText, move_words, take_direction, take_number};
pub(crate) use pair::{names_goal_first, read_pair};
pub(crate) use record::JsonRecord;
pub(crate) use rows::{Cell, Row, rectangle};
pub(crate) use sections::{Dialect, read_grid};
pub(crate) use states::{StateList, bare_lines, read_boards};
