//! Finds the lines that put a chosen list in doubt.

use std::hash::Hash;
use std::ops::Range;

use super::{Chooser, Kind, Purpose, Suitability, doubt_about, flattened, quote};
use crate::base::error::{Error, error};
use crate::input::log::clauses::Clause;
use crate::input::log::lines::LogLine;
use crate::input::log::vocabulary::{Role, ends_search, role_of};

fn not_expansions(line: &LogLine) -> Error {
    error!(Ambiguous, "log.not-expansions", text = quote(line)).at(line.place)
}

/// The first and the last mention of a kind.
fn ends_of(kind: &[&Clause]) -> (usize, usize) {
    (kind[0].mentions.start, kind[kind.len() - 1].mentions.end - 1)
}

impl<'a, S: Clone + Eq + Hash> Chooser<'a, S> {
    /// A line with a state under unknown words, which may as well belong in the list of `kind`.
    fn stray_state(&self, kind: &Kind) -> Option<&'a LogLine> {
        let (first, last) = ends_of(kind);
        let is_plain = self.suitability(kind[0]) == Suitability::Plain;
        let is_stray = |clause: &&Clause| {
            let mention = clause.mentions.start;
            let is_echo =
                self.is_start(mention) && mention < first || self.is_goal(mention) && mention > last;
            let is_end = is_echo && clause.mentions.len() == 1;
            let is_rival = clause.begins_line && is_plain && clause.label != kind[0].label && !is_end;
            let shares_line = self.mentions[mention].lines == self.mentions[first].lines;
            let breaks_list = kind.len() == 1 && !clause.begins_line && shares_line;
            // Nothing ends a heading, so the list may go on under it.
            let may_go_on =
                kind[0].label.is_empty() && clause.is_bare && !clause.label.is_empty() && mention > last;
            clause.role == Role::Unknown && (is_rival || breaks_list)
                || clause.role == Role::Bystander && may_go_on
        };
        self.clauses.iter().copied().find(is_stray).map(|clause| self.line(clause.mentions.start))
    }

    /// The indices of the lines from the first state of `kind` to the last.
    fn span(&self, kind: &Kind) -> Range<usize> {
        let (first, last) = ends_of(kind);
        self.mentions[first].lines.start..self.mentions[last].lines.end
    }

    /// The first line with no state that passes a test of its index and label, and whose words `most` lines at most have.
    fn odd_remark(&self, most: usize, test: impl Fn(usize, &str) -> bool) -> Option<&'a LogLine> {
        let is_odd =
            |(index, label): &&(usize, String)| self.remarks.count(label) <= most && test(*index, label);
        self.remarks.lines.iter().find(is_odd).map(|&(index, _)| &self.log.lines[index])
    }

    /// A line of the same kind whose state is misspelt. The list is not whole without it.
    fn misspelt_line(&self, kind: &Kind) -> Option<&'a LogLine> {
        let span = self.span(kind);
        let starts_at =
            |index: usize| self.mentions.binary_search_by_key(&index, |mention| mention.lines.start).ok();
        // Words that come with most states, as `Expanding children` may, are no misspelling.
        let most = if kind[0].is_bare { 1 } else { (kind.len().saturating_sub(1) / 2).max(1) };
        let lacks_start = self.purpose == Purpose::Expansions && !self.is_start(ends_of(kind).0);
        self.odd_remark(most, |index, label| {
            let text = self.log.lines[index].bare.trim_end();
            let is_sentence = text.ends_with([':', '.', '!']) || ends_search(label);
            let may_be_start = lacks_start && index + 1 == span.start && !is_sentence;
            if kind[0].is_bare {
                let is_between = index > span.start
                    && index <= span.end
                    && starts_at(index - 1).is_some()
                    && starts_at(index + 1).is_some_and(|next| !self.is_start(next));
                (is_between || may_be_start)
                    && !is_sentence
                    && label.split_whitespace().count() == 1
                    && role_of(label) == Role::Unknown
            } else {
                let is_last = index == span.end && !is_sentence && !text.contains(char::is_numeric);
                label.starts_with(&kind[0].label) && (span.contains(&index) || may_be_start || is_last)
            }
        })
    }

    /// Refuses a kind that even a right list would not prove to be the one meant.
    pub(super) fn check_kind(&self, kind: &Kind) -> Result<(), Error> {
        let line = self.line_of(kind[0]);
        let is_number =
            |mention: usize| line.text[self.mentions[mention].span.clone()].parse::<u16>().is_ok();
        let width = kind[0].mentions.len();
        let has_columns =
            kind.len() > 1 && width > 1 && kind.iter().all(|clause| clause.mentions.len() == width);
        if has_columns && !line.has_arrow() && kind[0].mentions.clone().all(is_number) {
            return Err(error!(Ambiguous, "log.two-columns", text = quote(line)).at(line.place));
        }
        let is_path = kind[0].role == Role::Path && (kind.len() == 1 || kind[0].is_bare && !self.grows(kind));
        if is_path && self.purpose == Purpose::Expansions {
            return Err(not_expansions(line));
        }
        self.misspelt_line(kind).map_or(Ok(()), |line| Err(doubt_about(line)))
    }

    /// Why the list of `kind` may be something else than the expansions: a frontier, or a set in no order.
    pub(super) fn other_use(&self, kind: &Kind) -> Option<Error> {
        let Clause { label, mentions, is_bare, .. } = kind[0];
        let line = self.line_of(kind[0]);
        let before = &line.text[..self.mentions[mentions.start].span.start];
        let is_set = kind.len() == 1 && mentions.len() > 1 && {
            before.trim_end_matches([' ', '\'', '"', '(']).ends_with('{')
        };
        // `Children` is a heading after all if several states follow it.
        let is_headed = *is_bare
            && mentions.start > 0
            && role_of(label) == Role::Bystander
            && self.remarks.count(label) < kind.len();
        let is_alone = self.clauses.len() + self.asides.len() == kind.len();
        // In `A | open: 3` the words are about the number.
        let leads_lines =
            !is_bare && !before.contains(char::is_alphabetic) && flattened(kind).len() == kind.len();
        match self.purpose {
            Purpose::Expansions => (!(self.suits(kind[0]) || is_alone && leads_lines) || is_set || is_headed)
                .then(|| not_expansions(line)),
            Purpose::Path => (!self.suits(kind[0]) && !is_alone).then(|| doubt_about(line)),
        }
    }

    /// A line that puts the list of `kind` in doubt.
    pub(super) fn unexplained(&self, kind: &Kind) -> Option<&'a LogLine> {
        let span = self.span(kind);
        let is_within = |index, label: &str| span.contains(&index) && role_of(label) == Role::Unknown;
        let begins_again = |pair: &&[&Clause]| {
            self.is_goal(pair[0].mentions.end - 1) && self.is_start(pair[1].mentions.start)
        };
        let second_run =
            kind.windows(2).find(begins_again).filter(|_| self.suitability(kind[0]) > Suitability::Plain);
        self.stray_state(kind)
            .or_else(|| self.odd_remark(1, is_within))
            .or(second_run.map(|pair| self.line_of(pair[1])))
    }

    /// A line just after the list of `kind`, which may be its last.
    pub(super) fn sequel(&self, kind: &Kind) -> Option<&'a LogLine> {
        let end = self.span(kind).end;
        let is_word = |label: &str| {
            !self.log.lines[end].text.trim().contains([' ', '.', '!', ':']) && role_of(label) == Role::Unknown
        };
        let is_alike = |label: &str| !kind[0].is_bare && label.starts_with(&kind[0].label);
        // What stands under `No solution yet` is no path, since it begins at neither end.
        let next = ends_of(kind).1 + 1;
        let is_onward =
            |clause: &&&Clause| clause.mentions.start == next && clause.is_bare && clause.role == Role::Path;
        let onward =
            self.clauses.iter().find(is_onward).filter(|_| !self.is_start(next) && !self.is_goal(next));
        let goal = self.asides.iter().find(|aside| kind.len() > 1 && aside.mentions.start == next);
        self.odd_remark(1, |index, label| index == end && (is_word(label) || is_alike(label)))
            .or(goal.or(onward).map(|clause| self.line_of(clause)))
    }
}
