//! Rows of cells, out of the separators, brackets and quotes around them.

use super::lines::Line;
use super::tokens::{Token, tokenize};
use crate::base::error::{Error, Place, error};

/// The usual width is sought among this many rows, since each one is compared with all the rest.
const CANDIDATE_ROWS: usize = 16;
/// The most tokens that room is made for beforehand, for each line.
const TYPICAL_LINE_TOKENS: usize = 32;

/// One cell's text, which is empty for an empty cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell<'a> {
    pub text: &'a str,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub(crate) struct Row<'a> {
    pub cells: Vec<Cell<'a>>,
    /// Empty cells after the last word. They count only if the row would otherwise be short.
    pub spare: usize,
    /// Whether nothing but spaces parts its cells.
    pub has_only_spaces: bool,
    pub place: Place,
}

impl<'a> Row<'a> {
    /// A row of these cells, of which there must be one.
    pub fn of(cells: &[Cell<'a>]) -> Self {
        Self { cells: cells.to_vec(), spare: 0, has_only_spaces: false, place: cells[0].place }
    }

    /// Uses spare cells to come nearer to `width`.
    pub fn fill_to(&mut self, width: usize) {
        let added = self.spare.min(width.saturating_sub(self.cells.len()));
        let place = self.cells.last().map_or(self.place, |cell| cell.place);
        self.cells.extend(std::iter::repeat_n(Cell { text: "", place }, added));
        self.spare -= added;
    }

    /// Makes a cell of each character, for rows that are run together.
    pub fn split_characters(&mut self) {
        let split = |cell: Cell<'a>| {
            cell.text.char_indices().zip(cell.place.column..).map(move |((start, character), column)| Cell {
                text: &cell.text[start..start + character.len_utf8()],
                place: Place { column, ..cell.place },
            })
        };
        let mut cells = Vec::with_capacity(self.cells.iter().map(|cell| cell.text.len()).sum());
        for &cell in &self.cells {
            cells.extend(split(cell));
        }
        self.cells = cells;
    }
}

/// Gives the rows one width, or names the row that differs from most.
pub(crate) fn rectangle(rows: &mut [Row]) -> Result<usize, Error> {
    let widest = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    if rows.iter().all(|row| row.cells.len() + row.spare >= widest) {
        for row in rows {
            row.fill_to(widest);
        }
        return Ok(widest);
    }
    let fits = |row: &Row, width| (row.cells.len()..=row.cells.len() + row.spare).contains(&width);
    let votes = |width: &usize| rows.iter().filter(|row| fits(row, *width)).count();
    // Reversed, so that the earliest wins a tie.
    let candidates = rows.iter().take(CANDIDATE_ROWS).rev().map(|row| row.cells.len());
    let usual = candidates.max_by_key(votes).unwrap_or(widest);
    let (row, number) = rows.iter().zip(1..).find(|(row, _)| !fits(row, usual)).unwrap_or((&rows[0], 1));
    Err(error!(RaggedRows, "input.ragged", row = number, count = row.cells.len(), usual = usual)
        .at(row.place))
}

/// Tokens that stand together, each with its place.
type Run<'a> = [(Token<'a>, Place)];

fn has_word(run: &Run) -> bool {
    run.iter().any(|(token, _)| matches!(token, Token::Word(_)))
}

fn has_token(run: &Run, wanted: Token) -> bool {
    run.iter().any(|&(token, _)| token == wanted)
}

/// Reads rows from lines that hold a grid and nothing else.
pub(super) fn read_rows<'a>(lines: &[Line<'a>]) -> Vec<Row<'a>> {
    let expected = lines.iter().map(|line| line.text.len().min(TYPICAL_LINE_TOKENS) + 1).sum();
    let mut tokens = Vec::with_capacity(expected);
    for &line in lines {
        tokenize(line, &mut tokens);
    }
    let groups = count_innermost_groups(&tokens);
    let bracketed = groups > 0;
    let mut runs = split_rows(&tokens, groups);
    // On a single line, semicolons part the rows, as in MATLAB.
    if let [only] = runs[..]
        && has_token(only, Token::Semicolon)
    {
        runs = only.split(|&(token, _)| token == Token::Semicolon).collect();
    }
    let first = runs.iter().position(|run| has_word(run)).unwrap_or(0);
    let end = runs.iter().rposition(|run| has_word(run)).map_or(0, |last| last + 1);
    runs[first..end].iter().filter(|run| !run.is_empty()).map(|run| read_cells(run, bracketed)).collect()
}

/// The pairs of brackets that have no other pair inside.
fn count_innermost_groups(tokens: &Run) -> usize {
    let mut groups = 0;
    let mut is_inside = false;
    for (token, _) in tokens {
        match token {
            Token::Open => is_inside = true,
            Token::Close if is_inside => {
                groups += 1;
                is_inside = false;
            }
            _ => {}
        }
    }
    groups
}

/// Parts the tokens at brackets, slashes and the ends of lines.
fn split_rows<'a, 'b>(tokens: &'b Run<'a>, groups: usize) -> Vec<&'b Run<'a>> {
    // With a pair of brackets for each row, a row may run over several lines, as in indented JSON.
    let rows_are_bracketed = groups > 1;
    let mut is_inside = false;
    let runs = tokens.split(|&(token, _)| match token {
        Token::Open | Token::Close => {
            is_inside = token == Token::Open;
            true
        }
        Token::Slash => true,
        Token::LineEnd => !(is_inside && rows_are_bracketed),
        _ => false,
    });
    // Separators alone are a row of empty cells, unless they only stand between brackets.
    runs.filter(|run| if groups > 0 { has_word(run) } else { !run.is_empty() }).collect()
}

/// The separator that tells empty cells: the strongest one present. The weaker ones are then only spacing.
fn choose_separator(run: &Run, bracketed: bool) -> Option<Token<'static>> {
    let strongest =
        [Token::Bar, Token::Comma, Token::Semicolon].into_iter().find(|&token| has_token(run, token));
    if strongest.is_some() || bracketed {
        return strongest;
    }
    // Where spaces separate the cells, a tab is an indent.
    let is_spaced = run.windows(2).any(|pair| matches!(pair, [(Token::Word(_), _), (Token::Word(_), _)]));
    if is_spaced { None } else { Some(Token::Tab) }
}

fn read_cells<'a>(run: &Run<'a>, bracketed: bool) -> Row<'a> {
    let separator = choose_separator(run, bracketed);
    let has_only_spaces = !bracketed && run.iter().all(|(token, _)| matches!(token, Token::Word(_)));
    let mut row = Row { cells: Vec::with_capacity(run.len()), spare: 0, has_only_spaces, place: run[0].1 };
    let mut field_is_empty = true;
    let opening = run.iter().find(|(token, _)| *token != Token::Tab);
    for &(token, place) in run {
        if let Token::Word(text) = token {
            // A word follows them, so the spare cells are real.
            row.cells.extend(std::iter::repeat_n(Cell { text: "", place }, row.spare));
            row.spare = 0;
            row.cells.push(Cell { text, place });
            field_is_empty = false;
        } else if Some(token) == separator {
            let is_left_border = token == Token::Bar && opening == Some(&(token, place));
            row.spare += usize::from(field_is_empty && !is_left_border);
            field_is_empty = true;
        }
    }
    if separator == Some(Token::Bar) {
        // Between borders, an empty cell is there for certain.
        row.fill_to(usize::MAX);
    } else {
        row.spare += usize::from(field_is_empty);
    }
    row
}
