//! Which moves the rules allow, stated plainly. Every solution is replayed through this, and
//! every fast search is tested against it. Where a piece can go comes from `board/moves.rs`.

use super::{Color, Move, Occupancy, Piece, Rules, Setup};
use crate::board::{Movement, Square};

impl Setup {
    /// The squares that the piece on `from` moves to or attacks.
    pub(crate) fn reach(&self, pieces: &Occupancy, from: Square) -> Vec<Square> {
        let movement = self.piece(pieces[&from]).movement;
        self.board.reach(movement, from, |square| pieces.contains_key(&square))
    }

    /// Finds a piece that attacks one of the other colour. Returns the attacker's square, and the
    /// attack in words.
    pub(crate) fn attack(&self, pieces: &Occupancy) -> Option<(Square, String)> {
        pieces.iter().find_map(|(&from, &kind)| {
            let attacker = self.piece(kind);
            self.reach(pieces, from).into_iter().find_map(|to| {
                let target = self.piece(*pieces.get(&to)?);
                let words = || self.attack_in_words((attacker, from), (target, to));
                attacker.opposes(target).then(|| (from, words()))
            })
        })
    }

    fn attack_in_words(
        &self,
        (attacker, from): (&Piece, Square),
        (target, to): (&Piece, Square),
    ) -> String {
        format!("the {attacker} on {} attacks the {target} on {}", self.label(from), self.label(to))
    }

    /// Says why a move is illegal, if it is. `turn` is the colour that must move, if one must.
    pub(crate) fn check(
        &self,
        pieces: &Occupancy,
        turn: Option<Color>,
        step: Move,
    ) -> Result<(), String> {
        // Every field is named, so that a new rule does not compile until it is dealt with here.
        // The metric forbids no move, and the caller has turned `turns` and `first` into `turn`.
        let Rules { metric: _, turns: _, first: _, no_attack } = self.rules;
        let Move { from, to } = step;
        for square in [from, to] {
            self.board.require(square).map_err(|error| error.message().to_owned())?;
        }
        let name = |square: Square| self.label(square);
        let &kind =
            pieces.get(&from).ok_or_else(|| format!("there is no piece on {}", name(from)))?;
        let piece = self.piece(kind);
        if piece.movement == Movement::FIXED {
            return Err(format!("the piece {} on {} never moves", piece.symbol, name(from)));
        }
        if let Some(color) = turn.filter(|&color| piece.color != Some(color)) {
            return Err(format!("it is {color}'s turn, but {} holds the {piece}", name(from)));
        }
        if self.board.is_graph() {
            if !self.board.move_test(piece.movement)(from, to) {
                return Err(format!("no edge joins {} and {}", name(from), name(to)));
            }
        } else if !self.reach(pieces, from).contains(&to) {
            let way = format!("from {} to {}", name(from), name(to));
            return Err(if self.board.reach(piece.movement, from, |_| false).contains(&to) {
                format!("another piece blocks the way {way}")
            } else {
                format!("a {} cannot go {way} in one move", piece.movement)
            });
        }
        if let Some(&other) = pieces.get(&to) {
            return Err(format!("{} is taken by the {}", name(to), self.piece(other)));
        }
        if no_attack && let Some(attack) = self.attack_after(pieces, piece, step) {
            return Err(format!("after it {attack}"));
        }
        Ok(())
    }

    /// Describes an attack that `step` would bring about, if there is one.
    ///
    /// There was no attack before the step, so only a few pieces need to be looked at: the mover,
    /// those that can reach the square where it lands, and those whose rays pass the square it
    /// left.
    fn attack_after(&self, pieces: &Occupancy, mover: &Piece, step: Move) -> Option<String> {
        let piece_at = |square: Square| match square {
            _ if square == step.to => Some(mover),
            _ if square == step.from => None,
            _ => pieces.get(&square).map(|&kind| self.piece(kind)),
        };
        let reach =
            |movement, from| self.board.reach(movement, from, |square| piece_at(square).is_some());
        let mut attackers = vec![step.to];
        for movement in self.movements() {
            attackers.extend([step.to, step.from].into_iter().flat_map(|end| reach(movement, end)));
        }
        attackers.into_iter().find_map(|from| {
            let attacker = piece_at(from)?;
            reach(attacker.movement, from).into_iter().find_map(|to| {
                let target = piece_at(to).filter(|target| attacker.opposes(target))?;
                Some(self.attack_in_words((attacker, from), (target, to)))
            })
        })
    }
}
