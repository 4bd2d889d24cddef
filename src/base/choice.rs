//! Named enums that users choose from, by typing a name.

use super::error::{Error, ErrorCode};
use super::message::{Language, message};
use super::text::{excerpt, listing};

/// Implements `FromStr` for a named enum. `$option` is what a refusal calls the choice.
macro_rules! parse_by_name {
    ($name:ident as $option:literal) => {
        impl std::str::FromStr for $name {
            type Err = $crate::base::error::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let found = Self::ALL.iter().find(|value| value.name().eq_ignore_ascii_case(text.trim()));
                found.copied().ok_or_else(|| {
                    let choices: Vec<&str> = Self::ALL.iter().map(|value| value.name()).collect();
                    $crate::base::choice::unknown_choice($option, text, &choices)
                })
            }
        }
    };
}
pub(crate) use parse_by_name;

/// Declares `enum Name as "option" { Variant = "spelling" }`: a named enum that also parses.
macro_rules! choice_enum {
    ($(#[$attribute:meta])* $visibility:vis enum $name:ident as $option:literal { $($variants:tt)+ }) => {
        $crate::base::named::named_enum! {
            $(#[$attribute])* $visibility enum $name { $($variants)+ }
        }
        $crate::base::choice::parse_by_name!($name as $option);
    };
}
pub(crate) use choice_enum;

// A refusal is itself made of these two, so they are declared below this file and parse here.
parse_by_name!(ErrorCode as "code");
parse_by_name!(Language as "lang");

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
