//! A checkpoint's text: a line with the format's name, its version and a checksum, followed by JSON.
//!
//! Version 1 lacks the forecast and the aids. Its searches all ran forwards with the usual tables, which is what the
//! defaults of those fields say.

use xxhash_rust::xxh3::xxh3_64;

use super::ledger::{Proof, SavedState};
use crate::base::error::{Error, error};
use crate::tiles::Puzzle;

const NAME: &str = "huarong-proof";
const VERSION: &str = "2";
const READABLE_VERSIONS: [&str; 2] = ["1", VERSION];

fn checksum(body: &str) -> String {
    format!("{:016x}", xxh3_64(body.as_bytes()))
}

impl Proof {
    /// The work done so far, as text. The pieces that are out count as not begun.
    pub fn checkpoint(&self) -> String {
        let mut state = self.state.clone();
        let searches = self.out.values().filter(|piece| piece.chore.is_none());
        state.waiting.extend(searches.map(|piece| piece.prefixes.clone()));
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
        let (version, mut state): (_, SavedState) = match Vec::from_iter(head.split_whitespace())[..] {
            [NAME, version, _] if !READABLE_VERSIONS.contains(&version) => {
                return Err(error!(BadOption, "proof.later-version"));
            }
            [NAME, version, sum] if sum == checksum(body) => {
                (version, serde_json::from_str(body).map_err(|_| damaged())?)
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
        if version == "1" {
            // Nearly all the nodes before this round were the last round's.
            state.forecast.end_round(state.stats.expanded.saturating_sub(state.spent));
        }
        let proof = Self::resumed(state);
        let SavedState { solution, waiting, aids, .. } = &proof.state;
        let is_sound = [solution, &aids.best].into_iter().flatten().all(|letters| proof.solves(letters))
            && (solution.is_some() || !waiting.is_empty());
        if is_sound { Ok(proof) } else { Err(damaged()) }
    }
}
