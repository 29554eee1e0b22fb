//! The library's advice names no flags, so they are added here.

/// The library's advice, with the flag that follows it.
pub fn with_flags(help: &str) -> String {
    const FLAGS: [(&str, &str); 20] = [
        ("have the squares numbered", "add `--labels numbers`"),
        ("how many squares to choose", "with `--squares`"),
        ("have the colours take turns", "add `--turns`"),
        ("a number of distinct solutions", "leave out `--distinct`"),
        ("do without the certificate", "leave out `--certificate`"),
        ("more time or memory", "`--timeout`, `--max-memory`"),
        ("zero-based ones", "add `--zero-based`"),
        ("raise the memory limit", "with `--max-memory`"),
        ("do without the count", "leave out `--count`"),
        ("a unique solution", "leave out `--unique`"),
        ("one path and their number", "leave out `--all`"),
        ("the default method", "see `--method`"),
        ("draw the board alone", "`--view board`"),
        ("as an overlay", "`export --layout board`, or `render --view overlay`"),
        ("export its graph", "`kgraph export`"),
        ("name its symbols as", "as in `--empty 0 --hole 1`"),
        ("keep the pieces as they are", "leave out `--piece`"),
        ("keep that square", "see `--holes`"),
        ("read it as a tour", "`tour --check` or `tour --clues`"),
        ("say which piece moves", "with `--piece`"),
    ];
    let help = ["empty", "hole"]
        .into_iter()
        .fold(help.to_owned(), |help, key| with_symbol_flag(&help, key));
    match FLAGS.iter().find(|(advice, _)| help.contains(advice)) {
        Some((_, flag)) => format!("{help} ({flag})"),
        None => help,
    }
}

/// Puts the flag before a line for `[symbols]`, as a pasted grid has no such table.
fn with_symbol_flag(help: &str, key: &str) -> String {
    let Some((before, rest)) = help.split_once(&format!("`{key} = \"")) else { return help.into() };
    let Some((symbol, after)) = rest.split_once("\"` under `[symbols]`") else {
        return help.into();
    };
    let is_plain = symbol.chars().all(char::is_alphanumeric);
    let argument = if is_plain { symbol.into() } else { format!("'{symbol}'") };
    format!("{before}`--{key} {argument}` (`{key} = \"{symbol}\"` under `[symbols]`){after}")
}
