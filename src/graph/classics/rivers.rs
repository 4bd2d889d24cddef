//! Two crossings of a river. A state is written as the near bank, `~` for the river, and the far bank.

use super::state_space::Rules;
use crate::base::error::{Error, error};
use crate::base::message::{Language, Message, message};

fn banks(near: &[String], far: &[String]) -> String {
    [near, &["~".to_owned()], far].concat().join(" ")
}

/// Missionaries must never be outnumbered by cannibals, on either bank or in the boat.
pub(super) struct Missionaries {
    all: Party,
    seats: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Party {
    missionaries: u32,
    cannibals: u32,
}

impl Party {
    fn count(self) -> u32 {
        self.missionaries + self.cannibals
    }

    fn is_safe(self) -> bool {
        self.missionaries == 0 || self.missionaries >= self.cannibals
    }

    fn without(self, others: Self) -> Self {
        Self {
            missionaries: self.missionaries - others.missionaries,
            cannibals: self.cannibals - others.cannibals,
        }
    }

    /// `3M`, `1C` and `boat`, as far as they are there.
    fn words(self, has_boat: bool, language: Language) -> Vec<String> {
        let words = [
            (self.missionaries > 0).then(|| message!("classic.bank-missionaries", count = self.missionaries)),
            (self.cannibals > 0).then(|| message!("classic.bank-cannibals", count = self.cannibals)),
            has_boat.then(|| message!("classic.boat")),
        ];
        words.into_iter().flatten().map(|word| word.text(language)).collect()
    }

    /// `1 missionary and 1 cannibal cross`.
    fn rowing(self, is_outward: bool) -> Message {
        let missionaries = message!("classic.missionaries", count = self.missionaries);
        let cannibals = message!("classic.cannibals", count = self.cannibals);
        let who = match self {
            Self { cannibals: 0, .. } => missionaries,
            Self { missionaries: 0, .. } => cannibals,
            _ => message!("classic.both").nest("first", missionaries).nest("second", cannibals),
        };
        message!(if is_outward { "classic.cross" } else { "classic.return" }, count = self.count())
            .nest("who", who)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Banks {
    near: Party,
    is_boat_near: bool,
}

impl Missionaries {
    pub fn new(missionaries: u32, cannibals: u32, seats: u32) -> Result<Self, Error> {
        let all = Party { missionaries, cannibals };
        if !all.is_safe() {
            return Err(error!(
                BadOption,
                "classic.outnumbered",
                missionaries = missionaries,
                cannibals = cannibals
            ));
        }
        Ok(Self { all, seats })
    }
}

impl Rules for Missionaries {
    type State = Banks;

    const IS_REVERSIBLE: bool = true;

    fn about(&self) -> Message {
        let Party { missionaries, cannibals } = self.all;
        message!(
            "classic.rules-missionaries",
            missionaries = missionaries,
            cannibals = cannibals,
            seats = self.seats
        )
    }

    fn ends(&self) -> [Banks; 2] {
        [
            Banks { near: self.all, is_boat_near: true },
            Banks { near: self.all.without(self.all), is_boat_near: false },
        ]
    }

    fn moves(&self, Banks { near, is_boat_near }: Banks) -> Vec<(Message, Banks)> {
        let at_hand = if is_boat_near { near } else { self.all.without(near) };
        let mut moves = Vec::new();
        for missionaries in 0..=at_hand.missionaries.min(self.seats) {
            for cannibals in 0..=at_hand.cannibals.min(self.seats - missionaries) {
                let crew = Party { missionaries, cannibals };
                let left_behind = at_hand.without(crew);
                let landed = self.all.without(left_behind);
                if crew.count() > 0 && [crew, left_behind, landed].into_iter().all(Party::is_safe) {
                    let near = if is_boat_near { left_behind } else { landed };
                    moves.push((crew.rowing(is_boat_near), Banks { near, is_boat_near: !is_boat_near }));
                }
            }
        }
        moves
    }

    fn name(&self, Banks { near, is_boat_near }: Banks, language: Language) -> String {
        banks(&near.words(is_boat_near, language), &self.all.without(near).words(!is_boat_near, language))
    }

    fn alias(&self, Banks { near, is_boat_near }: Banks) -> Option<String> {
        Some(format!("{},{},{}", near.missionaries, near.cannibals, u8::from(is_boat_near)))
    }

    /// The crossings that would be needed if nobody could be eaten.
    fn estimate(&self, Banks { near, is_boat_near }: Banks) -> Option<u32> {
        // Each trip there and back lands all but the one who rows back. The last trip lands a full boat.
        let with_boat =
            |people: u32| 1 + 2 * people.saturating_sub(self.seats).div_ceil((self.seats - 1).max(1));
        Some(match near.count() {
            0 => 0,
            people if is_boat_near => with_boat(people),
            people => 1 + with_boat(people + 1),
        })
    }
}

/// A farmer's boat holds one thing besides him. Without him, the wolf eats the goat, and the goat the cabbage.
pub(super) struct Ferry;

/// Whether each of the farmer, the wolf, the goat and the cabbage is across.
type Sides = [bool; 4];

const FARMER: usize = 0;
const TRAVELLERS: [&str; 4] = ["classic.farmer", "classic.wolf", "classic.goat", "classic.cabbage"];

impl Rules for Ferry {
    type State = Sides;

    const IS_REVERSIBLE: bool = true;

    fn about(&self) -> Message {
        message!("classic.rules-ferry")
    }

    fn ends(&self) -> [Sides; 2] {
        [[false; 4], [true; 4]]
    }

    fn moves(&self, sides: Sides) -> Vec<(Message, Sides)> {
        let is_outward = !sides[FARMER];
        let take = |passenger: usize| {
            let mut next = sides;
            next[FARMER] = is_outward;
            next[passenger] = is_outward;
            let key = match (passenger, is_outward) {
                (FARMER, true) => "classic.cross-alone",
                (FARMER, false) => "classic.return-alone",
                (_, true) => "classic.take-across",
                (_, false) => "classic.take-back",
            };
            (Message::new(key).nest("what", Message::new(TRAVELLERS[passenger])), next)
        };
        let is_safe = |&(_, [farmer, wolf, goat, cabbage]): &(_, Sides)| {
            goat == farmer || goat != wolf && goat != cabbage
        };
        (0..sides.len())
            .filter(|&passenger| sides[passenger] == sides[FARMER])
            .map(take)
            .filter(is_safe)
            .collect()
    }

    fn name(&self, sides: Sides, language: Language) -> String {
        let bank = |is_across: bool| {
            let there = TRAVELLERS.iter().zip(sides).filter(|&(_, side)| side == is_across);
            Vec::from_iter(there.map(|(key, _)| Message::new(key).text(language)))
        };
        banks(&bank(false), &bank(true))
    }

    /// Each thing on the near bank needs a crossing of its own.
    fn estimate(&self, sides: Sides) -> Option<u32> {
        Some(sides[FARMER + 1..].iter().map(|&is_across| u32::from(!is_across)).sum())
    }
}
