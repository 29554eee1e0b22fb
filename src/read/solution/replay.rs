//! Plays written moves, working out from the position what the short ones mean.

use itertools::Itertools;

use super::{Form, Written, naming};
use crate::board::{Square, file_name};
use crate::error::quoted;
use crate::puzzle::{Color, Move, Piece, Position, Puzzle, Setup, Verdict};
use crate::read::problem::Problems;

enum Fault {
    Illegal(String),
    /// The problem has been noted.
    Unclear,
}

struct Player<'a, 't> {
    problems: &'a mut Problems<'t>,
    setup: &'a Setup,
    position: Position,
    played: Vec<Move>,
}

/// `None` once a problem is noted.
pub(super) fn verdict(
    problems: &mut Problems<'_>,
    puzzle: &Puzzle,
    written: &[Written<'_>],
) -> Option<Verdict> {
    let setup = &puzzle.setup;
    let mut player = Player { problems, setup, position: puzzle.start(), played: Vec::new() };
    match written.iter().try_for_each(|written| player.play(written)) {
        Ok(()) => Some(puzzle.verify(&player.played)),
        Err(Fault::Illegal(reason)) => {
            Some(Verdict::Illegal { number: player.played.len() + 1, reason })
        }
        Err(Fault::Unclear) => None,
    }
}

impl Player<'_, '_> {
    fn play(&mut self, written: &Written<'_>) -> Result<(), Fault> {
        let word = written.piece.as_deref().unwrap_or_default();
        let step = match &written.form {
            Form::Long(step) => self.check_piece(written, *step)?,
            Form::Short(rest) => {
                let candidates = self.arrivals(word, rest);
                self.only(written, candidates)?
            }
            Form::Label => {
                let candidates = self.departures(word);
                self.only(written, candidates)?
            }
            Form::Bracketed(inside) if self.goes_on(written, inside)? => {
                return inside.iter().try_for_each(|written| self.play(written));
            }
            Form::Bracketed(_) => return Ok(()),
        };
        self.position.play(step).map_err(|error| {
            Fault::Illegal(format!("{}: {}", self.written(step), error.message()))
        })?;
        self.played.push(step);
        Ok(())
    }

    fn written(&self, step: Move) -> String {
        format!("{}-{}", self.setup.label(step.from), self.setup.label(step.to))
    }

    fn unclear(&mut self, written: &Written<'_>, message: String, help: &str) -> Fault {
        self.problems.add(&written.span, message, help);
        Fault::Unclear
    }

    /// Refuses a name that suits no piece at all.
    fn check_name(&mut self, written: &Written<'_>, word: &str) -> Result<(), Fault> {
        if self.setup.pieces.iter().any(|piece| naming::suits(word, piece)) {
            return Ok(());
        }
        let symbols =
            self.setup.pieces.iter().map(|piece| quoted(&piece.symbol)).take(12).join(", ");
        let message = format!("{} is not a piece of this puzzle", quoted(word));
        Err(self.unclear(
            written,
            message,
            &format!("use one of {symbols}, or give the two squares alone"),
        ))
    }

    fn check_piece(&mut self, written: &Written<'_>, step: Move) -> Result<Move, Fault> {
        let piece = self.position.pieces.get(&step.from).map(|&kind| self.setup.piece(kind));
        match written.piece.as_deref().zip(piece) {
            Some((word, piece)) if !naming::suits(word, piece) => {
                self.check_name(written, word)?;
                Err(Fault::Illegal(format!(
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
                    .reach_of(movement, to, |square| self.position.piece_at(square).is_some())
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

    /// The one legal move among `candidates`.
    fn only(&mut self, written: &Written<'_>, candidates: Vec<Move>) -> Result<Move, Fault> {
        let word = written.piece.as_deref().unwrap_or_default();
        let text = quoted(&self.problems.text[written.span.clone()]);
        let mut legal = candidates.clone();
        legal.retain(|&step| self.position.check(step).is_ok());
        match (&legal[..], candidates.into_iter().next()) {
            (&[step], _) | (&[], Some(step)) => Ok(step),
            ([], None) => {
                self.check_name(written, word)?;
                Err(Fault::Illegal(format!("{text}: no piece {} has such a move", quoted(word))))
            }
            _ => {
                let message = format!(
                    "{text} could be {}",
                    legal.iter().take(8).map(|&step| self.written(step)).join(" or ")
                );
                Err(self.unclear(
                    written,
                    message,
                    &format!("give both squares, as in `{}`", self.written(legal[0])),
                ))
            }
        }
    }

    /// Whether moves in brackets can only follow the last one, rather than only replace it.
    fn goes_on(&mut self, written: &Written<'_>, inside: &[Written<'_>]) -> Result<bool, Fault> {
        let (Some(Form::Long(first)), Some(&last)) =
            (inside.first().map(|first| &first.form), self.played.last())
        else {
            return Ok(true);
        };
        let follows = self.position.check(*first).is_ok();
        let mut before = self.position.pieces.clone();
        if let Some(kind) = before.remove(&last.to) {
            before.insert(last.from, kind);
        }
        let replaces =
            self.setup.check(&before, self.position.turn().map(Color::other), *first).is_ok();
        if follows == replaces {
            let message = "these brackets could hold a variation, or more of the solution".into();
            let help =
                "remove the brackets; or begin a variation with its move's number, as PGN does";
            return Err(self.unclear(written, message, help));
        }
        Ok(follows)
    }
}
