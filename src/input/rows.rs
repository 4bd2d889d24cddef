//! Rows of cells, out of the separators, brackets and quotes around them.

use super::Line;
use crate::base::error::{Error, Place, refuse};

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
    pub place: Place,
}

impl<'a> Row<'a> {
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
        self.cells.iter().for_each(|&cell| cells.extend(split(cell)));
        self.cells = cells;
    }
}

/// Gives the rows one width, or names the row that differs from most.
pub(crate) fn rectangle(rows: &mut [Row]) -> Result<usize, Error> {
    let widest = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    if rows.iter().all(|row| row.cells.len() + row.spare >= widest) {
        rows.iter_mut().for_each(|row| row.fill_to(widest));
        return Ok(widest);
    }
    let fits = |row: &Row, width| (row.cells.len()..=row.cells.len() + row.spare).contains(&width);
    let votes = |width: &usize| rows.iter().filter(|row| fits(row, *width)).count();
    let usual = rows.iter().take(16).rev().map(|row| row.cells.len()).max_by_key(votes).unwrap_or(widest);
    let (row, number) = rows.iter().zip(1..).find(|(row, _)| !fits(row, usual)).unwrap_or((&rows[0], 1));
    Err(refuse!(RaggedRows, "input.ragged", row = number, count = row.cells.len(), usual = usual)
        .at(row.place))
}

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Word(&'a str),
    Comma,
    Semicolon,
    Tab,
    Bar,
    Open,
    Close,
    Slash,
    LineEnd,
}

fn punctuation(character: char) -> Option<Token<'static>> {
    Some(match character {
        ',' => Token::Comma,
        ';' => Token::Semicolon,
        '\t' => Token::Tab,
        '|' => Token::Bar,
        '[' | '{' | '(' => Token::Open,
        ']' | '}' | ')' => Token::Close,
        '/' => Token::Slash,
        _ => return None,
    })
}

fn is_padding(character: char) -> bool {
    matches!(character, ' ' | '"' | '\'' | '`')
}

/// Whether `//` between these texts starts a comment of C's. Between rows it is a doubled slash, and to skip
/// what follows could leave a smaller board.
fn starts_comment(before: &str, after: &str) -> bool {
    let is_prose =
        |word: &str| !word.is_ascii() || word.bytes().any(|byte| matches!(byte | 0x20, b'g'..=b'w'));
    // Only the nearest words are looked at, or a line full of slashes would take quadratic time.
    before.trim_end().is_empty()
        || before.trim_end().ends_with([',', ';', '{', '[', '}', ']', ')'])
        || before.ends_with([' ', '\t'])
            && after.split_whitespace().take(16).any(|word| word.chars().count() > 1 && is_prose(word))
}

fn tokenize<'a>(line: Line<'a>, tokens: &mut Vec<(Token<'a>, Place)>) {
    let (mut rest, mut place) = (line.text, line.place);
    // NumPy 2 prints each number as `np.int64(2)`.
    let mut in_scalar = false;
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        let before = || &line.text[..line.text.len() - rest.len()];
        if first == '\'' && rest.starts_with("' '") && before().ends_with([' ', '[']) {
            // NumPy prints strings with no commas, so only its quotes show a cell that holds a space.
            tokens.push((Token::Word(""), place));
            length = 3;
        } else if let Some(token) = punctuation(first) {
            if rest.strip_prefix("//").is_some_and(|after| starts_comment(before(), after)) {
                break;
            } else if !(token == Token::Close && std::mem::take(&mut in_scalar)) {
                tokens.push((token, place));
            }
        } else if !is_padding(first) {
            length = rest.find(|next| is_padding(next) || punctuation(next).is_some()).unwrap_or(rest.len());
            let (word, after) = rest.split_at(length);
            let names_a_call =
                length > 2 && first.is_ascii_alphabetic() && after.starts_with(['(', '[', '{']);
            if word.starts_with("dtype=") {
                length = rest.find(')').unwrap_or(rest.len());
            } else if names_a_call
                && word.starts_with("np.")
                && !after[1..].starts_with(['[', '('])
                && after.len() > 1
            {
                (in_scalar, length) = (true, length + 1);
            } else if !names_a_call {
                tokens.push((Token::Word(word), place));
            }
        }
        place.column += if length == 1 { 1 } else { rest[..length].chars().count() };
        rest = &rest[length..];
    }
    tokens.push((Token::LineEnd, place));
}

/// Reads rows from lines that hold a grid and nothing else.
pub(super) fn read_rows<'a>(lines: &[Line<'a>]) -> Vec<Row<'a>> {
    let mut tokens = Vec::with_capacity(lines.iter().map(|line| line.text.len().min(32) + 1).sum());
    lines.iter().for_each(|&line| tokenize(line, &mut tokens));

    // With a pair of brackets for each row, a row may run over several lines, as in indented JSON.
    let (mut groups, mut inside) = (0, false);
    for (token, _) in &tokens {
        groups += usize::from(inside && *token == Token::Close);
        inside = *token == Token::Open || inside && *token != Token::Close;
    }
    let mut inside = false;
    let runs = tokens.split(|(token, _)| {
        inside = *token == Token::Open || inside && *token != Token::Close;
        matches!(token, Token::Open | Token::Close | Token::Slash)
            || *token == Token::LineEnd && !(inside && groups > 1)
    });
    let has_word = |run: &&[(Token, Place)]| run.iter().any(|(token, _)| matches!(token, Token::Word(_)));
    let bracketed = groups > 0;
    let mut runs: Vec<_> = runs.filter(|run| has_word(run) || !bracketed && !run.is_empty()).collect();
    if let [only] = runs[..]
        && only.iter().any(|(token, _)| *token == Token::Semicolon)
    {
        runs = only.split(|(token, _)| *token == Token::Semicolon).collect();
    }
    let first = runs.iter().position(has_word).unwrap_or(0);
    let end = runs.iter().rposition(has_word).map_or(0, |last| last + 1);
    runs[first..end].iter().filter(|run| !run.is_empty()).map(|run| read_cells(run, bracketed)).collect()
}

fn read_cells<'a>(run: &[(Token<'a>, Place)], bracketed: bool) -> Row<'a> {
    let has = |wanted| run.iter().any(|(token, _)| *token == wanted);
    // The strongest separator present tells empty cells; the weaker ones are then only spacing.
    let separator = [Token::Bar, Token::Comma, Token::Semicolon].into_iter().find(|&token| has(token));
    // Where spaces separate the cells, a tab is an indent.
    let is_spaced = || run.windows(2).any(|pair| matches!(pair, [(Token::Word(_), _), (Token::Word(_), _)]));
    let separator = separator.or_else(|| (!bracketed && !is_spaced()).then_some(Token::Tab));
    let mut row = Row { cells: Vec::with_capacity(run.len()), spare: 0, place: run[0].1 };
    let mut field_is_empty = true;
    let opening = run.iter().find(|(token, _)| *token != Token::Tab);
    for &(token, place) in run {
        if let Token::Word(text) = token {
            row.cells.extend(std::iter::repeat_n(Cell { text: "", place }, std::mem::take(&mut row.spare)));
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

/// The words of a list of moves, whether typed with spaces or pasted from JSON.
pub(crate) fn move_words(text: &str) -> impl Iterator<Item = String> {
    let separates = |character: char| {
        let character = crate::base::text::fold_width(character);
        character.is_whitespace()
            || is_padding(character)
            || matches!(character, ',' | ';' | '[' | ']' | '\u{feff}')
    };
    text.split(separates)
        .filter(|word| !word.is_empty())
        .map(|word| word.chars().map(crate::base::text::fold_width).collect())
}
