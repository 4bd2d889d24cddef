//! Sentences for people, kept as a key and its arguments until a language is chosen.

use std::borrow::Cow;
use std::fmt::{self, Display};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::fork::Lazy;
use super::named::named_enum;
use super::text::printable;

named_enum! {
    /// A language that messages can be written in.
    #[derive(Default)]
    pub enum Language {
        /// English.
        #[default]
        English = "en",
        /// Simplified Chinese.
        Chinese = "zh",
    }
}

const CATALOGUES: &[&str] = &[
    include_str!("../../locales/engine.json"),
    include_str!("../../locales/tiles.json"),
    include_str!("../../locales/blocks.json"),
    include_str!("../../locales/maze.json"),
    include_str!("../../locales/graph.json"),
    include_str!("../../locales/pictures.json"),
    #[cfg(feature = "pictures")]
    include_str!("../../locales/boards.json"),
    #[cfg(feature = "engine")]
    include_str!("../../locales/requests.json"),
    include_str!("../../locales/lab.json"),
    include_str!("../../locales/classroom.json"),
    #[cfg(feature = "cli")]
    include_str!("../../locales/cli.json"),
];

#[derive(Deserialize)]
struct Translations {
    en: String,
    zh: String,
}

static TEMPLATES: Lazy<FxHashMap<String, Translations>> = Lazy::new(|| {
    let parse =
        |json| serde_json::from_str::<FxHashMap<_, _>>(json).expect("the tests parse every catalogue");
    CATALOGUES.iter().copied().flat_map(parse).collect()
});

impl Language {
    /// The catalogue's entry for `key`, placeholders unfilled.
    #[doc(hidden)]
    pub fn template(self, key: &str) -> Option<&'static str> {
        TEMPLATES.get(key).map(|entry| match self {
            Self::English => entry.en.as_str(),
            Self::Chinese => entry.zh.as_str(),
        })
    }
}

/// A sentence that can be written in any [`Language`]. It displays in English.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    key: Cow<'static, str>,
    arguments: Vec<(Cow<'static, str>, Argument)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Argument {
    Text(String),
    /// Written one after another.
    Nested(Vec<Message>),
}

/// `message!("key", name = value)` fills the placeholder `{name}` with anything that displays.
#[doc(hidden)]
#[macro_export]
macro_rules! __message {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Message::new($key)$(.with(stringify!($name), &$value))*
    };
}
pub(crate) use __message as message;

impl Message {
    #[doc(hidden)]
    pub fn new(key: &'static str) -> Self {
        Self { key: key.into(), arguments: Vec::new() }
    }

    #[doc(hidden)]
    pub fn with(mut self, name: &'static str, value: &dyn Display) -> Self {
        self.arguments.push((name.into(), Argument::Text(printable(&value.to_string()))));
        self
    }

    #[doc(hidden)]
    pub fn nest(self, name: &'static str, inner: Self) -> Self {
        self.nest_all(name, vec![inner])
    }

    pub(crate) fn nest_all(mut self, name: &'static str, inner: Vec<Self>) -> Self {
        self.arguments.push((name.into(), Argument::Nested(inner)));
        self
    }

    /// The sentence in `language`.
    pub fn text(&self, language: Language) -> String {
        let mut rest = language.template(&self.key).unwrap_or(&self.key);
        let mut text = String::with_capacity(rest.len() + 16);
        while let Some((before, after)) = rest.split_once('{')
            && let Some((placeholder, after)) = after.split_once('}')
        {
            text.push_str(before);
            self.fill(placeholder, language, &mut text);
            rest = after;
        }
        text + rest
    }

    /// `{count}` is an argument; `{count|move|moves}` is the word that agrees with it.
    fn fill(&self, placeholder: &str, language: Language, text: &mut String) {
        let (name, forms) = placeholder.split_once('|').unwrap_or((placeholder, ""));
        let argument = self.arguments.iter().find(|(known, _)| known == name).map(|(_, argument)| argument);
        match argument {
            Some(Argument::Text(value)) => text.push_str(match forms.split_once('|') {
                Some((one, _)) if value == "1" => one,
                Some((_, many)) => many,
                None => value,
            }),
            Some(Argument::Nested(inner)) => text.extend(inner.iter().map(|part| part.text(language))),
            None => debug_assert!(false, "{} lacks the argument {name}", self.key),
        }
    }
}

impl Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text(Language::English))
    }
}
