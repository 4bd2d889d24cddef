//! The ground: errors, messages, geometry and bits. It imports nothing else from the crate.

pub(crate) mod bits;
pub(crate) mod choice;
pub(crate) mod cpu;
pub(crate) mod error;
pub(crate) mod figure;
pub(crate) mod fork;
pub(crate) mod geometry;
pub(crate) mod message;
pub(crate) mod named;
pub(crate) mod number;
pub(crate) mod random;
pub(crate) mod text;
