//! The colours that mazes are drawn in, and so are known by when they are read back.

pub(super) const INK_COLOUR: [u8; 3] = [28, 24, 20];
pub(super) const PATH_COLOUR: [u8; 3] = [214, 84, 52];
pub(super) const START_COLOUR: [u8; 3] = [169, 58, 34];
pub(super) const GOAL_COLOUR: [u8; 3] = [31, 138, 98];

/// Terrain of cost 2 to 9.
pub(super) fn terrain_colours() -> [[u8; 3]; 8] {
    [1, 2, 3, 4, 5, 6, 7, 8].map(|shade| [250 - 9 * shade, 243 - 13 * shade, 226 - 18 * shade])
}
