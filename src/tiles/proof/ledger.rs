//! Keeps account of which parts of a proof are done, and decides what is to be done next.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::chores::{Aids, Choice, Chore, Guide};
use super::forecast::{Forecast, Speed};
use super::piece::{Finding, Piece, read_moves};
use crate::base::error::{Error, error};
use crate::base::geometry::Direction;
use crate::search::{Limit, Outcome, Progress, Solution, Stats, Verdict};
use crate::tiles::Puzzle;
use crate::tiles::anytime::with_fallback;
use crate::tiles::pattern::{Catalogue, MAX_CELLS, Scouts, Selection};
use crate::tiles::probe::Probe;

/// A round's first pieces get the usual nodes divided by this, and later ones grow with the work that is done.
const SMALLEST_PIECE_DIVISOR: u64 = 128;
/// At the end of a round, or while few pieces are waiting, they are divided by this.
const SMALL_PIECE_DIVISOR: u64 = 16;
const FEW_WAITING: usize = 2;
/// A board of at most this many cells is solved sooner without chores.
const MAX_EASY_CELLS: usize = 16;
/// A sample may make a round out to be this many times its true size.
const SAMPLING_ERROR: f64 = 1.3;

/// All that a checkpoint holds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedState {
    pub puzzle: Puzzle,
    /// No solution is shorter.
    bound: u32,
    /// For a scout: the slack that it withholds, and the nodes after which it is given up.
    scout: Option<(u32, u64)>,
    /// The nodes of this round or scout so far.
    pub spent: u64,
    /// The prefixes of each piece that has not been handed out.
    pub waiting: Vec<Vec<String>>,
    pub solution: Option<String>,
    heuristic: String,
    pub stats: Stats,
    #[serde(default)]
    pub forecast: Forecast,
    #[serde(default)]
    pub aids: Aids,
}

/// The search for a shortest solution of a board of up to 25 cells, as pieces of work that can run on other
/// machines, and be saved between runs.
///
/// A length is ruled out only when every piece of its round has been recorded. So a piece that is lost, late or
/// run twice costs time, and never makes the answer wrong.
///
/// ```
/// use huarong::Solver;
/// use huarong::tiles::Proof;
///
/// let solver = Solver::new();
/// let mut proof = Proof::new("11 10 9 8/7 6 5 4/3 1 2 0".parse()?)?;
/// while let Some(piece) = proof.take(Proof::DEFAULT_NODES) {
///     proof.record(piece.run(&solver)?)?;
/// }
/// assert!(proof.outcome().is_some());
/// # Ok::<(), huarong::JobError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Proof {
    pub(super) state: SavedState,
    /// The pieces that are out, by their numbers.
    pub(super) out: BTreeMap<u64, Piece>,
    handed_out: u64,
    /// A checkpoint leaves these out, since they only make a solution turn up sooner.
    scouts: Option<Scouts>,
    agenda: Agenda,
    /// The prefixes that a forward round begins with.
    pub(super) first_prefixes: Vec<String>,
    /// No longer solution is wanted, so no chore is planned for the rounds beyond it.
    pub(super) max_length: Option<u32>,
    pub(super) speed: Speed,
}

/// The chores of this round.
#[derive(Clone, Debug, Default)]
struct Agenda {
    /// A chore is planned only when its turn comes, so that it gains from the one before.
    is_beam_due: bool,
    is_selection_due: bool,
    /// Each with its nodes.
    waiting: Vec<(Chore, u64)>,
    /// The best that has come back so far, and what was asked for.
    selected: Option<(Selection, Choice)>,
}

impl Proof {
    /// A size for pieces: a few tenths of a second.
    pub const DEFAULT_NODES: u64 = 1 << 23;

    /// A proof of which nothing is done.
    ///
    /// # Errors
    /// `unsupported` for a board of more than 25 cells.
    pub fn new(puzzle: Puzzle) -> Result<Self, Error> {
        let size = puzzle.start().size();
        if size.cells() > MAX_CELLS {
            return Err(error!(Unsupported, "proof.too-large", size = size, most = MAX_CELLS));
        }
        Ok(Self::resumed(SavedState {
            solution: (puzzle.start() == puzzle.goal()).then(String::new),
            bound: Probe::new(puzzle.start(), puzzle.goal()).lower_bound,
            puzzle,
            scout: None,
            spent: 0,
            waiting: vec![vec![String::new()]],
            heuristic: "manhattan".to_owned(),
            stats: Stats::default(),
            forecast: Forecast::default(),
            aids: Aids::default(),
        }))
    }

    pub(super) fn resumed(state: SavedState) -> Self {
        // Chores that were cut off are left to the next round. Only a first choice of partitions cannot wait.
        let agenda = Agenda { is_selection_due: state.aids.guide.partitions.is_none(), ..Agenda::default() };
        Self {
            state,
            out: BTreeMap::new(),
            handed_out: 0,
            scouts: None,
            agenda,
            first_prefixes: vec![String::new()],
            max_length: None,
            speed: Speed::new(),
        }
    }

    /// Its puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.state.puzzle
    }

    /// The length that no solution is shorter than, so far.
    pub fn lower_bound(&self) -> u32 {
        self.state.bound
    }

    /// The length of the shortest solution that is known, if any is.
    fn upper_bound(&self) -> Option<u32> {
        self.state.solution.as_ref().or(self.state.aids.best.as_ref()).map(|letters| letters.len() as u32)
    }

    /// The sums over the pieces that were recorded, their seconds too.
    pub fn stats(&self) -> Stats {
        self.state.stats
    }

    /// How far it is, and how long the rest should take at the speed at which pieces have been coming back.
    pub fn progress(&self) -> Progress {
        self.progress_with(0)
    }

    /// The same, counting the nodes of pieces that are under way.
    pub(super) fn progress_with(&self, unrecorded: u64) -> Progress {
        let SavedState { bound, scout, spent, stats, forecast, .. } = &self.state;
        let spent = if scout.is_some() { 0 } else { spent + unrecorded };
        let round = Some(forecast.this_round(spent)).filter(|_| forecast.nodes > 0.0);
        let round_left = round.map(|nodes| nodes - spent as f64);
        let later = self.upper_bound().map(|_| forecast.later_rounds(spent, self.rounds_after_this()));
        let seconds = |nodes: f64| {
            self.speed.nodes_per_second.map(|speed| nodes / speed).filter(|time| time.is_finite())
        };
        Progress {
            upper_bound: self.upper_bound().map(f64::from),
            round_share: round.map(|nodes| spent as f64 / nodes),
            round_seconds_left: round_left.and_then(seconds),
            seconds_left: round_left.zip(later).and_then(|(own, later)| seconds(own + later)),
            ..Progress::searching(stats.expanded + unrecorded, f64::from(*bound))
        }
    }

    /// How many more rounds follow this one, unless a shorter solution turns up.
    fn rounds_after_this(&self) -> u32 {
        let shorter_than_best = self.upper_bound().map_or(u32::MAX, |best| best.saturating_sub(2));
        shorter_than_best.min(self.max_length.unwrap_or(u32::MAX)).saturating_sub(self.state.bound) / 2
    }

    /// The next piece, of up to about `nodes` expansions. `None` when the proof is finished, or all that can be done
    /// now is out.
    pub fn take(&mut self, nodes: u64) -> Option<Piece> {
        let smallest = nodes.div_ceil(SMALLEST_PIECE_DIVISOR);
        // A scout that is smaller than any piece would save less than its journey to a worker costs.
        if self.state.scout.is_some_and(|(_, max)| max < smallest) {
            self.scouts = None;
            self.begin_pass(0);
        }
        // Idle workers wait for a piece's remainder, so pieces are small at either end of a round.
        let SavedState { spent, forecast, waiting, .. } = &self.state;
        let share_of_the_rest =
            (forecast.this_round(*spent) as u64).saturating_sub(*spent) / (self.out.len() as u64 + 2);
        let small = nodes.div_ceil(SMALL_PIECE_DIVISOR);
        let wanted = if waiting.len() <= FEW_WAITING { small } else { share_of_the_rest.max(small) };
        self.take_exactly(wanted.min(smallest.max(*spent)).min(nodes))
    }

    /// The same, for threads, which can tell a piece when to hand back its remainder.
    pub(super) fn take_exactly(&mut self, nodes: u64) -> Option<Piece> {
        if self.is_finished() {
            return None;
        }
        let (chore, prefixes, nodes) = match self.next_chore() {
            Some((chore, nodes)) => (Some(chore), Vec::new(), nodes),
            None if self.is_selecting() => return None,
            None => {
                let scout_nodes =
                    self.state.scout.map_or(u64::MAX, |(_, max)| max.saturating_sub(self.state.spent));
                (None, self.state.waiting.pop()?, nodes.min(scout_nodes))
            }
        };
        self.handed_out += 1;
        let piece = Piece {
            number: self.handed_out,
            puzzle: self.state.puzzle.clone(),
            bound: self.state.bound,
            withheld: self.state.scout.map_or(0, |(withheld, _)| withheld),
            prefixes,
            nodes,
            guide: self.state.aids.guide,
            chore,
        };
        self.out.insert(piece.number, piece.clone());
        Some(piece)
    }

    fn next_chore(&mut self) -> Option<(Chore, u64)> {
        let size = self.puzzle().start().size();
        if size.cells() <= MAX_EASY_CELLS {
            return None;
        }
        // The first beam may make partitions needless. Later ones are large, and wait for the memory of the samples.
        let awaits_first_beam = self.agenda.is_beam_due && self.state.aids.best.is_none();
        if !awaits_first_beam && std::mem::take(&mut self.agenda.is_selection_due) && Catalogue::serves(size)
        {
            self.plan_selection();
        }
        if !self.is_selecting() && std::mem::take(&mut self.agenda.is_beam_due) {
            let beam = self.state.aids.next_beam(&self.state.forecast);
            return beam.map(|nodes| (Chore::Beam, nodes)).or_else(|| self.next_chore());
        }
        // A machine has the memory for only one widened catalogue at a time.
        let is_wide =
            |piece: &Piece| matches!(piece.chore, Some(Chore::Select(Choice { is_wide: true, .. })));
        if self.out.values().any(is_wide) { None } else { self.agenda.waiting.pop() }
    }

    /// Plans a choice of partitions for this round and the next, in each direction that the search may take.
    fn plan_selection(&mut self) {
        let SavedState { bound, forecast, aids, .. } = &self.state;
        let rounds_ahead = self.rounds_after_this().min(1);
        let nodes_ahead = forecast.nodes + forecast.later_rounds(0, rounds_ahead);
        let Some(choice) = aids.next_choice(forecast, bound + 2 * rounds_ahead, nodes_ahead) else { return };
        let turned =
            Some(Choice { is_backward: !choice.is_backward, ..choice }).filter(|_| !self.has_begun_round());
        let choices = turned.into_iter().chain([choice]);
        self.agenda.waiting.extend(choices.map(|choice| (Chore::Select(choice), nodes_ahead as u64)));
    }

    /// Whether turning the search round would lose work.
    fn has_begun_round(&self) -> bool {
        self.state.scout.is_none() && self.state.spent > 0
    }

    /// Whether the search must wait, because its guide may be about to change.
    fn is_selecting(&self) -> bool {
        let waiting = self.agenda.waiting.iter().map(|(chore, _)| *chore);
        let mut chores = waiting.chain(self.out.values().filter_map(|piece| piece.chore));
        chores.any(|chore| matches!(chore, Chore::Select(_)))
    }

    /// Takes back a piece that will not be finished, to hand it out again.
    pub fn give_back(&mut self, piece: &Piece) {
        if self.is_waiting_for(piece)
            && let Some(piece) = self.out.remove(&piece.number)
        {
            match piece.chore {
                Some(chore) => self.agenda.waiting.push((chore, piece.nodes)),
                None => self.state.waiting.push(piece.prefixes),
            }
        }
    }

    /// How many of the pieces that were handed out are still wanted.
    pub fn pieces_out(&self) -> usize {
        self.out.len()
    }

    /// Whether the result of a piece that was handed out is still wanted. If not, the piece may be cancelled.
    pub fn is_waiting_for(&self, piece: &Piece) -> bool {
        let key = |piece: &Piece| (piece.bound, piece.withheld, piece.guide, piece.chore);
        self.out.get(&piece.number).is_some_and(|own| key(own) == key(piece) && own.puzzle == piece.puzzle)
    }

    /// Records the result of a piece. A piece that is no longer awaited is ignored.
    ///
    /// # Errors
    /// `bad-option` if it claims a solution that is none. The piece is then still out.
    pub fn record(&mut self, finding: Finding) -> Result<(), Error> {
        if !self.is_waiting_for(&finding.piece) {
            return Ok(());
        }
        let bound = self.state.bound.max(finding.estimate) as usize;
        let has_right_length = |letters: &String| match finding.piece.chore {
            Some(_) => letters.len() >= bound,
            None => letters.len() == bound,
        };
        if !finding.solution.as_ref().is_none_or(|letters| has_right_length(letters) && self.solves(letters))
        {
            return Err(error!(BadOption, "proof.damaged-piece"));
        }
        self.out.remove(&finding.piece.number);
        self.count(finding.stats);
        match finding.piece.chore {
            None => self.record_search(finding),
            Some(Chore::Beam) => self.record_beam(finding),
            Some(Chore::Select(choice)) => {
                let selected = finding.selection.map(|selection| (selection, choice));
                let offers = self.agenda.selected.into_iter().chain(selected);
                self.agenda.selected = offers.min_by(|own, other| own.0.nodes.total_cmp(&other.0.nodes));
                if !self.is_selecting() {
                    self.follow_selection();
                }
            }
        }
        self.conclude();
        Ok(())
    }

    /// Ends the proof if it has a solution as short as its bound.
    pub(super) fn conclude(&mut self) {
        if self.state.solution.is_none() && self.upper_bound() == Some(self.state.bound) {
            self.state.solution = self.state.aids.best.take();
        }
        if self.state.solution.is_some() {
            self.out.clear();
            self.state.waiting.clear();
        }
    }

    pub(super) fn count(&mut self, stats: Stats) {
        self.state.stats.expanded += stats.expanded;
        self.state.stats.generated += stats.generated;
        self.state.stats.seconds += stats.seconds;
    }

    fn record_beam(&mut self, finding: Finding) {
        let aids = &mut self.state.aids;
        aids.beam_nodes = aids.beam_nodes.max(finding.stats.expanded);
        aids.offer(finding.solution);
        self.speed.restart();
    }

    /// Changes to the best partitions that came back.
    fn follow_selection(&mut self) {
        self.speed.restart();
        let Some((Selection { partitions, nodes, estimate, is_wide }, choice)) = self.agenda.selected.take()
        else {
            return;
        };
        self.state.aids.sample_width = choice.width;
        self.state.aids.is_wide = is_wide;
        // The better direction may have run out of time or memory, leaving only the worse one to offer.
        let forecast =
            self.state.forecast.of_other_tree(nodes, choice.length.saturating_sub(self.state.bound) / 2);
        if forecast.nodes > SAMPLING_ERROR * self.state.forecast.nodes {
            return;
        }
        self.state.forecast = forecast;
        self.state.aids.guide = Guide { is_backward: choice.is_backward, partitions: Some(partitions) };
        if !self.has_begun_round() {
            self.begin_scouting(estimate);
        }
    }

    fn record_search(&mut self, finding: Finding) {
        self.speed.count(finding.stats);
        let state = &mut self.state;
        state.spent += finding.stats.expanded;
        // Each half takes every second prefix, because the first ones have the largest subtrees.
        let mut halves = [Vec::new(), Vec::new()];
        for (place, prefix) in finding.left.into_iter().enumerate() {
            halves[place % 2].push(prefix);
        }
        state.waiting.extend(halves.into_iter().filter(|half| !half.is_empty()));
        state.solution = finding.solution;

        let is_exhausted = state.waiting.is_empty() && self.out.values().all(|piece| piece.chore.is_some());
        match state.scout {
            _ if state.solution.is_some() || finding.estimate > state.bound => {}
            Some((_, max)) if is_exhausted || state.spent >= max => self.begin_pass(self.state.spent),
            None if is_exhausted => {
                state.forecast.end_round(state.spent);
                // Every solution has the parity of the first bound.
                state.bound += 2;
                self.agenda = Agenda { is_beam_due: true, is_selection_due: true, ..Agenda::default() };
                self.begin_scouting(finding.estimate);
            }
            _ => {}
        }
        self.adopt_heuristic(finding.heuristic, finding.estimate);
    }

    /// Notes which tables are in use, and skips the rounds that their estimate for the start rules out.
    pub(super) fn adopt_heuristic(&mut self, name: String, estimate: u32) {
        self.state.heuristic = name;
        if estimate > self.state.bound {
            self.state.bound = estimate;
            self.state.forecast = Forecast::default();
            self.scouts = None;
            self.begin_pass(0);
        }
    }

    /// Begins a round with its scouts. Together they cost no more than the round before.
    fn begin_scouting(&mut self, estimate: u32) {
        let SavedState { bound, forecast, .. } = &self.state;
        self.scouts = Some(Scouts::new(*bound, estimate, (forecast.nodes / forecast.growth) as u64));
        self.begin_pass(0);
    }

    /// Begins the next scout, or else the full round. The last scout took `spent` nodes.
    pub(super) fn begin_pass(&mut self, spent: u64) {
        self.out.retain(|_, piece| piece.chore.is_some());
        self.state.scout = self.scouts.as_mut().and_then(|scouts| scouts.after(spent));
        self.state.spent = 0;
        let is_backward = self.state.aids.guide.is_backward;
        self.state.waiting =
            vec![if is_backward { vec![String::new()] } else { self.first_prefixes.clone() }];
    }

    pub(super) fn solves(&self, letters: &str) -> bool {
        let mut board = self.puzzle().start().clone();
        let moves = read_moves(&board, letters);
        moves.is_some_and(|moves| moves.into_iter().all(|direction| board.slide(direction).is_some()))
            && board == *self.puzzle().goal()
    }

    pub(super) fn is_finished(&self) -> bool {
        self.state.solution.is_some() || !self.puzzle().start().reaches(self.puzzle().goal())
    }

    fn outcome_of(&self, verdict: Verdict<Direction>) -> Outcome<Direction> {
        Outcome::new(verdict, self.lower_bound().into(), "idastar", self.stats())
            .guided_by(self.state.heuristic.clone())
    }

    fn read_solution(&self, letters: &Option<String>, optimal: bool) -> Option<Solution<Direction>> {
        Some(Solution::counted(read_moves(self.puzzle().start(), letters.as_ref()?)?, optimal))
    }

    /// The answer, once it is proved.
    pub fn outcome(&self) -> Option<Outcome<Direction>> {
        match self.read_solution(&self.state.solution, true) {
            Some(solution) => Some(self.outcome_of(Verdict::Solved(solution))),
            None => self.is_finished().then(|| Outcome::refuted("parity")),
        }
    }

    /// The answer if it is proved, and else the bounds so far, as a search that this limit stopped would give them.
    pub fn stopped_by(&self, limit: Limit) -> Outcome<Direction> {
        self.outcome().unwrap_or_else(|| with_fallback(self.unanswered(limit), self.puzzle()))
    }

    pub(super) fn unanswered(&self, limit: Limit) -> Outcome<Direction> {
        self.outcome_of(Verdict::Stopped(limit, self.read_solution(&self.state.aids.best, false)))
    }
}
