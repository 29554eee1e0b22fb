//! The keys of a file's tables. A test checks that the JSON Schema has the same ones.

pub(super) type Keys = &'static [&'static str];

pub(super) const FILE: Keys = &[
    "title",
    "description",
    "source",
    "start",
    "goal",
    "board",
    "graph",
    "symbols",
    "pieces",
    "rules",
    "expect",
    "meta",
];
pub(super) const FEN: Keys = &["fen"];
pub(super) const BOARD: Keys = &["size", "holes", "squares", "diagram", "wrap"];
pub(super) const GRAPH: Keys = &["edges", "vertices", "positions"];
pub(super) const SYMBOLS: Keys = &["empty", "hole"];
pub(super) const PIECE: Keys = &["moves", "color"];
pub(super) const RULES: Keys = &["metric", "turns", "first", "no_attack"];
pub(super) const EXPECT: Keys = &["length", "impossible"];

/// Says where a key belongs, if it is known elsewhere in the file.
pub(super) fn home_of(key: &str) -> Option<String> {
    let homes = [
        ("above the first `[table]` line", FILE),
        ("under `[board]`", BOARD),
        ("under `[graph]`", GRAPH),
        ("under `[symbols]`", SYMBOLS),
        ("under `[rules]`", RULES),
        ("under `[expect]`", EXPECT),
    ];
    let (home, _) = homes.iter().find(|(_, keys)| keys.contains(&key))?;
    Some(format!("move `{key}` {home}"))
}
