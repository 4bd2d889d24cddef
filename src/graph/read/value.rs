//! JSON and Python's literals as one kind of value, whose keys stay in the order of the text.

use std::fmt;

use py_literal::Value as Literal;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::fields::uncommented;
use crate::base::error::{Error, Place, refuse};
use crate::input::Text;

/// Python's parser backtracks, so its time doubles with each level. No graph has more.
const DEEPEST_LITERAL: usize = 5;

pub(super) enum Value {
    /// A string, a number or a truth value, as text.
    Word(String),
    Nothing,
    List(Vec<Value>),
    Map(Vec<(String, Value)>),
}

impl Value {
    pub fn word(&self) -> Option<&str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }

    /// What a map holds under the first of these keys that it has.
    pub fn get(&self, keys: &[&str]) -> Option<&Self> {
        let Self::Map(entries) = self else { return None };
        keys.iter().find_map(|key| entries.iter().find(|(own, _)| own == key)).map(|(_, value)| value)
    }
}

struct ValueVisitor;

macro_rules! visit_as_word {
    ($($method:ident: $kind:ty),+) => {$(
        fn $method<E>(self, value: $kind) -> Result<Value, E> {
            Ok(Value::Word(value.to_string()))
        }
    )+};
}

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("JSON")
    }

    visit_as_word!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Nothing)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| entries.next_entry().transpose()).collect::<Result<_, _>>().map(Value::Map)
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

impl From<&Literal> for Value {
    fn from(literal: &Literal) -> Self {
        let key = |key: &Literal| Self::from(key).word().map_or_else(|| key.to_string(), str::to_owned);
        match literal {
            Literal::String(text) => Self::Word(text.clone()),
            Literal::Float(value) => Self::Word(value.to_string()),
            Literal::None => Self::Nothing,
            Literal::List(items) | Literal::Tuple(items) | Literal::Set(items) => {
                Self::List(items.iter().map(Self::from).collect())
            }
            Literal::Dict(entries) => {
                Self::Map(entries.iter().map(|(name, value)| (key(name), value.into())).collect())
            }
            other => Self::Word(other.to_string().to_lowercase()),
        }
    }
}

/// Each `name = literal` of a Python text, on one line. A literal that stands alone has an empty name.
fn statements(text: &Text) -> Result<Vec<(String, String, Place)>, Error> {
    let mut statements = Vec::<(String, String, Place)>::new();
    let mut depth = 0usize;
    for line in text.lines().filter(|line| !line.is_rule()) {
        let code = uncommented(line.text).trim();
        if depth > 0
            && let Some((_, literal, _)) = statements.last_mut()
        {
            literal.push_str(code);
        } else if !code.is_empty() {
            let assignment = code.split_once('=').filter(|_| !code.starts_with(['{', '[']));
            let (name, literal) = assignment.unwrap_or(("", code));
            statements.push((name.trim().to_lowercase(), literal.trim().to_owned(), line.place));
        }
        for character in code.chars() {
            depth = (depth + usize::from("{[(".contains(character)))
                .saturating_sub(usize::from("}])".contains(character)));
            if depth > DEEPEST_LITERAL {
                return Err(refuse!(UnknownToken, "graph.not-a-literal").at(line.place));
            }
        }
    }
    Ok(statements)
}

/// The values of a text, each with the name that it is assigned to.
pub(super) fn read_values(raw: &str, text: &Text) -> Result<Vec<(String, Value)>, Error> {
    let json_fault = match serde_json::from_str(raw) {
        Ok(value) => return Ok(vec![(String::new(), value)]),
        Err(fault) => Place { line: fault.line(), column: fault.column() },
    };
    let read = |(name, literal, place): (String, String, Place)| match literal
        .replace("float('inf')", "'inf'")
        .replace("float(\"inf\")", "'inf'")
        .replace("math.inf", "'inf'")
        .trim_end_matches(';')
        .parse::<Literal>()
    {
        Ok(literal) => Ok((name, Value::from(&literal))),
        Err(_) if name.is_empty() && !raw.contains('\'') => {
            Err(refuse!(UnknownToken, "input.bad-json").at(json_fault))
        }
        Err(_) => Err(refuse!(UnknownToken, "graph.not-a-literal").at(place)),
    };
    statements(text)?.into_iter().map(read).collect()
}
