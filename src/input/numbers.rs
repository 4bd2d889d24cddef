//! Numbers as people and spreadsheets write them.

use crate::base::text::fold_width;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum DecimalMark {
    Point,
    Comma,
}

/// Whether a text is digits in groups of three, as `1,234` and `12.345.678` are.
fn is_grouped(text: &str, mark: char) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let Some((first, rest)) = text.trim_start_matches(['-', '+']).split_once(mark) else { return false };
    let begins_well = (1..=3).contains(&first.len()) && is_digits(first) && !first.starts_with('0');
    begins_well && rest.split(mark).all(|group| group.len() == 3 && is_digits(group))
}

impl DecimalMark {
    /// The decimal mark of a number that can be read in only one way.
    pub fn shown_by(text: &str) -> Option<Self> {
        let mark = text.chars().rev().find(|character| ",.".contains(*character))?;
        read_number(text).filter(|_| !is_grouped(text, mark))?;
        Some(if mark == ',' { Self::Comma } else { Self::Point })
    }
}

/// A number, or infinity. `None` for `NaN`, and for `1,000`, which may be one or a thousand.
pub(crate) fn read_number(text: &str) -> Option<f64> {
    read_number_with(text, || None)
}

/// Whether a text is a number, or one with a unit, such as `1 km`, `$5`, `3分钟` or `0:10`. A date is none.
pub(crate) fn is_quantity(text: &str) -> bool {
    let amount = text.trim_start_matches(['$', '€', '£', '¥', '￥', '~', '≈', '约', ' ']);
    let is_date = || amount.matches(['-', '/', '年', '月']).count() > 1;
    amount.starts_with(char::is_numeric) && !is_date() || read_number(text).is_some()
}

/// As [`read_number`]. `usual_mark` tells the decimal mark of the numbers around it, and is asked only in doubt.
pub(super) fn read_number_with(text: &str, usual_mark: impl FnOnce() -> Option<DecimalMark>) -> Option<f64> {
    let parse = |text: &str| text.parse().ok().filter(|value: &f64| !value.is_nan());
    if let Ok(whole) = text.parse::<u32>() {
        return Some(whole.into());
    } else if !text.is_ascii() {
        let plain: String = text.replace('∞', "inf").chars().map(fold_width).collect();
        return if plain.is_ascii() { read_number_with(plain.trim(), usual_mark) } else { None };
    }
    let Some(last) = text.rfind([',', '.']) else { return parse(text) };
    let (whole, fraction) = (&text[..last], &text[last + 1..]);
    let (mark, other) = if text[last..].starts_with(',') { (',', '.') } else { ('.', ',') };
    if is_grouped(whole, other) {
        parse(&format!("{}.{fraction}", whole.replace(other, "")))
    } else if whole.contains([',', '.']) {
        parse(&text.replace(mark, "")).filter(|_| is_grouped(text, mark))
    } else {
        // A point is the usual mark, so `1.234` is in doubt only among decimal commas.
        let is_among_commas = is_grouped(text, mark) && usual_mark() == Some(DecimalMark::Comma);
        match mark {
            '.' if is_among_commas => None,
            '.' => parse(text),
            _ if is_grouped(text, mark) && !is_among_commas => None,
            _ if whole.is_empty() || fraction.is_empty() => None,
            _ => parse(&text.replace(',', ".")),
        }
    }
}
