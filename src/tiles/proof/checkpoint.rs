//! A proof as a file's content: a line with the format's name, its version and a checksum, and then JSON.

use xxhash_rust::xxh3::xxh3_64;

use super::ledger::{Proof, Standing};
use crate::base::error::{Error, error};
use crate::tiles::Puzzle;

const NAME: &str = "huarong-proof";
const VERSION: &str = "1";

fn checksum(body: &str) -> String {
    format!("{:016x}", xxh3_64(body.as_bytes()))
}

impl Proof {
    /// The work done so far, as text. The pieces that are out count as not begun.
    pub fn checkpoint(&self) -> String {
        let mut standing = self.standing.clone();
        standing.waiting.extend(self.out.values().map(|piece| piece.prefixes.clone()));
        let body = serde_json::to_string(&standing).expect("it is plain data");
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
        let mut standing: Standing = match Vec::from_iter(head.split_whitespace())[..] {
            [NAME, VERSION, sum] if sum == checksum(body) => {
                serde_json::from_str(body).map_err(|_| damaged())?
            }
            [NAME, version, _] if version != VERSION => {
                return Err(error!(BadOption, "proof.later-version"));
            }
            [NAME, ..] => return Err(damaged()),
            _ => return Err(error!(BadOption, "proof.no-checkpoint")),
        };
        let saved = &standing.puzzle;
        if (saved.start(), saved.goal()) != (puzzle.start(), puzzle.goal()) {
            return Err(error!(BadOption, "proof.other-puzzle", start = saved.start(), goal = saved.goal()));
        }
        // The notation may differ.
        standing.puzzle = puzzle;
        let proof = Self::resumed(standing);
        let is_sound = match &proof.standing.solution {
            Some(letters) => proof.solves(letters),
            None => !proof.standing.waiting.is_empty(),
        };
        if is_sound { Ok(proof) } else { Err(damaged()) }
    }
}
