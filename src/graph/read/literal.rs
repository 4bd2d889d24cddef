//! JSON, and the literals that programs are written with, as one kind of value whose keys keep their order.
//!
//! Python's literals are parsed here, since the crate for them takes a time that doubles with each bracket.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::vocabulary::is_among;
use crate::base::error::{Error, Place, error};
use crate::base::number::in_full;
use crate::base::text::excerpt;
use crate::input::{place_at, read_number};

const MAX_DEPTH: usize = 32;
/// Each takes 24 bytes, however short it is in the text.
const MAX_VALUES: usize = 1 << 25;
/// A greater whole number is a name, and would lose digits as a float.
const MAX_EXACT: u64 = 1 << 53;
const INFINITIES: [&str; 8] =
    ["inf", "infinity", "math.inf", "np.inf", "numpy.inf", "sys.maxsize", "int_max", "integer.max_value"];

#[derive(Clone)]
pub(super) enum Value<'a> {
    Null,
    Bool(bool),
    Number(f64),
    Text(Cow<'a, str>),
    List(Box<[Self]>),
    Map(Box<[(Self, Self)]>),
}

impl<'a> Value<'a> {
    fn whole(digits: impl ToString, size: u64, value: f64) -> Self {
        if size <= MAX_EXACT { Self::Number(value) } else { Self::Text(digits.to_string().into()) }
    }

    /// A number, also where it is written in quotes.
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(value) => Some(*value),
            Self::Text(text) => read_number(text.trim()),
            _ => None,
        }
    }

    /// What a node with this value is called. A pair is written as Python prints it.
    pub fn name(&self) -> Cow<'_, str> {
        match self {
            Self::Null => "null".into(),
            Self::Bool(flag) => flag.to_string().into(),
            Self::Number(value) => in_full(*value).into(),
            Self::Text(text) => text.trim().into(),
            Self::List(items) => {
                format!("({})", Vec::from_iter(items.iter().map(Self::name)).join(", ")).into()
            }
            Self::Map(_) => "{…}".into(),
        }
    }

    pub fn items(&self) -> Option<&[Self]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    pub fn entries(&self) -> Option<&[(Self, Self)]> {
        if let Self::Map(entries) = self { Some(entries) } else { None }
    }

    pub fn is_scalar(&self) -> bool {
        !matches!(self, Self::List(_) | Self::Map(_))
    }

    /// What a map holds under a key. Of two, the later counts, as it does in Python.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let (_, value) =
            self.entries()?.iter().rfind(|(own, _)| matches!(own, Self::Text(own) if own == key))?;
        Some(value).filter(|value| !matches!(value, Self::Null))
    }
}

struct JsonVisitor;

impl<'de> Visitor<'de> for JsonVisitor {
    type Value = Value<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Self::Value, E> {
        Ok(Value::Bool(flag))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Self::Value, E> {
        Ok(Value::whole(value, value.unsigned_abs(), value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Self::Value, E> {
        Ok(Value::whole(value, value, value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Self::Value, E> {
        Ok(Value::Number(value))
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Self::Value, E> {
        Ok(Value::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Value::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| entries.next_entry().transpose()).collect::<Result<_, _>>().map(Value::Map)
    }
}

impl<'de> Deserialize<'de> for Value<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(JsonVisitor)
    }
}

/// A value, and the variable that it is assigned to, which is empty for one that stands alone.
pub(super) type Assignment<'a> = (&'a str, Value<'a>);

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    values: usize,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, rest: text, values: 0 }
    }

    fn place(&self) -> Place {
        place_at(self.text, self.text.len() - self.rest.len())
    }

    fn fault(&self) -> Error {
        let key = if self.rest.is_empty() { "graph.literal-cut-short" } else { "graph.not-a-literal" };
        error!(UnknownToken, key, text = excerpt(self.rest.lines().next().unwrap_or_default()))
            .at(self.place())
    }

    /// Passes spaces, comments and Markdown's fences, and with `is_outside` the lines that import a module.
    fn pass_remarks(&mut self, is_outside: bool) {
        loop {
            self.rest = self.rest.trim_start();
            let line = || self.rest.lines().next().unwrap_or_default();
            let is_import = is_outside
                && (self.rest.starts_with("import ")
                    || self.rest.starts_with("from ") && line().contains(" import "));
            if !is_import && !["#", "//", "```"].iter().any(|mark| self.rest.starts_with(mark)) {
                return;
            }
            self.rest = &self.rest[line().len()..];
        }
    }

    fn pass(&mut self, mark: char) -> bool {
        self.pass_remarks(false);
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn string(&mut self, quote: char) -> Result<Value<'a>, Error> {
        let mut is_escaped = false;
        let ends = |character: char| {
            let is_end = character == quote && !is_escaped;
            is_escaped = character == '\\' && !is_escaped;
            is_end || character == '\n'
        };
        let inside = &self.rest[1..];
        let length =
            inside.find(ends).filter(|&end| inside[end..].starts_with(quote)).ok_or_else(|| self.fault())?;
        let text = match &inside[..length] {
            plain if !plain.contains('\\') => plain.into(),
            escaped => serde_json::from_str::<String>(&format!("\"{}\"", escaped.replace("\\'", "'")))
                .map_err(|_| self.fault())?
                .into(),
        };
        self.rest = &inside[length + 1..];
        Ok(Value::Text(text))
    }

    /// The items up to a closing bracket. NumPy prints them with no commas, and MATLAB ends each row with `;`.
    fn collection(&mut self, closing: char, depth: usize) -> Result<Value<'a>, Error> {
        let (mut items, mut entries, mut rows) = (Vec::new(), Vec::new(), Vec::new());
        while !self.pass(closing) {
            let item = self.value(depth + 1)?;
            if closing == '}' && self.pass(':') {
                entries.push((item, self.value(depth + 1)?));
            } else {
                items.push(item);
            }
            if self.pass(';') {
                rows.push(Value::List(std::mem::take(&mut items).into()));
            } else if !self.pass(',') && closing != ']' && !self.rest.starts_with(closing)
                || !entries.is_empty() && !items.is_empty()
            {
                return Err(self.fault());
            }
        }
        if !rows.is_empty() {
            rows.extend((!items.is_empty()).then(|| Value::List(items.into())));
            return Ok(Value::List(rows.into()));
        }
        Ok(if closing == '}' && items.is_empty() {
            Value::Map(entries.into())
        } else {
            Value::List(items.into())
        })
    }

    /// The first argument of a call that only gives it a type, such as `np.array([1], dtype=int)` or `float('inf')`.
    fn call(&mut self, name: &str, depth: usize) -> Result<Value<'a>, Error> {
        let name = name.rsplit('.').next().unwrap_or(name).trim_end_matches(char::is_numeric);
        if !["array", "asarray", "matrix", "float", "int", "set", "frozenset"].contains(&name) {
            return Err(self.fault());
        }
        self.rest = &self.rest[self.rest.find('(').unwrap_or(0) + 1..];
        if self.pass(')') {
            return Ok(Value::List(Box::default()));
        }
        let value = self.value(depth + 1)?;
        if self.pass(',') && self.rest.trim_start().starts_with("dtype") {
            self.rest = self.rest.trim_start_matches(|next| next != ')');
        }
        if self.pass(')') { Ok(value) } else { Err(self.fault()) }
    }

    fn value(&mut self, depth: usize) -> Result<Value<'a>, Error> {
        self.pass_remarks(false);
        self.values += 1;
        if depth > MAX_DEPTH || self.values > MAX_VALUES {
            return Err(too_large().at(self.place()));
        }
        for (opening, closing) in [('{', '}'), ('[', ']'), ('(', ')')] {
            if let Some(rest) = self.rest.strip_prefix(opening) {
                self.rest = rest;
                return self.collection(closing, depth);
            }
        }
        if let Some(quote) = self.rest.chars().next().filter(|first| "'\"".contains(*first)) {
            return self.string(quote);
        }
        let length = self
            .rest
            .find(|next: char| !next.is_alphanumeric() && !"_.+-∞".contains(next))
            .unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(length);
        if rest.starts_with('(') && !word.is_empty() {
            return self.call(word, depth);
        }
        let value = match word {
            "" => return Err(self.fault()),
            "None" | "null" | "NaN" | "nan" | "np.nan" => Value::Null,
            "True" | "true" => Value::Bool(true),
            "False" | "false" => Value::Bool(false),
            _ if is_among(word, &INFINITIES) => Value::Number(f64::INFINITY),
            _ if word.parse::<u64>().is_ok_and(|whole| whole > MAX_EXACT) => Value::Text(word.into()),
            _ => read_number(word).map_or(Value::Text(word.into()), Value::Number),
        };
        self.rest = rest;
        Ok(value)
    }

    /// Passes `name =` or `int name[3][3] =`, and gives the name.
    fn target(&mut self) -> Option<&'a str> {
        let is_in_target = |next: char| next.is_alphanumeric() || "_ \t[]:,".contains(next);
        let length = self.rest.find(|next| !is_in_target(next))?;
        let (target, rest) = self.rest.split_at(length);
        let rest = rest
            .strip_prefix('=')
            .filter(|rest| !rest.starts_with('>') && target.starts_with(char::is_alphabetic))?;
        let name = target.split(['[', ':']).next()?.split_whitespace().last()?;
        // `graph[3] = …` changes a value, where `int graph[3] = …` declares one.
        let is_declared = !target.starts_with(&format!("{name}["));
        is_declared.then(|| self.rest = rest).map(|()| name)
    }
}

fn too_large() -> Error {
    error!(TooLarge, "graph.large-literal", values = MAX_VALUES, depth = MAX_DEPTH)
}

/// Whether a text begins with a map or a list, or assigns one after any plain values.
pub(super) fn fits(text: &str) -> bool {
    const MAX_PLAIN_VALUES: usize = 8;
    let mut parser = Parser::new(text);
    for _ in 0..=MAX_PLAIN_VALUES {
        parser.pass_remarks(true);
        let is_assigned = parser.target().is_some();
        parser.pass_remarks(false);
        let called =
            parser.rest.trim_start_matches("np.").trim_start_matches("numpy.").trim_start_matches("array");
        if called.starts_with(['{', '[', '(']) {
            let line = called.lines().next().unwrap_or_default();
            // A table's first cell may be a name in brackets.
            let is_table = !is_assigned
                && parser.rest.starts_with('(')
                && !line.trim_end_matches([',', ' ']).ends_with(')')
                || line.trim_end().contains(")\t");
            return !is_table && (line.contains(['\'', '"']) || !line.contains("->") && !line.contains("--"));
        } else if !is_assigned || parser.value(0).is_err() {
            return false;
        }
        parser.pass(';');
    }
    false
}

/// The one value that a text is.
pub(super) fn read_value(text: &str) -> Result<Value<'_>, Error> {
    let mut parser = Parser::new(text);
    let value = parser.value(0)?;
    if parser.rest.trim().is_empty() { Ok(value) } else { Err(parser.fault()) }
}

/// The values of a text that is JSON, or is literals and their assignments and nothing else.
pub(super) fn read(text: &str) -> Result<Vec<Assignment<'_>>, Error> {
    if text.bytes().filter(|byte| b",:[".contains(byte)).count() > MAX_VALUES {
        return Err(too_large());
    } else if let Ok(value) = serde_json::from_str(text) {
        return Ok(vec![("", value)]);
    }
    let mut parser = Parser::new(text);
    let mut assignments = Vec::new();
    loop {
        parser.pass_remarks(true);
        if parser.rest.is_empty() {
            return Ok(assignments);
        }
        let name = parser.target().unwrap_or_default();
        let is_bare_word =
            name.is_empty() && parser.rest.starts_with(char::is_alphabetic) && !fits(parser.rest);
        if is_bare_word {
            return Err(parser.fault());
        }
        assignments.push((name, parser.value(0)?));
        let _ = parser.pass(';') || parser.pass(',');
    }
}
