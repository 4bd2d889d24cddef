//! Tells a comment of C's from a doubled slash between rows. To skip a row could leave a smaller board that
//! is valid, so text that may be either is a row, and is reported if it does not fit.
//!
//! ```text
//!   2 8 3 // bad            a comment: it has a word
//!   2 8 3 // 1 6 4          a row: it has none
//!   89ab // cdef            a row: it has a word, but is shaped and spelt like the row before it
//! ```

/// Ways to write an empty cell that prose does not use.
const BLANKS: &[&str] = &[".", "_", "□", "空", "空格", "None", "null", "nan", "NaN"];
/// Nine digits with any usual separators take fewer bytes than this.
const LONGEST_NINE_DIGITS: usize = 32;

/// Whether `//` between these parts of a line starts a comment.
pub(super) fn starts_comment(before: &str, after: &str) -> bool {
    let code = before.trim_end();
    let follows_code = code.is_empty() || code.ends_with([',', ';', '{', '[', '}', ']', ')']);
    follows_code || (before.ends_with([' ', '\t']) && is_prose(before, after))
}

/// Whether the text after the slashes has a word in it, and is unlike the row before them.
fn is_prose(before: &str, after: &str) -> bool {
    // Looking no further than the nearest slashes keeps a line full of them from taking quadratic time.
    let after = after.split_once("//").map_or(after, |(nearest, _)| nearest);
    if !cells(after).any(is_word) {
        return false;
    }
    let row: Vec<&str> = cells(before.rsplit('/').next().unwrap_or(before)).collect();
    let next: Vec<&str> = cells(after.split('/').next().unwrap_or(after)).collect();
    // After 0 to 8, a further row of hex digits would need the 9.
    let may_be_hex = !is_zero_to_eight(before);
    !resembles(&row, &next, may_be_hex)
}

fn cells(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', ',', ';', '|', '/', '"', '\'']).filter(|cell| !cell.is_empty())
}

/// Whether a cell has two letters or more, and is neither a blank nor a number such as `9abc`.
fn is_word(cell: &str) -> bool {
    let letters = cell.chars().filter(|character| character.is_alphabetic()).count();
    let is_number = is_hex(cell) && letters < cell.len();
    letters >= 2 && !is_number && !BLANKS.contains(&cell)
}

fn is_hex(cell: &str) -> bool {
    cell.chars().all(|character| character.is_ascii_hexdigit() || !character.is_alphabetic())
}

/// Whether it is written as block layouts usually are: capitals, with dots and walls.
fn is_capitals(cell: &str) -> bool {
    cell.chars().all(|character| character.is_ascii_uppercase() || ".#_".contains(character))
}

fn is_zero_to_eight(text: &str) -> bool {
    if text.len() > LONGEST_NINE_DIGITS {
        return false;
    }
    let mut digits: Vec<char> = text.chars().filter(|character| character.is_alphanumeric()).collect();
    digits.sort_unstable();
    digits.into_iter().eq('0'..='8')
}

/// Whether `next`, though it has a word, may be the row that follows `row`.
fn resembles(row: &[&str], next: &[&str], may_be_hex: bool) -> bool {
    if row.iter().chain(next).all(|cell| is_capitals(cell)) {
        return true;
    }
    let has_same_shape = match (row, next) {
        // Cells that are run together. One too many or too few is a slip, to be reported.
        ([run], [next_run]) => run.chars().count().abs_diff(next_run.chars().count()) <= 1,
        _ => row.len() == next.len(),
    };
    let has_labels_too =
        row.iter().any(|cell| is_word(cell) || cell.chars().all(|character| character == '.'));
    let has_blank = next.iter().any(|cell| BLANKS.contains(cell));
    // Spaced hex cells are short, unlike the words of `a bad face`.
    let fits_hex = |cell: &str| may_be_hex && is_hex(cell) && (next.len() == 1 || cell.len() <= 2);
    let is_code = next.iter().all(|cell| is_capitals(cell) || fits_hex(cell));
    has_same_shape && (has_labels_too || has_blank || is_code)
}

#[cfg(test)]
mod tests {
    use super::starts_comment;

    fn is_comment(line: &str) -> bool {
        let (before, after) = line.split_once("//").unwrap();
        starts_comment(before, after)
    }

    #[test]
    fn a_remark_is_a_comment_whatever_its_letters() {
        for board in ["2 8 3", "283164705", "283/164/705", "2 8 3/1 6 4/7 0 5", "123456789abcdef0", "classic"]
        {
            for remark in ["easy", "bad", "a bad face", "the top row", "0 is blank", "TODO: check", "首行"]
            {
                let line = format!("{board} // {remark}");
                assert!(is_comment(&line), "{line}");
            }
        }
        for line in ["// 1 2 3", "{2, 8, 3}, // 1", "283 // top", "A A B // the top row", "AABB // easy one"]
        {
            assert!(is_comment(line), "{line}");
        }
    }

    #[test]
    fn a_row_after_a_doubled_slash_is_kept() {
        for line in [
            "283/164//705",
            "2 8 3 // 1 6 4 // 7 0 5 // easy",
            "1 2 3 // 4 x 5",
            "1 2 3 // 4 None 5",
            "1,2 // 空格,3",
            "1234/5678 // 9abc/def0",
            "0123/4567/89ab // cdef",
            "0123/4567/89ab // cde",
            "01234/56789 // abcde",
            "012/345/678 // 9ab",
            "AABB // GGHH",
            "A A B // CCD",
            "1122 // aabb",
            "1 1 // aa aa",
            "aabb // gghh",
            "A1 A1 // G2 G2",
            "A . . // cao cao .",
            "张飞 曹操 // 关羽 关羽",
            "张曹曹马 // 黄关关赵",
        ] {
            assert!(!is_comment(line), "{line}");
        }
    }
}
