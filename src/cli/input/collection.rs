//! The files of `puzzles/`, built into the binary. A test checks that none is missing.

macro_rules! built_in {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../../puzzles/", $name, ".toml")))),*]
    };
}

/// Each puzzle's name and text.
pub const COLLECTION: &[(&str, &str)] = built_in![
    "black_knight",
    "camels_and_zebras",
    "dudeney_bishops",
    "duisenberg",
    "eight_puzzle_swapped",
    "eleventh_hour",
    "four_knights",
    "full_5x5",
    "guarini",
    "guarini_crossed",
    "guarini_plays",
    "guy",
    "guy_three_files",
    "hardest_nine_squares",
    "hardest_ten_squares",
    "hardest_twelve_squares",
    "knight_to_the_corner",
    "mandarin",
    "perplexus_2614",
    "puzzling_109101",
    "ranks_4x5",
    "ranks_8x8",
    "royal_passage",
    "seventh_guest",
    "six_knights_3x3",
    "six_knights_3x4",
    "six_knights_alternating",
    "six_knights_no_attack",
    "uva_10422",
];

/// The name and the text of a puzzle. `Four knights` and `four-knights.toml` both find
/// `four_knights`.
pub fn find(name: &str) -> Option<(&'static str, &'static str)> {
    let name = name.to_lowercase().replace(['-', ' '], "_");
    COLLECTION.iter().copied().find(|(known, _)| *known == name.trim_end_matches(".toml"))
}
