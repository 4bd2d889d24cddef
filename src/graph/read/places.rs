//! Where nodes stand, as formats with attributes give it. What is no pair of numbers gives no place.

use super::draft::Draft;
use super::literal::Value;
use crate::base::error::Error;
use crate::input::read_number;

/// `[x, y]`, `{"x": x, "y": y}`, or either of those under `pos`.
fn read_place(value: &Value) -> Option<[f64; 2]> {
    let value = value.get("pos").unwrap_or(value);
    let (x, y) = match value.items() {
        Some([x, y]) => (x, y),
        _ => value.get("x").zip(value.get("y"))?,
    };
    Some([x.number()?, y.number()?])
}

/// Places a node, if it is one and the value says where.
pub(super) fn add_value(name: &str, value: &Value, draft: &mut Draft) -> Result<(), Error> {
    match read_place(value).filter(|_| draft.builder.id(name).is_some()) {
        Some([x, y]) => draft.builder.place(name, x, y).map(drop),
        None => Ok(()),
    }
}

/// Graphviz's `x,y` or `x,y!`, in which y runs up.
pub(super) fn read_pos(text: &str) -> Option<[f64; 2]> {
    let (x, y) = text.trim().trim_end_matches('!').split_once(',')?;
    Some([read_number(x.trim())?, 0.0 - read_number(y.trim())?])
}
