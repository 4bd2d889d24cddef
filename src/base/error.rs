//! Why a request was refused.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::message::{Language, Message, message};
use super::named::named_enum;

named_enum! {
    /// The kind of an [`Error`]. Its name is the `code` in JSON, in every language.
    pub enum ErrorCode {
        /// The text holds no puzzle.
        EmptyInput = "empty-input",
        /// A name that looks like a file names none.
        NoSuchFile = "no-such-file",
        /// The puzzle or its text is over a limit.
        TooLarge = "too-large",
        /// Something in the text is not part of a puzzle.
        UnknownToken = "unknown-token",
        /// Rows differ in length.
        RaggedRows = "ragged-rows",
        /// Two sizes that must agree do not.
        SizeMismatch = "size-mismatch",
        /// A move cannot be read or cannot be played.
        IllegalMove = "illegal-move",
        /// An option has a value that it cannot take.
        BadOption = "bad-option",
        /// The options together cannot keep their promises on this puzzle.
        Unsupported = "unsupported",
        /// A tile appears more than once.
        DuplicateTile = "duplicate-tile",
        /// A tile's number is too large for the board.
        TileOutOfRange = "tile-out-of-range",
        /// A flat list of tiles does not tell its width.
        NeedsSize = "needs-size",
        /// One label stands for cells that do not touch.
        SplitPiece = "split-piece",
        /// A layout has no goal, and no usual one.
        NeedsGoal = "needs-goal",
        /// A goal draws a piece or a wall that the start does not have.
        GoalMismatch = "goal-mismatch",
        /// A hex code describes no layout.
        BadCode = "bad-code",
        /// A word names no built-in level.
        UnknownName = "unknown-name",
        /// A maze marks no start.
        NoStart = "no-start",
        /// A maze marks no goal.
        NoGoal = "no-goal",
        /// A maze marks more than one start or goal.
        SeveralEnds = "several-ends",
        /// An end lies outside the map.
        OutsideMap = "outside-map",
        /// An end lies on a wall.
        OnWall = "on-wall",
        /// Reading or writing failed.
        Io = "io",
        /// A cost is negative, not a number, or too large to hold.
        BadCost = "bad-cost",
        /// The input can be read in two ways, and an option must say which.
        Ambiguous = "ambiguous",
    }
}

/// Where in a text something stands, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Place {
    pub line: usize,
    pub column: usize,
}

/// A refusal that names its cause and, for a text, the place. It displays in English.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Error {
    code: ErrorCode,
    cause: Message,
    place: Option<Place>,
}

/// `error!(Code, "key", name = value)` is an [`Error`] with that code and message.
#[doc(hidden)]
#[macro_export]
macro_rules! __error {
    ($code:ident, $($message:tt)+) => {
        $crate::Error::new($crate::ErrorCode::$code, $crate::__message!($($message)+))
    };
}
pub(crate) use __error as error;

impl Error {
    #[doc(hidden)]
    pub fn new(code: ErrorCode, cause: Message) -> Self {
        Self { code, cause, place: None }
    }

    pub(crate) fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }

    pub(crate) fn at_known(self, place: Option<Place>) -> Self {
        Self { place, ..self }
    }

    /// Says which part of the input is meant, through a message with a `{cause}` placeholder.
    pub(crate) fn within(self, part: Message) -> Self {
        Self { cause: part.nest("cause", self.cause), ..self }
    }

    /// Moves the place to this line, for a text that began there in a longer one.
    pub fn on_line(self, line: usize) -> Self {
        Self { place: self.place.map(|place| Place { line: line + place.line - 1, ..place }), ..self }
    }

    /// Forgets the place, for a text that was a value inside another.
    pub(crate) fn unplaced(self) -> Self {
        self.at_known(None)
    }

    /// The kind of error.
    pub fn code(&self) -> ErrorCode {
        self.code
    }

    /// The line and column at fault, counting from 1.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.place.map(|place| (place.line, place.column))
    }

    /// The cause and the place, in `language`.
    pub fn text(&self, language: Language) -> String {
        let Some(Place { line, column }) = self.place else { return self.cause.text(language) };
        message!("error.at", line = line, column = column).nest("cause", self.cause.clone()).text(language)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text(Language::English))
    }
}

impl std::error::Error for Error {}
