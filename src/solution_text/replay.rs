//! Plays written moves. A short one, such as `Nc2`, does not say where its piece comes from, so
//! that is worked out from the position. So is the *route* of a run of moves that gives only its
//! two ends, such as `a1-c1 (2 steps)`.

use itertools::Itertools;

use super::written::{MoveForm, WrittenMove, too_long};
use super::{naming, route};
use crate::board::{Labels, Square, file_name};
use crate::error::{Error, quoted};
use crate::number::counted;
use crate::puzzle::{Color, Move, Piece, Position, Puzzle, Setup, Verdict};
use crate::read::{Problems, Span};

/// Finding the routes of a text may look at this many squares, which takes a few seconds.
const MOST_ROUTE_EFFORT: usize = 10_000_000;

/// Why a written move could not be played.
enum Unplayable {
    /// The move is understood, but breaks a rule for this reason.
    Illegal(String),
    /// The text cannot be understood. The problem has been added to the list.
    Unclear,
}

struct Player<'a, 't> {
    problems: &'a mut Problems<'t>,
    setup: &'a Setup,
    position: Position,
    played: Vec<Move>,
    /// Where the move that is being played was written. It is empty for a move in JSON.
    span: Span,
    /// The number of squares that have been looked at so far to find routes.
    route_effort: usize,
}

/// Plays the `written` moves from the start. Returns `None` if one of them cannot be understood,
/// which is then noted in `problems`.
pub(super) fn verdict(
    problems: &mut Problems<'_>,
    puzzle: &Puzzle,
    written: &[WrittenMove<'_>],
    zero_based: bool,
) -> Option<Verdict> {
    let setup = &puzzle.setup;
    let position = puzzle.start();
    let mut player =
        Player { problems, setup, position, played: Vec::new(), span: 0..0, route_effort: 0 };
    match written.iter().try_for_each(|written| player.play(written)) {
        Ok(()) => Some(puzzle.verify(&player.played)),
        Err(Unplayable::Illegal(mut reason)) => {
            let Player { problems, played, span, .. } = player;
            if played.is_empty() {
                reason.extend(how_squares_count(&problems.text[span.clone()], setup, zero_based));
            }
            let line =
                (!span.is_empty()).then(|| problems.text[..span.start].matches('\n').count() + 1);
            Some(Verdict::Illegal { number: played.len() + 1, line, reason })
        }
        Err(Unplayable::Unclear) => None,
    }
}

/// If the very first move fails, its author may count the squares in another way than kgraph does.
fn how_squares_count(text: &str, setup: &Setup, zero_based: bool) -> Option<String> {
    let first_square = text.trim_start_matches(['(', '[', '{', ' ']);
    let after_number = first_square.trim_start_matches(|letter: char| letter.is_ascii_digit());
    if after_number.len() == first_square.len() || setup.board.is_graph() {
        None
    } else if setup.labels == Labels::Numbers && !after_number.starts_with(',') {
        let first = setup.board.squares().next()?;
        Some(format!(
            "; kgraph numbers the squares from 0, rank by rank from the top, so that 0 is {first}"
        ))
    } else {
        let origin = if zero_based { "0,0" } else { "1,1" };
        Some(format!(
            "; kgraph reads a pair as the file and then the rank, with {origin} at the bottom left"
        ))
    }
}

impl Player<'_, '_> {
    fn play(&mut self, written: &WrittenMove<'_>) -> Result<(), Unplayable> {
        let word = written.piece.as_deref().unwrap_or_default();
        self.span = written.span.clone();
        let step = match &written.form {
            MoveForm::Spaced { squares, last_piece } => {
                return self.play_spaced(written, squares, *last_piece);
            }
            MoveForm::Onward(to) => match self.played.last() {
                Some(last) if self.position.piece_at(*to).is_none() => {
                    Move { from: last.to, to: *to }
                }
                _ => return Ok(()),
            },
            MoveForm::Route(ends, steps) => return self.play_route(written, *ends, *steps),
            MoveForm::Long(step) => self.check_piece(written, *step)?,
            MoveForm::Short(rest) => {
                let candidates = self.arrivals(word, rest);
                self.only(written, &candidates)?
            }
            MoveForm::PieceAlone => {
                let candidates = self.departures(word);
                self.only(written, &candidates)?
            }
            MoveForm::Bracketed(inside) if self.goes_on(written, inside)? => {
                return inside.iter().try_for_each(|written| self.play(written));
            }
            MoveForm::Bracketed(_) => return Ok(()),
        };
        self.step(step)
    }

    /// Plays squares that have only spaces between them. An empty square can only be where the
    /// last piece goes next, and an occupied one can only begin another move.
    fn play_spaced(
        &mut self,
        written: &WrittenMove<'_>,
        squares: &[(Square, Span)],
        last_piece: Option<&str>,
    ) -> Result<(), Unplayable> {
        let mut index = 0;
        while let Some([(from, from_span), (to, to_span)]) = squares.get(index..index + 2) {
            self.span = from_span.start..to_span.end;
            let step = Move { from: *from, to: *to };
            if index == 0 {
                self.check_piece(written, step)?;
            }
            if index + 2 == squares.len() {
                self.check_piece(
                    &WrittenMove::new(self.span.clone(), last_piece, MoveForm::Long(step)),
                    step,
                )?;
            }
            self.step(step)?;
            let begins_move = squares
                .get(index + 2)
                .is_some_and(|(next, _)| self.position.piece_at(*next).is_some());
            index += if begins_move && index + 3 < squares.len() { 2 } else { 1 };
        }
        Ok(())
    }

    /// Plays a shortest free route between two squares, which must have this number of `steps`.
    fn play_route(
        &mut self,
        written: &WrittenMove<'_>,
        ends: Move,
        steps: usize,
    ) -> Result<(), Unplayable> {
        self.check_piece(written, ends)?;
        let pieces = &self.position.pieces;
        // After a single move, the number may count all the moves so far.
        let is_total = steps == self.played.len() + 1 && self.position.check(ends).is_ok();
        if steps == 1 || is_total || !pieces.contains_key(&ends.from) {
            return self.step(ends);
        }
        let route = route::shortest(self.setup, pieces, ends, &mut self.route_effort);
        if self.route_effort > MOST_ROUTE_EFFORT {
            let message = "too many lines give only their first and last squares";
            let error = Error::too_large(message, "give every square on the way");
            self.problems.push(&written.span, error);
            return Err(Unplayable::Unclear);
        }
        let fault = match route {
            Some(moves) if moves.len() == steps => {
                return moves.into_iter().try_for_each(|step| self.step(step));
            }
            Some(moves) => {
                format!(
                    "the shortest free route takes {}, not {steps}",
                    counted(moves.len(), "step")
                )
            }
            None => match self.position.piece_at(ends.to) {
                Some(piece) => format!("{} is taken by the {piece}", self.setup.label(ends.to)),
                None => "there is no free route".into(),
            },
        };
        Err(Unplayable::Illegal(format!("{}: {fault}", self.written(ends))))
    }

    fn step(&mut self, step: Move) -> Result<(), Unplayable> {
        if self.played.len() == Puzzle::MAX_MOVES {
            self.problems.push(&self.span, too_long());
            return Err(Unplayable::Unclear);
        }
        self.position.play(step).map_err(|error| {
            Unplayable::Illegal(format!("{}: {}", self.written(step), error.message()))
        })?;
        self.played.push(step);
        Ok(())
    }

    fn written(&self, step: Move) -> String {
        format!("{}-{}", self.setup.label(step.from), self.setup.label(step.to))
    }

    fn unclear(&mut self, written: &WrittenMove<'_>, message: String, help: &str) -> Unplayable {
        self.problems.add(&written.span, message, help);
        Unplayable::Unclear
    }

    /// Refuses a name that suits no piece at all.
    fn check_name(&mut self, written: &WrittenMove<'_>, word: &str) -> Result<(), Unplayable> {
        if self.setup.pieces.iter().any(|piece| naming::suits(word, piece)) {
            return Ok(());
        }
        let symbols =
            self.setup.pieces.iter().map(|piece| quoted(&piece.symbol)).take(12).join(", ");
        let message = format!("{} is not a piece of this puzzle", quoted(word));
        Err(self.unclear(
            written,
            message,
            &format!(
                "use one of {symbols}, or give the two {} alone",
                self.setup.board.terms().squares
            ),
        ))
    }

    /// Returns `step`, unless the text names another piece than the one that would make it.
    fn check_piece(&mut self, written: &WrittenMove<'_>, step: Move) -> Result<Move, Unplayable> {
        let piece = self.position.pieces.get(&step.from).map(|&kind| self.setup.piece(kind));
        match written.piece.as_deref().zip(piece) {
            Some((word, piece)) if !naming::suits(word, piece) => {
                self.check_name(written, word)?;
                Err(Unplayable::Illegal(format!(
                    "{}: {} holds the {piece}, not {}",
                    self.written(step),
                    self.setup.label(step.from),
                    quoted(word)
                )))
            }
            _ => Ok(step),
        }
    }

    /// The moves of the piece `word` that `b3`, `bd2` or `1d2` could mean.
    fn arrivals(&self, word: &str, rest: &str) -> Vec<Move> {
        let mut moves = Vec::new();
        // The origin is a file or a rank, so it takes only a few characters.
        for (split, _) in rest.char_indices().take(8) {
            let (origin, destination) = rest.split_at(split);
            let Some(to) = destination.parse().ok().filter(|&to| self.setup.board.contains(to))
            else {
                continue;
            };
            let is_origin = |from: Square| {
                origin.is_empty()
                    || origin == file_name(from.file)
                    || origin == from.rank.to_string()
            };
            // Every move can be made backwards, so the pieces that reach a square are seen from it.
            let named = self.setup.pieces.iter().filter(|piece| naming::names(word, piece));
            for movement in named.map(|piece| piece.movement).unique() {
                for from in self
                    .setup
                    .board
                    .reach(movement, to, |square| self.position.piece_at(square).is_some())
                {
                    let piece = self.position.piece_at(from);
                    let is_mover =
                        |piece: &Piece| piece.movement == movement && naming::names(word, piece);
                    if piece.is_some_and(is_mover) && is_origin(from) {
                        moves.push(Move { from, to });
                    }
                }
            }
        }
        moves
    }

    /// The moves to an empty square that the pieces with this symbol have.
    fn departures(&self, symbol: &str) -> Vec<Move> {
        let pieces = self
            .position
            .pieces
            .iter()
            .filter(|(_, kind)| self.setup.piece(**kind).symbol == symbol);
        let moves = pieces.flat_map(|(&from, _)| {
            self.setup
                .reach(&self.position.pieces, from)
                .into_iter()
                .map(move |to| Move { from, to })
        });
        moves.filter(|step| !self.position.pieces.contains_key(&step.to)).collect()
    }

    /// The one legal move among `candidates`. If none is legal, the first is returned, so that
    /// playing it gives the reason.
    fn only(&mut self, written: &WrittenMove<'_>, candidates: &[Move]) -> Result<Move, Unplayable> {
        let word = written.piece.as_deref().unwrap_or_default();
        let text = quoted(&self.problems.text[written.span.clone()]);
        let mut legal = candidates.to_vec();
        legal.retain(|&step| self.position.check(step).is_ok());
        // A game tells moves apart only among the pieces of the side to move.
        let is_own = |step: &Move| {
            self.position.piece_at(step.from).is_some_and(|piece| piece.color == written.side)
        };
        if written.side.is_some() && legal.iter().any(is_own) {
            legal.retain(is_own);
        }
        match legal[..] {
            [step] => Ok(step),
            [] if !candidates.is_empty() => Ok(candidates[0]),
            [] => {
                self.check_name(written, word)?;
                Err(Unplayable::Illegal(format!(
                    "{text}: no piece {} has such a move",
                    quoted(word)
                )))
            }
            _ => {
                let message = format!(
                    "{text} could be {}",
                    legal.iter().take(8).map(|&step| self.written(step)).join(" or ")
                );
                Err(self.unclear(
                    written,
                    message,
                    &format!("give both ends of the move, as in `{}`", self.written(legal[0])),
                ))
            }
        }
    }

    /// Whether the moves in brackets go on with the solution. They do if the first of them is legal
    /// after the last move, and they are a variation if it is legal instead of the last move. Both,
    /// or neither, is an error.
    fn goes_on(
        &mut self,
        written: &WrittenMove<'_>,
        inside: &[WrittenMove<'_>],
    ) -> Result<bool, Unplayable> {
        let first = match inside.first().map(|first| &first.form) {
            Some(MoveForm::Long(first)) => *first,
            Some(MoveForm::Spaced { squares, .. }) => Move { from: squares[0].0, to: squares[1].0 },
            _ => return Ok(true),
        };
        let Some(&last) = self.played.last() else { return Ok(true) };
        let follows = self.position.check(first).is_ok();
        let mut before = self.position.pieces.clone();
        if let Some(kind) = before.remove(&last.to) {
            before.insert(last.from, kind);
        }
        let replaces =
            self.setup.check(&before, self.position.turn().map(Color::other), first).is_ok();
        if follows == replaces {
            let message = "these brackets could hold a variation, or more of the solution".into();
            let help =
                "remove the brackets; or begin a variation with its move's number, as PGN does";
            return Err(self.unclear(written, message, help));
        }
        Ok(follows)
    }
}
