//! The forms that a maze is read from.

use crate::base::choice::choice_enum;

choice_enum! {
    /// A form of file. The manual's page on files shows each by example.
    pub enum Format as "format" {
        /// Our own: `#` wall, `.` or a space open, `S`, `G`, and digits for costs.
        Text = "text",
        /// `%` wall, `P` the start, and `.` a dot to eat.
        Pacman = "pacman",
        /// A test case of Berkeley's search project, which holds such a layout.
        Berkeley = "berkeley",
        /// Zeros and ones.
        Matrix = "matrix",
        /// The cost of entering each cell.
        Costs = "costs",
        /// Any symbols, told by the border or by a legend.
        Symbols = "symbols",
        /// Walls drawn as lines: `+--+`.
        Lines = "lines",
        /// The lines of a micromouse contest: `o---o`.
        Micromouse = "micromouse",
        /// Moving AI's `.map`.
        MovingAi = "moving-ai",
        /// ESRI's ASCII grid.
        Esri = "esri",
        /// A NumPy array.
        Npy = "npy",
        /// PNG, JPEG, GIF, BMP or PGM.
        Picture = "picture",
        /// What this program prints with `--json`.
        Json = "json",
        /// The YAML file of a ROS map, with the picture that it names.
        Ros = "ros",
    }
}
