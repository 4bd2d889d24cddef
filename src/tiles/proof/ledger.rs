//! Keeps account of which parts of a proof are done, and hands out the rest.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::chores::{Agenda, Aids, Chore};
use super::forecast::{Forecast, Speed};
use super::piece::{Finding, Piece, read_moves};
use crate::base::error::{Error, error};
use crate::search::Stats;
use crate::tiles::Puzzle;
use crate::tiles::pattern::{MAX_CELLS, Scouts};
use crate::tiles::probe::Probe;

/// A round's first pieces get the usual nodes divided by this, and later ones grow with the work that is done.
const SMALLEST_PIECE_DIVISOR: u64 = 128;
/// At the end of a round, or while few pieces are waiting, they are divided by this.
const SMALL_PIECE_DIVISOR: u64 = 16;
const FEW_WAITING: usize = 2;

/// All that a checkpoint holds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedState {
    pub puzzle: Puzzle,
    /// No solution is shorter.
    pub bound: u32,
    /// For a scout: the slack that it withholds, and the nodes after which it is given up.
    pub scout: Option<(u32, u64)>,
    /// The nodes of this round or scout so far.
    pub spent: u64,
    /// The prefixes of each piece that has not been handed out.
    pub waiting: Vec<Vec<String>>,
    pub solution: Option<String>,
    pub heuristic: String,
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
    pub(super) agenda: Agenda,
    /// The prefixes that a forward round begins with.
    pub(super) first_prefixes: Vec<String>,
    /// No longer solution is wanted, so no chore is planned for the rounds beyond it.
    pub(super) max_length: Option<u32>,
    pub(super) speed: Speed,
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
    pub(super) fn upper_bound(&self) -> Option<u32> {
        self.state.solution.as_ref().or(self.state.aids.best.as_ref()).map(|letters| letters.len() as u32)
    }

    /// The sums over the pieces that were recorded, their seconds too.
    pub fn stats(&self) -> Stats {
        self.state.stats
    }

    /// How many more rounds follow this one, unless a shorter solution turns up.
    pub(super) fn rounds_after_this(&self) -> u32 {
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
            Some(Chore::Select(choice)) => self.record_choice(choice, finding.selection),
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
    pub(super) fn begin_scouting(&mut self, estimate: u32) {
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
}
