//! Chooses the clauses that are a log's expansions, or its path, and lists their states.

mod doubts;

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::clauses::{Clause, Remarks, find_clauses};
use super::lines::{Log, LogLine, Mention, Mentions};
use super::ownership::{Values, values_of};
use super::vocabulary::{Role, label_of, role_of, says_skipped};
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
    /// Why they may stop too soon. That does not matter to a reading that has already gone wrong.
    pub sequel: Option<Error>,
}

impl<S> Listings<S> {
    fn none() -> Self {
        Self { readings: Vec::new(), doubt: None, sequel: None }
    }
}

impl<S: PartialEq> Listings<S> {
    /// The moves along the first reading that reaches a goal, or else along the plainest. `step` gives the move with
    /// a number between two states. A reading may begin with the start.
    pub fn follow<A>(
        self,
        start: &S,
        is_goal: impl Fn(&S) -> bool,
        step: impl Fn(&S, &S, usize) -> Result<A, Error>,
        moves: &mut Vec<A>,
    ) -> Result<(), Error> {
        let mut walk = |Listing { entries, .. }: &Listing<S>| -> Result<(), Error> {
            let states =
                entries.iter().map(|entry| &entry.state).skip(usize::from(entries[0].state == *start));
            let before = std::iter::once(start).chain(states.clone());
            moves.clear();
            for ((from, to), number) in before.zip(states).zip(1..) {
                moves.push(step(from, to, number)?);
            }
            Ok(())
        };
        let ends_well =
            |reading: &&Listing<S>| reading.entries.last().is_some_and(|last| is_goal(&last.state));
        if self.readings.iter().filter(ends_well).any(|reading| walk(reading).is_ok()) {
            return Ok(());
        }
        let walked = self.readings.first().map_or(Ok(()), walk);
        self.doubt.map_or(walked, Err)?;
        self.sequel.map_or(Ok(()), Err)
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
    clauses: &'a [&'a Clause],
    /// Mentions of the goal that are no step of a path.
    asides: &'a [&'a Clause],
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

fn flattened(kind: &[&Clause]) -> Vec<usize> {
    kind.iter().flat_map(|clause| clause.mentions.clone()).collect()
}

/// The first state of each clause, or the last.
fn column(kind: &[&Clause], is_last: bool) -> Vec<usize> {
    kind.iter().map(|clause| if is_last { clause.mentions.end - 1 } else { clause.mentions.start }).collect()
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

    /// The line of a clause.
    fn line_of(&self, clause: &Clause) -> &'a LogLine {
        self.line(clause.mentions.start)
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
        for &clause in self.clauses {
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

    /// Whether each clause is an earlier one with one more state, as the paths to the expanded nodes are.
    fn grows(&self, kind: &Kind) -> bool {
        let mut seen = FxHashSet::from_iter([Vec::new()]);
        kind.iter().all(|clause| {
            let states = Vec::from_iter(clause.mentions.clone().map(|mention| self.state(mention)));
            let extends = seen.contains(&states[..states.len() - 1]);
            seen.insert(states);
            extends
        })
    }

    /// Clauses in the midst of `kind` that have its words and more, as `Re-expand A` has, and are no echo of it.
    fn variants(&self, kind: &Kind) -> Kind<'a> {
        let is_variant = |clause: &&Clause| {
            let mention = clause.mentions.start;
            let place = kind.partition_point(|own| own.mentions.start < mention);
            let is_new = |own: &&Clause| self.state(own.mentions.start) != self.state(mention);
            let is_else = |word: &str| role_of(word) == Role::Bystander || says_skipped(word);
            (1..kind.len()).contains(&place)
                && self.suitability(clause) >= Suitability::Taken
                && clause.begins_line
                && clause.mentions.len() == 1
                && clause.label != kind[0].label
                && !kind[0].label.is_empty()
                && clause.label.contains(&kind[0].label)
                && !clause.label.split(' ').any(is_else)
                && kind[place - 1..=place].iter().all(is_new)
        };
        self.clauses.iter().copied().filter(is_variant).collect()
    }

    /// The list without the states that come again and are then said to be skipped, within `reach` lines.
    fn without_skipped(&self, list: &[usize], reach: usize) -> Vec<usize> {
        let mut seen = FxHashSet::default();
        let is_kept = |&index: &usize| {
            let lines = &self.mentions[list[index]].lines;
            let next =
                list.get(index + 1).map_or(self.log.lines.len(), |&next| self.mentions[next].lines.start);
            let own = &self.log.lines[lines.start..next.min(lines.end + reach)];
            seen.insert(self.state(list[index]))
                || !own.iter().any(|line| says_skipped(&label_of(&line.bare)))
        };
        (0..list.len()).filter(is_kept).map(|index| list[index]).collect()
    }

    /// The ways to make one list of a kind's clauses, and any line that leaves the choice in doubt.
    fn arrangements(&self, kind: &Kind) -> (Vec<Vec<usize>>, Option<&'a LogLine>) {
        let mut lists = vec![flattened(kind)];
        let mut doubt = None;
        // A line may hold the node and then its children, or the path that ends in it.
        if kind.len() > 1 && lists[0].len() > kind.len() {
            if self.grows(kind) {
                lists.insert(0, column(kind, true));
            } else {
                lists.extend([column(kind, false), column(kind, true)]);
                let is_wrapped = |clause: &&Clause| self.line_of(clause).is_left_open();
                // Iterative deepening may print a round on each line.
                let are_rounds = kind[0].mentions.len() == 1
                    && kind.iter().all(|clause| self.is_start(clause.mentions.start));
                let is_one_list = are_rounds || kind[..kind.len() - 1].iter().all(is_wrapped);
                let several = kind.iter().find(|clause| clause.mentions.len() > 1 && !is_one_list);
                doubt = several.map(|clause| self.line_of(clause));
            }
        }
        // The same line may have other words now and then, as in `Expanding C again`.
        let is_like =
            |clause: &&Clause| clause.begins_line && self.suits(clause) && clause.mentions.len() == 1;
        let merged = flattened(&Vec::from_iter(self.clauses.iter().copied().filter(is_like)));
        if merged.len() > lists[0].len() && lists[0].len() == kind.len() {
            lists.push(merged);
        }
        for list in &mut lists {
            // The first of a list often has other words.
            if !self.is_start(list[0]) {
                list.splice(..0, (0..list[0]).rfind(|&mention| self.is_start(mention)));
            }
        }
        if self.purpose == Purpose::Expansions {
            lists.insert(0, self.without_skipped(&lists[0], 0));
            let trimmed = self.trimmings(&lists[0], self.suitability(kind[0]) == Suitability::Plain);
            // The words on the next line may be about a child.
            let shorter = self.without_skipped(&trimmed[0], 1);
            let dropped = trimmed[0].iter().find(|mention| shorter.binary_search(mention).is_err());
            doubt = doubt.or(dropped.map(|&mention| self.line(mention)));
            lists.extend(trimmed.into_iter().chain([shorter]));
        }
        (lists, doubt)
    }

    /// A list of expansions without what may stand around it: the start and the goal, and the closing path if no
    /// words say that its states are expanded.
    fn trimmings(&self, list: &[usize], is_plain: bool) -> Vec<Vec<usize>> {
        let list = match *list {
            [start, goal, again, ..]
                if self.is_start(start) && self.is_goal(goal) && self.is_start(again) =>
            {
                &list[2..]
            }
            _ => list,
        };
        let path = list.iter().rposition(|&mention| self.is_start(mention)).filter(|&index| index > 0);
        let path = path.filter(|_| is_plain && self.is_goal(list[list.len() - 1]));
        [list.len()].into_iter().chain(path).map(|end| list[..end].to_vec()).collect()
    }

    fn entries(&self, list: &[usize]) -> Result<Vec<Listed<S>>, Error> {
        let entry = |(&mention, values): (&usize, Values)| {
            let place = self.line(mention).place;
            let state = self.mentions[mention].state.clone().map_err(|fault| fault.at(place))?;
            Ok(Listed { state, values })
        };
        list.iter().zip(values_of(self.log, self.mentions, list)).map(entry).collect()
    }

    fn listings(&self, notes: &[Message]) -> Result<Listings<S>, Error> {
        let kinds = self.likeliest_kinds();
        let Some(kind) = kinds.first() else {
            let aside = self.asides.iter().find(|aside| aside.role != Role::Goal);
            return aside.map_or(Ok(Listings::none()), |aside| Err(doubt_about(self.line_of(aside))));
        };
        let own = self.states_before_goal(&flattened(kind));
        let is_list = flattened(kind).len() > 1;
        if let Some(rival) =
            kinds.iter().find(|other| is_list && self.states_before_goal(&flattened(other)) != own)
        {
            let [first, second] = [kind, rival].map(|kind| self.line(kind[0].mentions.start));
            return Err(error!(Ambiguous, "log.two-kinds", first = quote(first), second = quote(second))
                .at(second.place));
        }
        self.check_kind(kind)?;
        let variants = self.variants(kind);
        let mut whole = [&kind[..], &variants].concat();
        whole.sort_by_key(|clause| clause.mentions.start);
        let (mut lists, open_choice) = self.arrangements(&whole);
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
            _ => {
                let line = variants
                    .first()
                    .map(|clause| self.line_of(clause))
                    .or(self.unexplained(kind))
                    .or(open_choice);
                let doubt = fault.or(self.other_use(kind)).or(line.map(doubt_about));
                Ok(Listings { readings, doubt, sequel: self.sequel(kind).map(doubt_about) })
            }
        }
    }
}

/// The clauses that have the goal alone under words that no other state has, as `No path to G` does, and the rest.
fn set_goals_aside(clauses: &[Clause], is_goal: impl Fn(usize) -> bool) -> [Kind<'_>; 2] {
    let is_lone_goal = |clause: &Clause| clause.mentions.len() == 1 && is_goal(clause.mentions.start);
    let others = clauses.iter().filter(|clause| !is_lone_goal(clause));
    let kinds = FxHashSet::from_iter(
        others.map(|clause| (clause.label.as_str(), clause.role)).chain([("", Role::Unknown)]),
    );
    clauses
        .iter()
        .partition::<Kind, _>(|clause| !kinds.contains(&(clause.label.as_str(), clause.role)))
        .into()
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
        let mut all = Listings::none();
        let mut refusal = None;
        for found in mentions {
            let mentions = &found.grid[..];
            let remarks = &Remarks::of(self, mentions);
            if let Some(&(index, _)) = remarks.lines.first().filter(|_| self.is_column) {
                let line = &self.lines[index];
                return Err(error!(UnknownToken, "log.not-a-state", text = quote(line)).at(line.place));
            }
            let clauses = &find_clauses(self, mentions, remarks, [&|state| state == start, is_goal]);
            let [asides, clauses] = &match purpose {
                Purpose::Path => {
                    set_goals_aside(clauses, |mention| mentions[mention].state.as_ref().is_ok_and(is_goal))
                }
                Purpose::Expansions => [Vec::new(), clauses.iter().collect()],
            };
            match (Chooser { log: self, mentions, clauses, asides, remarks, start, is_goal, purpose })
                .listings(&found.notes)
            {
                Ok(listings) if all.readings.is_empty() => all = listings,
                Ok(listings) => all.readings.extend(listings.readings),
                Err(error) => refusal = refusal.or(Some(error)),
            }
        }
        match refusal {
            Some(error) if all.readings.is_empty() => Err(error),
            _ => Ok(all),
        }
    }
}
