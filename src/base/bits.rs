//! Sets held as the bits of a word.

/// The members of a set, lowest first.
#[inline(always)]
pub(crate) fn members(set: impl Into<u64>) -> impl Iterator<Item = u32> {
    let mut rest: u64 = set.into();
    std::iter::from_fn(move || {
        let lowest = (rest != 0).then(|| rest.trailing_zeros());
        // Subtracting one borrows from the lowest set bit, so this clears it.
        rest &= rest.wrapping_sub(1);
        lowest
    })
}
