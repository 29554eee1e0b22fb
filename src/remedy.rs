//! The help that comes with an error, and the remedies in it that each front end words for itself.
//!
//! The library does not know whether its caller is the command line, Python or the studio, so its
//! help names no flag, keyword or button. Where the fix is such a setting, the help holds a
//! [`Remedy`], and a front end replaces that part of the text with its own words.

use std::fmt;
use std::ops::Range;

/// A fix that is a change of setting. It prints in words that suit any caller.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Remedy {
    /// Raise the memory limit to this many mebibytes.
    RaiseMemoryLimit(usize),
    /// Raise the time limit or the memory limit.
    RaiseLimits,
    /// Label the squares with numbers instead of names.
    NumberSquares,
    /// Count files and ranks from 0.
    CountFromZero,
    /// Read this symbol as an empty square.
    NameEmptySymbol(String),
    /// Read this symbol as a hole.
    NameHoleSymbol(String),
    /// Say which of a grid's symbols are empty squares, and which are holes.
    NameSymbols,
    /// Read a grid's numbers as the steps of a tour.
    ReadAsTour,
    /// Take a square off the list of those to remove.
    KeepSquare,
    /// Do not replace the knights with another piece.
    KeepKnights,
    /// Put pieces on a board that has none, as this example of a placement does.
    PlacePieces(String),
    /// Do not put pieces on the board, as it has its own.
    OmitStart,
    /// State a goal, instead of taking the default one, which is a swap.
    GiveGoal,
    /// Give the two colours equal armies.
    BalanceArmies,
    /// Put white and black pieces on a board that has neither.
    AddArmies,
    /// Let the goal accept anything on some squares.
    LeaveSquaresOpen,
    /// Put a piece that the goal asks for into the start.
    AddToStart,
    /// Let pieces attack the other colour.
    AllowAttacks,
    /// Give a colour to the piece with this symbol.
    GiveColor(String),
    /// Let any piece move at any time.
    DropTurns,
    /// Name no piece, so that the pieces on a graph move along its edges.
    MoveAlongEdges,
    /// Do not join the board's sides.
    OmitWrap,
    /// Do not remove squares.
    OmitHoles,
    /// Do not name symbols for empty squares and holes.
    OmitSymbols,
    /// Do not have `design` choose some of the board's squares.
    OmitSquares,
    /// Draw the graph without a board.
    DrawGraphAlone,
    /// Name the piece that a question about distance is for.
    NamePiece,
    /// Let the library choose how to measure a distance.
    UseDefaultMethod,
    /// Do not list every shortest path.
    OmitAllPaths,
    /// Do not count the shortest solutions.
    OmitCount,
    /// Do not ask for a certificate.
    OmitCertificate,
    /// Do not require a designed puzzle to have one shortest solution.
    OmitUnique,
    /// Do not require a designed puzzle to have some number of distinct solutions.
    OmitDistinct,
    /// Have `design` choose some of the board's squares.
    ChooseSquares,
    /// Have the colours take turns.
    AlternateTurns,
    /// Draw the board without its graph.
    DrawBoardAlone,
    /// Put the graph's nodes where their squares are, instead of untangling it.
    KeepBoardLayout,
    /// Export the graph instead of drawing it.
    ExportGraph,
}

impl fmt::Display for Remedy {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::RaiseMemoryLimit(mebibytes) => {
                return write!(formatter, "raise the memory limit to {mebibytes}M");
            }
            Self::NameEmptySymbol(symbol) => {
                return write!(formatter, "add `empty = \"{symbol}\"` under `[symbols]`");
            }
            Self::NameHoleSymbol(symbol) => {
                return write!(formatter, "add `hole = \"{symbol}\"` under `[symbols]`");
            }
            Self::GiveColor(symbol) => {
                let entry = format!("\"{symbol}\" = {{ color = \"white\" }}");
                return write!(formatter, "under `[pieces]` give it one, as in `{entry}`");
            }
            Self::BalanceArmies => "add or remove pieces, check each `color` under `[pieces]`",
            Self::AddArmies => {
                "use `W` and `B`, and give a `color` to each piece that `[pieces]` declares"
            }
            Self::LeaveSquaresOpen => "write `?` where anything may stand",
            Self::AddToStart => "list it in `pieces`, and put it in `start`",
            Self::AllowAttacks => "remove `no_attack`",
            Self::DropTurns => "remove `turns`",
            Self::RaiseLimits => "allow more time or memory",
            Self::NumberSquares => "have the squares numbered",
            Self::CountFromZero => "pairs count from 1 unless zero-based ones are asked for",
            Self::NameSymbols => "name its symbols as empty squares and holes",
            Self::ReadAsTour => "read it as a tour",
            Self::KeepSquare => "keep that square",
            Self::KeepKnights => "keep the pieces as they are",
            Self::PlacePieces(_) => "put some in `start`",
            Self::MoveAlongEdges => "let the pieces move along its edges",
            Self::OmitStart => "give no other start",
            Self::GiveGoal => "give a `goal`",
            Self::OmitWrap => "do not join any sides",
            Self::OmitHoles => "take the vertex out of the graph itself",
            Self::OmitSymbols => "name no such symbols",
            Self::OmitSquares => "use the whole graph",
            Self::DrawGraphAlone => "draw the graph alone",
            Self::NamePiece => "say which piece moves",
            Self::UseDefaultMethod => "use the default method",
            Self::OmitAllPaths => "ask for one path and their number instead",
            Self::OmitCount => "do without the count",
            Self::OmitCertificate => "do without the certificate",
            Self::OmitUnique => "do not ask for a unique solution",
            Self::OmitDistinct => "do not ask for a number of distinct solutions",
            Self::ChooseSquares => "say how many squares to choose",
            Self::AlternateTurns => "have the colours take turns",
            Self::DrawBoardAlone => "draw the board alone",
            Self::KeepBoardLayout => "lay the graph out as on the board, or draw it as an overlay",
            Self::ExportGraph => "export the graph",
        })
    }
}

/// A front end's words for each remedy.
pub type Wording = fn(&Remedy) -> String;

/// The text that says how to mend an error, with the places in it that are remedies.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Help {
    text: String,
    /// Each remedy with the bytes of `text` that state it, in order.
    remedies: Vec<(Range<usize>, Remedy)>,
}

impl Help {
    /// This help followed by more text, or by a remedy.
    pub(crate) fn then(mut self, more: impl Into<Self>) -> Self {
        let more = more.into();
        let offset = self.text.len();
        self.text.push_str(&more.text);
        for (place, remedy) in more.remedies {
            self.remedies.push((offset + place.start..offset + place.end, remedy));
        }
        self
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The same help, with each remedy in the words that `wording` gives it.
    pub(crate) fn reworded(&self, wording: Wording) -> Self {
        let mut reworded = Self::default();
        let mut copied = 0;
        for (place, remedy) in &self.remedies {
            let words = Self::stating(remedy.clone(), wording(remedy));
            reworded = reworded.then(&self.text[copied..place.start]).then(words);
            copied = place.end;
        }
        reworded.then(&self.text[copied..])
    }

    fn stating(remedy: Remedy, text: String) -> Self {
        Self { remedies: vec![(0..text.len(), remedy)], text }
    }
}

impl Remedy {
    /// The help that begins with this remedy.
    pub(crate) fn then(self, more: impl Into<Help>) -> Help {
        Help::from(self).then(more)
    }
}

impl From<Remedy> for Help {
    fn from(remedy: Remedy) -> Self {
        let text = remedy.to_string();
        Self::stating(remedy, text)
    }
}

impl From<String> for Help {
    fn from(text: String) -> Self {
        Self { text, remedies: Vec::new() }
    }
}

impl From<&str> for Help {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_remedies_are_reworded_even_if_other_text_says_the_same() {
        let help = Help::from("a title may say: keep that square; ")
            .then(Remedy::KeepSquare)
            .then(", or ")
            .then(Remedy::RaiseMemoryLimit(7));
        let once = help.reworded(|remedy| format!("<{remedy:?}>"));
        let wanted = "a title may say: keep that square; <KeepSquare>, or <RaiseMemoryLimit(7)>";
        assert_eq!(once.text(), wanted);
        assert_eq!(once.reworded(Remedy::to_string), help);
    }
}
