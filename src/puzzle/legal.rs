//! The rules of a move, stated once and plainly. Every fast search is tested against them.

use super::{Color, Move, Position, Setup};
use crate::board::{Movement, Square};

impl Setup {
    /// The squares that the piece on `from` moves to or attacks: a ray ends on its first piece.
    pub(crate) fn reach(&self, position: &Position, from: Square) -> Vec<Square> {
        self.reach_of(self.piece(position[&from]).movement, position, from)
    }

    /// The same for any piece that might stand there.
    pub(crate) fn reach_of(
        &self,
        movement: Movement,
        position: &Position,
        from: Square,
    ) -> Vec<Square> {
        let mut squares = Vec::new();
        for direction in movement.directions() {
            for square in movement.ray(&self.board, from, direction) {
                squares.push(square);
                if position.contains_key(&square) {
                    break;
                }
            }
        }
        squares
    }

    /// Names a piece that attacks one of the other colour, and its target.
    pub(crate) fn attack(&self, position: &Position) -> Option<(Square, String)> {
        position.iter().find_map(|(&from, &kind)| {
            let attacker = self.piece(kind);
            self.reach(position, from).into_iter().find_map(|to| {
                let target = self.piece(*position.get(&to)?);
                attacker.opposes(target).then(|| {
                    (from, format!("the {attacker} on {from} attacks the {target} on {to}"))
                })
            })
        })
    }

    /// Says why a move is illegal, if it is. The position ends as it was.
    pub(crate) fn check(
        &self,
        position: &mut Position,
        mut turn: Option<Color>,
        step: Move,
    ) -> Result<(), String> {
        self.play(position, &mut turn, step)?;
        if let Some(kind) = position.remove(&step.to) {
            position.insert(step.from, kind);
        }
        Ok(())
    }

    /// Makes a move, or says why it is illegal. `turn` is the colour that must move, if one must.
    pub(crate) fn play(
        &self,
        position: &mut Position,
        turn: &mut Option<Color>,
        Move { from, to }: Move,
    ) -> Result<(), String> {
        for square in [from, to] {
            self.board.require(square).map_err(|error| error.message().to_owned())?;
        }
        let &kind = position.get(&from).ok_or_else(|| format!("there is no piece on {from}"))?;
        let piece = self.piece(kind);
        if piece.movement == Movement::FIXED {
            return Err(format!("the piece {} on {from} never moves", piece.symbol));
        }
        if let Some(color) = turn.filter(|&color| piece.color != Some(color)) {
            return Err(format!("it is {color}'s turn, but {from} holds the {piece}"));
        }
        if !self.reach(position, from).contains(&to) {
            let clear = self.reach(&Position::from([(from, kind)]), from).contains(&to);
            return Err(if clear {
                format!("another piece blocks the way from {from} to {to}")
            } else {
                format!("a {} cannot go from {from} to {to} in one move", piece.movement)
            });
        }
        if let Some(&other) = position.get(&to) {
            return Err(format!("{to} is taken by the {}", self.piece(other)));
        }
        position.remove(&from);
        position.insert(to, kind);
        if let Some((_, attack)) = self.rules.no_attack.then(|| self.attack(position)).flatten() {
            position.remove(&to);
            position.insert(from, kind);
            return Err(format!("after it {attack}"));
        }
        if self.rules.alternate() {
            *turn = piece.color.map(Color::other);
        }
        Ok(())
    }
}
