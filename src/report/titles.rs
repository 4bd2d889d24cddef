//! The names of algorithms, heuristics, runs and limits, as a reader would say them.

use crate::base::message::{Language, Message, message};
use crate::search::Limit;

/// The words for a name that the command line uses, if there are any.
fn words_for(name: &str, language: Language) -> Option<String> {
    let name = name.trim().to_lowercase().replace('*', "star");
    language.template(&format!("name.{name}")).map(str::to_owned)
}

pub(super) fn name(name: &str, language: Language) -> String {
    words_for(name, language).unwrap_or_else(|| name.to_owned())
}

pub(super) fn limit(limit: Limit, language: Language) -> String {
    name(&format!("limit-{limit}"), language)
}

/// `A* (Manhattan distance, weight 2)` for `astar:manhattan:weight=2`. A label of the caller's own stays as it is.
pub(super) fn run_title(label: &str, language: Language) -> String {
    let mut parts = label.split([':', '：']).filter(|part| !part.trim().is_empty());
    let Some(algorithm) = parts.next().and_then(|algorithm| words_for(algorithm, language)) else {
        return label.to_owned();
    };
    let detail = |part: &str| match part.split_once('=') {
        Some((option, value)) => format!("{} {}", name(option, language), name(value, language)),
        None => name(part, language),
    };
    let details = parts.map(detail).collect::<Vec<_>>().join(&Message::new("report.comma").text(language));
    if details.is_empty() {
        algorithm
    } else {
        message!("report.run", algorithm = algorithm, details = details).text(language)
    }
}
