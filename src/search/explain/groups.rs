//! The argument from groups of pieces, as in "these three knights alone need 9 moves".
//! `bound/piece_groups/` says why the groups' moves add up.
//!
//! An *army* is a set of pieces that the search does not tell apart. Here each army is one piece.

use super::argument::{Argument, GroupMoves};
use crate::board::Node;
use crate::limits::{Budget, Stop};
use crate::search::bound::{LabelledPieces, Partition, PieceGroup};
use crate::search::model::{ArmyId, Direction, Model};

pub(super) struct GroupArgument {
    pieces: LabelledPieces,
    /// A piece that is in no other's way is a group by itself.
    pub partition: Partition,
}

impl GroupArgument {
    /// The smallest groups that show the most, up to `length`. Returns `None` if none show more
    /// than the bound that is `argued` already. At a limit, it gives the best groups so far.
    pub fn new(model: &Model, argued: usize, length: usize, budget: &Budget) -> Option<Self> {
        let pieces = LabelledPieces::new(model, Direction::Forward)?;
        let climb = |size: usize| -> Result<Partition, Stop> {
            Partition::climbed(&pieces, size, length, budget)?.0.trimmed(&pieces, budget)
        };
        let (mut best, mut shown) = (None, argued);
        for size in Partition::sizes(&pieces) {
            if shown >= length || size > model.tuning.argument_group_size {
                break;
            }
            let Ok(partition) = climb(size) else { break };
            let bound = model.rounded_up_by_parity(partition.moves());
            if bound > shown {
                (best, shown) = (Some(partition), bound);
            }
        }
        best.map(|partition| Self { pieces, partition })
    }

    pub fn argument(&self, model: &Model) -> Argument {
        let group_moves = |group: &PieceGroup| {
            let armies = group.pieces.iter().map(|&piece| ArmyId::new(piece));
            let squares = armies.clone().flat_map(|army| model.start.squares(army));
            GroupMoves {
                pieces: armies.map(|army| model.armies[army].piece.symbol.clone()).collect(),
                squares: squares.map(|square| model.squares[square]).collect(),
                moves: group.moves,
                distances: self.pieces.distance(&group.pieces),
            }
        };
        let groups: Vec<GroupMoves> = self.partition.groups.iter().map(group_moves).collect();
        let distances = groups.iter().map(|group| group.distances).sum();
        Argument::Groups { total: self.partition.moves(), groups, distances }
    }
}
