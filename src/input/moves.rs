//! Lists of moves as people write them: spaced, joined by arrows, numbered, or in words.

use crate::base::geometry::Direction;
use crate::base::text::fold_width;

const SEPARATORS: &str = ",;[]()\"'`.->=⇒\u{feff}\0";
/// What may stand before a move's number.
const STEP_WORDS: [&str; 3] = ["step", "move", "第"];
/// Words around a move that say nothing about it, as in `move tile 7 to the left`.
const FILLER_WORDS: [&str; 10] =
    ["move ", "slide ", "go ", "tile ", "to ", "the ", "then ", "and ", "把", "将"];
/// In the order of [`Direction::ALL`]. North is up.
const DIRECTION_WORDS: [[&str; 3]; 4] =
    [["left", "west", "西"], ["up", "north", "北"], ["right", "east", "东"], ["down", "south", "南"]];

fn take_prefix(text: &mut &str, prefixes: &[&str]) -> bool {
    let after = |prefix: &&str| {
        let (head, rest) = text.split_at_checked(prefix.len())?;
        head.eq_ignore_ascii_case(prefix).then_some(rest)
    };
    prefixes.iter().find_map(after).map(|rest| *text = rest).is_some()
}

/// Takes `U`, `up`, `north`, `↑`, `上`, `北`, `上移` or `向上` from the front of `text`.
pub(crate) fn take_direction(text: &mut &str) -> Option<Direction> {
    let mut rest = text.trim_start_matches(['向', '往', '朝']);
    let letter = rest.chars().next()?;
    // Most moves are one capital, and so are not worth comparing with the words.
    let may_be_word = !rest.as_bytes().get(1).is_none_or(|next| b" LRUD".contains(next));
    let in_words =
        may_be_word.then(|| DIRECTION_WORDS.iter().position(|words| take_prefix(&mut rest, words)));
    let direction = match in_words.flatten() {
        Some(index) => Direction::ALL[index],
        None => {
            rest = &rest[letter.len_utf8()..];
            Direction::from_letter(letter)?
        }
    };
    *text = rest.trim_start_matches(['移', '滑', '动', '走']);
    Some(direction)
}

/// Takes the digits from the front of `text`, if it has any. Too many to hold give the greatest number.
pub(crate) fn take_number(text: &mut &str) -> Option<usize> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    *text = rest;
    (!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX))
}

fn filler_length(text: &str) -> Option<usize> {
    let mut rest = text;
    (!text.starts_with(['L', 'U', 'R', 'D']) && take_prefix(&mut rest, &FILLER_WORDS))
        .then(|| text.len() - rest.len())
}

/// A text of moves, read from the front.
pub(crate) struct MoveText {
    text: String,
    read_bytes: usize,
    /// The number that the next move would carry, while the list may be a numbered one.
    next_number: Option<usize>,
    /// In `下→右` the arrow only parts the moves. Among other arrows, or alone, it is a move.
    arrow_separates: bool,
}

impl MoveText {
    pub fn new(text: &str) -> Self {
        let text: String = text.chars().map(fold_width).collect();
        let arrow_separates = !text.contains(['←', '↑', '↓']) && text.contains(char::is_alphanumeric);
        Self { text, read_bytes: 0, next_number: Some(1), arrow_separates }
    }

    pub fn rest(&self) -> &str {
        &self.text[self.read_bytes..]
    }

    /// Passes a move of this many bytes.
    pub fn pass_move(&mut self, bytes: usize) {
        self.read_bytes += bytes;
        self.next_number = self.next_number.filter(|&number| number > 1);
    }

    pub fn is_separator(&self, character: char) -> bool {
        character.is_whitespace()
            || SEPARATORS.contains(character)
            || (character == '→' && self.arrow_separates)
    }

    /// The length of the `3.`, `3)`, `Step 3:` or `第3步` that `text` begins with, if 3 is the next number.
    fn numbering(&self, text: &str) -> Option<usize> {
        let wanted = self.next_number?;
        let mut rest = text;
        let has_word = take_prefix(&mut rest, &STEP_WORDS);
        rest = rest.trim_start_matches(' ');
        take_number(&mut rest).filter(|&number| number == wanted)?;
        let has_mark = take_prefix(&mut rest, &["步:", "步", ".", ")", ":"]);
        // A comma, which `、` has become, also parts the numbers of tiles.
        let has_comma =
            rest.strip_prefix(',').is_some_and(|after| after.trim_start().starts_with(char::is_alphabetic));
        let leads_a_move = (has_word || has_mark || has_comma) && !rest.trim().is_empty();
        leads_a_move.then_some(text.len() - rest.len())
    }

    /// Passes one separator or one move's number, and says whether there was one.
    pub fn pass_filler(&mut self) -> bool {
        if let Some(separator) = self.rest().chars().next().filter(|&first| self.is_separator(first)) {
            self.read_bytes += separator.len_utf8();
        } else if let Some(length) = self.numbering(self.rest()) {
            self.read_bytes += length;
            self.next_number = self.next_number.map(|number| number + 1);
        } else if let Some(length) = filler_length(self.rest()) {
            self.read_bytes += length;
        } else {
            return false;
        }
        true
    }

    fn take_word(&mut self) -> Option<String> {
        while self.pass_filler() {}
        let rest = self.rest();
        let is_numbered = self.next_number > Some(1);
        let ends_word = |&(offset, character): &(usize, char)| {
            let may_begin_number =
                is_numbered && !rest[..offset].ends_with(|last: char| last.is_ascii_digit());
            // Chinese has no space after the blank's name.
            self.is_separator(character)
                || &rest[..offset] == "空格"
                || (may_begin_number && self.numbering(&rest[offset..]).is_some())
        };
        let word = rest[..rest.char_indices().find(ends_word).map_or(rest.len(), |(end, _)| end)].to_owned();
        self.pass_move(word.len());
        (!word.is_empty()).then_some(word)
    }
}

/// The words of a list of moves, without its separators and numbers.
pub(crate) fn move_words(text: &str) -> impl Iterator<Item = String> {
    let mut text = MoveText::new(text);
    std::iter::from_fn(move || text.take_word())
}
