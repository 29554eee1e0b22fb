//! The files of `puzzles/`, built into the library. A test checks that none is missing.

macro_rules! built_in {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../puzzles/", $name, ".toml")))),*]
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
    "knights_in_a_cube",
    "mandarin",
    "perplexus_2614",
    "petersen_swap",
    "puzzling_109101",
    "railway_siding",
    "ranks_4x5",
    "ranks_8x8",
    "royal_passage",
    "seventh_guest",
    "six_knights_3x3",
    "six_knights_3x4",
    "six_knights_alternating",
    "six_knights_no_attack",
    "uva_10422",
    "wilsons_exception",
];

/// The name and the text of a puzzle. `Four knights` and `four-knights.toml` both find
/// `four_knights`.
#[must_use]
pub fn find(name: &str) -> Option<(&'static str, &'static str)> {
    let name = name.to_lowercase().replace(['-', ' '], "_");
    COLLECTION.iter().copied().find(|(known, _)| *known == name.trim_end_matches(".toml"))
}

/// The name of the puzzle that was probably meant by `name`, which may be mistyped.
#[must_use]
pub fn nearest(name: &str) -> Option<&'static str> {
    /// A longer name is cut short, as comparing it would be slow.
    const LONGEST_NAME: usize = 40;
    /// A name is suggested only above this Jaro-Winkler similarity, which runs from 0 to 1.
    const LEAST_LIKENESS: f64 = 0.75;
    let name: String = name.chars().take(LONGEST_NAME).flat_map(char::to_lowercase).collect();
    let likeness = |known: &&str| strsim::jaro_winkler(&name, known);
    let names = COLLECTION.iter().map(|(known, _)| *known);
    names
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
        .filter(|it| likeness(it) > LEAST_LIKENESS)
}
