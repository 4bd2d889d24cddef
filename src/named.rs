//! Enums whose variants have one spelling in flags, JSON and messages.

use crate::error::{Error, ErrorCode};
use crate::message::{excerpt, listing, message};

/// Declares `enum Name as "option" { Variant = "spelling" }` with `name`, `Display`, `FromStr` and serde.
macro_rules! named_enum {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident as $option:literal {
            $($(#[$variant_attribute:meta])* $variant:ident = $spelling:literal,)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[non_exhaustive]
        $visibility enum $name {
            $($(#[$variant_attribute])* #[serde(rename = $spelling)] $variant,)+
        }

        impl $name {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),+];

            /// The spelling used on the command line and in JSON.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $spelling,)+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(self.name())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::error::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let found = Self::ALL.iter().find(|value| value.name().eq_ignore_ascii_case(text.trim()));
                found.copied().ok_or_else(|| $crate::named::unknown_choice($option, text, &[$($spelling),+]))
            }
        }
    };
}
pub(crate) use named_enum;

/// The error for a value that is none of `choices`, with the nearest one if it looks like a slip.
pub(crate) fn unknown_choice(option: &str, value: &str, choices: &[&str]) -> Error {
    let distance = |choice: &&&str| strsim::damerau_levenshtein(choice, &excerpt(value).to_lowercase());
    let nearest = choices.iter().min_by_key(distance).filter(|choice| distance(choice) * 3 <= choice.len());
    let message = match nearest {
        Some(nearest) => message!("option.misspelt", nearest = nearest),
        None => message!("option.unknown"),
    };
    let message = message.with("option", &option).with("value", &excerpt(value));
    Error::new(ErrorCode::BadOption, message.with("choices", &listing(choices)))
}
