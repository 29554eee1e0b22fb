//! Prints the puzzle that was checked, so that a person can compare it with the one that was meant.

use std::fmt;

use crate::certificate::Statement;
use crate::puzzle::Puzzle;

impl fmt::Display for Puzzle<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Statement { title, squares, wrap, armies, empty, no_attack } = self.statement;
        let list = |words: &[String]| {
            if words.is_empty() {
                "none".into()
            } else {
                words.join(" ").escape_debug().to_string()
            }
        };
        writeln!(out, "Puzzle: {}", title.as_deref().unwrap_or("untitled").escape_debug())?;
        writeln!(out, "Squares: {}", list(squares))?;
        for (side, length) in ["file", "rank"].iter().zip(wrap) {
            if let Some(length) = length {
                writeln!(out, "Wrapped: after {side} {length} comes the first again")?;
            }
        }
        for army in armies {
            let color =
                army.color.map(|color| format!(", {color:?}").to_lowercase()).unwrap_or_default();
            writeln!(
                out,
                "Pieces {}{color}, with the leaps {:?}",
                list(&army.symbols),
                army.leaps
            )?;
            writeln!(out, "  start: {}\n  goal:  {}", list(&army.start), list(&army.goal))?;
        }
        writeln!(out, "To end empty: {}", list(empty))?;
        let rule = if *no_attack { ", and none may attack the other colour" } else { "" };
        write!(out, "Rules: any piece may leap to an empty square{rule}.")
    }
}
