//! Tells which state a printed g, h or f belongs to. A value that may be another state's belongs to none.

use super::lines::{Log, LogLine, Mention};
use super::values::{Printed, Term};
use super::vocabulary::{Role, label_of, role_of};

pub(super) type Values = Vec<(Term, Printed)>;

fn values_on<'a>(lines: impl IntoIterator<Item = &'a LogLine>) -> Values {
    lines.into_iter().flat_map(|line| &line.values).filter_map(|value| value.term).collect()
}

/// The values on the lines of the mention at `index`, without those of other states or after other words.
fn values_beside<S>(log: &Log, mentions: &[Mention<S>], index: usize) -> Values {
    let Mention { lines, span, .. } = &mentions[index];
    let line = &log.lines[lines.start];
    let on_same_line = |other: usize| mentions.get(other).filter(|other| other.lines.start == lines.start);
    let is_first = index.checked_sub(1).and_then(on_same_line).is_none();
    let next = on_same_line(index + 1).map(|next| next.span.start);

    // In `f=3 S, f=4 A` a value after a state is the next one's.
    let values_lead = line.values.iter().find(|value| value.term.is_some()).is_some_and(|value| {
        let begins_line = !line.bare[..value.span.start].contains(char::is_alphanumeric);
        begins_line || is_first && value.span.start < span.start
    });
    let skipped = line.values.partition_point(|value| !is_first && value.span.start < span.end);
    let nearby =
        line.values[skipped..].iter().take_while(|value| next.is_none_or(|next| value.span.start < next));
    let own = nearby.filter(|value| {
        if value.span.start < span.end {
            return is_first && value.span.end <= span.start;
        }
        !(values_lead && next.is_some()) && label_of(&line.bare[span.end..value.span.start]).is_empty()
    });
    own.filter_map(|value| value.term).chain(values_on(&log.lines[lines.start + 1..lines.end])).collect()
}

/// The values on the lines above each state of `list`, or on those below, if that is where they all stand.
fn values_around<S>(log: &Log, mentions: &[Mention<S>], list: &[usize]) -> Option<Vec<Values>> {
    // Other words make a value another's, as in `min f = 393`, unless they announce the state below.
    let above = |mention: usize, may_announce: bool| {
        let is_own = |line: &&LogLine| {
            let label = label_of(&line.bare);
            label.is_empty() || may_announce && matches!(role_of(&label), Role::Expanded | Role::Taken)
        };
        let start = mention.checked_sub(1).map_or(0, |before| mentions[before].lines.end);
        let end = mentions.get(mention).map_or(log.lines.len(), |mention| mention.lines.start);
        Some(values_on(log.lines[start.min(end)..end].iter().filter(is_own)))
            .filter(|values| !values.is_empty())
    };
    let all_above: Option<Vec<Values>> = list.iter().map(|&mention| above(mention, true)).collect();
    let all_below = list.iter().map(|&mention| above(mention + 1, false)).collect();
    all_above.xor(all_below)
}

/// The values of each mention in `list`.
pub(super) fn values_of<S>(log: &Log, mentions: &[Mention<S>], list: &[usize]) -> Vec<Values> {
    let mut all = Vec::from_iter(list.iter().map(|&mention| values_beside(log, mentions, mention)));
    if all.iter().all(Vec::is_empty) {
        all = values_around(log, mentions, list).unwrap_or(all);
    }
    // A term that stands twice may be another state's.
    for values in &mut all {
        let count = |term| values.iter().filter(|value| value.0 == term).count();
        let counts = [Term::G, Term::H, Term::F].map(count);
        values.retain(|&(term, _)| counts[term as usize] == 1);
    }
    all
}
