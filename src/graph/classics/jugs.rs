//! Two jugs with no marks on them, a tap and a drain.

use super::state_space::Rules;
use crate::base::error::{Error, error};
use crate::base::message::{Language, Message, message};

pub(super) struct Jugs {
    sizes: [u32; 2],
    /// What is to be in the first jug.
    wanted: u32,
}

/// The litres in each jug.
type Levels = [u32; 2];

impl Jugs {
    pub fn new(first: u32, second: u32, wanted: u32) -> Result<Self, Error> {
        // To call that unsolvable would mislead whoever meant the other jug.
        if wanted > first {
            let key = if wanted > second { "classic.jugs-too-small" } else { "classic.jug-too-small" };
            return Err(error!(BadOption, key, first = first, wanted = wanted));
        }
        Ok(Self { sizes: [first, second], wanted })
    }
}

impl Rules for Jugs {
    type State = Levels;

    const IS_REVERSIBLE: bool = false;

    fn about(&self) -> Message {
        message!("classic.rules-jugs", first = self.sizes[0], second = self.sizes[1], wanted = self.wanted)
    }

    fn ends(&self) -> [Levels; 2] {
        [[0, 0], [self.wanted, 0]]
    }

    fn is_goal(&self, levels: Levels) -> bool {
        levels[0] == self.wanted
    }

    fn moves(&self, [first, second]: Levels) -> Vec<(Message, Levels)> {
        let [first_size, second_size] = self.sizes;
        let into_second = first.min(second_size - second);
        let into_first = second.min(first_size - first);
        let moves = [
            ("classic.fill-first", [first_size, second]),
            ("classic.fill-second", [first, second_size]),
            ("classic.empty-first", [0, second]),
            ("classic.empty-second", [first, 0]),
            ("classic.pour-first", [first - into_second, second + into_second]),
            ("classic.pour-second", [first + into_first, second - into_first]),
        ];
        let changes = moves.into_iter().filter(|&(_, next)| next != [first, second]);
        changes.map(|(key, next)| (Message::new(key), next)).collect()
    }

    fn name(&self, [first, second]: Levels, language: Language) -> String {
        message!("classic.levels", first = first, second = second).text(language)
    }

    fn alias(&self, [first, second]: Levels) -> Option<String> {
        Some(format!("{first},{second}"))
    }
}
