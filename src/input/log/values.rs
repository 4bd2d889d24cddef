//! The named numbers that programs print beside a state: `g=3`, `f(n): 7.5`, `step 12`.

use std::ops::Range;

/// A term of f = g + h.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Term {
    G,
    H,
    F,
}

/// A number as it was printed, which may have been rounded or cut short.
#[derive(Clone, Copy)]
pub(crate) struct Printed {
    pub value: f64,
    decimals: i32,
}

impl Printed {
    pub fn parse(text: &str) -> Option<Self> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let written = mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.len() as i32);
        let decimals = written - i32::from(exponent.parse::<i16>().ok()?);
        Some(Self { value: text.parse().ok()?, decimals })
    }

    /// Whether it could be a print of this value. Programs that add in single precision are allowed for.
    pub fn agrees_with(self, value: f64) -> bool {
        const SINGLE_PRECISION: f64 = 1e-6;
        let difference = (self.value - value).abs();
        let last_place = 10f64.powi(-self.decimals);
        self.value == value || difference < last_place * 0.999 || difference <= value.abs() * SINGLE_PRECISION
    }
}

#[derive(Clone)]
pub(crate) struct Value {
    /// Its bytes in the line, from its name to its last digit.
    pub span: Range<usize>,
    /// `None` for a number that is not checked, such as a step's.
    pub term: Option<(Term, Printed)>,
}

/// The names of numbers that are not states and are not checked. `cost` is g in some programs and f in others.
const COUNTERS: &[&str] = &[
    "step",
    "iteration",
    "iter",
    "round",
    "depth",
    "level",
    "cost",
    "priority",
    "bound",
    "limit",
    "threshold",
    "dist",
    "distance",
    "length",
    "size",
    "count",
    "time",
    "d",
    "w",
    "p",
];
const CHINESE_COUNTERS: &[&str] = &["第", "步骤", "步数", "代价", "深度", "层数", "距离"];

/// The term that `g`, `gn`, `h_value`, `fScore` or `heuristic` names.
pub(super) fn term_named(name: &str) -> Option<Term> {
    let name = name.to_ascii_lowercase().replace("heuristic", "h").replace(['_', ' ', '(', ')', '值'], "");
    let (letter, ending) = name.split_at_checked(1)?;
    let term =
        [("g", Term::G), ("h", Term::H), ("f", Term::F)].into_iter().find(|(known, _)| *known == letter)?.1;
    ["", "n", "x", "s", "cost", "score", "val", "value"].contains(&ending).then_some(term)
}

/// The length of the number that a text begins with.
fn number_length(text: &str) -> usize {
    let digits = text.find(|next: char| !next.is_ascii_digit() && next != '.').unwrap_or(text.len());
    let is_number = text.starts_with(|first: char| first.is_ascii_digit());
    let mantissa = text[..digits].trim_end_matches('.').len();
    if is_number { mantissa + exponent_length(&text[mantissa..]) } else { 0 }
}

/// The length of the `e-05` or `E7` that a text begins with, or 0.
fn exponent_length(text: &str) -> usize {
    let Some(signed) = text.strip_prefix(['e', 'E']) else { return 0 };
    let digits = signed.strip_prefix(['+', '-']).unwrap_or(signed);
    let rest = digits.trim_start_matches(|next: char| next.is_ascii_digit());
    if rest.len() < digits.len() { text.len() - rest.len() } else { 0 }
}

/// Whether the number before a text may go on, as `1` does in `1,500,000`. It is then not checked.
fn may_be_grouped(rest: &str) -> bool {
    let group = rest.strip_prefix([',', '_']).unwrap_or_default();
    group.bytes().take(4).take_while(u8::is_ascii_digit).count() == 3
}

/// What follows a name's `(n)` or `-cost`, or the `(Arad)` that repeats the end of `subject`.
fn after_ending<'a>(text: &'a str, subject: &str) -> &'a str {
    const MAX_ARGUMENT_BYTES: usize = 100;
    let after_argument = || {
        let inside = text.strip_prefix('(')?;
        let length = inside.bytes().take(MAX_ARGUMENT_BYTES).position(|byte| byte == b')')?;
        subject.ends_with(&inside[..length]).then_some(&inside[length + 1..])
    };
    let endings = ["(n)", "(x)", "(s)", "值", "-cost", "-score", "-value"];
    endings.iter().find_map(|ending| text.strip_prefix(ending)).or_else(after_argument).unwrap_or(text)
}

/// The value whose name is the first `name_length` bytes of `text`, with its length. `subject` is the line up to the
/// last word before it that is in no value.
fn read_value(text: &str, name_length: usize, subject: &str) -> Option<(usize, Option<(Term, Printed)>)> {
    let (name, after) = text.split_at(name_length);
    let term = term_named(name);
    let last_word = name.rsplit('_').next().unwrap_or(name);
    if term.is_none()
        && name.is_ascii()
        && !COUNTERS.iter().any(|counter| counter.eq_ignore_ascii_case(last_word))
    {
        return None;
    }
    let mut rest = after_ending(after, subject).trim_start_matches(['"', '\'', ' ', '\t']);
    let signed = rest.strip_prefix(['=', ':', '#']);
    let signed = signed.or(rest.strip_prefix("is ").filter(|_| name.starts_with(char::is_lowercase)));
    // A letter alone may be a tile or a piece, unless it stands as in `Arad g 0 h 366`.
    let stands_apart = || {
        let follows_word = subject.bytes().rev().take(2).filter(u8::is_ascii_lowercase).count() == 2;
        let is_last = rest.split_whitespace().nth(1).is_none_or(|next| term_named(next).is_some());
        ["f", "g", "h"].contains(&name) && follows_word && is_last
    };
    if signed.is_none() && name.len() == 1 && !stands_apart() {
        return None;
    }
    rest = signed.unwrap_or(rest).trim_start();
    // In `f = g(n) + h(n) = 393` the formula comes first.
    let after_formula = rest.trim_start_matches(|next| "ghGH(nxs)+ ".contains(next)).strip_prefix('=');
    if let Some(after) = after_formula.filter(|after| rest[..rest.len() - after.len()].contains('+')) {
        rest = after.trim_start();
    }
    let mut total = None;
    let mut is_sum = false;
    // In `f = 140 + 253 = 393` the last number is the value.
    loop {
        let length = Some(number_length(rest)).filter(|&length| length > 0)?;
        total = Printed::parse(&rest[..length]).map(|part| match total {
            Some(Printed { value, decimals }) if is_sum => Printed { value: value + part.value, decimals },
            _ => part,
        });
        rest = &rest[length..];
        is_sum = rest.trim_start().starts_with('+');
        match rest.trim_start().strip_prefix(['+', '=']).map(str::trim_start) {
            Some(next) if number_length(next) > 0 => rest = next,
            _ => return Some((text.len() - rest.len(), term.zip(total).filter(|_| !may_be_grouped(rest)))),
        }
    }
}

pub(super) fn find_values(line: &str) -> Vec<Value> {
    let is_in_name = |character: char| character.is_ascii_alphanumeric() || character == '_';
    let mut values = Vec::new();
    let mut start = 0;
    let mut subject = "";
    while let Some(first) = line[start..].chars().next() {
        let rest = &line[start..];
        let name_length = if is_in_name(first) {
            rest.find(|next| !is_in_name(next)).unwrap_or(rest.len())
        } else {
            CHINESE_COUNTERS
                .iter()
                .find(|&counter| rest.starts_with(counter))
                .map_or(0, |counter| counter.len())
        };
        match Some(name_length)
            .filter(|&length| length > 0)
            .and_then(|length| read_value(rest, length, subject))
        {
            Some((length, term)) => {
                values.push(Value { span: start..start + length, term });
                start += length;
            }
            None => {
                start += name_length.max(first.len_utf8());
                if first.is_alphanumeric() {
                    subject = &line[..start];
                }
            }
        }
    }
    values
}

/// The `3.`, `3)`, `3:`, `[3]` or `#3` that a line begins with: its number, and where it ends.
pub(super) fn serial_number(line: &str) -> Option<(usize, usize)> {
    let opened = line.trim_start().strip_prefix(['[', '(', '#']);
    let text = opened.unwrap_or(line.trim_start());
    let rest = text.trim_start_matches(|next: char| next.is_ascii_digit());
    let number = text[..text.len() - rest.len()].parse().ok()?;
    let closed = match opened {
        Some(_) if line.trim_start().starts_with('#') => rest,
        Some(_) => rest.strip_prefix([']', ')'])?,
        None => rest.strip_prefix([')', ':']).or(rest.strip_prefix(". "))?,
    };
    Some((number, line.len() - closed.len()))
}
