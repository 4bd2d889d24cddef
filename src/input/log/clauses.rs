//! Gathers a log's states into clauses: those that stand together after the same words.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::lines::{Log, LogLine, Mention};
use super::vocabulary::{Role, Roles, ends_search, label_of};

/// In `Expanding A, frontier: [B, C]` there are two.
pub(super) struct Clause {
    /// The words that tell its kind: those beside it, or else those of the heading above it.
    pub label: String,
    pub role: Role,
    /// The indices of its states among the mentions.
    pub mentions: Range<usize>,
    pub begins_line: bool,
    /// Whether it has no words of its own.
    pub is_bare: bool,
}

/// Whether a line is a name and one number, such as `Nodes expanded: 6`.
fn is_statistic(line: &LogLine) -> bool {
    line.bare
        .rsplit_once([':', '='])
        .is_some_and(|(_, value)| value.trim_start().starts_with(|first: char| first.is_ascii_digit()))
}

/// Whether a line is a path with no words, after a list of other states: the start to the goal, either way round.
fn is_drawn_path<S>(line: &LogLine, mentions: &[Mention<S>], ends: [&dyn Fn(&S) -> bool; 2]) -> bool {
    let [first, .., last] = mentions else { return false };
    let is_at = |mention: &Mention<S>, end: usize| mention.state.as_ref().is_ok_and(ends[end]);
    is_at(first, 0) && is_at(last, 1) || is_at(first, 1) && is_at(last, 0) && line.has_arrow()
}

fn indent(line: &LogLine) -> usize {
    line.text
        .chars()
        .take_while(|next| next.is_whitespace())
        .map(|space| if space == '\t' { 4 } else { 1 })
        .sum()
}

/// The clauses of one line, whose states are the mentions from the index `first` on.
fn split_line<S>(line: &LogLine, mentions: &[Mention<S>], first: usize, roles: &mut Roles) -> Vec<Clause> {
    let mut clauses: Vec<Clause> = Vec::new();
    let mut end = 0;
    for (mention, index) in mentions.iter().zip(first..) {
        let gap = &line.bare[end..mention.span.start];
        end = mention.span.end;
        let mut label = label_of(gap);
        // In `Path from S to G: S, A, G` the list comes after the colon. In `S: 3, A: 4` there is one list.
        if let Some(opening) = clauses
            .first()
            .filter(|_| label.is_empty() && gap.contains(':') && !gap.contains(char::is_numeric))
        {
            label = format!("{}:", opening.label);
        }
        // In `A 3 [B, C]` the bracket opens another list.
        if index > first
            && label.is_empty()
            && gap.matches(['[', '{']).count() > gap.matches([']', '}']).count()
        {
            label.push('[');
        }
        match clauses.last_mut() {
            Some(last) if label.is_empty() => last.mentions.end += 1,
            _ => clauses.push(Clause {
                role: roles.of(&label),
                mentions: index..index + 1,
                begins_line: index == first,
                is_bare: label.is_empty(),
                label,
            }),
        }
    }
    // Words after the state, as in `A was expanded`, count where those before it tell nothing.
    if let [only] = &mut clauses[..]
        && only.role == Role::Unknown
        && only.mentions.len() == 1
    {
        only.label = format!("{} {}", only.label, label_of(&line.bare[end..])).trim().to_owned();
        only.role = roles.of(&only.label);
        only.is_bare = only.label.is_empty();
    }
    clauses
}

/// The lines that hold no state.
pub(super) struct Remarks {
    /// Each one's index and label.
    pub lines: Vec<(usize, String)>,
    counts: FxHashMap<String, usize>,
}

impl Remarks {
    pub fn of<S>(log: &Log, mentions: &[Mention<S>]) -> Self {
        let mut holds_state = vec![false; log.lines.len()];
        for mention in mentions {
            holds_state[mention.lines.clone()].fill(true);
        }
        let is_remark =
            |&index: &usize| !holds_state[index] && log.lines[index].bare.contains(char::is_alphanumeric);
        let labelled = |index: usize| (index, label_of(&log.lines[index].bare));
        let lines = Vec::from_iter((0..log.lines.len()).filter(is_remark).map(labelled));
        let mut counts = FxHashMap::default();
        for (_, label) in &lines {
            *counts.entry(label.clone()).or_default() += 1;
        }
        Self { lines, counts }
    }

    /// Whether no other line has these words.
    pub fn is_unique(&self, label: &str) -> bool {
        self.count(label) == 1
    }

    pub fn count(&self, label: &str) -> usize {
        self.counts.get(label).copied().unwrap_or(0)
    }
}

/// `is_start` and `is_goal` tell an echo of the puzzle from a line that only has such a word in it.
pub(super) fn find_clauses<S>(
    log: &Log,
    mentions: &[Mention<S>],
    remarks: &Remarks,
    [is_start, is_goal]: [&dyn Fn(&S) -> bool; 2],
) -> Vec<Clause> {
    let mut clauses: Vec<Clause> = Vec::new();
    let mut roles = Roles::default();
    let mut unread_remarks = remarks.lines.iter().peekable();
    // What a bare state is, from the last heading or the list that the line above left open.
    let mut heading = String::new();
    // Without a colon, `3 children added` may as well be about the state above it.
    let mut is_announced = true;
    let mut has_searched = false;
    let mut has_ended = false;
    let margin = mentions.iter().map(|mention| indent(&log.lines[mention.lines.start])).min().unwrap_or(0);
    for on_line in mentions.chunk_by(|first, next| first.lines.start == next.lines.start) {
        let line = &log.lines[on_line[0].lines.start];
        while let Some((index, label)) = unread_remarks.next_if(|(index, _)| *index < on_line[0].lines.start)
        {
            has_ended |= has_searched && remarks.is_unique(label) && ends_search(label);
            if !label.is_empty() && !is_statistic(&log.lines[*index]) {
                heading.clone_from(label);
                is_announced = log.lines[*index].bare.trim_end().ends_with(':');
            }
        }
        let mut found =
            split_line(line, on_line, clauses.last().map_or(0, |last| last.mentions.end), &mut roles);
        let first = &mut found[0];
        if first.is_bare {
            first.label.clone_from(&heading);
            first.role = match roles.of(&heading) {
                Role::Bystander if !is_announced && !has_ended => Role::Unknown,
                Role::Path if !is_announced && !remarks.is_unique(&heading) => Role::Unknown,
                role => role,
            };
        } else {
            heading = if line.is_left_open() { first.label.clone() } else { String::new() };
            is_announced = true;
        }
        let is_only = |test: &dyn Fn(&S) -> bool| {
            first.mentions.len() == 1 && on_line[0].state.as_ref().is_ok_and(test)
        };
        let is_indented = indent(line) > margin + 1 && on_line[0].lines.len() == 1 && !line.is_numbered();
        let is_closing_path = first.is_bare
            && first.mentions.end == mentions.len()
            && clauses.last().is_some_and(|above| above.mentions.len() == 1 || line.has_arrow())
            && mentions[..first.mentions.start]
                .iter()
                .flat_map(|above| &above.state)
                .any(|state| !is_start(state) && !is_goal(state))
            && is_drawn_path(line, on_line, [is_start, is_goal]);
        first.role = match first.role {
            Role::Start if is_only(is_start) && !has_ended => Role::Start,
            Role::Goal if is_only(is_goal) => Role::Goal,
            Role::Expanded | Role::Taken | Role::Bystander => first.role,
            _ if has_ended || is_closing_path => Role::Path,
            Role::Unknown if is_indented && has_searched => Role::Bystander,
            Role::Path => Role::Path,
            _ => Role::Unknown,
        };
        match first.role {
            Role::Start | Role::Goal => heading.clear(),
            Role::Path if has_ended && first.is_bare => first.label.clear(),
            Role::Path | Role::Bystander => {}
            Role::Expanded | Role::Taken | Role::Unknown => (has_searched, has_ended) = (true, false),
        }
        clauses.extend(found);
    }
    clauses
}
