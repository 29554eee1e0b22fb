//! Lists the legal steps from a position.
//!
//! This is the fast counterpart of `puzzle::legal`. Every search gets its steps here, so this file
//! must follow every rule.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fixedbitset::FixedBitSet;

use super::compiled::Model;
use super::ids::{ArmyId, SquareId, squares_of};
use super::placement::Placement;
use super::properties::Property;
use super::step::{Direction, Step};
use crate::board::Node;
use crate::limits::{Budget, Stop};
use crate::number::low_bits;
use crate::puzzle::Move;

/// A square that one piece can walk to while the others stand still.
#[derive(Clone, Copy)]
struct Reached {
    square: SquareId,
    /// The index, in the same list, of the square that the piece came from.
    parent: usize,
}

impl Model {
    /// Replaces `steps` with the steps from `placement`. Moves are tried out on `placement`, but
    /// it is left as it was.
    pub fn steps(
        &self,
        placement: &mut Placement,
        direction: Direction,
        budget: &Budget,
        steps: &mut Vec<Step>,
    ) -> Result<(), Stop> {
        steps.clear();
        if self.has_plain_leaps() {
            self.plain_leaps(placement, steps);
            return Ok(());
        }
        let mover =
            if direction == Direction::Forward { placement.turn } else { placement.turn.other() };
        let (chains, forbids_attacks) =
            (self.properties.chains_moves, self.properties.forbids_attacks);
        for army in self.army_ids() {
            if self.properties.alternates && self.armies[army].piece.color != Some(mover) {
                continue;
            }
            if self.squares.len() <= 64 && !(chains && forbids_attacks) {
                self.bitboard_steps(placement, army, steps);
            } else if chains {
                for from in placement.squares(army).collect::<Vec<_>>() {
                    // On a large board one position can take seconds.
                    budget.check()?;
                    let reached = self.walk(placement, army, from, None);
                    steps.extend(reached[1..].iter().map(|end| Step {
                        army,
                        from,
                        to: end.square,
                    }));
                }
            } else {
                for from in placement.squares(army) {
                    self.moves(placement, army, from, |to| steps.push(Step { army, from, to }));
                }
            }
        }
        // `walk` has already checked each move of a chain for attacks.
        if forbids_attacks && !chains {
            let mut kept = 0;
            for index in 0..steps.len() {
                if index % 1024 == 1023 {
                    budget.check()?;
                }
                // Every step is copied down, but one that causes an attack is then overwritten.
                steps[kept] = steps[index];
                kept += usize::from(!self.causes_attack(placement, steps[index]));
            }
            steps.truncate(kept);
        }
        Ok(())
    }

    /// Whether every leap to an empty square is a step, on a board of up to 64 squares.
    #[inline]
    fn has_plain_leaps(&self) -> bool {
        const REQUIRES: &[Property] = &[Property::MovesCommute, Property::UnitMoves];
        self.has(REQUIRES) && self.squares.len() <= 64
    }

    /// Adds all leaps to empty squares. This is the usual case, and so it has a loop of its own.
    #[inline]
    fn plain_leaps(&self, placement: &Placement, steps: &mut Vec<Step>) {
        let empty = !placement.occupied() & low_bits(self.squares.len());
        // On a crowded board few pieces can move, and it is quicker to find them first.
        let mut may_move = u64::MAX;
        if let [table] = &self.tables[..]
            && empty.count_ones() < placement.occupied().count_ones()
        {
            may_move = squares_of(empty).fold(0, |squares, to| squares | table.masks[to]);
        }
        for (army, pieces) in self.army_ids().zip(placement.bitboards()) {
            for from in squares_of(pieces & may_move) {
                for to in squares_of(self.table(army).masks[from] & empty) {
                    steps.push(Step { army, from, to });
                }
            }
        }
    }

    /// Adds the steps of `army` on a board of up to 64 squares, without looking for attacks.
    #[inline]
    fn bitboard_steps(&self, placement: &Placement, army: ArmyId, steps: &mut Vec<Step>) {
        for from in squares_of(placement.set(army)[0]) {
            for to in squares_of(self.destinations(army, from, placement.occupied())) {
                steps.push(Step { army, from, to });
            }
        }
    }

    /// Where one step can take a piece on a board of up to 64 squares, without looking for attacks.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "the bit arrays' inner loop calls it")]
    pub fn destinations(&self, army: ArmyId, from: SquareId, occupied: u64) -> u64 {
        if self.properties.chains_moves {
            self.table(army).chain_destinations(from, occupied)
        } else {
            self.table(army).destinations(from, occupied)
        }
    }

    /// Visits the empty squares that the piece on `from` reaches in one move.
    fn moves(
        &self,
        placement: &Placement,
        army: ArmyId,
        from: SquareId,
        mut visit: impl FnMut(SquareId),
    ) {
        let is_occupied = |square: SquareId| placement.is_occupied(square);
        self.table(army).reach(from, is_occupied, |to| {
            if !is_occupied(to) {
                visit(to);
            }
        });
    }

    /// Whether some piece attacks the other colour after `step`, given that none does before it.
    fn causes_attack(&self, placement: &mut Placement, step: Step) -> bool {
        if self.squares.len() <= 64 && self.has(&[Property::Leapers]) {
            return self.leap_causes_attack(placement, step);
        }
        placement.apply(step);
        let is_occupied = |square: SquareId| placement.is_occupied(square);
        // Whether a piece on `from` that moves like `mover` would hit a piece of `victim`.
        let hits = |mover: ArmyId, from: SquareId, victim: ArmyId| {
            let mut found = false;
            self.table(mover).reach(from, is_occupied, |to| found |= placement.holds(victim, to));
            found
        };
        let enemies = |army: ArmyId| {
            let piece = &self.armies[army].piece;
            self.army_ids().filter(move |&other| piece.opposes(&self.armies[other].piece))
        };
        // The moved piece attacks an enemy, or stands where an enemy's move leads.
        let is_direct = enemies(step.army)
            .any(|enemy| hits(step.army, step.to, enemy) || hits(enemy, step.to, enemy));
        // A sliding piece that sees the vacated square may now see an enemy beyond it.
        let is_discovered_by = |slider: ArmyId| {
            let mut found = false;
            if self.table(slider).slides() {
                self.table(slider).reach(step.from, is_occupied, |from| {
                    found |= placement.holds(slider, from)
                        && enemies(slider).any(|enemy| hits(slider, from, enemy));
                });
            }
            found
        };
        let has_attack = is_direct || self.army_ids().any(is_discovered_by);
        // Applying the step again takes it back.
        placement.apply(step);
        has_attack
    }

    /// [`Self::causes_attack`] on a board of up to 64 squares, where no piece slides. Only the
    /// piece that has moved can then attack or be attacked.
    #[inline]
    fn leap_causes_attack(&self, placement: &Placement, step: Step) -> bool {
        let own_leaps = self.table(step.army).masks[step.to];
        self.army_ids().zip(placement.bitboards()).any(|(other, pieces)| {
            self.armies[step.army].piece.opposes(&self.armies[other].piece)
                && (own_leaps | self.table(other).masks[step.to]) & pieces != 0
        })
    }

    /// The squares that the piece on `from` can walk to while the others stand still. The first is
    /// `from` itself.
    ///
    /// The search is breadth first, so each square is reached in the fewest moves. With a `target`
    /// it stops there, and on a large board it tries the squares nearest to the target first.
    fn walk(
        &self,
        placement: &mut Placement,
        army: ArmyId,
        from: SquareId,
        target: Option<SquareId>,
    ) -> Vec<Reached> {
        let is_large_board = self.squares.len() > self.tuning.shortest_plays_squares;
        let heading = if is_large_board { target } else { None };
        let squared_distance_left = |square: SquareId| {
            heading.map_or(0, |target| {
                self.board.squared_distance(self.squares[square], self.squares[target])
            })
        };
        let mut reached = vec![Reached { square: from, parent: 0 }];
        let mut seen = FixedBitSet::with_capacity(self.squares.len());
        seen.insert(from.index());
        // Indices into `reached`: the nearest to the target first, and then the oldest.
        let mut queue = BinaryHeap::from([Reverse((0, 0))]);
        let mut new_squares = Vec::new();

        // The piece is lifted off the board, and put down on each square in turn to list its moves.
        placement.toggle(army, from);
        while let Some(Reverse((_, parent))) = queue.pop() {
            let at = reached[parent].square;
            placement.toggle(army, at);
            self.moves(placement, army, at, |to| {
                if !seen.put(to.index()) {
                    new_squares.push(to);
                }
            });
            if self.properties.forbids_attacks {
                new_squares
                    .retain(|&to| !self.causes_attack(placement, Step { army, from: at, to }));
            }
            placement.toggle(army, at);
            let has_arrived = target.is_some_and(|target| new_squares.contains(&target));
            for square in new_squares.drain(..) {
                queue.push(Reverse((squared_distance_left(square), reached.len())));
                reached.push(Reached { square, parent });
            }
            if has_arrived {
                break;
            }
        }
        placement.toggle(army, from);
        reached
    }

    /// The single moves that make up a legal `step` from `placement`. On a small board they are as
    /// few as possible.
    pub fn moves_of(&self, placement: &mut Placement, step: Step) -> Vec<Move> {
        let single =
            |from: SquareId, to: SquareId| Move { from: self.squares[from], to: self.squares[to] };
        if !self.properties.chains_moves {
            return vec![single(step.from, step.to)];
        }
        let reached = self.walk(placement, step.army, step.from, Some(step.to));
        let mut index = reached.iter().take_while(|end| end.square != step.to).count();
        let mut moves = Vec::new();
        while index != 0 {
            let Reached { square, parent } = reached[index];
            moves.push(single(reached[parent].square, square));
            index = parent;
        }
        moves.reverse();
        moves
    }

    /// The single moves of `steps` taken from the start.
    pub fn spelled_out(&self, steps: &[Step]) -> Vec<Move> {
        let mut placement = self.start.clone();
        let mut moves = Vec::new();
        for &step in steps {
            moves.extend(self.moves_of(&mut placement, step));
            placement.apply(step);
        }
        moves
    }

    /// The position after `steps` taken from the start.
    pub fn after(&self, steps: &[Step]) -> Placement {
        let mut placement = self.start.clone();
        for &step in steps {
            placement.apply(step);
        }
        placement
    }
}
