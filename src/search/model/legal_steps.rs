//! The legal steps from a position: the fast counterpart of `puzzle::legal`, which plain
//! search rests on. It requires nothing, so it must follow every rule.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fixedbitset::FixedBitSet;

use super::compiled::Model;
use super::ids::{ArmyId, SquareId, squares_of};
use super::placement::Placement;
use super::step::{Direction, Step};
use crate::board::Node;
use crate::limits::{Budget, Stop};
use crate::number::low_bits;
use crate::puzzle::Move;

impl Model {
    /// Replaces `steps` with those from `placement`, which is changed meanwhile but ends as it was.
    pub fn steps(
        &self,
        placement: &mut Placement,
        direction: Direction,
        budget: &Budget,
        steps: &mut Vec<Step>,
    ) -> Result<(), Stop> {
        steps.clear();
        let mover =
            if direction == Direction::Forward { placement.turn } else { placement.turn.other() };
        let chains = self.properties.chains_moves;
        for army in self.army_ids() {
            if self.properties.alternates && self.armies[army].piece.color != Some(mover) {
                continue;
            }
            if self.squares.len() <= 64 && !(chains && self.properties.forbids_attacks) {
                self.bitboard_steps(placement, army, steps);
            } else if chains {
                for from in placement.squares(army).collect::<Vec<_>>() {
                    // On a large board one position can take seconds.
                    budget.check()?;
                    let tree = self.chain(placement, army, from, None);
                    steps.extend(tree[1..].iter().map(|&(to, _)| Step { army, from, to }));
                }
            } else {
                for from in placement.squares(army) {
                    self.moves(placement, army, from, |to| steps.push(Step { army, from, to }));
                }
            }
        }
        if self.properties.forbids_attacks && !chains {
            let mut kept = 0;
            for index in 0..steps.len() {
                if index % 1024 == 1023 {
                    budget.check()?;
                }
                steps[kept] = steps[index];
                kept += usize::from(self.keeps_peace(placement, steps[index]));
            }
            steps.truncate(kept);
        }
        Ok(())
    }

    #[inline]
    fn bitboard_steps(&self, placement: &Placement, army: ArmyId, steps: &mut Vec<Step>) {
        let table = self.table(army);
        let pieces = placement.set(army)[0];
        let occupied = placement.occupied();
        let empty = !occupied & low_bits(self.squares.len());
        if !table.slides()
            && !self.properties.chains_moves
            && (empty.count_ones() as usize) < self.armies[army].count
        {
            // On a crowded board it is quicker to ask who can leap to each empty square.
            for to in squares_of(empty) {
                squares_of(table.masks[to] & pieces)
                    .for_each(|from| steps.push(Step { army, from, to }));
            }
        } else {
            for from in squares_of(pieces) {
                squares_of(self.destinations(army, from, occupied))
                    .for_each(|to| steps.push(Step { army, from, to }));
            }
        }
    }

    /// Where one step can take a piece on a board of up to 64 squares, `no_attack` aside.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "the bit arrays' inner loop calls it")]
    pub fn destinations(&self, army: ArmyId, from: SquareId, occupied: u64) -> u64 {
        if self.properties.chains_moves {
            self.table(army).chain_destinations(from, occupied)
        } else {
            self.table(army).destinations(from, occupied)
        }
    }

    fn moves(
        &self,
        placement: &Placement,
        army: ArmyId,
        from: SquareId,
        mut visit: impl FnMut(SquareId),
    ) {
        self.table(army).reach(
            from,
            |square| placement.is_occupied(square),
            |to| {
                if !placement.is_occupied(to) {
                    visit(to);
                }
            },
        );
    }

    /// Whether a move from a position with no attack leads to another.
    fn keeps_peace(&self, placement: &mut Placement, step: Step) -> bool {
        placement.apply(step);
        let meets = |table: ArmyId, from: SquareId, victim: ArmyId| {
            let mut found = false;
            self.table(table).reach(
                from,
                |square| placement.is_occupied(square),
                |to| found |= placement.holds(victim, to),
            );
            found
        };
        let armies = self.army_ids();
        let enemies = |army: ArmyId| {
            armies
                .clone()
                .filter(move |&other| self.armies[army].piece.opposes(&self.armies[other].piece))
        };
        let direct = enemies(step.army)
            .any(|enemy| meets(step.army, step.to, enemy) || meets(enemy, step.to, enemy));
        // Only a sliding piece that sees the vacated square has had a ray opened.
        let uncovers = |slider: ArmyId| {
            let mut found = false;
            if self.table(slider).slides() {
                let is_occupied = |square: SquareId| placement.is_occupied(square);
                self.table(slider).reach(step.from, is_occupied, |from| {
                    found |= placement.holds(slider, from)
                        && enemies(slider).any(|enemy| meets(slider, from, enemy));
                });
            }
            found
        };
        let peaceful = !direct && !armies.clone().any(uncovers);
        placement.apply(step);
        peaceful
    }

    /// The squares that one piece can walk to, from its own on, each with the index of the one
    /// before it. With a `target` it ends there, and on a large board heads straight for it.
    fn chain(
        &self,
        placement: &mut Placement,
        army: ArmyId,
        from: SquareId,
        target: Option<SquareId>,
    ) -> Vec<(SquareId, usize)> {
        let lure = target.filter(|_| self.squares.len() > self.tuning.shortest_plays_squares);
        let remoteness = |square: SquareId| {
            lure.map_or(0, |lure| {
                let (here, there) = (self.squares[square], self.squares[lure]);
                (here.file - there.file).pow(2) + (here.rank - there.rank).pow(2)
            })
        };
        let mut tree = vec![(from, 0)];
        let mut seen = FixedBitSet::with_capacity(self.squares.len());
        seen.insert(from.index());
        let mut open = BinaryHeap::from([Reverse((0, 0))]);
        let mut fresh = Vec::new();
        placement.toggle(army, from);
        while let Some(Reverse((_, head))) = open.pop() {
            let at = tree[head].0;
            placement.toggle(army, at);
            self.moves(placement, army, at, |to| {
                fresh.extend((!seen.put(to.index())).then_some(to));
            });
            fresh.retain(|&to| {
                !self.properties.forbids_attacks
                    || self.keeps_peace(placement, Step { army, from: at, to })
            });
            if target.is_some_and(|target| fresh.contains(&target)) {
                open.clear();
            } else {
                open.extend(
                    fresh
                        .iter()
                        .zip(tree.len()..)
                        .map(|(&to, index)| Reverse((remoteness(to), index))),
                );
            }
            tree.extend(fresh.drain(..).map(|to| (to, head)));
            placement.toggle(army, at);
        }
        placement.toggle(army, from);
        tree
    }

    /// The single moves of a legal `step` from `placement`: on a small board, the fewest.
    pub fn moves_of(&self, placement: &mut Placement, step: Step) -> Vec<Move> {
        let single =
            |from: SquareId, to: SquareId| Move { from: self.squares[from], to: self.squares[to] };
        if !self.properties.chains_moves {
            return vec![single(step.from, step.to)];
        }
        let tree = self.chain(placement, step.army, step.from, Some(step.to));
        let mut index = tree.iter().take_while(|&&(square, _)| square != step.to).count();
        let mut moves = Vec::new();
        while index != 0 {
            let (square, before) = tree[index];
            moves.push(single(tree[before].0, square));
            index = before;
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
