//! A JSON object that describes a puzzle, as our own results do, however it has been reformatted.

use std::borrow::Cow;
use std::str::FromStr;

use serde_json::{Map, Value};

use super::columns::is_named;
use crate::base::error::{Error, Place, error};

pub(crate) struct JsonRecord(Map<String, Value>);

impl JsonRecord {
    /// The record that a text is, if it is an object with one of `keys`, or a list of one such object.
    pub fn find(text: &str, keys: &[&str]) -> Option<Result<Self, Error>> {
        let opening =
            text.trim_start_matches(|character: char| character.is_whitespace() || "[\0".contains(character));
        if !opening.starts_with('{') {
            return None;
        }
        let text = text.replace('\0', "");
        let mut values = serde_json::Deserializer::from_str(&text).into_iter::<Value>();
        let (first, has_more) = match values.next()? {
            Ok(Value::Array(list)) => (list.first()?.clone(), list.len() > 1),
            Ok(value) => (value, values.next().is_some_and(|next| next.is_ok())),
            // Python and C print braces too, so only a damaged result of our own is refused here.
            Err(error) => {
                let place = Place { line: error.line(), column: error.column() };
                return text
                    .contains("\"status\"")
                    .then(|| Err(error!(UnknownToken, "input.bad-json").at(place)));
            }
        };
        let Value::Object(fields) = first else { return None };
        let is_record = keys.iter().any(|&key| fields.get(key).is_some_and(|value| !value.is_null()));
        let lists_objects = |value: &Value| value.get(0).is_some_and(Value::is_object);
        match is_record {
            true if has_more => Some(Err(error!(UnknownToken, "input.several-records"))),
            true => Some(Ok(Self(fields))),
            // Rows under any other key are left to the readers of grids.
            false if !fields.values().any(lists_objects) => None,
            false => Some(Err(error!(UnknownToken, "input.foreign-json", key = keys[0]))),
        }
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.get(key).filter(|value| !value.is_null())
    }

    /// A string, or any other value as JSON writes it, which the readers of grids understand.
    pub fn text(&self, key: &str) -> Option<Cow<'_, str>> {
        self.get(key).map(|value| value.as_str().map_or_else(|| value.to_string().into(), Cow::Borrowed))
    }

    /// The goal, under any of the keys that programs give it. Left out, it would be taken for the default one.
    pub fn goal(&self) -> Option<Cow<'_, str>> {
        let names = ["goal", "target", "end", "final", "goalboard", "目标", "目标状态"];
        self.text("goal").or_else(|| self.text(self.0.keys().find(|key| is_named(key, &names))?))
    }

    pub fn choice<C: FromStr<Err = Error>>(&self, key: &str) -> Result<Option<C>, Error> {
        self.text(key).map(|name| name.parse()).transpose()
    }
}
