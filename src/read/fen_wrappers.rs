//! Finds a FEN inside the texts that people copy it with: PGN, the address of a chess site, a chess
//! engine's printout, or quotes.

use super::problem::Problems;
use super::toml_tree::Located;

/// The FEN in a tag of PGN, such as `[FEN "8/8 w"]`, if the text begins with tags.
fn in_tag(text: &str) -> Option<&str> {
    let tags = text.lines().map(str::trim).take_while(|line| line.starts_with('['));
    let value = tags.flat_map(|line| line.split('[')).find_map(|tag| tag.strip_prefix("FEN \""))?;
    value.split_once('"').map(|(fen, _)| fen)
}

/// The FEN on a line such as `Fen: 8/8 w`, which chess engines print below their own drawing.
fn in_printout(text: &str) -> Option<&str> {
    let after_label = |line| {
        ["Fen: ", "FEN: ", "position fen "].iter().find_map(|label| str::strip_prefix(line, label))
    };
    let fen = text.lines().map(str::trim).find_map(after_label)?;
    // A TOML file's description could have such a line too.
    let could_be_toml = text.contains('=');
    (!could_be_toml && !fen.contains(" moves ")).then_some(fen)
}

/// The FEN in an address of lichess's editor or analysis board, or after `fen=` in any other.
fn in_address(text: &str) -> Option<&str> {
    let is_address =
        ["https://", "http://", "lichess.org/"].iter().any(|start| text.starts_with(start));
    if !is_address {
        return None;
    }
    let after = |marker: &&str| Some(text.split_once(marker)?.1);
    let markers = [
        "?fen=",
        "&fen=",
        "/editor/",
        "/analysis/standard/",
        "/analysis/fromPosition/",
        "/analysis/",
    ];
    markers.iter().find_map(after)?.split(['?', '&', '#']).next()
}

fn in_quotes(text: &str) -> Option<&str> {
    let inside = |(open, close): (char, char)| text.strip_prefix(open)?.strip_suffix(close);
    [('"', '"'), ('\'', '\''), ('“', '”'), ('`', '`')].into_iter().find_map(inside)
}

/// Whether a whole text is PGN, an address or an engine's printout, with a FEN in it.
pub(super) fn is_wrapped(text: &str) -> bool {
    let text = text.trim();
    in_tag(text).or_else(|| in_address(text)).or_else(|| in_printout(text)).is_some()
}

/// An address without the escapes that stand for a FEN's slashes and spaces.
pub(super) fn without_escapes(text: &str) -> String {
    if in_address(text.trim()).is_none() {
        return text.into();
    }
    text.replace("%2F", "/").replace("%2f", "/").replace("%20", " ").replace('+', " ")
}

/// The FEN inside PGN, an address or an engine's printout, if the text is one of those.
pub(super) fn unwrapped<'t>(
    problems: &mut Problems<'_>,
    whole: &Located<'t>,
) -> Option<Located<'t>> {
    let text = whole.text.trim();
    if let Some(fen) = in_address(text).or_else(|| in_printout(text)) {
        return Some(whole.part(fen));
    }
    let fen = in_tag(text)?;
    let has_moves = |line: &&str| {
        !line.starts_with('[') && line.contains(|letter: char| letter.is_ascii_lowercase())
    };
    if let Some(moves) = text.lines().skip(1).map(str::trim).find(has_moves) {
        problems.warn(
            &whole.span(moves),
            "only the position of the FEN was read, and not the moves after it",
            "to check those moves, give this file as the solution to `kgraph verify`",
        );
    }
    Some(whole.part(fen))
}

/// The text without the quotes around it, if they hold a FEN or a diagram with slashes.
pub(super) fn unquoted<'t>(whole: &Located<'t>) -> Located<'t> {
    let inside = in_quotes(whole.text.trim());
    let inside = inside.filter(|inside| inside.contains('/') && !inside.contains(['"', '\'']));
    inside.map_or_else(|| whole.clone(), |inside| whole.part(inside))
}
