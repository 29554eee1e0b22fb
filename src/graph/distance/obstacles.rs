//! The pieces that stand still in the mover's way, and the squares that its enemies attack.
//!
//! A square is *free* if it is neither occupied nor attacked. A path may use only free squares,
//! except that it may start anywhere, and may end by taking an enemy that is not protected.

use foldhash::HashMap;

use crate::board::Square;
use crate::puzzle::{Color, Piece, Setup};

/// Which squares the piece of [`Navigator::among`](crate::Navigator::among) may not land on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Avoid {
    /// The squares of the other pieces.
    Pieces,
    /// The squares of the other pieces, and those that its enemies attack. Its last move may take
    /// an enemy that no other enemy protects.
    ///
    /// Enemies are the pieces of the other colour, or all pieces if the mover has no colour.
    Attacks,
}

#[derive(Debug, Default)]
pub(super) struct Obstacles {
    occupants: HashMap<Square, StandingPiece>,
    /// Each attacked square, with the square of one attacker.
    attackers: HashMap<Square, Square>,
}

#[derive(Debug)]
struct StandingPiece {
    /// Such as "black queen".
    name: String,
    /// The name of its square.
    place: String,
    can_be_taken: bool,
}

impl Obstacles {
    /// The obstacles for the piece that starts on `from`. That square counts as empty, so the piece
    /// does not shield other squares from attack.
    pub fn new(setup: &Setup, from: Square, avoid: Avoid) -> Self {
        let mover = setup.piece_at(from).filter(|mover| mover.color.is_some());
        let is_enemy = |piece: &Piece| {
            avoid == Avoid::Attacks && mover.is_none_or(|mover| mover.opposes(piece))
        };
        let is_occupied = |square: Square| square != from && setup.start.contains_key(&square);
        let mut obstacles = Self::default();
        for (&square, &kind) in setup.start.iter().filter(|&(&square, _)| square != from) {
            let piece = setup.piece(kind);
            let pawn_color = if setup.pawns.contains(&square) { piece.color } else { None };
            let name = if pawn_color.is_some() { piece.named("pawn") } else { piece.name() };
            let can_be_taken = is_enemy(piece);
            obstacles.occupants.insert(
                square,
                StandingPiece { name, place: setup.board.written(square), can_be_taken },
            );
            if !is_enemy(piece) {
                continue;
            }
            let attacked = match pawn_color {
                Some(color) => {
                    let forward = if color == Color::White { 1 } else { -1 };
                    [-1, 1].map(|side| setup.board.step(square, (side, forward))).into()
                }
                None => setup.board.reach(piece.movement, square, is_occupied),
            };
            for target in attacked {
                obstacles.attackers.entry(target).or_insert(square);
            }
        }
        obstacles
    }

    pub fn is_empty(&self) -> bool {
        self.occupants.is_empty()
    }

    #[inline]
    pub fn is_occupied(&self, square: Square) -> bool {
        self.occupants.contains_key(&square)
    }

    /// Whether the mover may land on `square` and go on from it.
    #[inline]
    pub fn is_free(&self, square: Square) -> bool {
        self.is_empty() || !self.is_occupied(square) && !self.attackers.contains_key(&square)
    }

    /// Whether the mover's last move may land on `square`.
    pub fn allows_end(&self, square: Square) -> bool {
        self.occupants.get(&square).is_none_or(|occupant| occupant.can_be_taken)
            && !self.attackers.contains_key(&square)
    }

    /// Why a square is not free, as words that follow its name. `None` if it is free.
    pub fn describe(&self, square: Square) -> Option<String> {
        let occupant = self.occupants.get(&square);
        match self.attackers.get(&square) {
            Some(attacker) if occupant.is_none_or(|occupant| occupant.can_be_taken) => {
                let StandingPiece { name, place, .. } = &self.occupants[attacker];
                Some(format!("is attacked by the {name} on {place}"))
            }
            _ => Some(format!("holds the {}", occupant?.name)),
        }
    }
}
