//! Pieces that stand still in a mover's way, and the squares that its enemies attack.

use foldhash::HashMap;

use crate::board::Square;
use crate::puzzle::{Color, Piece, Setup};

/// What a moving piece keeps off.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Avoid {
    /// The squares of the other pieces.
    Pieces,
    /// Those, and the squares that its enemies attack. Its last move may take an enemy.
    ///
    /// Enemies are the pieces of the other colour, or all pieces if the mover has no colour.
    Attacks,
}

#[derive(Debug, Default)]
pub(super) struct Obstacles {
    occupants: HashMap<Square, Occupant>,
    /// Each attacked square, with the square of one attacker.
    attackers: HashMap<Square, Square>,
}

#[derive(Debug)]
struct Occupant {
    name: String,
    can_be_taken: bool,
}

impl Obstacles {
    /// What is in the way of a piece that has left `from`.
    pub fn new(setup: &Setup, from: Square, avoid: Avoid) -> Self {
        let mover = setup.piece_at(from).filter(|mover| mover.color.is_some());
        let is_enemy = |piece: &Piece| {
            avoid == Avoid::Attacks && mover.is_none_or(|mover| mover.opposes(piece))
        };
        let is_occupied = |square: Square| square != from && setup.start.contains_key(&square);
        let mut obstacles = Self::default();
        for (&square, &kind) in setup.start.iter().filter(|&(&square, _)| square != from) {
            let piece = setup.piece(kind);
            let pawn = piece.color.filter(|_| setup.pawns.contains(&square));
            let name = if pawn.is_some() { piece.named("pawn") } else { piece.name() };
            obstacles.occupants.insert(square, Occupant { name, can_be_taken: is_enemy(piece) });
            let attacked = match pawn {
                _ if !is_enemy(piece) => continue,
                Some(color) => {
                    let forward = if color == Color::White { 1 } else { -1 };
                    [-1, 1].map(|side| setup.board.step(square, (side, forward))).into()
                }
                None => setup.reach_of(piece.movement, square, is_occupied),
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

    /// Whether the mover may land there and go on.
    #[inline]
    pub fn is_free(&self, square: Square) -> bool {
        self.is_empty() || !self.is_occupied(square) && !self.attackers.contains_key(&square)
    }

    /// Whether its last move may land there.
    pub fn allows_end(&self, square: Square) -> bool {
        self.occupants.get(&square).is_none_or(|occupant| occupant.can_be_taken)
            && !self.attackers.contains_key(&square)
    }

    /// Why a square is not free, as words that follow its name.
    pub fn in_words(&self, square: Square) -> Option<String> {
        let occupant = self.occupants.get(&square);
        match self.attackers.get(&square) {
            Some(attacker) if occupant.is_none_or(|occupant| occupant.can_be_taken) => {
                Some(format!("is attacked by the {} on {attacker}", self.occupants[attacker].name))
            }
            _ => Some(format!("holds the {}", occupant?.name)),
        }
    }
}
