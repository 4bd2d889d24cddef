//! Studying the textbook searches, for any family.

mod recording;

pub(crate) use recording::Recording;
