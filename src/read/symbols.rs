//! Gives each symbol of a start or a goal its piece: the one declared under `[pieces]`, or else the
//! built-in one. A symbol that could be read in two ways is refused.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use toml::de::DeValue;

use super::built_in::{Nature, built_in, chess_letter};
use super::keys::{self, home_of};
use super::marking::{Mark, Marking};
use super::problem::Problems;
use super::symbol_help::{declaration, help_for_unknown};
use super::toml_tree::Value;
use crate::board::{Board, Movement};
use crate::error::quoted;
use crate::puzzle::Color::{self, Black, White};
use crate::puzzle::Piece;

/// The `[pieces]` table.
#[derive(Default)]
pub(super) struct Symbols<'t> {
    declared: BTreeMap<&'t str, Nature>,
    /// Whether a declaration had a mistake, so that the pieces are not known for certain.
    is_faulty: bool,
    /// Whether the pieces are only obstacles. They then never move, so they may be pawns.
    pub allows_pawns: bool,
    /// Whether the board is a graph. Any symbol is then a piece, without being declared.
    is_on_graph: bool,
}

impl<'t> Symbols<'t> {
    /// The symbols of a graph whose file has no `[pieces]`, but may have these `pieces` on it.
    pub fn on_graph(pieces: impl Iterator<Item = &'t Piece>) -> Self {
        let declared = pieces.map(|piece| (piece.symbol.as_str(), piece.nature())).collect();
        Self { declared, is_on_graph: true, ..Self::default() }
    }

    /// Reads `[pieces]`. `graph` is the board if that is a graph.
    pub fn read(problems: &mut Problems<'_>, value: &'t Value<'_>, graph: Option<&Board>) -> Self {
        let mut declared = BTreeMap::new();
        let before = problems.count();
        for (key, entry) in problems
            .table(value, "a table such as `R = { moves = \"rook\" }`")
            .into_iter()
            .flatten()
        {
            let symbol: &str = key.get_ref();

            if Piece::is_reserved(symbol)
                && let Some(help) = home_of(symbol)
            {
                problems.add(&key.span(), format!("`{symbol}` has ended up in `[pieces]`"), help);
            } else if problems.take(&key.span(), Piece::check_symbol(symbol)).is_some() {
                let fields = problems.fields(entry, keys::PIECE);
                let movement = fields.get("moves").and_then(|moves| match graph {
                    Some(_) => movement_on_graph(problems, moves),
                    None => movement(problems, moves),
                });
                let color = fields.get("color").and_then(|color| problems.keyword(color));
                declared.insert(symbol, (movement.unwrap_or_default(), color));
            }
        }
        let is_faulty = problems.count() > before;
        Self { declared, is_faulty, allows_pawns: false, is_on_graph: graph.is_some() }
    }

    pub fn declared(&self) -> Vec<String> {
        self.declared.keys().map(|&symbol| symbol.into()).collect()
    }

    /// The colour of the pawn that `symbol` stands for, if it is one. `P` is a pawn only among the
    /// letters of chess.
    pub fn pawn(&self, symbol: &str, chess_letters: bool) -> Option<Color> {
        match (symbol, chess_letters) {
            _ if !self.allows_pawns || self.declares(symbol) => None,
            ("P", true) | ("♙", _) => Some(White),
            ("p", true) | ("♟", _) => Some(Black),
            _ => None,
        }
    }

    pub fn declares(&self, symbol: &str) -> bool {
        self.declared.contains_key(symbol)
    }

    /// Whether a grid's letters can only be those of chess. Alone, `K` may stand for a knight and
    /// `R` for a red one, so it takes a queen, or one of those letters together with `N`.
    fn is_chess(&self, marking: &Marking<'_>) -> bool {
        let symbols = marking.marks.iter().map(|mark| mark.symbol);
        let symbols = symbols.filter(|symbol| !self.declares(symbol) && !".?".contains(symbol));
        let has = |letters: &[&str]| symbols.clone().any(|symbol| letters.contains(&symbol));
        let is_chessman =
            |symbol: &str| chess_letter(symbol).is_some() || ["P", "p"].contains(&symbol);
        symbols.clone().all(is_chessman)
            && (has(&["Q", "q"]) || has(&["N", "n"]) && has(&["K", "k", "R", "r", "P", "p"]))
    }

    /// Decides whether letters such as `B` are those of chess.
    ///
    /// Chess has no `W`. So if a FEN uses `W` for a white knight, all its letters are read as in a
    /// diagram, where `B` is a black knight.
    pub fn settle_letters(&self, problems: &mut Problems<'_>, marking: &mut Marking<'_>) {
        marking.chess_letters |= !self.is_on_graph && self.is_chess(marking);
        if !marking.chess_letters {
            return;
        }
        let is_white_knight = |mark: &&Mark<'_>| {
            mark.symbol.eq_ignore_ascii_case("w")
                && self
                    .declared
                    .get(mark.symbol)
                    .is_none_or(|&nature| nature == (Movement::KNIGHT, Some(White)))
        };
        let Some(knight) = marking.marks.iter().find(is_white_knight) else { return };
        let bishop = marking
            .marks
            .iter()
            .find(|mark| mark.symbol.eq_ignore_ascii_case("b") && !self.declares(mark.symbol));
        if let Some(bishop) = bishop
            && self.declares(knight.symbol)
        {
            problems.warn(
                &bishop.span,
                format!(
                    "beside the white knight `{}`, this `{}` is a black knight and not a bishop",
                    knight.symbol, bishop.symbol
                ),
                "to say which it is, declare it under `[pieces]`",
            );
        }
        marking.chess_letters = false;
    }

    /// One piece for each symbol in `start`. `None` if a symbol is unknown or ambiguous.
    pub fn pieces(&self, problems: &mut Problems<'_>, start: &Marking<'_>) -> Option<Vec<Piece>> {
        let before = problems.count();
        let marks = start
            .marks
            .iter()
            .filter(|mark| mark.symbol != ".")
            .unique_by(|mark| mark.symbol)
            .collect_vec();
        let used: BTreeSet<&str> = marks.iter().map(|mark| mark.symbol).collect();
        let mut pieces: Vec<Piece> = Vec::new();
        for mark in marks {
            let symbol = mark.symbol;
            if self.is_on_graph {
                problems.take(&mark.span, Piece::check_symbol(symbol));
                let (movement, color) = self.declared.get(symbol).copied().unwrap_or_else(|| {
                    (Movement::EDGE, built_in(symbol, false).and_then(|(_, color)| color))
                });
                pieces.push(Piece::new(symbol, movement, color));
                continue;
            }
            let Some((movement, color)) = self
                .declared
                .get(symbol)
                .copied()
                .or_else(|| built_in(symbol, start.chess_letters))
                .or_else(|| Some((Movement::FIXED, Some(self.pawn(symbol, start.chess_letters)?))))
            else {
                let message = format!("unknown symbol {} on {}", quoted(symbol), mark.square);
                problems.add(&mark.span, message, help_for_unknown(symbol));
                continue;
            };
            if !self.declared.contains_key(symbol) && !start.chess_letters {
                self.check_one_reading(problems, mark, &used, &pieces);
            }
            pieces.push(Piece { symbol: symbol.into(), movement, color });
        }

        (problems.count() == before && !self.is_faulty).then_some(pieces)
    }

    /// Refuses a built-in symbol that the other symbols make ambiguous: a `B` that could be a
    /// bishop, or a second spelling of an `earlier` piece, such as `w` beside `W`. `used` has all
    /// the symbols of the start.
    fn check_one_reading(
        &self,
        problems: &mut Problems<'_>,
        mark: &Mark<'_>,
        used: &BTreeSet<&str>,
        earlier: &[Piece],
    ) {
        let symbol = mark.symbol;
        let is_bishop_letter = |symbol: &str| symbol.eq_ignore_ascii_case("b");
        // A declared `N`, or any declared letter beside `W`, leaves no doubt that `B` is black.
        let hints_at_chess = |other: &&&str| match (self.declared.get(**other), **other) {
            (None, "N" | "n") => true,
            (None, _) => is_bishop_letter(other) && **other != symbol,
            (Some(&nature), _) => {
                chess_letter(other) == Some(nature) && !used.contains("W") && !used.contains("w")
            }
        };
        if is_bishop_letter(symbol)
            && let Some(other) = used.iter().find(hints_at_chess)
            && let Some(bishop) = chess_letter(symbol)
        {
            let help = format!(
                "under `[pieces]` add {} or {}",
                declaration(symbol, bishop),
                declaration(symbol, (Movement::KNIGHT, Some(Black)))
            );
            problems.add(
                &mark.span,
                format!("`{symbol}` beside `{other}` could be a bishop or a black knight"),
                help,
            );
            return;
        }
        let nature = built_in(symbol, false).filter(|(_, color)| color.is_some());
        // A `B` beside `n` or `b` is reported above, as a possible bishop.
        let is_twin = |piece: &&Piece| {
            Some(piece.nature()) == nature
                && !self.declared.contains_key(piece.symbol.as_str())
                && (symbol == "♞" || !is_bishop_letter(&piece.symbol))
        };
        if let Some(twin) = earlier.iter().find(is_twin) {
            let help = format!(
                "use one symbol for both; or, if they differ, under `[pieces]` add {}",
                declaration(symbol, twin.nature())
            );
            problems.add(
                &mark.span,
                format!("`{symbol}` could be the same piece as the {twin}, or another"),
                help,
            );
        }
    }

    /// Finds the piece that a goal's `symbol` asks for, as an index into the start's `pieces`. The
    /// goal may spell a built-in piece differently, as `♘` for `W`.
    pub fn index_of(&self, pieces: &[Piece], symbol: &str, chess_letters: bool) -> Option<usize> {
        let respelled = || {
            let nature = built_in(symbol, chess_letters)
                .filter(|(_, color)| color.is_some() && !self.declared.contains_key(symbol))?;
            pieces.iter().positions(|piece| piece.nature() == nature).exactly_one().ok()
        };
        pieces.iter().position(|piece| piece.symbol == symbol).or_else(respelled)
    }

    /// Like [`Self::index_of`], but notes a problem if the start has no such piece.
    pub fn find(
        &self,
        problems: &mut Problems<'_>,
        pieces: &[Piece],
        mark: &Mark<'_>,
        chess_letters: bool,
    ) -> Option<usize> {
        let index = self.index_of(pieces, mark.symbol, chess_letters);
        if index.is_none() {
            let help = format!(
                "use the start's symbols (`{}`), `.` for empty or `?` for anything",
                pieces.iter().map(|piece| &piece.symbol).take(12).join("`, `")
            );
            problems.add(
                &mark.span,
                format!("the goal asks for {}, which the start lacks", quoted(mark.symbol)),
                help,
            );
        }
        index
    }
}

/// Reads the value of `moves` on a graph, where a piece moves along the edges or not at all.
fn movement_on_graph(problems: &mut Problems<'_>, value: &Value<'_>) -> Option<Movement> {
    let movement = value.get_ref().as_str().and_then(|name| name.parse().ok());
    let movement = movement.filter(|movement| [Movement::FIXED, Movement::EDGE].contains(movement));
    if movement.is_none() {
        problems.add(
            &value.span(),
            "on a graph, a piece moves along the edges or not at all",
            "leave out `moves`, or write `moves = \"none\"` for a piece that never moves",
        );
    }
    movement
}

/// Reads the value of `moves`: a name, the two legs of a leap, or a list of those.
fn movement(problems: &mut Problems<'_>, value: &Value<'_>) -> Option<Movement> {
    let movement = match value.get_ref() {
        DeValue::String(name) => name.parse(),
        DeValue::Array(parts)
            if parts.iter().all(|part| part.get_ref().is_array() || part.get_ref().is_str()) =>
        {
            let parts =
                parts.iter().map(|part| movement(problems, part)).collect::<Option<Vec<_>>>()?;
            Movement::compound(parts)
        }
        DeValue::Array(legs) if legs.len() == 2 => {
            Movement::leaper(problems.number(&legs[0])?, problems.number(&legs[1])?)
        }
        _ => {
            problems.add(
                &value.span(),
                "this is not a way to move",
                "write a name such as \"rook\", a leap such as [1, 3], or several leaps such as \
                 [[1, 2], [0, 3]]",
            );
            return None;
        }
    };
    problems.take(&value.span(), movement)
}
