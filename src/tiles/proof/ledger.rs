//! Keeps account of which parts of a proof are done, and saves that as a checkpoint: a line with the format's name,
//! its version and a checksum, followed by JSON.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::piece::{Finding, Piece, read_moves};
use crate::base::error::{Error, error};
use crate::base::geometry::Direction;
use crate::search::{Limit, Outcome, Solution, Stats, Verdict};
use crate::tiles::Puzzle;
use crate::tiles::anytime::fallback;
use crate::tiles::pattern::{MAX_CELLS, Scouts};
use crate::tiles::tuned::is_always_proved;

/// While few pieces are waiting, a piece's node budget is divided by this, so that its remainder soon comes back to
/// be shared among idle workers.
const SMALL_PIECE_DIVISOR: u64 = 8;
const FEW_WAITING: usize = 2;

/// All that a checkpoint holds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedState {
    pub puzzle: Puzzle,
    /// No solution is shorter.
    bound: u32,
    /// For a scout: the slack that it withholds, and the nodes after which it is given up.
    scout: Option<(u32, u64)>,
    /// The nodes of this iteration or scout so far.
    spent: u64,
    /// The prefixes of each piece that has not been handed out.
    pub waiting: Vec<Vec<String>>,
    pub solution: Option<String>,
    heuristic: String,
    stats: Stats,
}

/// The search for a shortest solution of a board of up to 25 cells, as pieces of work that can run on other
/// machines, and be saved between runs.
///
/// A length is ruled out only when every piece of its iteration has been recorded. So a piece that is lost, late or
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
}

impl Proof {
    /// A size for pieces: a few tenths of a second.
    pub const DEFAULT_NODES: u64 = 1 << 22;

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
            puzzle,
            bound: 0,
            scout: None,
            spent: 0,
            waiting: vec![vec![String::new()]],
            heuristic: "zero".to_owned(),
            stats: Stats::default(),
        }))
    }

    pub(super) fn resumed(state: SavedState) -> Self {
        Self { state, out: BTreeMap::new(), handed_out: 0, scouts: None }
    }

    /// Its puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.state.puzzle
    }

    /// The length that no solution is shorter than, so far.
    pub fn lower_bound(&self) -> u32 {
        self.state.bound
    }

    /// The sums over the pieces that were recorded, their seconds too.
    pub fn stats(&self) -> Stats {
        self.state.stats
    }

    /// The next piece, of about `nodes` expansions. `None` when the proof is finished, or all that can be done now
    /// is out.
    pub fn take(&mut self, nodes: u64) -> Option<Piece> {
        if self.is_finished() {
            return None;
        }
        let state = &mut self.state;
        let prefixes = state.waiting.pop()?;
        self.handed_out += 1;
        let piece = Piece {
            number: self.handed_out,
            puzzle: state.puzzle.clone(),
            bound: state.bound,
            withheld: state.scout.map_or(0, |(withheld, _)| withheld),
            prefixes,
            nodes: if state.waiting.len() < FEW_WAITING {
                nodes.div_ceil(SMALL_PIECE_DIVISOR)
            } else {
                nodes
            },
        };
        self.out.insert(piece.number, piece.clone());
        Some(piece)
    }

    /// Takes back a piece that will not be finished, to hand it out again.
    pub fn give_back(&mut self, piece: &Piece) {
        if self.is_waiting_for(piece) {
            self.state.waiting.extend(self.out.remove(&piece.number).map(|piece| piece.prefixes));
        }
    }

    fn is_waiting_for(&self, piece: &Piece) -> bool {
        let key = |piece: &Piece| (piece.bound, piece.withheld);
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
        let bound = self.state.bound.max(finding.estimate);
        let is_shortest = |letters: &String| letters.len() == bound as usize && self.solves(letters);
        if !finding.solution.as_ref().is_none_or(is_shortest) {
            return Err(error!(BadOption, "proof.damaged-piece"));
        }
        self.out.remove(&finding.piece.number);
        let state = &mut self.state;
        state.heuristic = finding.heuristic;
        state.spent += finding.stats.expanded;
        state.stats.expanded += finding.stats.expanded;
        state.stats.generated += finding.stats.generated;
        state.stats.seconds += finding.stats.seconds;
        // Each half takes every second prefix, because the first ones have the largest subtrees.
        let halves = [0, 1].map(|first| Vec::from_iter(finding.left.iter().skip(first).step_by(2).cloned()));
        state.waiting.extend(halves.into_iter().filter(|half| !half.is_empty()));
        state.solution = finding.solution;

        let is_exhausted = state.waiting.is_empty() && self.out.is_empty();
        match state.scout {
            _ if state.solution.is_some() || bound > state.bound => self.begin(bound, None, 0),
            Some((_, max)) if is_exhausted || state.spent >= max => {
                let spent = state.spent;
                let scouts = self.scouts.take();
                self.begin(bound, scouts, spent);
            }
            None if is_exhausted => {
                // Every solution has the parity of the first bound.
                let scouts = Scouts::new(bound + 2, finding.estimate, state.spent);
                self.begin(bound + 2, Some(scouts), 0);
            }
            _ => {}
        }
        Ok(())
    }

    /// Begins the next scout for a bound, or else its full iteration. The last scout took `spent` nodes.
    fn begin(&mut self, bound: u32, mut scouts: Option<Scouts>, spent: u64) {
        let effort = scouts.as_mut().and_then(|scouts| scouts.after(spent));
        self.scouts = scouts;
        self.out.clear();
        self.state.bound = bound;
        self.state.scout = effort.map(|effort| (effort.withheld, effort.nodes));
        self.state.spent = 0;
        self.state.waiting = vec![vec![String::new()]];
    }

    pub(super) fn solves(&self, letters: &str) -> bool {
        let mut board = self.puzzle().start().clone();
        let moves = read_moves(self.puzzle(), letters);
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

    /// The answer, once it is proved.
    pub fn outcome(&self) -> Option<Outcome<Direction>> {
        let Some(letters) = &self.state.solution else {
            return self.is_finished().then(|| Outcome::refuted("parity"));
        };
        Some(self.outcome_of(Verdict::Solved(Solution::counted(read_moves(self.puzzle(), letters)?, true))))
    }

    /// The answer if it is proved, and else the bound so far, as a search that this limit stopped would give it.
    pub fn stopped_by(&self, limit: Limit) -> Outcome<Direction> {
        self.outcome().unwrap_or_else(|| self.unanswered(limit))
    }

    pub(super) fn unanswered(&self, limit: Limit) -> Outcome<Direction> {
        let (start, goal) = (self.puzzle().start(), self.puzzle().goal());
        let best = if is_always_proved(start.size()) { None } else { fallback(start, goal) };
        self.outcome_of(Verdict::Stopped(limit, best))
    }
}

const NAME: &str = "huarong-proof";
const VERSION: &str = "1";

fn checksum(body: &str) -> String {
    format!("{:016x}", xxh3_64(body.as_bytes()))
}

impl Proof {
    /// The work done so far, as text. The pieces that are out count as not begun.
    pub fn checkpoint(&self) -> String {
        let mut state = self.state.clone();
        state.waiting.extend(self.out.values().map(|piece| piece.prefixes.clone()));
        let body = serde_json::to_string(&state).expect("it is plain data");
        format!("{NAME} {VERSION} {}\n{body}\n", checksum(&body))
    }

    /// Goes on from a checkpoint of this puzzle. The checksum finds damage, but not forgery.
    ///
    /// # Errors
    /// `bad-option` if it is no checkpoint, is damaged, is from a later release, or is of another puzzle.
    pub fn resume(puzzle: Puzzle, checkpoint: &[u8]) -> Result<Self, Error> {
        let text = String::from_utf8_lossy(checkpoint);
        let (head, body) = text.split_once('\n').unwrap_or((&text, ""));
        let body = body.trim_end();
        let damaged = || error!(BadOption, "proof.damaged");
        let mut state: SavedState = match Vec::from_iter(head.split_whitespace())[..] {
            [NAME, VERSION, sum] if sum == checksum(body) => {
                serde_json::from_str(body).map_err(|_| damaged())?
            }
            [NAME, version, _] if version != VERSION => {
                return Err(error!(BadOption, "proof.later-version"));
            }
            [NAME, ..] => return Err(damaged()),
            _ => return Err(error!(BadOption, "proof.no-checkpoint")),
        };
        let saved = &state.puzzle;
        if (saved.start(), saved.goal()) != (puzzle.start(), puzzle.goal()) {
            return Err(error!(BadOption, "proof.other-puzzle", start = saved.start(), goal = saved.goal()));
        }
        // The notation may differ.
        state.puzzle = puzzle;
        let proof = Self::resumed(state);
        let is_sound = match &proof.state.solution {
            Some(letters) => proof.solves(letters),
            None => !proof.state.waiting.is_empty(),
        };
        if is_sound { Ok(proof) } else { Err(damaged()) }
    }
}
