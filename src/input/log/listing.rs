//! Chooses the clauses that are a log's expansions, or its path, and lists their states.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::clauses::{Clause, Remarks, find_clauses};
use super::lines::{Log, LogLine, Mention, Mentions};
use super::ownership::{Values, values_of};
use super::vocabulary::{Role, role_of, says_skipped};
use crate::base::error::{Error, error};
use crate::base::message::{Message, message};
use crate::base::text::excerpt;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Expansions,
    Path,
}

#[derive(Clone)]
pub(crate) struct Listed<S> {
    pub state: S,
    /// The g, h and f that were printed with it.
    pub values: Values,
}

pub(crate) struct Listing<S> {
    pub entries: Vec<Listed<S>>,
    pub notes: Vec<Message>,
}

/// The lists that a log may mean.
pub(crate) struct Listings<S> {
    /// The plainest comes first. There are none if the log holds no state.
    pub readings: Vec<Listing<S>>,
    /// Why they may all be wrong. A reading that proves right in full removes the doubt.
    pub doubt: Option<Error>,
}

impl<S: PartialEq> Listings<S> {
    /// The moves along the first reading that reaches a goal, or else along the plainest. `step` gives the move with
    /// a number between two states. A reading may begin with the start.
    pub fn follow<A>(
        self,
        start: &S,
        is_goal: impl Fn(&S) -> bool,
        step: impl Fn(&S, &S, usize) -> Result<A, Error>,
    ) -> Result<Vec<A>, Error> {
        let walk = |Listing { entries, .. }: &Listing<S>| -> Result<Vec<A>, Error> {
            let states =
                entries.iter().map(|entry| &entry.state).skip(usize::from(entries[0].state == *start));
            let before = std::iter::once(start).chain(states.clone());
            before.zip(states).zip(1..).map(|((from, to), number)| step(from, to, number)).collect()
        };
        let ends_well =
            |reading: &&Listing<S>| reading.entries.last().is_some_and(|last| is_goal(&last.state));
        let whole = self.readings.iter().filter(ends_well).find_map(|reading| walk(reading).ok());
        match (whole, self.doubt) {
            (Some(moves), _) => Ok(moves),
            (None, Some(doubt)) => Err(doubt),
            (None, None) => self.readings.first().map_or(Ok(Vec::new()), walk),
        }
    }
}

/// How well the words of a clause suit the purpose, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Suitability {
    /// They say that it is something else, such as a frontier.
    Unsuited,
    /// They say nothing that is known.
    Plain,
    /// They say that the node was taken from OPEN, after which it may yet be dropped.
    Taken,
    Named,
}

/// Clauses with the same words.
type Kind<'a> = Vec<&'a Clause>;

struct Chooser<'a, S> {
    log: &'a Log,
    mentions: &'a [Mention<S>],
    clauses: &'a [Clause],
    remarks: &'a Remarks,
    start: &'a S,
    is_goal: &'a dyn Fn(&S) -> bool,
    purpose: Purpose,
}

fn quote(line: &LogLine) -> String {
    excerpt(line.text.trim())
}

fn doubt_about(line: &LogLine) -> Error {
    error!(Ambiguous, "log.unexplained", text = quote(line)).at(line.place)
}

/// The first and the last mention of a kind.
fn ends_of(kind: &[&Clause]) -> (usize, usize) {
    (kind[0].mentions.start, kind[kind.len() - 1].mentions.end - 1)
}

fn flattened(kind: &[&Clause]) -> Vec<usize> {
    kind.iter().flat_map(|clause| clause.mentions.clone()).collect()
}

impl<'a, S: Clone + Eq + Hash> Chooser<'a, S> {
    fn state(&self, mention: usize) -> Option<&'a S> {
        self.mentions[mention].state.as_ref().ok()
    }

    fn is_start(&self, mention: usize) -> bool {
        self.state(mention) == Some(self.start)
    }

    fn is_goal(&self, mention: usize) -> bool {
        self.state(mention).is_some_and(self.is_goal)
    }

    fn line(&self, mention: usize) -> &'a LogLine {
        &self.log.lines[self.mentions[mention].lines.start]
    }

    fn suitability(&self, clause: &Clause) -> Suitability {
        match (self.purpose, clause.role) {
            (Purpose::Expansions, Role::Expanded) | (Purpose::Path, Role::Path) => Suitability::Named,
            (Purpose::Expansions, Role::Taken) => Suitability::Taken,
            (_, Role::Unknown) if clause.begins_line => Suitability::Plain,
            _ => Suitability::Unsuited,
        }
    }

    fn suits(&self, clause: &Clause) -> bool {
        self.suitability(clause) > Suitability::Unsuited
    }

    /// The kinds of clause, the likeliest first, with any that are as likely.
    fn likeliest_kinds(&self) -> Vec<Kind<'a>> {
        let mut kinds: FxHashMap<(&str, Suitability), Kind> = FxHashMap::default();
        for clause in self.clauses {
            kinds.entry((&clause.label, self.suitability(clause))).or_default().push(clause);
        }
        let rank = |kind: &Kind| {
            let suitability = self.suitability(kind[0]);
            let is_list = kind.len() > 1 || kind[0].mentions.len() > 1;
            let begins_well = self.purpose == Purpose::Path || self.is_start(kind[0].mentions.start);
            let is_named_path = kind[0].role == Role::Path && self.purpose == Purpose::Path;
            (self.suits(kind[0]), is_list || is_named_path, begins_well, suitability, is_list, kind.len() > 1)
        };
        let best = kinds.values().map(rank).max();
        let mut likeliest = Vec::from_iter(kinds.into_values().filter(|kind| Some(rank(kind)) == best));
        likeliest.sort_by_key(|kind| kind[0].mentions.start);
        likeliest
    }

    /// The states of some mentions, without a goal at the end, which programs may print or not.
    fn states_before_goal(&self, mentions: &[usize]) -> Vec<Option<&'a S>> {
        let end = mentions.len() - usize::from(mentions.last().is_some_and(|&last| self.is_goal(last)));
        mentions[..end].iter().map(|&mention| self.state(mention)).collect()
    }

    /// The ways to make one list of a kind's clauses.
    fn arrangements(&self, kind: &Kind) -> Vec<Vec<usize>> {
        let mut lists = vec![flattened(kind)];
        // A line may hold the node and then its children, or the path that ends in it.
        if kind.len() > 1 && lists[0].len() > kind.len() {
            lists.push(kind.iter().map(|clause| clause.mentions.start).collect());
            lists.push(kind.iter().map(|clause| clause.mentions.end - 1).collect());
        }
        // The same line may have other words now and then, as in `Expanding C again`.
        let is_like =
            |clause: &&Clause| clause.begins_line && self.suits(clause) && clause.mentions.len() == 1;
        let merged = flattened(&Vec::from_iter(self.clauses.iter().filter(is_like)));
        if merged.len() > lists[0].len() && lists[0].len() == kind.len() {
            lists.push(merged);
        }
        for list in &mut lists {
            self.add_ends(list);
        }
        let trimmed = Vec::from_iter(self.trimmings(&lists[0]));
        lists.extend(trimmed);
        lists
    }

    /// Adds a start or a goal that has other words, as the first and the last of a list often have.
    fn add_ends(&self, list: &mut Vec<usize>) {
        let (first, last) = (list[0], list[list.len() - 1]);
        if !self.is_start(first) {
            list.splice(..0, (0..first).rfind(|&mention| self.is_start(mention)));
        }
        let follows = |clause: &&Clause| clause.mentions == (last + 1..last + 2) && clause.is_bare;
        if self.purpose == Purpose::Path && !self.is_goal(last) {
            list.extend(
                self.clauses
                    .iter()
                    .filter(follows)
                    .map(|clause| clause.mentions.start)
                    .filter(|&next| self.is_goal(next)),
            );
        }
    }

    /// A list of expansions without what may stand around it with no words: the start and the goal, the closing
    /// path, or nodes that the log says were dropped.
    fn trimmings(&self, list: &[usize]) -> Vec<Vec<usize>> {
        let mut lists = Vec::new();
        if self.purpose == Purpose::Path {
            return lists;
        }
        let list = match *list {
            [start, goal, again, ..]
                if self.is_start(start) && self.is_goal(goal) && self.is_start(again) =>
            {
                &list[2..]
            }
            _ => list,
        };
        lists.push(list.to_vec());
        let path = list.iter().rposition(|&mention| self.is_start(mention)).filter(|&index| index > 0);
        lists.extend(path.filter(|_| self.is_goal(list[list.len() - 1])).map(|path| list[..path].to_vec()));
        let remarks = self.remarks.lines.iter().map(|(_, label)| label);
        let labels = FxHashSet::from_iter(remarks.chain(self.clauses.iter().map(|clause| &clause.label)));
        if labels.into_iter().any(|label| says_skipped(label)) {
            let mut seen = FxHashSet::default();
            lists.push(list.iter().copied().filter(|&mention| seen.insert(self.state(mention))).collect());
        }
        lists
    }

    fn entries(&self, list: &[usize]) -> Result<Vec<Listed<S>>, Error> {
        let entry = |(&mention, values): (&usize, Values)| {
            let place = self.line(mention).place;
            let state = self.mentions[mention].state.clone().map_err(|fault| fault.at(place))?;
            Ok(Listed { state, values })
        };
        list.iter().zip(values_of(self.log, self.mentions, list)).map(entry).collect()
    }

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
            clause.role == Role::Unknown && (is_rival || breaks_list)
        };
        self.clauses.iter().find(is_stray).map(|clause| self.line(clause.mentions.start))
    }

    /// A line with no state in the midst of the list of `kind`, which may be one that is misspelt.
    fn odd_remark(&self, kind: &Kind) -> Option<&'a LogLine> {
        let (first, last) = ends_of(kind);
        let span = self.mentions[first].lines.start..self.mentions[last].lines.end;
        let is_odd = |(index, label): &&(usize, String)| {
            let is_word = || !self.log.lines[*index].text.trim().contains([' ', '.', '!', ':']);
            let is_within = span.contains(index) || *index == span.end && is_word();
            let has_same_words = !kind[0].is_bare && label.starts_with(&kind[0].label);
            let is_alike = has_same_words && (span.start + 1..=span.end).contains(index);
            self.remarks.is_unique(label) && (is_alike || is_within && role_of(label) == Role::Unknown)
        };
        self.remarks.lines.iter().find(is_odd).map(|&(index, _)| &self.log.lines[index])
    }

    /// A line that puts the list of `kind` in doubt.
    fn unexplained(&self, kind: &Kind) -> Option<&'a LogLine> {
        let is_last_resort = !self.suits(kind[0]) && self.clauses.len() > kind.len();
        let own_line = is_last_resort.then(|| self.line(kind[0].mentions.start));
        self.stray_state(kind).or_else(|| self.odd_remark(kind)).or(own_line)
    }

    fn listings(&self, notes: &[Message]) -> Result<Listings<S>, Error> {
        let kinds = self.likeliest_kinds();
        let Some(kind) = kinds.first() else { return Ok(Listings { readings: Vec::new(), doubt: None }) };
        let own = self.states_before_goal(&flattened(kind));
        let is_list = flattened(kind).len() > 1;
        if let Some(rival) =
            kinds.iter().find(|other| is_list && self.states_before_goal(&flattened(other)) != own)
        {
            let [first, second] = [kind, rival].map(|kind| self.line(kind[0].mentions.start));
            return Err(error!(Ambiguous, "log.two-kinds", first = quote(first), second = quote(second))
                .at(second.place));
        }
        let mut lists = self.arrangements(kind);
        lists.dedup();
        let example = self.line(kind[0].mentions.start);
        let mut readings = Vec::new();
        let mut fault = None;
        for (index, list) in lists.iter().enumerate() {
            let left_out = self.mentions.len() - list.len();
            let note = (left_out > 0).then(|| {
                message!("log.chosen", line = example.place.line, text = quote(example), count = left_out)
            });
            match self.entries(list) {
                Ok(entries) => {
                    readings.push(Listing { entries, notes: notes.iter().cloned().chain(note).collect() })
                }
                Err(error) if index == 0 => fault = Some(error),
                Err(_) => {}
            }
        }
        match fault {
            Some(fault) if readings.is_empty() => Err(fault),
            _ => Ok(Listings { readings, doubt: fault.or(self.unexplained(kind).map(doubt_about)) }),
        }
    }
}

impl Log {
    /// The lists of states that it may mean, given the `mentions` that a family found in it.
    pub(crate) fn listings<S: Clone + Eq + Hash>(
        &self,
        mentions: &Mentions<S>,
        purpose: Purpose,
        start: &S,
        is_goal: &dyn Fn(&S) -> bool,
    ) -> Result<Listings<S>, Error> {
        let mut all = Listings { readings: Vec::new(), doubt: None };
        let mut refusal = None;
        for found in mentions {
            let mentions = &found.grid[..];
            let remarks = &Remarks::of(self, mentions);
            if let Some(&(index, _)) = remarks.lines.first().filter(|_| self.is_column) {
                let line = &self.lines[index];
                return Err(error!(UnknownToken, "log.not-a-state", text = quote(line)).at(line.place));
            }
            let clauses = &find_clauses(self, mentions, remarks, [&|state| state == start, is_goal]);
            match (Chooser { log: self, mentions, clauses, remarks, start, is_goal, purpose })
                .listings(&found.notes)
            {
                Ok(Listings { readings, doubt }) => {
                    all.doubt = if all.readings.is_empty() { doubt } else { all.doubt };
                    all.readings.extend(readings);
                }
                Err(error) => refusal = refusal.or(Some(error)),
            }
        }
        match refusal {
            Some(error) if all.readings.is_empty() => Err(error),
            _ => Ok(all),
        }
    }
}
