//! Prints the puzzle that was checked, so that a person can compare it with the one that was meant.

use std::fmt;

use crate::certificate::Statement;
use crate::puzzle::Puzzle;

impl fmt::Display for Puzzle<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Statement { title, edges, wrap, armies, empty, no_attack, .. } = self.statement;
        writeln!(out, "Puzzle: {}", title.as_deref().unwrap_or("untitled").escape_debug())?;
        if let Some(edges) = edges {
            writeln!(out, "Vertices: {}", list(self.statement.names()))?;
            let edges = edges.iter().map(|[one, other]| format!(" {}-{}", word(one), word(other)));
            writeln!(out, "Edges:{}", edges.collect::<Vec<_>>().concat())?;
        } else {
            writeln!(out, "Squares: {}", list(self.statement.names()))?;
        }
        for (side, length) in ["file", "rank"].iter().zip(wrap) {
            if let Some(length) = length {
                writeln!(out, "Wrapped: after {side} {length} comes the first again")?;
            }
        }
        for army in armies {
            let color =
                army.color.map(|color| format!(", {color:?}").to_lowercase()).unwrap_or_default();
            let moves = match &army.leaps {
                Some(leaps) => format!("with the leaps {leaps:?}"),
                None if army.is_fixed() => "which never move".into(),
                None => "which move along the edges".into(),
            };
            writeln!(out, "Pieces {}{color}, {moves}", list(&army.symbols))?;
            writeln!(out, "  start: {}\n  goal:  {}", list(&army.start), list(&army.goal))?;
        }
        writeln!(out, "To end empty: {}", list(empty))?;
        let rule = if *no_attack { ", and none may attack the other colour" } else { "" };
        let step =
            if edges.is_some() { "move to an empty vertex" } else { "leap to an empty square" };
        write!(out, "Rules: any piece may {step}{rule}.")
    }
}

/// A name or a symbol. It is put in quotes if it could be taken for several, or upset a terminal.
fn word(text: &str) -> String {
    let is_plain = !text.is_empty() && text.chars().all(|it| it.is_alphanumeric() || it == '_');
    if is_plain { text.into() } else { format!("{text:?}") }
}

fn list(texts: &[String]) -> String {
    let words: Vec<String> = texts.iter().map(|text| word(text)).collect();
    if words.is_empty() { "none".into() } else { words.join(" ") }
}
