//! From the bytes that people save to lines, tables and rows of cells, each with its place. It knows no puzzle.

mod answers;
mod cell_errors;
mod columns;
mod comments;
mod decode;
mod forms;
mod gaps;
mod legend;
mod lines;
pub(crate) mod log;
mod marked_answer;
mod moves;
mod numbers;
mod pair;
mod record;
mod remarks;
mod rows;
mod sections;
mod signatures;
mod stream;
mod table;
mod test_case;
mod title;
mod tokens;
#[cfg(feature = "workbooks")]
mod workbook;

pub use answers::{Answer, Answers};
pub(crate) use cell_errors::refuse_cell_errors;
pub(crate) use columns::{Columns, is_index_header, is_named, mentions, two_columns};
pub(crate) use decode::{foreign_format, read_decoded};
pub use decode::{read_text, read_text_as};
pub(crate) use forms::{Fit, Found, choose, not_in_form};
pub(crate) use gaps::with_gaps_filled;
pub(crate) use legend::Legend;
pub(crate) use lines::{Line, Text, join_lines, numbered_lines, place_at};
pub(crate) use marked_answer::{certain_answer, likely_answers, plainer_answers};
pub(crate) use moves::{MoveText, move_words, take_direction, take_number};
pub(crate) use numbers::{is_quantity, read_number};
pub(crate) use pair::{names_goal_first, read_pair};
pub(crate) use record::JsonRecord;
pub(crate) use remarks::{is_directions, without_remarks};
pub(crate) use rows::{Cell, Row, rectangle};
pub(crate) use sections::{Dialect, array_rows, read_grid};
pub use stream::Lines;
pub(crate) use table::{
    HeadedTable, Table, TableRow, check_length, split_line, split_unquoted, unquote, unquoted,
};
pub(crate) use test_case::{TestCase, plain_name};
pub(crate) use title::{
    MAX_TITLE_LINES, claimed_size, is_date, is_numbering, is_prose, is_title, skipped_title, title_words,
};
